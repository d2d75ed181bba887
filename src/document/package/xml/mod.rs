//! XML, parsed with the place of every element, so that it can be changed in a few bytes.

mod edits;
mod element;
mod namespace;

pub use edits::{Edits, edited};
pub use element::{Element, ElementExt};
pub use namespace::{Name, Namespace};

use super::error::{PackageError, check_limit, quoted};
use crate::document::MAX_DEPTH;
use roxmltree::{Document, ParsingOptions};
use std::borrow::Cow;
use std::collections::HashSet;

/// A sheet of a million cells. Each node takes about a hundred bytes of memory.
const MAX_NODES: usize = 4_000_000;
/// The parser compares each attribute of a tag with all the others.
const MAX_ATTRIBUTES: usize = 256;
/// Word declares about forty. The parser copies them for each element that declares one more.
const MAX_PREFIXES: usize = 128;

/// Parses the part `name`. No entity is expanded, and nothing is fetched.
pub fn parse<'t>(name: &str, text: &'t str) -> Result<Document<'t>, PackageError> {
    if text.contains("<!ENTITY") && entity_references(text).next().is_some() {
        return Err(PackageError::Entities(quoted(name)));
    }
    check_tags(text)?;
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES as u32, entity_resolver: None };
    let document = Document::parse_with_options(text, options).map_err(|cause| match cause {
        roxmltree::Error::NodesLimitReached => {
            PackageError::PastLimit { limit: MAX_NODES, unit: "XML nodes in one part" }
        }
        cause => PackageError::in_part(name, format!("it is not well-formed XML: {cause}")),
    })?;
    if is_too_deep(&document) {
        return Err(PackageError::TooDeep(quoted(name)));
    }
    Ok(document)
}

/// `text` at the same length, with no reference to an entity such as XHTML's `&nbsp;`, which only
/// a DTD would explain.
pub fn without_entities(text: &str) -> Cow<'_, str> {
    let mut view = Cow::Borrowed(text);
    for at in entity_references(text) {
        view.to_mut().replace_range(at..=at, "_");
    }
    view
}

/// `text` with a declaration that allows any letter, where it declared a narrower encoding.
pub fn as_unicode(text: &str) -> Cow<'_, str> {
    let declaration = text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
    let after_key = declaration.and_then(|(inside, _)| inside.split_once("encoding"));
    match after_key.and_then(|(_, rest)| rest.split(['"', '\'']).nth(1)) {
        Some(label) if !label.to_ascii_lowercase().starts_with("utf") => {
            text.replacen(label, "UTF-8", 1).into()
        }
        _ => text.into(),
    }
}

/// Writes `c` as text or inside an attribute. What XML cannot hold is left out.
pub fn escape(c: char, is_in_attribute: bool, xml: &mut String) {
    match c {
        '&' => *xml += "&amp;",
        '<' => *xml += "&lt;",
        '>' => *xml += "&gt;",
        '\r' => *xml += "&#13;",
        '"' if is_in_attribute => *xml += "&quot;",
        '\'' if is_in_attribute => *xml += "&apos;",
        '\n' if is_in_attribute => *xml += "&#10;",
        '\t' if is_in_attribute => *xml += "&#9;",
        '\n' | '\t' | ' '..='\u{fffd}' | '\u{10000}'.. => xml.push(c),
        _ => {}
    }
}

/// Where `text` refers to an entity that XML itself does not define.
fn entity_references(text: &str) -> impl Iterator<Item = usize> {
    let is_named = |rest: &str| {
        let name = rest.split(|c: char| !c.is_alphanumeric() && !"_-.:".contains(c)).next();
        let name = name.unwrap_or_default();
        rest[name.len()..].starts_with(';') && !["amp", "apos", "gt", "lt", "quot"].contains(&name)
    };
    text.match_indices('&').map(|(at, _)| at).filter(move |at| is_named(&text[at + 1..]))
}

fn check_tags(text: &str) -> Result<(), PackageError> {
    // An attribute takes at least five bytes, so shorter tags need no counting.
    let long_tags = text.split('<').filter(|rest| rest.len() > MAX_ATTRIBUTES);
    for tag in long_tags.filter(|rest| !rest.starts_with(['!', '?', '/'])) {
        let attributes = element::scan_tag(tag).attributes;
        check_limit(attributes, MAX_ATTRIBUTES, "attributes on one XML element")?;
    }
    let mut prefixes = HashSet::new();
    for rest in text.split("xmlns:").skip(1) {
        prefixes.extend(rest.split('=').next());
        check_limit(prefixes.len(), MAX_PREFIXES, "XML namespaces in one part")?;
    }
    Ok(())
}

fn is_too_deep(document: &Document) -> bool {
    let mut ends: Vec<usize> = Vec::new();
    document.descendants().filter(Element::is_element).any(|element| {
        while ends.last().is_some_and(|&end| end <= element.range().start) {
            ends.pop();
        }
        ends.push(element.range().end);
        ends.len() > MAX_DEPTH
    })
}
