//! How a passage's source writes its characters, so that the translation can write them alike.

use super::entity;
use super::item::{ItemKind, ProseItem};
use super::text::{Span, slice, tail};
use super::wrap::Wrap;
use std::collections::{BTreeMap, BTreeSet};

const NO_BREAK_SPACE: char = '\u{a0}';

/// The habits of one passage: its entities and escapes, its no-break spaces, and its wrapping.
#[derive(Default)]
pub struct SourceSpelling {
    /// Entities and escapes, for the characters that the source never writes as they are.
    spelled: BTreeMap<char, String>,
    literal: BTreeSet<char>,
    /// The words that stand before a no-break space, and those that stand after one.
    tied_before: BTreeSet<String>,
    tied_after: BTreeSet<String>,
    pub wrap: Option<Wrap>,
}

impl SourceSpelling {
    pub(super) fn of(items: &[ProseItem], text: &str, span: &Span) -> Self {
        let mut spelling = Self { wrap: Wrap::of(items, text, span), ..Self::default() };
        for item in items {
            let written = slice(text, &item.span);
            match item.kind {
                ItemKind::Text => {
                    spelling.literal.extend(written.chars().filter(|c| !c.is_ascii_alphanumeric()));
                }
                // An entity with no semicolon could run into the next word.
                ItemKind::Spelled(c)
                    if !c.is_ascii_alphanumeric()
                        && c != ' '
                        && (written.ends_with(';') || written.starts_with('\\')) =>
                {
                    spelling.spelled.entry(c).or_insert_with(|| written.into());
                }
                _ => {}
            }
        }
        spelling.spelled.retain(|c, _| !spelling.literal.contains(c));
        spelling
    }

    /// Models turn a no-break space into a plain one. So the numbers and names beside one, as in
    /// `10 km` and `Figure 3`, are noted, and get it back where the translation has them too.
    pub(super) fn note_ties(&mut self, shown: &str) {
        for (at, space) in shown.match_indices(NO_BREAK_SPACE) {
            let may_recur = |word: &str| word.chars().any(|c| !c.is_lowercase());
            let (before, after) = (word_before(shown, at), word_after(shown, at + space.len()));
            if may_recur(before) {
                self.tied_before.insert(before.into());
            }
            if may_recur(after) {
                self.tied_after.insert(after.into());
            }
        }
    }

    /// Whether the source writes `c` as it is, which shows that it needs no escape here.
    pub fn is_literal(&self, c: char) -> bool {
        self.literal.contains(&c)
    }

    /// Writes `words`. `escape` gets each character that the source has no spelling for, with the
    /// words before it and from it on, and returns what to write in its place, if anything.
    pub fn write(
        &self,
        words: &str,
        escape: impl Fn(char, &str, &str) -> Option<String>,
    ) -> String {
        let mut written = String::with_capacity(words.len());
        for (at, c) in words.char_indices() {
            let c = if c == ' ' && self.is_tied(words, at) { NO_BREAK_SPACE } else { c };
            if let Some(spelled) = self.spelled.get(&c) {
                written.push_str(spelled);
            } else if c.is_control() {
                written.push(' ');
            } else if let Some(escaped) = escape(c, slice(words, &(0..at)), tail(words, at)) {
                written.push_str(&escaped);
            } else {
                written.push(c);
            }
        }
        written
    }

    /// Whether `rest` starts with an ampersand that could be read as an entity's.
    pub fn starts_entity(rest: &str) -> bool {
        rest == "&"
            || entity::candidate(rest).is_some_and(|found| found.ends_with(';') || found == rest)
    }

    /// Whether the space at `at` stands beside a word that the source ties to its neighbour.
    fn is_tied(&self, words: &str, at: usize) -> bool {
        if self.tied_before.is_empty() && self.tied_after.is_empty() {
            return false;
        }
        self.tied_before.contains(word_before(words, at))
            || self.tied_after.contains(word_after(words, at + 1))
    }
}

fn word_before(text: &str, end: usize) -> &str {
    slice(text, &(0..end)).rsplit(char::is_whitespace).next().unwrap_or_default()
}

fn word_after(text: &str, start: usize) -> &str {
    tail(text, start).split(char::is_whitespace).next().unwrap_or_default()
}
