//! A passage as a row of characters and tokens, so that any part of it is a plain range.

use crate::message::{Inline, Role, protect};

/// A longer token is code, and no name.
const MAX_NAME_BYTES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Char(char),
    /// Text that the model must leave alone: part of a glossary term.
    Kept(char),
    /// With the index of its `Inline` in the passage, and its sample if it is a count.
    Token(u32, Role, Option<u8>),
}

impl Cell {
    /// Its character, if the model may translate it.
    pub fn char(self) -> Option<char> {
        match self {
            Self::Char(c) => Some(c),
            _ => None,
        }
    }

    pub fn is(self, test: impl Fn(char) -> bool) -> bool {
        self.char().is_some_and(test)
    }

    pub fn is_space(self) -> bool {
        self.is(char::is_whitespace)
    }

    pub fn role(self) -> Option<Role> {
        match self {
            Self::Token(_, role, _) => Some(role),
            _ => None,
        }
    }
}

pub fn of(inlines: &[Inline]) -> Vec<Cell> {
    let (mut cells, mut count) = (Vec::new(), None);
    for (index, inline) in (0..).zip(inlines) {
        match inline {
            Inline::Text(text) => {
                cells.reserve(text.len());
                cells.extend(text.chars().map(Cell::Char));
            }
            Inline::Token(token) => {
                if token.role == Role::Break {
                    count = protect::count_after(&token.content.original());
                }
                let sample = token.sample.or(count.filter(|_| token.content.original() == "#"));
                cells.push(Cell::Token(index, token.role, sample));
            }
        }
    }
    cells
}

/// The characters of `cells` that the model may translate.
pub fn text(cells: &[Cell]) -> String {
    let mut text = String::with_capacity(cells.len());
    text.extend(cells.iter().filter_map(|cell| cell.char()));
    text
}

/// Whether there is anything to translate. A lone Latin letter is a unit or a variable.
pub fn has_words(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.is(|c| c.is_alphabetic() && !c.is_ascii()))
        || cells.windows(2).any(|pair| pair.iter().all(|cell| cell.is(char::is_alphabetic)))
}

/// The bytes of a token that is only a name, such as "GitHub" or "Node.js", or a sign after one.
pub fn name_of(cell: Cell, inlines: &[Inline]) -> Option<String> {
    let Cell::Token(index, Role::Word, _) = cell else { return None };
    let Inline::Token(token) = inlines.get(index as usize)? else { return None };
    let is_letter = |c: char| c.is_alphanumeric() || "®™©".contains(c);
    Some(token.content.original()).filter(|name| {
        name.len() <= MAX_NAME_BYTES
            && name.trim_start_matches('.').starts_with(is_letter)
            && name.chars().all(|c| is_letter(c) || ".-+#&_".contains(c))
    })
}
