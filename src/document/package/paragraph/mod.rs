//! A paragraph as word processors hold it: characters that each have a style, with markup between
//! them. Each format reads its own XML into one. Its bookmarks and styles are tidied (`anchors`,
//! `styles`), it is cut into the same items as Markdown (`items`), and its runs are written anew
//! around the translated words (`write`).

mod anchors;
mod atom;
mod escaping;
mod items;
mod styles;
mod write;

pub use atom::{Markup, MarkupKind};
pub use escaping::Escaping;
pub use styles::{RunStyle, StyleKind};

use super::PackageError;
use super::xml::Element;
use crate::document::prose::{Span, slice};
use crate::message::Layout;
use atom::{Atom, StyleId};
use roxmltree::Attribute;
use std::collections::HashMap;

/// Hundreds of pages. A paragraph takes many times its size in memory while it is read.
pub const MAX_PARAGRAPH_BYTES: usize = 2 << 20;

/// A paragraph, a cell or the value of an attribute, while a format reads it.
pub struct StyledParagraph<'x> {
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

impl<'x> StyledParagraph<'x> {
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

    /// The value of `attribute`.
    pub fn attribute(attribute: &Attribute) -> Self {
        Self::plain(attribute.range_value(), attribute.value(), Escaping::Attribute)
    }

    /// Adds `text` in `style`. Styles with the same key are one, and are written as the first of
    /// them is.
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

    /// Adds `markup` after the text so far.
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

    /// Whether it holds a letter, and so is worth sending.
    pub fn has_words(&self) -> bool {
        self.atoms.iter().any(|atom| atom.char().is_some_and(char::is_alphabetic))
    }

    /// Its characters, without the markup.
    pub fn text(&self) -> String {
        self.atoms.iter().filter_map(Atom::char).collect()
    }

    pub fn prose_bytes(&self) -> usize {
        self.prose_bytes
    }

    /// The bytes of text and markup that it was given.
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
