//! What an element holds, and where its parts stand in the file.

use std::ops::Range;

use super::markup::{self, XmlAttribute, XmlTag, attribute};
use crate::catalog::CatalogError;
use crate::catalog::limits::MAX_INDENT;

/// An element, a text or a comment of a parsed file.
pub type XmlNode<'a> = roxmltree::Node<'a, 'a>;

/// Some platforms crash where a text is missing, so the source's text is written there until it is
/// translated. This comment follows such a *stand-in*, and makes it read as missing.
pub const STAND_IN: &str = "untranslated: delete this comment once translated";

/// The name without its prefix.
pub fn name<'a>(element: XmlNode<'a>) -> &'a str {
    element.tag_name().name()
}

/// The name with its prefix.
pub fn qualified_name<'a>(element: XmlNode<'a>) -> &'a str {
    XmlTag::at_start(bytes(element)).map_or(name(element), |tag| tag.name)
}

/// The children that are elements.
pub fn elements<'a>(parent: XmlNode<'a>) -> impl DoubleEndedIterator<Item = XmlNode<'a>> {
    parent.children().filter(XmlNode::is_element)
}

/// The child elements of one name.
pub fn children<'a>(parent: XmlNode<'a>, named: &str) -> impl Iterator<Item = XmlNode<'a>> {
    elements(parent).filter(move |&element| name(element) == named)
}

/// The first child element of one name.
pub fn child<'a>(parent: XmlNode<'a>, named: &str) -> Option<XmlNode<'a>> {
    children(parent, named).next()
}

/// The qualified names of the elements inside `element`.
pub fn inline_names<'a>(element: XmlNode<'a>) -> impl Iterator<Item = &'a str> {
    element.descendants().skip(1).filter(XmlNode::is_element).map(qualified_name)
}

/// All the text inside `element`, unescaped.
pub fn text(element: XmlNode) -> String {
    element.descendants().filter(XmlNode::is_text).filter_map(|node| node.text()).collect()
}

/// The text of a note, unless it is blank.
pub fn note(element: XmlNode) -> Option<String> {
    Some(text(element).trim().to_owned()).filter(|note| !note.is_empty())
}

/// All of `element` as the file spells it.
pub fn bytes<'a>(element: XmlNode<'a>) -> &'a str {
    element.document().input_text().get(element.range()).unwrap_or_default()
}

/// Its opening tag as the file spells it.
pub fn start_tag<'a>(element: XmlNode<'a>) -> &'a str {
    XmlTag::at_start(bytes(element)).map_or("", |tag| tag.text)
}

/// Where the bytes between its tags stand. `<empty/>` has no such place.
pub fn content_range(element: XmlNode) -> Option<Range<usize>> {
    let tag = start_tag(element);
    if tag.ends_with("/>") {
        return None;
    }
    let start = element.range().start;
    Some(start + tag.len()..start + bytes(element).rfind("</")?)
}

/// The bytes between its tags.
pub fn content<'a>(element: XmlNode<'a>) -> &'a str {
    let text = element.document().input_text();
    content_range(element).and_then(|range| text.get(range)).unwrap_or_default()
}

/// The white space before `node`, if nothing else precedes it on its line.
pub fn indent<'a>(node: XmlNode<'a>) -> Option<&'a str> {
    let before = node.document().input_text().get(..node.range().start)?;
    let line_start = before.trim_end_matches([' ', '\t']);
    let indent = &before[line_start.len()..];
    (line_start.ends_with('\n') && indent.len() <= MAX_INDENT).then_some(indent)
}

/// The comment that marks `element` as a stand-in.
pub fn stand_in_mark<'a>(element: XmlNode<'a>) -> Option<XmlNode<'a>> {
    let next = element.next_siblings().skip(1).find(|node| !node.is_text())?;
    (next.is_comment() && next.text()?.trim() == STAND_IN).then_some(next)
}

/// The declarations that `xml` needs when it moves from inside `origin` to inside `destination`.
pub fn missing_namespaces<'a>(
    xml: &str,
    origin: XmlNode<'a>,
    destination: XmlNode,
) -> Vec<XmlAttribute<'a>> {
    let mut declarations = Vec::new();
    for namespace in origin.namespaces() {
        if let Some(prefix) = namespace.name()
            && destination.lookup_namespace_uri(Some(prefix)).is_none()
            && xml.contains(&format!("{prefix}:"))
        {
            declarations.push(declaration(Some(prefix), namespace.uri()));
        }
    }
    declarations
}

/// `xmlns:prefix="uri"`, or `xmlns="uri"` without a prefix.
pub fn declaration<'a>(prefix: Option<&str>, uri: &'a str) -> XmlAttribute<'a> {
    match prefix {
        Some(prefix) => attribute(format!("xmlns:{prefix}"), uri),
        None => attribute("xmlns", uri),
    }
}

/// The attributes by their qualified names, after the namespaces that `element` itself declares.
pub fn attributes<'a>(element: XmlNode<'a>) -> Vec<XmlAttribute<'a>> {
    let mut attributes = Vec::new();
    if start_tag(element).contains("xmlns") {
        for namespace in element.namespaces() {
            let inherited =
                element.parent().and_then(|up| up.lookup_namespace_uri(namespace.name()));
            if inherited != Some(namespace.uri()) {
                attributes.push(declaration(namespace.name(), namespace.uri()));
            }
        }
    }
    let text = element.document().input_text();
    for own in element.attributes() {
        attributes.push(attribute(text.get(own.range_qname()).unwrap_or_default(), own.value()));
    }
    attributes
}

/// What `element` holds, with its escapes normalised and its file's own entities expanded, so that
/// it can be compared or written to another file. CDATA stays as it is.
pub fn inner_xml(element: XmlNode) -> String {
    inner_xml_with(element, attributes)
}

/// As [`inner_xml`], but each child declares its namespace again. That is what a DOM gives when it
/// serializes the children one by one, as verbatra does for its hash.
pub fn detached_xml(element: XmlNode) -> String {
    inner_xml_with(element, |child| {
        let mut attributes = attributes(child);
        if let Some(uri) = child.tag_name().namespace() {
            let prefix = qualified_name(child).split_once(':').map(|(prefix, _)| prefix);
            let needed = declaration(prefix, uri);
            if attributes.iter().all(|own| own.name != needed.name) {
                attributes.push(needed);
            }
        }
        attributes
    })
}

fn inner_xml_with<'a>(
    element: XmlNode<'a>,
    attributes: fn(XmlNode<'a>) -> Vec<XmlAttribute<'a>>,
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

/// An error on the line of the element `at`.
pub fn invalid(at: XmlNode, cause: impl Into<String>) -> CatalogError {
    CatalogError::invalid(at.document().input_text(), at.range().start, cause)
}

/// Why the value of `key` cannot be written.
pub fn unwritable(at: XmlNode, key: &str, cause: impl std::fmt::Display) -> CatalogError {
    invalid(at, format!("\"{key}\" cannot be written: {cause}"))
}
