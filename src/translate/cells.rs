//! A passage as a row of characters and tokens, so that any part of it is a plain range.
//!
//! Every text is turned into cells and back several times, so ASCII is copied without being decoded.

use crate::message::{Inline, Role, Token, entity, protect};

/// A longer token is code, and no name.
const MAX_NAME_BYTES: usize = 60;

/// One character of a passage, or one whole token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// Text that the model may translate.
    Char(char),
    /// Text that the model must leave alone, such as a glossary term.
    Kept(char),
    Token(TokenCell),
}

/// What the pipeline needs to know of a tag or a placeholder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TokenCell {
    /// Where its `Inline` stands in the passage.
    pub index: u32,
    pub role: Role,
    /// For a count, the number that the model may see in its place.
    pub sample: Option<u8>,
    pub kind: TokenKind,
}

/// Whether a token is an HTML entity, which stands for a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// An entity for white space, such as `&nbsp;`.
    Space,
    /// Any other entity. Letters that touch it are never its unit.
    Entity,
    Other,
}

impl Cell {
    /// Its character, if the model may translate it.
    pub fn char(self) -> Option<char> {
        match self {
            Self::Char(c) => Some(c),
            _ => None,
        }
    }

    /// Its character, whether or not the model may translate it.
    pub fn written_char(self) -> Option<char> {
        match self {
            Self::Char(c) | Self::Kept(c) => Some(c),
            Self::Token(_) => None,
        }
    }

    /// Whether it is a character that the model may translate, and that passes `test`.
    pub fn is(self, test: impl Fn(char) -> bool) -> bool {
        self.char().is_some_and(test)
    }

    pub fn is_space(self) -> bool {
        self.is(char::is_whitespace)
    }

    /// Whether a reader sees white space here.
    pub fn is_blank(self) -> bool {
        self.is_space() || self.token().is_some_and(|token| token.kind == TokenKind::Space)
    }

    pub fn token(self) -> Option<TokenCell> {
        match self {
            Self::Token(token) => Some(token),
            _ => None,
        }
    }

    /// The part that it plays in its sentence, if it is a token.
    pub fn role(self) -> Option<Role> {
        self.token().map(|token| token.role)
    }

    /// Whether it opens or closes an element.
    pub fn is_tag(self) -> bool {
        matches!(self.role(), Some(Role::Open | Role::Close))
    }

    /// The same text, protected from the model.
    pub fn kept(self) -> Self {
        self.char().map_or(self, Self::Kept)
    }

    /// The token that it stands for among its passage's `inlines`.
    pub fn token_in(self, inlines: &[Inline]) -> Option<&Token> {
        match inlines.get(self.token()?.index as usize)? {
            Inline::Token(token) => Some(token),
            Inline::Text(_) => None,
        }
    }

    /// The bytes of that token.
    pub fn bytes_in(self, inlines: &[Inline]) -> Option<String> {
        self.token_in(inlines).map(|token| token.content.original())
    }
}

/// The cells of a passage's `inlines`.
pub fn of(inlines: &[Inline]) -> Vec<Cell> {
    let mut cells = Vec::new();
    // In an ICU plural, `#` shows a count of the branch that it stands in.
    let mut branch_sample = None;
    for (index, inline) in (0..).zip(inlines) {
        let token = match inline {
            Inline::Text(text) => {
                push_text(&mut cells, text);
                continue;
            }
            Inline::Token(token) => token,
        };
        let bytes = token.content.original();
        if token.role == Role::Break {
            branch_sample = protect::count_after(&bytes);
        }
        let sample = if bytes == "#" { token.sample.or(branch_sample) } else { token.sample };
        let kind = match entity::decode(&bytes) {
            Some(c) if c.is_whitespace() => TokenKind::Space,
            Some(_) => TokenKind::Entity,
            None => TokenKind::Other,
        };
        cells.push(Cell::Token(TokenCell { index, role: token.role, sample, kind }));
    }
    cells
}

/// The cells of a text that has no tokens.
pub fn from_text(text: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    push_text(&mut cells, text);
    cells
}

fn push_text(cells: &mut Vec<Cell>, text: &str) {
    cells.reserve(text.len());
    if text.is_ascii() {
        cells.extend(text.bytes().map(|byte| Cell::Char(byte.into())));
    } else {
        cells.extend(text.chars().map(Cell::Char));
    }
}

/// The characters of `cells` that the model may translate.
pub fn text(cells: &[Cell]) -> String {
    text_of(cells, Cell::char)
}

/// The characters of `cells`, with those that the model must leave alone.
pub fn written_text(cells: &[Cell]) -> String {
    text_of(cells, Cell::written_char)
}

fn text_of(cells: &[Cell], char_of: impl Fn(Cell) -> Option<char>) -> String {
    if let Some(text) = ascii_text(cells) {
        return text;
    }
    let mut text = String::with_capacity(cells.len());
    text.extend(cells.iter().copied().filter_map(char_of));
    text
}

/// `None` unless each cell is an ASCII character that the model may translate.
fn ascii_text(cells: &[Cell]) -> Option<String> {
    const NEVER_IN_UTF8: u8 = 0xFF;
    let byte_of = |cell: &Cell| match *cell {
        Cell::Char(c) if c.is_ascii() => c as u8,
        _ => NEVER_IN_UTF8,
    };
    String::from_utf8(cells.iter().map(byte_of).collect()).ok()
}

/// Whether there is anything to translate. A lone Latin letter is a unit or a variable.
pub fn has_words(cells: &[Cell]) -> bool {
    cells.windows(2).any(|pair| pair.iter().all(|cell| cell.is(char::is_alphabetic)))
        || cells.iter().any(|cell| cell.is(|c| c.is_alphabetic() && !c.is_ascii()))
}

/// The bytes of a token that is only a name, such as "GitHub" or "Node.js", or a sign after one.
pub fn name_of(cell: Cell, inlines: &[Inline]) -> Option<String> {
    if cell.role() != Some(Role::Word) {
        return None;
    }
    let name = cell.bytes_in(inlines)?;
    let is_letter = |c: char| c.is_alphanumeric() || "®™©".contains(c);
    let is_name = name.len() <= MAX_NAME_BYTES
        && name.trim_start_matches('.').starts_with(is_letter)
        && name.chars().all(|c| is_letter(c) || ".-+#&_".contains(c));
    if is_name { Some(name) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_comes_back_from_its_cells() {
        // The Latin-1 codes of "Ã©" are the UTF-8 of "é".
        for original in ["", "Plain text.\0\x7f", "Ã©", "Grüße, 世界 😀"] {
            let cells = from_text(original);
            assert_eq!([text(&cells), written_text(&cells)], [original; 2]);
        }
        let cells = [Cell::Char('a'), Cell::Kept('b')];
        assert_eq!([text(&cells), written_text(&cells)], ["a", "ab"]);
    }
}
