//! What a scan of a page yields.

use crate::document::html;
use crate::document::prose::{ItemKind, Span};

/// A flavor's own syntax in a page, and the page as plain CommonMark.
#[derive(Default)]
pub struct ScanFindings {
    /// As long as the page, with that syntax disguised as what CommonMark has in its place.
    pub disguised: String,
    /// The indents that CommonMark would take for those of code, in order.
    pub cuts: Vec<Span>,
    /// In order, and never overlapping.
    pub marks: Vec<SyntaxMark>,
    pub links: Vec<Link>,
    /// The labels of link definitions that stand where CommonMark reads none.
    pub labels: Vec<String>,
    /// The abbreviations that the page defines. Each gets its tooltip only if it stays as it is.
    pub abbreviations: Vec<String>,
    /// Where each stretch starts that is copied although it reads like prose.
    pub skipped: Vec<usize>,
}

/// One piece of a flavor's syntax.
pub struct SyntaxMark {
    pub span: Span,
    pub kind: MarkKind,
    pub placement: MarkLevel,
}

pub enum MarkKind {
    /// Copied, apart from its fields. `item_kind` says what it is to a sentence around it.
    Syntax { item_kind: ItemKind, fields: Vec<ProseField> },
    /// A tag around Markdown, such as a JSX tag.
    Tag(html::HtmlToken),
    /// A whole element, in which nothing is Markdown.
    Html,
}

/// Whether a mark is part of a paragraph, or a block of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum MarkLevel {
    Inline,
    /// Becomes a block if its line holds nothing but such marks.
    BlockIfAlone,
    Block,
}

/// Prose inside a mark, such as the title of an admonition.
pub struct ProseField {
    pub span: Span,
    pub notation: FieldNotation,
}

/// How the prose of a field is written.
#[derive(Clone, Copy)]
pub enum FieldNotation {
    Markdown,
    /// An argument with its quotes, if it has any. A backslash escapes a quote.
    Argument,
    /// A line of YAML, such as `alt: A fish`.
    YamlPair,
}

/// Where a page names another page or a file.
#[derive(Clone)]
pub struct Link {
    pub span: Span,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LinkKind {
    /// A URL, with percent escapes and perhaps a fragment.
    Url,
    /// A path that the site's generator reads, as in an import or an include.
    File,
    /// The `Page#Heading` of a wiki link.
    Wiki,
}
