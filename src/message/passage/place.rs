//! Writes a translated passage back, and reads it again to see that only its words changed.

use crate::message::rules::icu;
use crate::message::syntax::{Syntax, TextContext};
use crate::message::tag::{self, Tag};
use crate::message::tree::{self, ArgumentOrder, Frame, PickedBy};
use crate::message::{Piece, Place};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Spells text and tokens for one level of a string.
#[derive(Clone)]
pub struct Speller {
    pub syntax: Rc<Syntax>,
    /// The kind of choice whose branch the level is.
    pub branch_of: Option<PickedBy>,
}

impl Speller {
    /// Appends `text`, which either `ends_level` or has a token after it.
    pub fn escape(&self, text: &str, out: &mut String, ends_level: bool) {
        (self.syntax.definition.escape)(text, out, self.context(ends_level));
    }

    fn append_token(&self, bytes: &str, out: &mut String) {
        if (self.syntax.definition.has_quotes)(self.context(false)) {
            icu::append_quoted(bytes, out);
        } else {
            out.push_str(bytes);
        }
    }

    fn context(&self, ends_level: bool) -> TextContext<'_> {
        let is_last = ends_level && self.branch_of.is_none();
        TextContext { usage: &self.syntax.usage, branch_of: self.branch_of, is_last }
    }
}

/// The place of a passage inside a catalog's string.
pub struct MessagePlace {
    pub speller: Speller,
    pub frame: Frame,
    /// The passage in the source's words, whose syntax a translation must have too.
    pub original: String,
    /// By index, the tokens that take arguments in turn.
    pub turns: BTreeMap<usize, ArgumentOrder>,
}

impl Place for MessagePlace {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let written = self.spelled(pieces)?;
        // A pipe at a form's edge would run into the one that ends the form.
        let is_separated = matches!(self.speller.branch_of, Some(PickedBy::Separated(_)));
        if is_separated && written.trim_matches('|') != written {
            return None;
        }
        let has_same_syntax = self.syntax_in(&written)? == self.syntax_in(&self.original)?;
        has_same_syntax.then_some(written)
    }
}

impl MessagePlace {
    /// `pieces`, joined and escaped. Placeholders such as `%s` that have changed their order are
    /// numbered, and if the dialect cannot do that, it is `None`.
    fn spelled(&self, pieces: &[Piece]) -> Option<String> {
        let keeps_turns = self.keeps_turns(pieces);
        let mut out = String::new();
        let mut text = String::new();
        for piece in pieces {
            match piece {
                Piece::Text(more) => text.push_str(more),
                Piece::Token { index, bytes, .. } => {
                    if !text.is_empty() {
                        self.speller.escape(&std::mem::take(&mut text), &mut out, false);
                    }
                    let bytes = match self.turns.get(index) {
                        None => bytes,
                        Some(_) if keeps_turns => bytes,
                        Some(ArgumentOrder::Numberable(numbered)) => numbered,
                        Some(_) => return None,
                    };
                    self.speller.append_token(bytes, &mut out);
                }
            }
        }
        self.speller.escape(&text, &mut out, true);
        Some(out)
    }

    fn keeps_turns(&self, pieces: &[Piece]) -> bool {
        let in_turn = pieces.iter().filter_map(|piece| match piece {
            Piece::Token { index, .. } if self.turns.contains_key(index) => Some(index),
            _ => None,
        });
        in_turn.is_sorted()
    }

    /// All that is not words in `passage`, sorted. `None` when it is invalid.
    fn syntax_in(&self, passage: &str) -> Option<Vec<String>> {
        let syntax = &self.speller.syntax;
        let whole = [self.frame.before, passage, self.frame.after].concat();
        let nodes = syntax.parse(&whole).ok()?;
        if syntax.bare_character(&whole, &nodes).is_some() {
            return None;
        }
        let mut found: Vec<_> = tree::placeholders(&nodes).map(|p| p.id.clone()).collect();
        found.retain(|id| id != "%%");
        found.extend(tree::choices(&nodes).flat_map(|c| &c.branches).map(|b| b.key.clone()));
        for level in tree::levels(&nodes) {
            found.extend(tag::all(&tree::visible(level)).iter().map(Tag::signature));
        }
        found.sort_unstable();
        Some(found)
    }
}
