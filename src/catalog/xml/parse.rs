//! Text to a tree of nodes, within limits that keep time and memory in step with the text.

use std::collections::HashSet;

use roxmltree::{Document, Error, ParsingOptions};

use super::markup::{self, XmlTag};
use super::node::{XmlNode, declaration, invalid, name};
use crate::catalog::CatalogError;
use crate::catalog::limits::MAX_DEPTH;

/// Twice what the largest XLIFF file that is read would have.
const MAX_NODES: u32 = 2_000_000;
/// The parser compares each attribute of a tag with all the others.
const MAX_ATTRIBUTES: usize = 100;
/// The parser copies the prefixes in scope for each element that declares one.
const MAX_PREFIXES: usize = 32;
/// The bytes that a DTD's entities may stand for, at worst. Real ones hold a product's name.
const MAX_EXPANSION: usize = 32 << 20;
/// How many entities the parser expands for one reference, when they refer to each other.
const NESTED_EXPANSIONS: usize = 256;

const PREDEFINED_ENTITIES: [&str; 5] = ["amp;", "lt;", "gt;", "quot;", "apos;"];

/// The document in `text`, whose root must be a `<root>`. No external entity is ever loaded.
pub fn document<'a>(text: &'a str, root: &str) -> Result<Document<'a>, CatalogError> {
    check_tags(text)?;
    let parse = |allow_dtd| {
        let options = ParsingOptions { allow_dtd, nodes_limit: MAX_NODES, entity_resolver: None };
        Document::parse_with_options(text, options)
    };
    let mut document = parse(false);
    if matches!(document, Err(Error::DtdDetected)) {
        check_entities(text)?;
        document = parse(true);
    }
    let document = document.map_err(|error| located(text, &error))?;
    check_depth(&document)?;
    let found = document.root_element();
    if name(found) != root {
        return Err(invalid(found, format!("the root element is <{}>, not <{root}>", name(found))));
    }
    Ok(document)
}

/// `text`, or `new` in place of a file that is missing or blank.
pub fn or_new<'a>(text: &'a str, new: &'a str) -> &'a str {
    if text.trim().is_empty() { new } else { text }
}

/// Checks a value that holds markup before it is written. `xml` must be well formed with the
/// namespace prefixes of `scope`, and an element around it must pass `check`.
pub fn fragment(
    xml: &str,
    scope: XmlNode,
    check: impl Fn(XmlNode) -> Result<(), String>,
) -> Result<(), String> {
    let prefixed = scope.namespaces().filter(|namespace| namespace.name().is_some());
    let declarations: Vec<_> = prefixed.map(|it| declaration(it.name(), it.uri())).collect();
    let wrapped = markup::element("value", &declarations, xml);
    let parsed = document(&wrapped, "value")
        .map_err(|error| format!("its markup is not well formed ({})", error.cause))?;
    check(parsed.root_element())
}

fn located(text: &str, error: &Error) -> CatalogError {
    let line = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().lines().count(),
        _ => error.pos().row as usize,
    };
    let cause = match error {
        Error::MalformedEntityReference(_) => format!("{error}; a plain & is written &amp;"),
        _ => error.to_string(),
    };
    CatalogError { code: "INVALID_XML", line, cause }
}

/// Refuses the tags on which the parser would take quadratic time.
fn check_tags(text: &str) -> Result<(), CatalogError> {
    let mut prefixes = HashSet::new();
    for (at, _) in text.match_indices('<') {
        let Some(tag) = XmlTag::at_start(&text[at..]) else { continue };
        let declared = tag.text.split("xmlns:").skip(1);
        prefixes.extend(declared.filter_map(|rest| rest.split('=').next()));
        let cause = if tag.attributes > MAX_ATTRIBUTES {
            format!("a tag has more than {MAX_ATTRIBUTES} attributes")
        } else if prefixes.len() > MAX_PREFIXES {
            format!("more than {MAX_PREFIXES} namespace prefixes are declared")
        } else {
            continue;
        };
        return Err(CatalogError::at("INVALID_XML", text, at, cause));
    }
    Ok(())
}

/// Refuses entities that could expand too far, or that hold markup: an element inside one has no
/// bytes of its own to edit.
fn check_entities(text: &str) -> Result<(), CatalogError> {
    let mut first = None;
    let (mut count, mut longest) = (0, 0);
    let mut are_nested = false;
    for (at, _) in text.match_indices("<!ENTITY") {
        let entity = text[at + 1..].split('<').next().unwrap_or_default();
        let Some(start) = entity.find(['"', '\'']) else { continue };
        let (quote, rest) = entity[start..].split_at(1);
        let Some((value, _)) = rest.split_once(quote) else {
            let cause = "an entity holds markup; only entities of plain text are read";
            return Err(CatalogError::at("INVALID_XML", text, at, cause));
        };
        first.get_or_insert(at);
        count += 1;
        longest = longest.max(value.len());
        are_nested |= entity_references(value) > 0;
    }
    let Some(first) = first else { return Ok(()) };
    // Finding an entity among `count` costs as much as copying that many bytes.
    let cost = longest.max(count).saturating_mul(if are_nested { NESTED_EXPANSIONS } else { 1 });
    if cost.saturating_mul(entity_references(text)) > MAX_EXPANSION {
        let cause = format!("the entities could expand to more than {} MiB", MAX_EXPANSION >> 20);
        return Err(CatalogError::at("INVALID_XML", text, first, cause));
    }
    Ok(())
}

/// How often `text` refers to an entity that a DTD must declare.
pub fn entity_references(text: &str) -> usize {
    let is_builtin = |rest: &str| {
        rest.starts_with('#') || PREDEFINED_ENTITIES.iter().any(|name| rest.starts_with(name))
    };
    text.split('&').skip(1).filter(|rest| !is_builtin(rest)).count()
}

fn check_depth(document: &Document) -> Result<(), CatalogError> {
    let mut open_until = Vec::new();
    for element in document.descendants().filter(|node| node.is_element()) {
        let range = element.range();
        while open_until.pop_if(|end| *end <= range.start).is_some() {}
        open_until.push(range.end);
        if open_until.len() > MAX_DEPTH {
            let cause = format!("elements are nested more than {MAX_DEPTH} deep");
            return Err(CatalogError::too_deep(
                document.input_text(),
                element.range().start,
                cause,
            ));
        }
    }
    Ok(())
}
