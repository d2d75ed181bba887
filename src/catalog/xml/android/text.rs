//! A string as aapt2 reads it, and the spelling that makes aapt2 read a given one.

use std::collections::HashSet;
use std::fmt::Write;

use crate::catalog::CatalogError;
use crate::catalog::xml::markup::{self, Piece};
use crate::catalog::xml::node::{self, Node, invalid};
use crate::catalog::xml::parse;

/// C's `isspace`, less the two that XML cannot hold.
const SPACES: [char; 4] = [' ', '\t', '\n', '\r'];

enum Part {
    Text(String),
    /// A span styles text. Other tags, such as `<xliff:g>`, leave no trace in the app.
    Tag {
        text: String,
        is_span: bool,
    },
}

/// The unescaped text of `element`, with its inline tags in place.
pub fn decode(element: Node) -> Result<String, CatalogError> {
    let mut parts = Vec::new();
    flatten(element, &mut parts);
    if !parts.iter().any(|part| matches!(part, Part::Tag { is_span: true, .. })) {
        trim(&mut parts);
    }
    let mut value = Vec::new();
    let (mut is_quoted, mut is_after_space) = (false, false);
    for part in &parts {
        let mut characters = match part {
            Part::Text(text) => text.chars(),
            Part::Tag { text, is_span } => {
                value.extend(text.encode_utf16());
                (is_quoted, is_after_space) = (is_quoted && !is_span, is_after_space && !is_span);
                continue;
            }
        };
        while let Some(character) = characters.next() {
            let is_space = !is_quoted && SPACES.contains(&character);
            match character {
                _ if is_space => value.extend((!is_after_space).then_some(u16::from(b' '))),
                '"' => is_quoted = !is_quoted,
                '\\' => push_escaped(&mut characters, &mut value).ok_or_else(|| {
                    invalid(element, "\\u must be followed by four hexadecimal digits")
                })?,
                _ => value.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            }
            is_after_space = is_space;
        }
    }
    Ok(String::from_utf16_lossy(&value))
}

/// A plain string as verbatra reads it: unescaped, but with its quotes and all its white space.
pub fn unescaped(element: Node) -> Option<String> {
    let text = element.text().filter(|_| !node::content(element).contains('<'))?;
    let (mut characters, mut value) = (text.chars(), Vec::new());
    while let Some(character) = characters.next() {
        match character {
            '\\' => push_escaped(&mut characters, &mut value)?,
            _ => value.extend_from_slice(character.encode_utf16(&mut [0; 2])),
        }
    }
    Some(String::from_utf16_lossy(&value))
}

/// Reads what follows a backslash.
fn push_escaped(characters: &mut std::str::Chars, value: &mut Vec<u16>) -> Option<()> {
    match characters.next() {
        Some('n') => value.push(b'\n'.into()),
        Some('t') => value.push(b'\t'.into()),
        Some('u') => value.push(code_unit(characters)?),
        Some(other) => value.extend_from_slice(other.encode_utf16(&mut [0; 2])),
        None => {}
    }
    Some(())
}

fn flatten(element: Node, parts: &mut Vec<Part>) {
    for child in element.children() {
        if child.is_text() {
            let text = child.text().unwrap_or_default();
            match parts.last_mut() {
                Some(Part::Text(before)) => *before += text,
                _ => parts.push(Part::Text(text.into())),
            }
        } else if child.is_element() {
            let is_span = child.tag_name().namespace().is_none();
            parts.push(Part::Tag { text: portable_start_tag(child), is_span });
            flatten(child, parts);
            if let Some(content) = node::content_range(child) {
                let end_tag = &node::bytes(child)[content.end - child.range().start..];
                parts.push(Part::Tag { text: markup::with_line_feeds(end_tag), is_span });
            }
        }
    }
}

