//! Turns a tidied paragraph into the items that Markdown and HTML are also cut into.

use super::atom::{Atom, Markup, MarkupKind};
use super::write::{RunWriter, TokenAction};
use crate::document::package::PackageError;
use crate::document::package::xml::Element;
use crate::document::prose::{ItemKind, ProseItem, StandIn, ends_sentence};
use crate::message::{Layout, Role};
use std::collections::HashMap;

/// Holds the place of a token in the stand-in text.
const OBJECT: char = '\u{fffc}';
const STYLE_PAIR: &str = "span";
const MARKUP_PAIR: &str = "markup";

#[derive(Default)]
struct Items {
    text: String,
    items: Vec<ProseItem>,
    /// By where its token starts in `text`.
    actions: HashMap<usize, TokenAction>,
}

/// The passage that stands for `original`. `nested` lays out an element inside it.
pub(super) fn layout<'x>(
    original: &str,
    atoms: Vec<Atom<'x>>,
    writer: RunWriter,
    nested: &mut dyn FnMut(Element<'x>) -> Result<Layout, PackageError>,
) -> Result<Layout, PackageError> {
    let mut all = Items::default();
    let mut rest = atoms.into_iter().peekable();
    let mut follows_sentence = false;
    while let Some(atom) = rest.next() {
        match atom {
            Atom::Char(first, style) => {
                let mut words = String::from(first);
                while let Some(next) = rest.next_if(|next| next.style() == Some(style)) {
                    words.extend(next.char());
                }
                follows_sentence = ends_sentence(&words) && !words.ends_with(' ');
                if style == writer.base {
                    all.push_words(&words);
                } else {
                    let (start, end) =
                        (ItemKind::Start(STYLE_PAIR.into()), ItemKind::End(STYLE_PAIR.into()));
                    all.push_token(start, TokenAction::SetStyle(style), Layout::default());
                    all.push_words(&words);
                    all.push_token(end, TokenAction::SetStyle(writer.base), Layout::default());
                }
            }
            Atom::Markup(markup) => {
                let (kind, action) = meaning(&markup.kind, follows_sentence);
                all.push_token(kind, action, content(*markup, nested)?);
            }
        }
    }
    let Items { text, items, mut actions } = all;
    Ok(StandIn { original, text: &text, items }.layout(|starts, spelling| RunWriter {
        actions: starts.iter().map(|at| actions.remove(at).unwrap_or(TokenAction::Text)).collect(),
        spelling,
        ..writer
    }))
}

/// A footnote's number after a full stop stays there, and lets the next sentence go by itself.
fn meaning(kind: &MarkupKind, follows_sentence: bool) -> (ItemKind, TokenAction) {
    match kind {
        MarkupKind::Word => (ItemKind::Token(Role::Word), TokenAction::Markup),
        MarkupKind::Aside if !follows_sentence => (ItemKind::Aside, TokenAction::Markup),
        MarkupKind::Start(_) => (ItemKind::Start(MARKUP_PAIR.into()), TokenAction::Enter),
        MarkupKind::End(_) => (ItemKind::End(MARKUP_PAIR.into()), TokenAction::Leave),
        _ => (ItemKind::Token(Role::Break), TokenAction::Markup),
    }
}

fn content<'x>(
    markup: Markup<'x>,
    nested: &mut dyn FnMut(Element<'x>) -> Result<Layout, PackageError>,
) -> Result<Layout, PackageError> {
    let mut layout = Layout::copied(&markup.before);
    if let Some(element) = markup.element {
        layout.parts.extend(nested(element)?.parts);
    }
    layout.copy(&markup.after);
    Ok(layout)
}

impl Items {
    fn push_words(&mut self, words: &str) {
        let start = self.text.len();
        self.text += words;
        self.items.push(ProseItem::new(start..self.text.len(), ItemKind::Text));
    }

    fn push_token(&mut self, kind: ItemKind, action: TokenAction, content: Layout) {
        let start = self.text.len();
        self.text.push(OBJECT);
        self.actions.insert(start, action);
        self.items.push(ProseItem {
            content: Some(content),
            ..ProseItem::new(start..self.text.len(), kind)
        });
    }
}
