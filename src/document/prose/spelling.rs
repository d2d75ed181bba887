//! How a passage's source writes its characters, so that the translation can write them alike.

use super::wrap::Wrap;
use super::{Item, Sort, Span, entity, slice, tail};
use std::collections::{BTreeMap, BTreeSet};

const NO_BREAK_SPACE: char = '\u{a0}';

#[derive(Default)]
pub struct Spelling {
    /// Entities and escapes, for the characters that the source never writes as they are.
    spelled: BTreeMap<char, String>,
    literal: BTreeSet<char>,
    /// The words before and after a no-break space, which models turn into a plain one.
    tied: [BTreeSet<String>; 2],
    pub wrap: Option<Wrap>,
}

impl Spelling {
    pub(super) fn of(items: &[Item], text: &str, span: &Span) -> Self {
        let mut spelling = Self { wrap: Wrap::of(items, text, span), ..Self::default() };
        for item in items {
            let written = slice(text, &item.span);
            match item.sort {
                Sort::Text => {
                    spelling.literal.extend(written.chars().filter(|c| !c.is_ascii_alphanumeric()));
                }
                // An entity with no semicolon could run into the next word.
                Sort::Spelled(c)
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

    /// Numbers and names, as in `10 km` and `Figure 3`, are likely to be in the translation too.
    pub(super) fn note_ties(&mut self, shown: &str) {
        for (at, space) in shown.match_indices(NO_BREAK_SPACE) {
            for (side, word) in self.tied.iter_mut().zip(words_around(shown, at, space.len())) {
                if word.chars().any(|c| !c.is_lowercase()) {
                    side.insert(word.into());
                }
            }
        }
    }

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
            || entity::shape(rest).is_some_and(|(length, closed)| closed || length == rest.len())
    }

    fn is_tied(&self, words: &str, at: usize) -> bool {
        self.tied.iter().any(|side| !side.is_empty())
            && self.tied.iter().zip(words_around(words, at, 1)).any(|(side, w)| side.contains(w))
    }
}

fn words_around(text: &str, at: usize, length: usize) -> [&str; 2] {
    let before = slice(text, &(0..at)).rsplit(char::is_whitespace).next();
    let after = tail(text, at + length).split(char::is_whitespace).next();
    [before.unwrap_or_default(), after.unwrap_or_default()]
}
