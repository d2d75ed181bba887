//! Reads the inside of an argument, where white space may stand before anything.

use crate::message::scan::run_length;
use crate::message::tree::{ParseResult, SyntaxError};

/// A place in a message.
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// The text from here on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Takes the characters that pass `test`.
    pub fn take(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken = &self.rest()[..run_length(self.rest(), test)];
        self.at += taken.len();
        taken
    }

    /// Moves past white space.
    pub fn skip_space(&mut self) {
        self.take(is_pattern_space);
    }

    /// Takes the name that comes next, which may be empty.
    pub fn word(&mut self) -> &'a str {
        self.skip_space();
        self.take(|c| {
            c.is_alphanumeric() || c == '_' || !(c.is_whitespace() || is_pattern_syntax(c))
        })
    }

    /// Takes a whole number, which may have a sign.
    pub fn integer(&mut self) -> ParseResult<i64> {
        let start = self.at;
        self.at += usize::from(self.rest().starts_with(['+', '-']));
        self.take(|c| c.is_ascii_digit());
        self.text[start..self.at].parse().map_err(|_| self.error("no whole number"))
    }

    /// Takes `expected`, if that comes next.
    pub fn eat(&mut self, expected: &str) -> bool {
        self.skip_space();
        let is_there = self.rest().starts_with(expected);
        if is_there {
            self.at += expected.len();
        }
        is_there
    }

    /// Takes `expected`, or fails with the cause `otherwise`.
    pub fn expect(&mut self, expected: &str, otherwise: &'static str) -> ParseResult<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.error(otherwise)) }
    }

    /// An error here.
    pub fn error(&self, cause: &'static str) -> SyntaxError {
        SyntaxError::new(cause, self.text, self.at)
    }
}

/// Unicode's Pattern_White_Space.
fn is_pattern_space(c: char) -> bool {
    matches!(c, '\t'..='\r' | ' ' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

/// The blocks that hold Unicode's Pattern_Syntax characters, which end a name.
fn is_pattern_syntax(c: char) -> bool {
    c.is_ascii_punctuation()
        || matches!(c, '¡'..='¿' | '×' | '÷' | '\u{2010}'..='\u{2e7f}' | '\u{3001}'..='\u{3020}')
}
