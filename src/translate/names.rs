//! Names such as "GitHub" and "iOS" look like code, but a model writes a better sentence when it
//! sees them. So they are first sent as they are, and masked only if one comes back changed.

use super::cells::{self, Cell};
use crate::message::Inline;

/// A sentence with its names spelled out.
pub struct Spelled {
    pub cells: Vec<Cell>,
    names: Vec<String>,
}

impl Spelled {
    /// `None` when it holds no name.
    pub fn of(sentence: &[Cell], inlines: &[Inline]) -> Option<Self> {
        let tokens = sentence.iter().filter(|cell| cell.role().is_some());
        let name = |cell: &Cell| cells::name_of(*cell, inlines).filter(|name| is_proper(name));
        let names: Vec<_> = tokens.filter_map(name).collect();
        let spell = |cell: &Cell| {
            name(cell).map_or(vec![*cell], |name| name.chars().map(Cell::Char).collect())
        };
        (!names.is_empty())
            .then(|| Self { cells: sentence.iter().flat_map(spell).collect(), names })
    }

    pub fn is_kept_in(&self, answer: &[Cell]) -> bool {
        let (source, answer) = (cells::text(&self.cells), cells::text(answer));
        let count = |text: &str, name: &str| {
            text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| *word == name).count()
        };
        self.names.iter().all(|name| count(&answer, name) == count(&source, name))
    }
}

fn is_proper(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphabetic())
        && name.bytes().take(2).any(|byte| byte.is_ascii_uppercase())
}
