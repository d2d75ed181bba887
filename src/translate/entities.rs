//! Entities inside a word, as in `Don&apos;t` and `caf&eacute;`. A marker there would cut the word
//! in two, so the model sees the character, and the translation spells it with the entity again.

use super::cells::{Cell, TokenKind};
use crate::message::{Inline, entity};

/// The characters that a passage spells as entities inside its words.
#[derive(Default)]
pub struct WordEntities(Vec<WordEntity>);

struct WordEntity {
    character: char,
    token: Cell,
}

impl WordEntities {
    /// Turns each such entity in `cells` into its character.
    pub fn take(cells: &mut [Cell], inlines: &[Inline]) -> Self {
        let mut found = Self::default();
        for at in 0..cells.len() {
            let token = cells[at];
            if token.token().is_none_or(|token| token.kind != TokenKind::Entity) {
                continue;
            }
            let Some(character) = token.bytes_in(inlines).as_deref().and_then(entity::decode)
            else {
                continue;
            };
            let is_letter = |cell: Option<&Cell>| cell.is_some_and(|c| c.is(char::is_alphabetic));
            let follows_letter = is_letter(cells[..at].last());
            let precedes_letter = is_letter(cells.get(at + 1));
            let is_in_word = if character.is_alphabetic() {
                follows_letter || precedes_letter
            } else {
                "'’".contains(character) && follows_letter && precedes_letter
            };
            if is_in_word {
                cells[at] = Cell::Char(character);
                if found.token_for(character).is_none() {
                    found.0.push(WordEntity { character, token });
                }
            }
        }
        found
    }

    /// Writes those characters as entities again, wherever the translation has them.
    pub fn put_back(&self, cells: &mut [Cell]) {
        if self.0.is_empty() {
            return;
        }
        for cell in cells {
            if let Some(token) = cell.written_char().and_then(|c| self.token_for(c)) {
                *cell = token;
            }
        }
    }

    fn token_for(&self, character: char) -> Option<Cell> {
        self.0.iter().find(|entity| entity.character == character).map(|entity| entity.token)
    }
}
