//! A text with its placeholders, acronyms and last marks set aside, so that texts which differ only
//! in those can be matched.

use crate::message::{Inline, Role, protect};
use crate::translate::access_key::AccessKey;
use crate::translate::cells::{self, Cell};
use std::ops::Range;

/// The last marks that change no word of a translation. A question mark does.
const ENDINGS: &str = ".。:：…!！ \u{a0}\u{202f}";
/// A longer run of capitals is a shouted word.
const MAX_ACRONYM_LETTERS: usize = 5;

/// A text with its variable parts set aside.
pub struct Template {
    pub cells: Vec<Cell>,
    /// Equal for texts that are near matches.
    pub key: String,
    pub variables: Vec<Variable>,
    /// Where its last marks start.
    pub end: usize,
}

/// A part of a text that a near match may have otherwise.
pub struct Variable {
    pub cells: Range<usize>,
    pub text: String,
    pub kind: VariableKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VariableKind {
    Token(Role),
    Acronym,
}

impl Template {
    pub fn of_text(text: &str) -> Self {
        let inlines = protect::inlines(text);
        let mut cells = cells::of(&inlines);
        AccessKey::take(&mut cells, &inlines);
        Self::new(cells, &inlines)
    }

    pub fn new(cells: Vec<Cell>, inlines: &[Inline]) -> Self {
        let ending = cells.iter().rev().take_while(|cell| cell.is(|c| ENDINGS.contains(c)));
        let end = cells.len() - ending.count();
        let mut key = String::new();
        let mut variables = Vec::new();
        let mut start = 0;
        let is_one_word =
            |a: &Cell, b: &Cell| a.is(char::is_alphanumeric) && b.is(char::is_alphanumeric);
        for run in cells[..end].chunk_by(is_one_word) {
            let text = run[0].bytes_in(inlines).unwrap_or_else(|| cells::text(run));
            match VariableKind::of(run[0], &text) {
                Some(kind) => {
                    key += &format!("\0{kind:?}\0");
                    variables.push(Variable { cells: start..start + run.len(), text, kind });
                }
                // The case of the first word is the text's own, and that of the others is style.
                None if start == 0 => key += &text,
                None => key += &text.to_lowercase(),
            }
            start += run.len();
        }
        Self { cells, key, variables, end }
    }

    /// Its text without the variables, which the key has between pairs of NULs.
    pub fn fixed_text(&self) -> String {
        self.key.split('\0').step_by(2).collect::<Vec<_>>().join(" ")
    }
}

impl VariableKind {
    fn of(first: Cell, text: &str) -> Option<Self> {
        if let Some(role) = first.role() {
            return Some(Self::Token(role));
        }
        let is_acronym = text.len() <= MAX_ACRONYM_LETTERS
            && text.bytes().filter(u8::is_ascii_uppercase).count() > 1
            && !text.contains(char::is_lowercase);
        if is_acronym { Some(Self::Acronym) } else { None }
    }
}
