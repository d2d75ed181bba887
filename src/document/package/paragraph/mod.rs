//! A paragraph as word processors hold it: characters that each have a style, with markup between
//! them. Each format reads its own XML into this shape. From here on it goes the way that Markdown
//! goes, and the runs are written anew around the translated words.

mod anchors;
mod items;
mod styles;
mod write;

pub use styles::{RunStyle, StyleKind};
pub use write::Escaping;

use super::PackageError;
use super::xml::Element;
use crate::document::prose::{Span, slice};
use crate::language::is_unspaced;
use crate::message::Layout;
use roxmltree::Attribute;
use std::collections::HashMap;
use unicode_normalization::char::is_combining_mark;

/// Hundreds of pages. A paragraph takes many times its size in memory while it is read.
pub const MAX_PARAGRAPH_BYTES: usize = 2 << 20;

pub struct Paragraph<'x> {
    /// The bytes of the part that it stands for.
    pub span: Span,
    /// The most characters that the format allows here.
    pub max_chars: usize,
    escaping: Escaping,
    styles: Vec<RunStyle>,
    /// The index in `styles` for each of their keys.
    style_ids: HashMap<String, StyleId>,
    atoms: Vec<Atom<'x>>,
    prose_bytes: usize,
    markup_bytes: usize,
}

type StyleId = usize;

enum Atom<'x> {
    Char(char, StyleId),
    Markup(Box<Markup<'x>>),
}

/// XML that stands between characters, outside any run of text.
pub struct Markup<'x> {
    kind: MarkupKind,
    before: String,
    /// What may hold prose of its own, as a picture, a text box or a note does.
    element: Option<Element<'x>>,
    after: String,
}

#[derive(Clone, PartialEq)]
pub enum MarkupKind {
    /// Reads as a word, as a field does.
    Word,
    /// Shows, but is no part of the grammar, as a picture or a footnote's number.
    Aside,
    /// Ends a sentence, as a tab or a line break does.
    Break,
    /// Does not show, as a tracked deletion or an index entry. The model never sees it.
    Point,
    /// The two sides of something that holds words, such as a link. They have the same name.
    Start(String),
    End(String),
    /// The ends of a bookmark or a comment, which may overlap others and lie in other paragraphs.
    RangeStart(String),
    RangeEnd(String),
}

impl<'x> Markup<'x> {
    pub fn new(kind: MarkupKind, xml: impl Into<String>) -> Self {
        Self { kind, before: xml.into(), element: None, after: String::new() }
    }

    /// An element whose own prose is translated too.
    pub fn holding(kind: MarkupKind, element: Element<'x>) -> Self {
        Self { element: Some(element), ..Self::new(kind, "") }
    }

    /// The same between two tags, such as those of its run.
    pub fn inside(mut self, start: &str, end: &str) -> Self {
        self.before.insert_str(0, start);
        self.after += end;
        self
    }
}

impl<'x> Paragraph<'x> {
    pub fn new(span: Span, escaping: Escaping) -> Self {
        Self {
            span,
            max_chars: usize::MAX,
            escaping,
            styles: Vec::new(),
            style_ids: HashMap::new(),
            atoms: Vec::new(),
            prose_bytes: 0,
            markup_bytes: 0,
        }
    }

    /// Text that has no runs.
    pub fn plain(span: Span, text: &str, escaping: Escaping) -> Self {
        let mut paragraph = Self::new(span, escaping);
        paragraph.push_text(text, RunStyle::default());
        paragraph
    }

    pub fn attribute(attribute: &Attribute) -> Self {
        Self::plain(attribute.range_value(), attribute.value(), Escaping::Attribute)
    }

    /// Styles with the same key are one, and are written as the first of them is.
    pub fn push_text(&mut self, text: &str, style: RunStyle) {
        self.prose_bytes += text.len();
        if self.is_cut_off() {
            return;
        }
        let id = *self.style_ids.entry(style.key.clone()).or_insert(self.styles.len());
        if id == self.styles.len() {
            self.styles.push(style);
        }
        self.atoms.extend(text.chars().map(|c| Atom::Char(c, id)));
    }

    pub fn push(&mut self, markup: Markup<'x>) {
        self.markup_bytes += 1 + markup.before.len() + markup.after.len();
        if !self.is_cut_off() {
            self.atoms.push(Atom::Markup(Box::new(markup)));
        }
    }

    /// Takes back the `End` of this name if it came last, and says whether it did.
    pub fn reopen(&mut self, name: &str) -> bool {
        let is_its_end =
            |atom: &mut Atom| matches!(atom.kind(), Some(MarkupKind::End(own)) if own == name);
        self.atoms.pop_if(is_its_end).is_some()
    }

    pub fn has_words(&self) -> bool {
        self.atoms.iter().any(|atom| atom.char().is_some_and(char::is_alphabetic))
    }

    pub fn text(&self) -> String {
        self.atoms.iter().filter_map(Atom::char).collect()
    }

    pub fn prose_bytes(&self) -> usize {
        self.prose_bytes
    }

    pub fn size(&self) -> usize {
        self.prose_bytes + self.markup_bytes
    }

    /// Whether it is past the limit, so that not all of it was kept.
    pub fn is_cut_off(&self) -> bool {
        self.size() > MAX_PARAGRAPH_BYTES
    }

    /// `part` is the text that it was read from, and `nested` lays out an element inside it.
    pub fn into_layout(
        self,
        part: &str,
        nested: &mut dyn FnMut(Element<'x>) -> Result<Layout, PackageError>,
    ) -> Result<Layout, PackageError> {
        let Self { span, max_chars, escaping, styles, mut atoms, .. } = self;
        let floating = anchors::settle(&mut atoms);
        let base = styles::tidy(&mut atoms, &styles, &escaping);
        let writer = write::RunWriter {
            styles,
            base,
            escaping,
            max_chars,
            floating,
            actions: Vec::new(),
            spelling: Default::default(),
        };
        items::layout(slice(part, &span), atoms, writer, nested)
    }
}

impl Atom<'_> {
    fn char(&self) -> Option<char> {
        match self {
            Self::Char(c, _) => Some(*c),
            Self::Markup(_) => None,
        }
    }

    fn style(&self) -> Option<StyleId> {
        match self {
            Self::Char(_, style) => Some(*style),
            Self::Markup(_) => None,
        }
    }

    fn kind(&self) -> Option<&MarkupKind> {
        match self {
            Self::Char(..) => None,
            Self::Markup(markup) => Some(&markup.kind),
        }
    }

    fn set_kind(&mut self, kind: MarkupKind) {
        if let Self::Markup(markup) = self {
            markup.kind = kind;
        }
    }

    /// Whether it is a letter or a digit of a script that puts spaces between its words.
    fn is_in_word(&self) -> bool {
        self.char().is_some_and(|c| c.is_alphanumeric() && !is_unspaced(c) || is_combining_mark(c))
    }
}
