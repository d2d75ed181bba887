//! A model may damage names such as "GitHub" and "Łukasz", but it writes a better sentence when it
//! sees them. So they are first sent as they are, and masked only if one comes back changed.

use super::cells::{self, Cell};
use crate::language::Language;
use crate::message::Inline;

/// A sentence with its names spelled out.
pub struct ShownNames {
    pub cells: Vec<Cell>,
    names: Vec<String>,
}

impl ShownNames {
    /// `None` when `sentence` holds no name.
    pub fn of(sentence: &[Cell], inlines: &[Inline]) -> Option<Self> {
        let name_of = |cell: &Cell| cells::name_of(*cell, inlines).filter(|name| is_proper(name));
        let tokens = sentence.iter().filter(|cell| cell.token().is_some());
        let names: Vec<_> = tokens.filter_map(name_of).collect();
        // After a leading "iPhone", LibreTranslate would start its answer with a small letter.
        let first = sentence.first().and_then(name_of);
        if names.is_empty() || first.is_some_and(|name| name.starts_with(char::is_lowercase)) {
            return None;
        }
        let spell = |cell: &Cell| name_of(cell).map_or(vec![*cell], |name| cells::from_text(&name));
        Some(Self { cells: sentence.iter().flat_map(spell).collect(), names })
    }

    /// Whether `answer` has each name as often as the source has it.
    pub fn are_kept_in(&self, answer: &[Cell]) -> bool {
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

/// A model garbles the letters that its vocabulary lacks: "Dvořák" comes back as "Dvo toák". This
/// gives `sentence` with such names protected, or `None` if `answer` lost none.
pub fn keep_lost(sentence: &[Cell], answer: &[Cell], source: &Language) -> Option<Vec<Cell>> {
    let is_foreign = |cells: &[Cell]| {
        cells.iter().any(|cell| cell.is(|c| !c.is_ascii() && source.marks_foreign_name(c)))
    };
    if !is_foreign(sentence) {
        return None;
    }
    let answer = cells::text(answer);
    // In another script, a name is rightly spelled anew.
    if source.is_contradicted_by(&answer) {
        return None;
    }
    let mut kept = sentence.to_vec();
    for word in kept.chunk_by_mut(|a, b| a.is(char::is_alphabetic) && b.is(char::is_alphabetic)) {
        let name = cells::text(word);
        if name.starts_with(char::is_uppercase) && is_foreign(word) && !answer.contains(&name) {
            for cell in word {
                *cell = cell.kept();
            }
        }
    }
    if kept == sentence { None } else { Some(kept) }
}
