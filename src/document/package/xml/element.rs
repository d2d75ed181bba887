//! What we ask of an element, beyond what the parser offers.

use super::{Name, Namespace};
use crate::document::prose::{Span, slice};

/// A node of a parsed part.
pub type Element<'x> = roxmltree::Node<'x, 'x>;

/// Names, attributes and children by their local names, and the bytes that spell an element.
pub trait ElementExt<'x>: Sized {
    fn name(self) -> Name<'x>;
    fn local_name(self) -> &'x str;
    /// The name as the file spells it, such as `w:p`.
    fn written_name(self) -> &'x str;
    /// The prefix of its name with the colon, or nothing.
    fn prefix(self) -> &'x str;
    /// The value of the attribute of this local name, in any namespace.
    fn value(self, local_name: &str) -> Option<&'x str>;
    /// Its child elements.
    fn elements(self) -> impl DoubleEndedIterator<Item = Self>;
    fn child(self, local_name: &str) -> Option<Self>;
    /// The elements of this local name, at any depth.
    fn all(self, local_name: &str) -> impl Iterator<Item = Self>;
    /// The text that stands directly in it, unescaped.
    fn own_text(self) -> String;
    /// All its bytes.
    fn xml(self) -> &'x str;
    fn start_tag(self) -> &'x str;
    fn end_tag(self) -> String;
    /// Where the bytes between its tags are. An element such as `<a/>` has an empty span at its
    /// end.
    fn content(self) -> Span;
    /// The bytes of its part at `span`.
    fn source(self, span: Span) -> &'x str;
}

impl<'x> ElementExt<'x> for Element<'x> {
    fn name(self) -> Name<'x> {
        Name(Namespace::of(self.tag_name().namespace().unwrap_or_default()), self.local_name())
    }

    fn local_name(self) -> &'x str {
        self.tag_name().name()
    }

    fn written_name(self) -> &'x str {
        let ends_name = |c: char| c.is_ascii_whitespace() || c == '/' || c == '>';
        self.xml().trim_start_matches('<').split(ends_name).next().unwrap_or_default()
    }

    fn prefix(self) -> &'x str {
        self.written_name().strip_suffix(self.local_name()).unwrap_or_default()
    }

    fn value(self, local_name: &str) -> Option<&'x str> {
        let attribute = self.attributes().find(|attribute| attribute.name() == local_name)?;
        Some(attribute.value())
    }

    fn elements(self) -> impl DoubleEndedIterator<Item = Self> {
        self.children().filter(Element::is_element)
    }

    fn child(self, local_name: &str) -> Option<Self> {
        self.elements().find(|child| child.local_name() == local_name)
    }

    fn all(self, local_name: &str) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |element| element.local_name() == local_name)
    }

    fn own_text(self) -> String {
        self.children().filter(Element::is_text).filter_map(|node| node.text()).collect()
    }

    fn xml(self) -> &'x str {
        self.source(self.range())
    }

    fn start_tag(self) -> &'x str {
        slice(self.xml(), &(0..scan_tag(self.xml()).length))
    }

    fn end_tag(self) -> String {
        format!("</{}>", self.written_name())
    }

    fn content(self) -> Span {
        let start = self.range().start + self.start_tag().len();
        let end = self.range().start + self.xml().rfind('<').unwrap_or(0);
        start..end.max(start)
    }

    fn source(self, span: Span) -> &'x str {
        slice(self.document().input_text(), &span)
    }
}

pub(super) struct TagSize {
    pub length: usize,
    pub attributes: usize,
}

/// Measures the tag that `xml` starts with. A `>` in an attribute's value does not end it.
pub(super) fn scan_tag(xml: &str) -> TagSize {
    let (mut quote, mut attributes) = (None, 0);
    for (at, byte) in xml.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return TagSize { length: at + 1, attributes },
            (None, b'=') => attributes += 1,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    TagSize { length: xml.len(), attributes }
}
