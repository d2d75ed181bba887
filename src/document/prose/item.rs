//! The pieces that a reader cuts a paragraph into.

use super::text::{Span, slice};
use crate::message::{Layout, Role};
use std::borrow::Cow;

/// A stretch of a passage's source.
#[derive(Clone)]
pub struct ProseItem {
    pub span: Span,
    pub kind: ItemKind,
    /// A token's content, where it holds prose of its own.
    pub content: Option<Layout>,
}

/// What an item is to the sentence around it.
#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// Reads as it is written.
    Text,
    /// Reads as one space.
    Space,
    /// An entity or an escape.
    Spelled(char),
    /// Markup or a placeholder, whose role is known without a look at its neighbours.
    Token(Role),
    /// No part of the grammar, as an icon is: a word inside a sentence, and fixed at its edge.
    Aside,
    /// Attributes in braces. They belong to the markup that they follow, or else stay where they
    /// are.
    Suffix,
    /// Pairs with the `End` of the same name.
    Start(Cow<'static, str>),
    End(Cow<'static, str>),
}

impl ProseItem {
    pub fn new(span: Span, kind: ItemKind) -> Self {
        Self { span, kind, content: None }
    }

    /// Whether the model gets a marker in its place.
    pub fn is_token(&self) -> bool {
        !matches!(self.kind, ItemKind::Text | ItemKind::Space | ItemKind::Spelled(_))
    }

    /// What a reader sees of it, tokens aside.
    pub(super) fn shown<'t>(&self, text: &'t str) -> impl Iterator<Item = char> + use<'t> {
        let (written, spelled) = match self.kind {
            ItemKind::Text => (slice(text, &self.span), None),
            ItemKind::Space => ("", Some(' ')),
            ItemKind::Spelled(c) => ("", Some(c)),
            _ => ("", None),
        };
        written.chars().chain(spelled)
    }
}
