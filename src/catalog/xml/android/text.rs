//! A string as aapt2, Android's resource compiler, reads it, and the spelling that makes it read a
//! given one.
//!
//! aapt2 collapses white space outside double quotes, drops those quotes, and knows backslash
//! escapes.

use std::collections::HashSet;
use std::fmt::Write;
use std::str::Chars;

use crate::catalog::CatalogError;
use crate::catalog::utf16::{Utf16Builder, code_unit};
use crate::catalog::xml::markup::{self, XmlPiece};
use crate::catalog::xml::node::{self, XmlNode, invalid};
use crate::catalog::xml::parse;
use crate::message::scan::split_run;

/// C's `isspace`, less the two that XML cannot hold.
const SPACES: [char; 4] = [' ', '\t', '\n', '\r'];

/// A stretch of an element's content.
enum TextRun {
    Text(String),
    Tag {
        text: String,
        /// A span styles text. Other tags, such as `<xliff:g>`, leave no trace in the app.
        is_span: bool,
    },
}

/// A `\u` that is not followed by hexadecimal digits.
struct BadEscape;

/// The unescaped text of `element`, with its inline tags in place.
pub fn decode(element: XmlNode) -> Result<String, CatalogError> {
    let mut runs = Vec::new();
    flatten(element, &mut runs);
    if !runs.iter().any(|run| matches!(run, TextRun::Tag { is_span: true, .. })) {
        trim(&mut runs);
    }
    let mut decoder = Decoder::default();
    for run in &runs {
        match run {
            TextRun::Tag { text, is_span } => decoder.tag(text, *is_span),
            TextRun::Text(text) => decoder.text(text).map_err(|BadEscape| {
                invalid(element, "\\u must be followed by four hexadecimal digits")
            })?,
        }
    }
    Ok(decoder.value.finish())
}

#[derive(Default)]
struct Decoder {
    value: Utf16Builder,
    is_in_quotes: bool,
    is_after_space: bool,
}

impl Decoder {
    /// aapt2 starts afresh at each tag of a span.
    fn tag(&mut self, text: &str, is_span: bool) {
        self.value.push_str(text);
        if is_span {
            self.is_in_quotes = false;
            self.is_after_space = false;
        }
    }

    fn text(&mut self, text: &str) -> Result<(), BadEscape> {
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            let is_space = !self.is_in_quotes && SPACES.contains(&character);
            match character {
                _ if is_space && self.is_after_space => {}
                _ if is_space => self.value.push(' '),
                '"' => self.is_in_quotes = !self.is_in_quotes,
                '\\' => unescape(&mut characters, &mut self.value)?,
                _ => self.value.push(character),
            }
            self.is_after_space = is_space;
        }
        Ok(())
    }
}

/// A string without tags as verbatra reads it: unescaped, but with its quotes and all its white
/// space.
pub fn hashed_value(element: XmlNode) -> Option<String> {
    if node::content(element).contains('<') {
        return None;
    }
    let mut value = Utf16Builder::default();
    let mut characters = element.text()?.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => unescape(&mut characters, &mut value).ok()?,
            _ => value.push(character),
        }
    }
    Some(value.finish())
}

/// Reads what follows a backslash, and appends what it stands for.
fn unescape(characters: &mut Chars, value: &mut Utf16Builder) -> Result<(), BadEscape> {
    match characters.next() {
        Some('n') => value.push('\n'),
        Some('t') => value.push('\t'),
        Some('u') => value.push_unit(code_unit(characters.take(4)).ok_or(BadEscape)?),
        Some(other) => value.push(other),
        None => {}
    }
    Ok(())
}

fn flatten(element: XmlNode, runs: &mut Vec<TextRun>) {
    for child in element.children() {
        if child.is_text() {
            let text = child.text().unwrap_or_default();
            match runs.last_mut() {
                Some(TextRun::Text(before)) => *before += text,
                _ => runs.push(TextRun::Text(text.into())),
            }
        } else if child.is_element() {
            let is_span = child.tag_name().namespace().is_none();
            runs.push(TextRun::Tag { text: portable_start_tag(child), is_span });
            flatten(child, runs);
            if let Some(content) = node::content_range(child) {
                let end_tag = &node::bytes(child)[content.end - child.range().start..];
                runs.push(TextRun::Tag { text: markup::with_line_feeds(end_tag), is_span });
            }
        }
    }
}

/// The tag as it is written. One that uses an entity of its own file is spelled anew, so that it
/// also holds in another file.
fn portable_start_tag(element: XmlNode) -> String {
    let (tag, name) = (node::start_tag(element), node::qualified_name(element));
    if parse::entity_references(tag) == 0 {
        return markup::with_line_feeds(tag);
    }
    let attributes = node::attributes(element);
    if tag.ends_with("/>") {
        markup::element(name, &attributes, "")
    } else {
        markup::start_tag(name, &attributes)
    }
}

