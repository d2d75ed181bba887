//! A menu's access key, as in `E&xit` and `_Save`. Its mark is taken out so that the model sees the
//! word, and is put back on a letter of the translation.

use super::cells::Cell;
use crate::language::is_unspaced;
use crate::message::protect::{MAX_LABEL_BYTES, access_key_offset};
use crate::message::{Inline, Role};

/// An access key that has been taken out of its label.
pub struct AccessKey {
    /// The token of the `&` or the `_`.
    mark: Cell,
    letter: char,
}

impl AccessKey {
    /// Takes the mark out of `cells`, or the whole `(&F)` that Chinese and Japanese labels append.
    /// `None` where the passage has no access key.
    pub fn take(cells: &mut Vec<Cell>, inlines: &[Inline]) -> Option<Self> {
        if cells.len() > MAX_LABEL_BYTES || cells.iter().all(|cell| cell.token().is_none()) {
            return None;
        }
        let label: String = cells.iter().map(|&cell| as_in_label(cell, inlines)).collect();
        let at = label[..access_key_offset(&label)?].chars().count();
        if cells[at].role() != Some(Role::Word) {
            return None;
        }
        let key = Self { mark: cells[at], letter: cells.get(at + 1)?.char()? };
        let is_appended = cells[..at].last() == Some(&Cell::Char('('))
            && cells.get(at + 2) == Some(&Cell::Char(')'));
        if is_appended {
            cells.drain(at - 1..at + 3);
        } else {
            cells.remove(at);
        }
        Some(key)
    }

    /// Marks a letter of the translation. That is the source's letter if possible, so that the keys
    /// of one menu still differ.
    pub fn put_back(&self, cells: &mut Vec<Cell>) {
        let is_key = |at: &usize| {
            let letter = cells[*at].written_char();
            letter.is_some_and(|c| c.to_lowercase().eq(self.letter.to_lowercase()))
        };
        let is_typed = |at: &usize| {
            cells[*at].written_char().is_some_and(|c| c.is_alphabetic() && !is_unspaced(c))
        };
        let starts_word = |at: &usize| *at == 0 || cells[at - 1].is_space();
        let letters = (0..cells.len()).filter(is_typed);
        let same_letters = letters.clone().filter(is_key);
        let at_word_start = same_letters.clone().find(starts_word);
        let chosen = at_word_start.or_else(|| same_letters.chain(letters).next());
        match chosen {
            Some(at) => cells.insert(at, self.mark),
            None => self.append(cells),
        }
    }

    /// No key types a Chinese character, so the letter follows in brackets.
    fn append(&self, cells: &mut Vec<Cell>) {
        let is_ending = |cell: &&Cell| cell.is(|c| ".…:：".contains(c));
        let end = cells.len() - cells.iter().rev().take_while(is_ending).count();
        let letter = Cell::Char(self.letter.to_ascii_uppercase());
        cells.splice(end..end, [Cell::Char('('), self.mark, letter, Cell::Char(')')]);
    }
}

/// The cell as a character of the label, with the access key's mark as `&` or `_`.
fn as_in_label(cell: Cell, inlines: &[Inline]) -> char {
    match cell.bytes_in(inlines).as_deref() {
        Some("&" | "&amp;") => '&',
        Some("_") => '_',
        _ => cell.written_char().unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}
