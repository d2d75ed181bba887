//! From arranged items to inlines: the words as a reader sees them, and tokens with their source
//! bytes.

use super::SourceSpelling;
use super::item::{ItemKind, ProseItem};
use super::text::{Span, slice};
use crate::message::{Inline, Layout, Role, Token, protect};

/// The inlines of one passage, and what its writer must know of the source.
pub struct PassageInlines {
    pub inlines: Vec<Inline>,
    /// Where each inline starts in the source.
    pub starts: Vec<usize>,
    pub spelling: SourceSpelling,
}

impl PassageInlines {
    pub(super) fn new(mut items: Vec<ProseItem>, text: &str, span: &Span) -> Self {
        keep_space_beside_breaks(&mut items);
        keep_symbols(&mut items, text);
        let spelling = SourceSpelling::of(&items, text, span);
        let mut prose = Self { inlines: Vec::new(), starts: Vec::new(), spelling };
        for run in items.chunk_by_mut(|a, b| !a.is_token() && !b.is_token()) {
            match run {
                [ProseItem { span, kind: ItemKind::Token(role), content }] => {
                    let copied = || Layout::copied(slice(text, span));
                    let token = Token {
                        role: *role,
                        content: content.take().unwrap_or_else(copied),
                        sample: None,
                    };
                    prose.push(span.start, Inline::Token(token));
                }
                _ => prose.push_words(run, text),
            }
        }
        prose
    }

    fn push(&mut self, start: usize, inline: Inline) {
        self.starts.push(start);
        self.inlines.push(inline);
    }

    /// Placeholders and the like are found in what a reader sees, and keep what the source spells.
    fn push_words(&mut self, run: &[ProseItem], text: &str) {
        let mut shown = String::new();
        let mut shown_starts = Vec::with_capacity(run.len());
        for item in run {
            shown_starts.push(shown.len());
            shown.extend(item.shown(text));
        }
        self.spelling.note_ties(&shown);
        let in_source = |offset: usize| {
            let index = shown_starts.partition_point(|&start| start <= offset).saturating_sub(1);
            match (run.get(index), offset - shown_starts.get(index).unwrap_or(&0)) {
                (Some(ProseItem { span, kind: ItemKind::Text, .. }), into) => span.start + into,
                (Some(item), 0) => item.span.start,
                (item, _) => item.map_or(0, |item| item.span.end),
            }
        };
        let mut offset = 0;
        for inline in protect::inlines(&shown) {
            let start = in_source(offset);
            let inline = match inline {
                Inline::Text(words) => {
                    offset += words.len();
                    Inline::Text(words)
                }
                Inline::Token(token) => {
                    offset += token.content.original().len();
                    Inline::token(token.role, slice(text, &(start..in_source(offset))))
                }
            };
            self.push(start, inline);
        }
    }
}

/// No sentence runs over a break, so the white space around one can keep its bytes.
fn keep_space_beside_breaks(items: &mut [ProseItem]) {
    let fixed = ItemKind::Token(Role::Break);
    for group in items
        .chunk_by_mut(|a, b| [a, b].iter().all(|i| i.kind == fixed || i.kind == ItemKind::Space))
    {
        if group.iter().any(|item| item.kind == fixed) {
            for item in group {
                item.kind = fixed.clone();
            }
        }
    }
}

/// An entity such as `&copy;` is a token, unless that would break a word or hide punctuation.
fn keep_symbols(items: &mut [ProseItem], text: &str) {
    for index in 0..items.len() {
        let ItemKind::Spelled(c) = items[index].kind else { continue };
        let before = index.checked_sub(1).and_then(|before| items[before].shown(text).last());
        let after = items.get(index + 1).and_then(|after| after.shown(text).next());
        let is_word = |side: Option<char>| side.is_some_and(|side| !side.is_whitespace());
        let stands_alone = if c.is_whitespace() {
            !is_word(before) || !is_word(after)
        } else {
            !is_word(before) && !is_word(after) && !c.is_alphanumeric() && !".,:;!?'\"…".contains(c)
        };
        if stands_alone {
            items[index].kind = ItemKind::Token(Role::Word);
        }
    }
}
