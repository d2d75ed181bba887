//! The settings and sections of an INI file, with their places.

use std::collections::HashMap;
use std::ops::Range;

use crate::catalog::CatalogError;
use crate::catalog::flat::lines::{Line, lines_with_cr};
use crate::catalog::flat::{grouped, invalid};
use crate::catalog::tree::key;

const BLANKS: [char; 2] = [' ', '\t'];

/// Every key repeats its section's name, so a huge name would multiply the file in memory.
const MAX_SECTION_BYTES: usize = 500;

pub struct Document<'a> {
    pub settings: Vec<Setting<'a>>,
    /// Where a new setting goes in each section. The name of the part above all sections is empty.
    pub section_ends: HashMap<&'a str, usize>,
}

pub struct Setting<'a> {
    pub key: String,
    pub name: &'a str,
    pub separator: &'a str,
    pub value: String,
    /// All that follows the separator.
    spelling: &'a str,
    pub is_quoted: bool,
    pub value_span: Range<usize>,
    pub line: Range<usize>,
}

impl<'a> Document<'a> {
    pub fn scan(text: &'a str) -> Result<Self, CatalogError> {
        let (mut settings, mut section_ends) = (Vec::new(), HashMap::from([("", 0)]));
        let mut section = "";
        for line in lines_with_cr(text) {
            let content = line.text.trim();
            let broken = |cause| invalid(text, line.start, cause);
            if let Some(header) = content.strip_prefix('[') {
                section = section_name(header).map_err(broken)?;
            } else if !is_blank_or_comment(content) {
                let setting = Setting::scan(line, section);
                settings.push(setting.ok_or_else(|| {
                    broken("expected name = value on one line, a [section] or a ; comment")
                })?);
            } else if !(content.is_empty() && section.is_empty() && settings.is_empty()) {
                continue;
            }
            section_ends.insert(section, line.next);
        }
        Ok(Self { settings, section_ends })
    }

    /// A key can be there several times, and the last one counts.
    pub fn by_key(&self) -> Vec<(&str, Vec<&Setting<'a>>)> {
        grouped(self.settings.iter().map(|setting| (setting.key.as_str(), setting)))
    }
}

impl<'a> Setting<'a> {
    fn scan(line: Line<'a>, section: &'a str) -> Option<Self> {
        let (name, rest) = line.text.split_once('=').filter(|(name, _)| !name.trim().is_empty())?;
        let rest = rest.trim_start_matches(BLANKS);
        let (start, bare) = (line.offset_of(rest), rest.trim_end_matches(BLANKS));
        let quoted = between_quotes(bare);
        Some(Self {
            key: key::join([section, name.trim()].into_iter().filter(|name| !name.is_empty())),
            name: name.trim(),
            separator: &line.text[name.trim_end().len()..start - line.start],
            value: quoted.map_or_else(|| bare.into(), |inner| unescape(inner, true)),
            spelling: bare,
            is_quoted: quoted.is_some(),
            value_span: start..start + quoted.map_or(bare.len(), |inner| inner.len() + 2),
            line: line.start..line.next,
        })
    }

    /// verbatra knows no comment after a value, and drops the backslash of an unknown escape.
    pub fn hashed_value(&self) -> String {
        let inner = self.spelling.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inner.map_or_else(|| self.spelling.into(), |inner| unescape(inner, false))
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

/// A comment may follow the closing quote. Failing that, inner quotes may be bare, as Joomla has them.
fn between_quotes(value: &str) -> Option<&str> {
    let inner = value.strip_prefix('"')?;
    let mut is_escaped = false;
    let closes = |char| {
        let is_end = !is_escaped && char == '"';
        is_escaped = !is_escaped && char == '\\';
        is_end
    };
    match inner.split_once(closes) {
        Some((inner, rest)) if is_blank_or_comment(rest) => Some(inner),
        _ => inner.strip_suffix('"'),
    }
}

fn unescape(raw: &str, keeps_backslash: bool) -> String {
    let (mut chars, mut value) = (raw.chars(), String::new());
    while let Some(char) = chars.next() {
        match (char == '\\').then(|| chars.next()).flatten() {
            None => value.push(char),
            Some('n') => value.push('\n'),
            Some('r') => value.push('\r'),
            Some('t') => value.push('\t'),
            Some(sign @ ('\\' | '"' | '\'')) => value.push(sign),
            Some(other) if keeps_backslash => value.extend([char, other]),
            Some(other) => value.push(other),
        }
    }
    value
}
