//! The settings and sections of an INI file, with their places.

use std::collections::HashMap;
use std::ops::Range;

use crate::catalog::CatalogError;
use crate::catalog::edits::grouped;
use crate::catalog::flat::lines::{TextLine, find_unescaped, lines_with_cr};
use crate::catalog::tree::key;

const BLANKS: [char; 2] = [' ', '\t'];

/// Every key repeats its section's name, so a huge name would multiply the file in memory.
const MAX_SECTION_BYTES: usize = 500;

/// A whole file, scanned.
pub struct IniFile<'a> {
    pub settings: Vec<Setting<'a>>,
    /// Where a new setting goes in each section. The name of the part above all sections is empty.
    pub section_ends: HashMap<&'a str, usize>,
}

/// One line of `name = value`.
pub struct Setting<'a> {
    pub key: String,
    pub name: &'a str,
    /// The `=`, with the white space around it.
    pub separator: &'a str,
    /// Without quotes and escapes.
    pub value: String,
    /// All that follows the separator.
    spelling: &'a str,
    pub is_quoted: bool,
    pub value_span: Range<usize>,
    /// With its line end.
    pub line: Range<usize>,
}

impl<'a> IniFile<'a> {
    /// Refuses a line that is no setting, section or comment.
    pub fn scan(text: &'a str) -> Result<Self, CatalogError> {
        let mut settings = Vec::new();
        let mut section_ends = HashMap::from([("", 0)]);
        let mut section = "";
        for line in lines_with_cr(text) {
            let content = line.text.trim();
            let broken = |cause| CatalogError::invalid(text, line.start, cause);
            if let Some(header) = content.strip_prefix('[') {
                section = section_name(header).map_err(broken)?;
            } else if is_blank_or_comment(content) {
                // A first setting goes below the comment that heads the file, after its blank line.
                let ends_heading = content.is_empty() && section.is_empty() && settings.is_empty();
                if !ends_heading {
                    continue;
                }
            } else if let Some(setting) = Setting::scan(line, section) {
                settings.push(setting);
            } else {
                return Err(broken(
                    "expected name = value on one line, a [section] or a ; comment",
                ));
            }
            section_ends.insert(section, line.next);
        }
        Ok(Self { settings, section_ends })
    }

    /// The settings of each key. A key can be there several times, and the last one counts.
    pub fn by_key(&self) -> Vec<(&str, Vec<&Setting<'a>>)> {
        grouped(self.settings.iter().map(|setting| (setting.key.as_str(), setting)))
    }
}

impl<'a> Setting<'a> {
    fn scan(line: TextLine<'a>, section: &'a str) -> Option<Self> {
        let (name, rest) = line.text.split_once('=').filter(|(name, _)| !name.trim().is_empty())?;
        let rest = rest.trim_start_matches(BLANKS);
        let (start, bare) = (line.offset_of(rest), rest.trim_end_matches(BLANKS));
        let quoted = between_quotes(bare);
        Some(Self {
            key: key::join([section, name.trim()].into_iter().filter(|name| !name.is_empty())),
            name: name.trim(),
            separator: &line.text[name.trim_end().len()..start - line.start],
            value: quoted.map_or_else(
                || bare.into(),
                |inner| unescape(inner, UnknownEscape::KeepsBackslash),
            ),
            spelling: bare,
            is_quoted: quoted.is_some(),
            value_span: start..start + quoted.map_or(bare.len(), |inner| inner.len() + 2),
            line: line.start..line.next,
        })
    }

    /// A quoted value as verbatra reads it: that knows no comment after the quotes, and drops the
    /// backslash of an unknown escape.
    pub fn hashed_value(&self) -> Option<String> {
        if !self.is_quoted {
            return None;
        }
        match self.spelling.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) => Some(unescape(inner, UnknownEscape::LosesBackslash)),
            None => Some(self.spelling.into()),
        }
    }
}

fn is_blank_or_comment(text: &str) -> bool {
    matches!(text.trim_start().chars().next(), None | Some(';' | '#'))
}

fn section_name(header: &str) -> Result<&str, &'static str> {
    let (name, rest) = header.split_once(']').ok_or("the section's name lacks its closing ]")?;
    match name.trim() {
        "" => Err("the section has no name"),
        _ if name.len() > MAX_SECTION_BYTES => Err("the section's name is too long"),
        _ if !is_blank_or_comment(rest) => Err("only a comment may follow a section's name"),
        name => Ok(name),
    }
}

/// What stands between the quotes of `value`, if it has any. A comment may follow the closing
/// quote. If something else does, the quote is an inner one that is not escaped, as Joomla has
/// them.
fn between_quotes(value: &str) -> Option<&str> {
    let inner = value.strip_prefix('"')?;
    match find_unescaped(inner, |c| c == '"') {
        Some(end) if is_blank_or_comment(&inner[end + 1..]) => Some(&inner[..end]),
        _ => inner.strip_suffix('"'),
    }
}

#[derive(PartialEq)]
enum UnknownEscape {
    KeepsBackslash,
    LosesBackslash,
}

fn unescape(raw: &str, unknown: UnknownEscape) -> String {
    let mut value = String::new();
    let mut characters = raw.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            value.push(character);
            continue;
        }
        match characters.next() {
            None => value.push('\\'),
            Some('n') => value.push('\n'),
            Some('r') => value.push('\r'),
            Some('t') => value.push('\t'),
            Some(sign @ ('\\' | '"' | '\'')) => value.push(sign),
            Some(other) if unknown == UnknownEscape::KeepsBackslash => value.extend(['\\', other]),
            Some(other) => value.push(other),
        }
    }
    value
}
