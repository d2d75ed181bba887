//! Changes to an XML file that leave every other byte alone and follow its indent and line ends.

use std::collections::HashMap;
use std::ops::Range;

use super::markup;
use super::node::{self, Node, STAND_IN, elements, indent, stand_in_mark};
use crate::catalog::CatalogError;
use crate::catalog::splice::{Splices, line_end};

/// Where new elements go.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Position<'a> {
    /// After the last child.
    In(Node<'a>),
    Before(Node<'a>),
    After(Node<'a>),
    /// In an element that this editor has opened.
    New(usize),
}

/// A new element, or with no tags the list of those at one place in the file.
#[derive(Default)]
struct Added {
    start: String,
    end: String,
    children: Vec<usize>,
}

/// All XML given to it has LF line ends.
pub struct Editor<'a> {
    root: Node<'a>,
    text: &'a str,
    line_end: &'static str,
    /// One level of indent.
    step: &'a str,
    splices: Splices,
    added: Vec<Added>,
    lists: HashMap<Position<'a>, usize>,
    wrote_beyond_ascii: bool,
}

impl<'a> Editor<'a> {
    /// A file with no indent yet takes that of `source`.
    pub fn new(root: Node<'a>, source: Node<'a>) -> Self {
        let step_in = |root: Node<'a>| {
            let indents = root.descendants().filter(Node::is_element).filter_map(indent);
            indents.take(3).find(|indent| !indent.is_empty())
        };
        let text = root.document().input_text();
        Self {
            root,
            text,
            line_end: line_end(text),
            step: step_in(root).or_else(|| step_in(source)).unwrap_or("    "),
            splices: Splices::default(),
            added: Vec::new(),
            lists: HashMap::new(),
            wrote_beyond_ascii: false,
        }
    }

    /// Also takes away the mark of a stand-in.
    pub fn set_content(&mut self, element: Node, xml: &str) {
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

    pub fn set_attribute(&mut self, element: Node, name: &str, value: &str) {
        let attribute = format!("{name}=\"{}\"", markup::escape_attribute(value));
        match element.attributes().find(|old| self.text.get(old.range_qname()) == Some(name)) {
            Some(old) if old.value() == value => {}
            Some(old) => self.replace(old.range(), &attribute),
            None => self.insert(attributes_end(element), &format!(" {attribute}")),
        }
    }

    /// Takes the white space before it along.
    pub fn remove_attribute(&mut self, element: Node, name: &str) {
        if let Some(attribute) = element.attribute_node(name) {
            let start = self.text[..attribute.range().start].trim_end().len();
            self.replace(start..attribute.range().end, "");
        }
    }

    pub fn mark_as_stand_in(&mut self, element: Node) {
        if stand_in_mark(element).is_none() {
            self.insert(element.range().end, &stand_in(""));
        }
    }

    /// Takes its line along, if it has one to itself.
    pub fn remove(&mut self, element: Node) {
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
    pub fn add(&mut self, slot: Position<'a>, xml: String) {
        self.push(slot, Added { start: xml, ..Added::default() });
    }

    /// Adds an element whose children will each have a line.
    pub fn open(
        &mut self,
        slot: Position<'a>,
        name: &str,
        attributes: &[(String, &str)],
    ) -> Position<'a> {
        let (start, end) = (markup::start_tag(name, attributes), format!("</{name}>"));
        Position::New(self.push(slot, Added { start, end, children: Vec::new() }))
    }

    pub fn finish(mut self) -> Result<String, CatalogError> {
        let mut lists: Vec<_> = std::mem::take(&mut self.lists).into_iter().collect();
        // What follows an element comes before what is added at the end of its parent.
        lists.sort_by_key(|&(slot, list)| (!matches!(slot, Position::After(_)), list));
        for (slot, list) in lists {
            match slot {
                Position::In(parent) => self.append(parent, list),
                Position::After(sibling) => {
                    self.insert(sibling.range().end, &self.lines(list, indent(sibling)));
                }
                Position::Before(sibling) => {
                    let before = self.text[..sibling.range().start].trim_end();
                    self.insert(before.len(), &self.lines(list, indent(sibling)));
                }
                Position::New(_) => {}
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

    fn push(&mut self, slot: Position<'a>, added: Added) -> usize {
        let parent = match slot {
            Position::New(parent) => parent,
            _ => *self.lists.entry(slot).or_insert_with(|| {
                self.added.push(Added::default());
                self.added.len() - 1
            }),
        };
        let index = self.added.len();
        self.added.push(added);
        self.added[parent].children.push(index);
        index
    }

    fn append(&mut self, parent: Node<'a>, list: usize) {
        let content = node::content(parent);
        let filled = content.trim_end().len();
        let lines = if elements(parent).next().is_some() {
            self.lines(list, elements(parent).rev().find_map(indent))
        } else {
            let outer = indent(parent).or((parent == self.root).then_some(""));
            let inner = outer.map(|outer| format!("{outer}{}", self.step));
            let end_tag_is_below = content[filled..].contains('\n');
            self.lines(list, inner.as_deref()) + &new_line(outer.filter(|_| !end_tag_is_below))
        };
        match node::content_range(parent) {
            Some(range) => self.insert(range.start + filled, &lines),
            None => self.set_content(parent, &lines),
        }
    }

    /// The children of `parent`. With no indent, they share a line as their siblings do.
    fn lines(&self, parent: usize, indent: Option<&str>) -> String {
        let (mut xml, new_line) = (String::new(), new_line(indent));
        for &index in &self.added[parent].children {
            let Added { start, end, children } = &self.added[index];
            xml.extend([new_line.as_str(), start]);
            if !children.is_empty() {
                let inner = indent.map(|indent| format!("{indent}{}", self.step));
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

fn new_line(indent: Option<&str>) -> String {
    indent.map(|indent| format!("\n{indent}")).unwrap_or_default()
}

fn attributes_end(element: Node) -> usize {
    let tag = node::start_tag(element).trim_end_matches(['>', '/']).trim_end();
    element.range().start + tag.len()
}

fn declared_encoding(text: &str) -> Option<String> {
    let (declaration, _) = text.strip_prefix("<?xml ")?.split_once("?>")?;
    let (_, rest) = declaration.split_once("encoding")?;
    Some(rest.split(['"', '\'']).nth(1)?.to_uppercase())
}
