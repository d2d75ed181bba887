//! What an element holds, and where its parts stand in the file.

use std::ops::Range;

use super::markup::{self, XmlTag};
use crate::catalog::CatalogError;

pub type Node<'a> = roxmltree::Node<'a, 'a>;

/// The comment after source text that stands in where the platform allows no gap.
pub const STAND_IN: &str = "untranslated: delete this comment once translated";

/// No editor indents further, and each new line would repeat it.
pub const MAX_INDENT: usize = 256;

pub fn name<'a>(element: Node<'a>) -> &'a str {
    element.tag_name().name()
}

/// The name with its prefix.
pub fn qualified_name<'a>(element: Node<'a>) -> &'a str {
    XmlTag::at_start(bytes(element)).map_or(name(element), |tag| tag.name)
}

pub fn elements<'a>(parent: Node<'a>) -> impl DoubleEndedIterator<Item = Node<'a>> {
    parent.children().filter(Node::is_element)
}

pub fn children<'a>(parent: Node<'a>, named: &str) -> impl Iterator<Item = Node<'a>> {
    elements(parent).filter(move |&element| name(element) == named)
}

pub fn child<'a>(parent: Node<'a>, named: &str) -> Option<Node<'a>> {
    children(parent, named).next()
}

/// The qualified names of the elements inside `element`.
pub fn inline_names<'a>(element: Node<'a>) -> impl Iterator<Item = &'a str> {
    element.descendants().skip(1).filter(Node::is_element).map(qualified_name)
}

/// All the text inside `element`, unescaped.
pub fn text(element: Node) -> String {
    element.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
}

/// The text of a note, unless it is blank.
pub fn note(element: Node) -> Option<String> {
    Some(text(element).trim().to_owned()).filter(|note| !note.is_empty())
}

pub fn bytes<'a>(element: Node<'a>) -> &'a str {
    element.document().input_text().get(element.range()).unwrap_or_default()
}

pub fn start_tag<'a>(element: Node<'a>) -> &'a str {
    XmlTag::at_start(bytes(element)).map_or("", |tag| tag.text)
}

/// Between the tags. `<empty/>` has no such place.
pub fn content_range(element: Node) -> Option<Range<usize>> {
    let (start, tag) = (element.range().start, start_tag(element));
    let end = bytes(element).rfind("</").filter(|_| !tag.ends_with("/>"))?;
    Some(start + tag.len()..start + end)
}

pub fn content<'a>(element: Node<'a>) -> &'a str {
    let text = element.document().input_text();
    content_range(element).and_then(|range| text.get(range)).unwrap_or_default()
}

/// The white space before `node`, if nothing else precedes it on its line.
pub fn indent<'a>(node: Node<'a>) -> Option<&'a str> {
    let before = node.document().input_text().get(..node.range().start)?;
    let line_start = before.trim_end_matches([' ', '\t']);
    let indent = &before[line_start.len()..];
    (line_start.ends_with('\n') && indent.len() <= MAX_INDENT).then_some(indent)
}

/// The comment that marks `element` as a stand-in.
pub fn stand_in_mark<'a>(element: Node<'a>) -> Option<Node<'a>> {
    let next = element.next_siblings().skip(1).find(|node| !node.is_text())?;
    (next.is_comment() && next.text()?.trim() == STAND_IN).then_some(next)
}

/// `xmlns:prefix` and its value, for each prefix that `xml` takes from `origin` and `home` lacks.
pub fn missing_namespaces<'a>(xml: &str, origin: Node<'a>, home: Node) -> Vec<(String, &'a str)> {
    let is_missing = |prefix: &&str| {
        home.lookup_namespace_uri(Some(prefix)).is_none() && xml.contains(&format!("{prefix}:"))
    };
    let declaration = |namespace: &'a roxmltree::Namespace| {
        Some((format!("xmlns:{}", namespace.name().filter(is_missing)?), namespace.uri()))
    };
    origin.namespaces().filter_map(declaration).collect()
}

/// The attributes by their qualified names, after the namespaces that `element` itself declares.
pub fn attributes<'a>(element: Node<'a>) -> Vec<(String, &'a str)> {
    let mut attributes = Vec::new();
    if start_tag(element).contains("xmlns") {
        for namespace in element.namespaces() {
            let inherited =
                element.parent().and_then(|up| up.lookup_namespace_uri(namespace.name()));
            if inherited != Some(namespace.uri()) {
                let name = namespace.name().map_or("xmlns".into(), |name| format!("xmlns:{name}"));
                attributes.push((name, namespace.uri()));
            }
        }
    }
    let text = element.document().input_text();
    for attribute in element.attributes() {
        let name = text.get(attribute.range_qname()).unwrap_or_default();
        attributes.push((name.to_owned(), attribute.value()));
    }
    attributes
}

/// What `element` holds, spelled in one way and free of its file's entities. CDATA stays.
pub fn inner_xml(element: Node) -> String {
    inner_xml_with(element, attributes)
}

/// As a DOM serializes the children one by one: each declares its namespace again.
pub fn detached_xml(element: Node) -> String {
    inner_xml_with(element, |child| {
        let mut attributes = attributes(child);
        let prefix = qualified_name(child).split_once(':').map(|(prefix, _)| prefix);
        let name = prefix.map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}"));
        if attributes.iter().all(|(declared, _)| *declared != name) {
            attributes.extend(child.tag_name().namespace().map(|uri| (name, uri)));
        }
        attributes
    })
}

fn inner_xml_with<'a>(
    element: Node<'a>,
    attributes: fn(Node<'a>) -> Vec<(String, &'a str)>,
) -> String {
    let mut xml = String::new();
    let file = element.document().input_text();
    let Some(content) = content_range(element) else { return xml };
    for node in element.children() {
        if node.is_text() {
            // Text that runs across CDATA is one node, whose range covers only its first part.
            let start = node.prev_sibling().map_or(content.start, |before| before.range().end);
            let end = node.next_sibling().map_or(content.end, |after| after.range().start);
            match file.get(start..end).filter(|raw| raw.contains("<![CDATA[")) {
                Some(raw) => xml += &markup::with_line_feeds(raw),
                None => xml += &markup::escape(node.text().unwrap_or_default()),
            }
        } else if node.is_element() {
            xml += &markup::element(qualified_name(node), &attributes(node), &inner_xml(node));
        } else {
            xml += &markup::with_line_feeds(bytes(node));
        }
    }
    xml
}

pub fn invalid(at: Node, cause: impl Into<String>) -> CatalogError {
    CatalogError::at("INVALID_STRUCTURE", at.document().input_text(), at.range().start, cause)
}

/// Why the value of `key` cannot be written.
pub fn unwritable(at: Node, key: &str, cause: impl std::fmt::Display) -> CatalogError {
    invalid(at, format!("\"{key}\" cannot be written: {cause}"))
}
