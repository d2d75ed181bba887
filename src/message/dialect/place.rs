//! Writes a translated passage back, and reads it again to see that only its words changed.

use super::escape::Spot;
use super::tree::{self, Position, Selection};
use super::{Dialect, fluent};
use crate::message::{Piece, Place, markup};
use std::collections::BTreeMap;

pub struct Message {
    pub spot: Spot,
    pub original: String,
    /// By index, the tokens that take arguments in turn.
    pub turns: BTreeMap<usize, Position>,
}

impl Place for Message {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let turns = pieces.iter().filter_map(|piece| match piece {
            Piece::Token { index, .. } => {
                Some(index).filter(|index| self.turns.contains_key(index))
            }
            Piece::Text(_) => None,
        });
        let keeps_turns = turns.is_sorted();
        let (mut out, mut text) = (String::new(), String::new());
        for piece in pieces {
            match piece {
                Piece::Text(more) => text.push_str(more),
                Piece::Token { index, bytes, .. } => {
                    if !text.is_empty() {
                        self.spot.escape(&std::mem::take(&mut text), &mut out, false);
                    }
                    let bytes = match self.turns.get(index).filter(|_| !keeps_turns) {
                        Some(Position::Numberable(numbered)) => numbered,
                        Some(_) => return None,
                        None => bytes,
                    };
                    self.spot.append(bytes, &mut out);
                }
            }
        }
        self.spot.escape(&text, &mut out, true);
        // A pipe at a form's edge would run into the one that ends the form.
        if self.spot.branch_of == Some(Selection::Pipes) && out.trim_matches('|') != out {
            return None;
        }
        (self.syntax_in(&out)? == self.syntax_in(&self.original)?).then_some(out)
    }
}

impl Message {
    /// All that is not words in `passage`, sorted. `None` when it is invalid.
    fn syntax_in(&self, passage: &str) -> Option<Vec<String>> {
        let (before, after) = self.surroundings();
        let whole = [before, passage, after].concat();
        let nodes = self.spot.syntax.parse(&whole).ok()?;
        if self.spot.syntax.stray(&whole, &nodes).is_some() {
            return None;
        }
        let mut found: Vec<_> = tree::placeholders(&nodes).map(|p| p.id.clone()).collect();
        found.retain(|id| id != "%%");
        found.extend(tree::choices(&nodes).flat_map(|c| &c.branches).map(|b| b.key.clone()));
        for level in tree::levels(&nodes) {
            found.extend(markup::tags(&tree::visible(level)).iter().map(markup::Tag::signature));
        }
        found.sort_unstable();
        Some(found)
    }

    /// What makes a whole message of a branch.
    fn surroundings(&self) -> (&'static str, &'static str) {
        match (self.spot.branch_of, self.spot.syntax.dialect) {
            (None, _) => ("", ""),
            (Some(_), Dialect::Fluent) if self.original.starts_with(fluent::LINE_SYNTAX) => {
                ("{$n ->\n*[other] ", "\n}")
            }
            (Some(_), Dialect::Fluent) => ("{$n ->\n*[other] {0}\n", "\n}"),
            (Some(Selection::Plural { .. }), _) => ("{n,plural,other{", "}}"),
            (Some(Selection::Keyword), _) => ("{n,select,other{", "}}"),
            (Some(Selection::Limits), _) => ("{0,choice,0#", "}"),
            (Some(Selection::Pipes), _) => ("-|-", "|{0}"),
        }
    }
}