/// The tag as it is written, unless it leans on an entity of its own file.
fn portable_start_tag(element: Node) -> String {
    let (tag, name) = (node::start_tag(element), node::qualified_name(element));
    if parse::entity_references(tag) == 0 {
        return markup::with_line_feeds(tag);
    }
    match tag.ends_with("/>") {
        true => markup::element(name, &node::attributes(element), ""),
        false => markup::start_tag(name, &node::attributes(element)),
    }
}

fn trim(parts: &mut [Part]) {
    fn text(part: &mut Part) -> Option<&mut String> {
        if let Part::Text(text) = part { Some(text) } else { None }
    }
    if let Some(first) = parts.iter_mut().find_map(text) {
        *first = first.trim_start_matches(SPACES).into();
    }
    if let Some(last) = parts.iter_mut().rev().find_map(text) {
        last.truncate(last.trim_end_matches(SPACES).len());
    }
}

fn code_unit(characters: &mut std::str::Chars) -> Option<u16> {
    characters.take(4).try_fold(0, |unit, digit| Some(unit * 16 + digit.to_digit(16)? as u16))
}

/// Whether `element` only points at another resource, as `@string/name` and `?attr/name` do.
pub fn is_reference(element: Node) -> bool {
    element.text().is_some_and(|text| has_reference_shape(text.trim()))
        && element.children().count() == 1
}

fn has_reference_shape(text: &str) -> bool {
    let Some(name) = text.strip_prefix(['@', '?']) else { return false };
    let is_name = name.chars().all(|c| c.is_alphanumeric() || "_.-:/*+".contains(c));
    let is_attribute = text.starts_with('?') && !name.is_empty();
    is_name && (is_attribute || name.contains('/') || ["null", "empty"].contains(&name))
}

/// The XML for `value`. The app decides how tags must be stored, as elements, escaped or in
/// CDATA, so `model` is followed in that, and in being a reference.
pub fn encode(value: &str, model: Option<Node>) -> Result<String, String> {
    if model.is_some_and(is_reference) && has_reference_shape(value) {
        return Ok(value.into());
    }
    let names: HashSet<_> = model.into_iter().flat_map(node::inline_names).collect();
    let pieces = markup::pieces(value, |name| names.contains(name));
    if names.is_empty() && model.is_some_and(|model| node::content(model).contains("<![CDATA[")) {
        let text = spell(&pieces, |text| text.replace("]]>", "]]]]><![CDATA[>"));
        return Ok(format!("<![CDATA[{text}]]>"));
    }
    let xml = spell(&pieces, markup::escape);
    if let Some(model) = model.filter(|_| pieces.len() > 1) {
        parse::fragment(&xml, model, |written| match decode(written) {
            Ok(read) if read == value => Ok(()),
            _ => Err("XML would change a character inside one of its tags".into()),
        })?;
    }
    Ok(xml)
}

fn spell(pieces: &[Piece], escape_xml: fn(&str) -> String) -> String {
    let last_text =
        pieces.iter().rposition(|piece| matches!(piece, Piece::Text(t) if !t.is_empty()));
    let (mut xml, mut previous) = (String::new(), None);
    for (index, piece) in pieces.iter().enumerate() {
        let mut characters = match piece {
            Piece::Text(text) => text.chars().peekable(),
            Piece::Markup(tag) => {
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
    let (mut arguments, mut lacks_position, mut rest) = (0, false, value);
    while let Some((_, after)) = rest.split_once('%').filter(|(_, after)| !after.is_empty()) {
        let mut conversion = after;
        if !after.starts_with(['%', 'n']) {
            let after_digits = after.trim_start_matches(|c: char| c.is_ascii_digit());
            let flags = after_digits.strip_prefix('$').filter(|_| after_digits.len() < after.len());
            arguments += 1;
            lacks_position |= flags.is_none();
            let is_flag = |c: char| c.is_ascii_digit() || "<-#+ ,(".contains(c);
            conversion = flags.unwrap_or(after_digits).trim_start_matches(is_flag);
        }
        rest = &conversion[conversion.ceil_char_boundary(1)..];
    }
    arguments > 1 && lacks_position
}
