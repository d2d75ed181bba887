//! Changes to an XML file that leave every other byte alone and follow its indent and line ends.

use std::collections::HashMap;
use std::ops::Range;

use super::markup::{self, XmlAttribute};
use super::node::{self, STAND_IN, XmlNode, elements, indent, stand_in_mark};
use crate::catalog::CatalogError;
use crate::catalog::splice::{Splices, line_end};

/// Where new elements go.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum InsertionPoint<'a> {
    /// After the last child.
    In(XmlNode<'a>),
    Before(XmlNode<'a>),
    After(XmlNode<'a>),
    /// In an element that this editor has opened, by its index in `Editor::new_elements`.
    New(usize),
}

/// An element to add. One without tags only gathers those that go to one point of the file.
#[derive(Default)]
struct NewElement {
    /// Its opening tag, or all of it if it has no children to be laid out.
    start: String,
    end: String,
    children: Vec<usize>,
}

/// Collects changes to one parsed file, and makes them all in [`Editor::finish`].
///
/// All XML given to it has LF line ends, which it turns into the file's.
pub struct Editor<'a> {
    root: XmlNode<'a>,
    text: &'a str,
    line_end: &'static str,
    /// One level of indent.
    indent_step: &'a str,
    splices: Splices,
    new_elements: Vec<NewElement>,
    /// For each point of the file, the index of the new element that gathers what goes there.
    lists: HashMap<InsertionPoint<'a>, usize>,
    wrote_beyond_ascii: bool,
}

impl<'a> Editor<'a> {
    /// An editor for the file whose root is `root`. A file with no indent yet takes that of
    /// `source`.
    pub fn new(root: XmlNode<'a>, source: XmlNode<'a>) -> Self {
        let text = root.document().input_text();
        Self {
            root,
            text,
            line_end: line_end(text),
            indent_step: indent_step_of(root).or_else(|| indent_step_of(source)).unwrap_or("    "),
            splices: Splices::default(),
            new_elements: Vec::new(),
            lists: HashMap::new(),
            wrote_beyond_ascii: false,
        }
    }

    /// Puts `xml` between the tags of `element`, which is then no longer a stand-in.
    pub fn set_content(&mut self, element: XmlNode, xml: &str) {
        let end = element.range().end;
        match node::content_range(element) {
            Some(content) => self.replace(content, xml),
            None => {
                let name = node::qualified_name(element);
                self.replace(attributes_end(element)..end, &format!(">{xml}</{name}>"));
            }
        }
        if let Some(mark) = stand_in_mark(element) {
            self.replace(end..mark.range().end, "");
        }
    }

    /// Adds an attribute, or changes its value where it stands.
    pub fn set_attribute(&mut self, element: XmlNode, name: &str, value: &str) {
        let attribute = format!("{name}=\"{}\"", markup::escape_attribute(value));
        match element.attributes().find(|old| self.text.get(old.range_qname()) == Some(name)) {
            Some(old) if old.value() == value => {}
            Some(old) => self.replace(old.range(), &attribute),
            None => self.insert(attributes_end(element), &format!(" {attribute}")),
        }
    }

    /// Removes an attribute, with the white space before it.
    pub fn remove_attribute(&mut self, element: XmlNode, name: &str) {
        if let Some(attribute) = element.attribute_node(name) {
            let start = self.text[..attribute.range().start].trim_end().len();
            self.replace(start..attribute.range().end, "");
        }
    }

    /// Makes `element` read as missing, though it stays in the file.
    pub fn mark_as_stand_in(&mut self, element: XmlNode) {
        if stand_in_mark(element).is_none() {
            self.insert(element.range().end, &stand_in(""));
        }
    }

    /// Removes `element`, and its line if it has one to itself.
    pub fn remove(&mut self, element: XmlNode) {
        let end = stand_in_mark(element).unwrap_or(element).range().end;
        let after = self.text[end..].trim_start_matches([' ', '\t']);
        let mut before = &self.text[..element.range().start];
        if after.starts_with(['\r', '\n']) {
            before = before.trim_end_matches([' ', '\t']);
            before = before.strip_suffix("\r\n").or(before.strip_suffix('\n')).unwrap_or(before);
        }
        self.replace(before.len()..end, "");
    }

    /// Adds `xml` on a line of its own.
    pub fn add(&mut self, point: InsertionPoint<'a>, xml: String) {
        self.push(point, NewElement { start: xml, ..NewElement::default() });
    }

    /// Adds an element whose children will each have a line, and gives the point inside it.
    pub fn open(
        &mut self,
        point: InsertionPoint<'a>,
        name: &str,
        attributes: &[XmlAttribute],
    ) -> InsertionPoint<'a> {
        let (start, end) = (markup::start_tag(name, attributes), format!("</{name}>"));
        InsertionPoint::New(self.push(point, NewElement { start, end, children: Vec::new() }))
    }

    /// The edited text. It is an error if that no longer fits the encoding that the file declares.
    pub fn finish(mut self) -> Result<String, CatalogError> {
        let mut lists: Vec<_> = std::mem::take(&mut self.lists).into_iter().collect();
        // What follows an element comes before what is added at the end of its parent.
        lists.sort_by_key(|&(point, list)| (!matches!(point, InsertionPoint::After(_)), list));
        for (point, list) in lists {
            match point {
                InsertionPoint::In(parent) => self.append(parent, list),
                InsertionPoint::After(sibling) => {
                    self.insert(sibling.range().end, &self.lines(list, indent(sibling)));
                }
                InsertionPoint::Before(sibling) => {
                    let before = self.text[..sibling.range().start].trim_end();
                    self.insert(before.len(), &self.lines(list, indent(sibling)));
                }
                InsertionPoint::New(_) => {}
            }
        }
        match declared_encoding(self.text) {
            Some(encoding) if self.wrote_beyond_ascii && !encoding.starts_with("UTF") => {
                let cause = format!("the file declares the encoding {encoding}; save it as UTF-8");
                Err(CatalogError { line: 1, ..node::invalid(self.root, cause) })
            }
            _ => Ok(self.splices.apply(self.text)),
        }
    }

    /// Files `element` under `point`, and gives its index.
    fn push(&mut self, point: InsertionPoint<'a>, element: NewElement) -> usize {
        let parent = match point {
            InsertionPoint::New(parent) => parent,
            _ => *self.lists.entry(point).or_insert_with(|| {
                self.new_elements.push(NewElement::default());
                self.new_elements.len() - 1
            }),
        };
        let index = self.new_elements.len();
        self.new_elements.push(element);
        self.new_elements[parent].children.push(index);
        index
    }

    /// Writes the new elements of `list` at the end of `parent`.
    fn append(&mut self, parent: XmlNode<'a>, list: usize) {
        let content = node::content(parent);
        let (filled, trailing) = content.split_at(content.trim_end().len());
        let mut lines;
        if elements(parent).next().is_some() {
            lines = self.lines(list, elements(parent).rev().find_map(indent));
        } else {
            let outer =
                if parent == self.root { indent(parent).or(Some("")) } else { indent(parent) };
            let inner = outer.map(|outer| format!("{outer}{}", self.indent_step));
            lines = self.lines(list, inner.as_deref());
            // The closing tag needs a line of its own too.
            if !trailing.contains('\n') {
                lines += &new_line(outer);
            }
        }
        match node::content_range(parent) {
            Some(range) => self.insert(range.start + filled.len(), &lines),
            None => self.set_content(parent, &lines),
        }
    }

    /// The XML of the children of the new element `parent`. With no indent they share a line, as
    /// their siblings do.
    fn lines(&self, parent: usize, indent: Option<&str>) -> String {
        let (mut xml, new_line) = (String::new(), new_line(indent));
        for &index in &self.new_elements[parent].children {
            let NewElement { start, end, children } = &self.new_elements[index];
            xml.extend([new_line.as_str(), start]);
            if !children.is_empty() {
                let inner = indent.map(|indent| format!("{indent}{}", self.indent_step));
                xml.extend([self.lines(index, inner.as_deref()).as_str(), &new_line]);
            }
            xml += end;
        }
        xml
    }

    fn insert(&mut self, at: usize, xml: &str) {
        self.replace(at..at, xml);
    }

    fn replace(&mut self, range: Range<usize>, xml: &str) {
        self.wrote_beyond_ascii |= !xml.is_ascii();
        self.splices.replace(range, xml.replace('\n', self.line_end));
    }
}

/// `xml`, marked as source text that waits for its translation.
pub fn stand_in(xml: &str) -> String {
    format!("{xml} <!-- {STAND_IN} -->")
}

/// The indent of the first element that has one, if that is among the first few lines.
fn indent_step_of<'a>(root: XmlNode<'a>) -> Option<&'a str> {
    /// The root, and a wrapper such as Qt's `<context>`, may both stand at the margin.
    const LINES_TO_TRY: usize = 3;
    let indents = root.descendants().filter(XmlNode::is_element).filter_map(indent);
    indents.take(LINES_TO_TRY).find(|indent| !indent.is_empty())
}

fn new_line(indent: Option<&str>) -> String {
    indent.map(|indent| format!("\n{indent}")).unwrap_or_default()
}

fn attributes_end(element: XmlNode) -> usize {
    let tag = node::start_tag(element).trim_end_matches(['>', '/']).trim_end();
    element.range().start + tag.len()
}

fn declared_encoding(text: &str) -> Option<String> {
    let (declaration, _) = text.strip_prefix("<?xml ")?.split_once("?>")?;
    let (_, rest) = declaration.split_once("encoding")?;
    Some(rest.split(['"', '\'']).nth(1)?.to_uppercase())
}
