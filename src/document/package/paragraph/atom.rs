//! What a paragraph is made of: characters with a style, and the markup between them.

use crate::document::package::xml::Element;
use crate::language::is_unspaced;
use unicode_normalization::char::is_combining_mark;

/// An index in a paragraph's list of styles.
pub type StyleId = usize;

/// The smallest piece of a paragraph.
pub enum Atom<'x> {
    Char(char, StyleId),
    Markup(Box<Markup<'x>>),
}

/// XML that stands between characters, outside any run of text.
pub struct Markup<'x> {
    pub(super) kind: MarkupKind,
    pub(super) before: String,
    /// What may hold prose of its own, as a picture, a text box or a note does.
    pub(super) element: Option<Element<'x>>,
    pub(super) after: String,
}

/// What a piece of markup is to the sentence around it.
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

impl Atom<'_> {
    pub fn char(&self) -> Option<char> {
        match self {
            Self::Char(c, _) => Some(*c),
            Self::Markup(_) => None,
        }
    }

    pub fn style(&self) -> Option<StyleId> {
        match self {
            Self::Char(_, style) => Some(*style),
            Self::Markup(_) => None,
        }
    }

    pub fn kind(&self) -> Option<&MarkupKind> {
        match self {
            Self::Char(..) => None,
            Self::Markup(markup) => Some(&markup.kind),
        }
    }

    pub fn set_kind(&mut self, kind: MarkupKind) {
        if let Self::Markup(markup) = self {
            markup.kind = kind;
        }
    }

    /// Whether it is a letter or a digit of a script that puts spaces between its words.
    pub fn is_in_word(&self) -> bool {
        self.char().is_some_and(|c| c.is_alphanumeric() && !is_unspaced(c) || is_combining_mark(c))
    }
}
