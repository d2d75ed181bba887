//! A model may damage names such as "GitHub" and "Łukasz", but it writes a better sentence when it
//! sees them. So they are first sent as they are, and masked only if one comes back changed.

use super::cells::{self, Cell};
use crate::message::Inline;

/// The accents of English words, such as "Résumé" and "Façade", which are no names.
const ENGLISH_ACCENTS: &str = "àçèéÉêïôû";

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

/// An English sentence with the accented names set aside that `answer` has lost, if it lost any.
/// A model garbles the letters that its vocabulary lacks: "Dvořák" comes back as "Dvo toák".
pub fn with_lost_kept(sentence: &[Cell], answer: &[Cell]) -> Option<Vec<Cell>> {
    let has_accent = |cells: &[Cell]| cells.iter().any(|cell| cell.is(is_foreign));
    if !has_accent(sentence) {
        return None;
    }
    let answer = cells::text(answer);
    // In another script, a name is rightly spelled anew.
    if answer.matches(char::is_alphabetic).filter(|letter| letter.is_ascii()).count()
        < answer.matches(char::is_alphabetic).count() / 2
    {
        return None;
    }
    let keep_if_lost = |word: &[Cell]| {
        let name = cells::text(word);
        match name.starts_with(char::is_uppercase) && has_accent(word) && !answer.contains(&name) {
            true => name.chars().map(Cell::Kept).collect(),
            false => word.to_vec(),
        }
    };
    let words = sentence.chunk_by(|a, b| a.is(char::is_alphabetic) && b.is(char::is_alphabetic));
    Some(words.flat_map(keep_if_lost).collect()).filter(|kept: &Vec<Cell>| kept != sentence)
}

fn is_foreign(c: char) -> bool {
    matches!(c, 'À'..='ɏ' | 'Ḁ'..='ỿ') && !ENGLISH_ACCENTS.contains(c)
}