fn trim(runs: &mut [TextRun]) {
    fn text(run: &mut TextRun) -> Option<&mut String> {
        if let TextRun::Text(text) = run { Some(text) } else { None }
    }
    if let Some(first) = runs.iter_mut().find_map(text) {
        *first = first.trim_start_matches(SPACES).into();
    }
    if let Some(last) = runs.iter_mut().rev().find_map(text) {
        last.truncate(last.trim_end_matches(SPACES).len());
    }
}

/// Whether `element` only points at another resource, as `@string/name` and `?attr/name` do.
pub fn is_reference(element: XmlNode) -> bool {
    element.text().is_some_and(|text| looks_like_reference(text.trim()))
        && element.children().count() == 1
}

fn looks_like_reference(text: &str) -> bool {
    let Some(name) = text.strip_prefix(['@', '?']) else { return false };
    let is_name = name.chars().all(|c| c.is_alphanumeric() || "_.-:/*+".contains(c));
    let is_attribute = text.starts_with('?') && !name.is_empty();
    is_name && (is_attribute || name.contains('/') || ["null", "empty"].contains(&name))
}

/// The XML for `value`, or why there is none.
///
/// An app expects a string's tags to be stored in one way: as elements, escaped, or in CDATA. So
/// `value` is stored as the element `model` is, and is a reference only if that is one.
pub fn encode(value: &str, model: Option<XmlNode>) -> Result<String, String> {
    if model.is_some_and(is_reference) && looks_like_reference(value) {
        return Ok(value.into());
    }
    let names: HashSet<_> = model.into_iter().flat_map(node::inline_names).collect();
    let pieces = markup::pieces(value, |name| names.contains(name));
    if names.is_empty() && model.is_some_and(|model| node::content(model).contains("<![CDATA[")) {
        let text = spell(&pieces, |text| text.replace("]]>", "]]]]><![CDATA[>"));
        return Ok(format!("<![CDATA[{text}]]>"));
    }
    let xml = spell(&pieces, markup::escape);
    let has_elements = pieces.len() > 1;
    if has_elements && let Some(model) = model {
        parse::fragment(&xml, model, |written| match decode(written) {
            Ok(read) if read == value => Ok(()),
            _ => Err("XML would change a character inside one of its tags".into()),
        })?;
    }
    Ok(xml)
}

/// Joins `pieces`, with each text escaped first for aapt2 and then by `escape_xml`.
fn spell(pieces: &[XmlPiece], escape_xml: fn(&str) -> String) -> String {
    let last_text =
        pieces.iter().rposition(|piece| matches!(piece, XmlPiece::Text(t) if !t.is_empty()));
    let (mut xml, mut previous) = (String::new(), None);
    for (index, piece) in pieces.iter().enumerate() {
        let mut characters = match piece {
            XmlPiece::Text(text) => text.chars().peekable(),
            XmlPiece::Markup(tag) => {
                xml += tag;
                continue;
            }
        };
        let mut text = String::new();
        while let Some(character) = characters.next() {
            let is_last = Some(index) == last_text && characters.peek().is_none();
            match character {
                '\n' => text += "\\n",
                '\t' => text += "\\t",
                '\\' | '\'' | '"' => text.extend(['\\', character]),
                '@' | '?' if previous.is_none() => text.extend(['\\', character]),
                ' ' if !is_last && previous.is_some_and(|previous| previous != ' ') => {
                    text.push(' ')
                }
                // Some versions of aapt2 collapse every kind of white space.
                _ if character.is_whitespace() || !markup::can_hold(character) => {
                    let _ = write!(text, "\\u{:04X}", u32::from(character));
                }
                _ => text.push(character),
            }
            previous = Some(character);
        }
        xml += &escape_xml(&text);
    }
    xml
}

/// Whether aapt2 would refuse `value` as a format with several arguments and no positions.
pub fn needs_formatted_false(value: &str) -> bool {
    let mut arguments = 0;
    let mut lacks_position = false;
    let mut rest = value;
    while let Some((_, after_percent)) = rest.split_once('%')
        && !after_percent.is_empty()
    {
        let mut conversion = after_percent;
        if !after_percent.starts_with(['%', 'n']) {
            let (digits, after_digits) = split_run(after_percent, |c| c.is_ascii_digit());
            let has_position = !digits.is_empty() && after_digits.starts_with('$');
            let flags = if has_position { &after_digits[1..] } else { after_digits };
            conversion =
                flags.trim_start_matches(|c: char| c.is_ascii_digit() || "<-#+ ,(".contains(c));
            arguments += 1;
            lacks_position |= !has_position;
        }
        rest = &conversion[conversion.ceil_char_boundary(1)..];
    }
    arguments > 1 && lacks_position
}
