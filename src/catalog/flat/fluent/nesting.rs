//! Follows a pattern's braces line by line, without recursion.
//!
//! `fluent-syntax` recurses without a limit, takes quadratic time over named arguments and panics
//! on some bad escapes, so no text reaches it that has not passed through here.

use crate::catalog::limits::MAX_DEPTH;

/// Real placeables have a handful of named arguments.
const MAX_ARGUMENTS: usize = 100;

/// What a place in a pattern is inside of.
#[derive(Clone, Copy, PartialEq)]
pub enum Enclosure {
    /// `{ … }`.
    Expression,
    /// The `( … )` of a call.
    Arguments,
    /// What follows the `->` of a select expression.
    Variants,
}

/// Why a pattern may not go to the parser.
#[derive(Debug, thiserror::Error)]
pub enum NestingError {
    #[error("placeables are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("a placeable has more than {MAX_ARGUMENTS} named arguments")]
    TooManyArguments,
    #[error(r#"a }} closes nothing; the sign itself is written as {{ "}}" }}"#)]
    Unopened,
    #[error(r#"a {{ is not closed; the sign itself is written as {{ "{{" }}"#)]
    Unclosed,
    #[error("a string lacks its closing quote")]
    UnclosedString,
    #[error(r#"a string's escapes are \", \\, \uXXXX and \UXXXXXX"#)]
    BadEscape,
}

/// The brackets that are open after the lines that were followed so far.
#[derive(Default)]
pub struct Nesting {
    open: Vec<Enclosure>,
    /// How many named arguments the current placeable has.
    arguments: usize,
}

impl Nesting {
    /// The innermost enclosure, or `None` outside all braces.
    pub fn innermost(&self) -> Option<Enclosure> {
        self.open.last().copied()
    }

    /// Takes in the brackets of the next line.
    pub fn follow(&mut self, line: &str) -> Result<(), NestingError> {
        let mut rest = line.as_bytes();
        while let [byte, tail @ ..] = rest {
            rest = tail;
            match (byte, self.innermost()) {
                (b'{', _) => {
                    if !self.open.contains(&Enclosure::Arguments) {
                        self.arguments = 0;
                    }
                    self.open.push(Enclosure::Expression);
                }
                (b'}', _) => _ = self.open.pop().ok_or(NestingError::Unopened)?,
                (_, None | Some(Enclosure::Variants)) => {}
                (b'"', _) => rest = after_string(rest)?,
                (b'(', _) => self.open.push(Enclosure::Arguments),
                (b')', Some(Enclosure::Arguments)) => _ = self.open.pop(),
                (b':', _) => self.arguments += 1,
                (b'-', Some(Enclosure::Expression)) if rest.starts_with(b">") => {
                    self.open.pop();
                    self.open.push(Enclosure::Variants);
                }
                _ => {}
            }
            if self.open.len() > MAX_DEPTH {
                return Err(NestingError::TooDeep);
            }
            if self.arguments > MAX_ARGUMENTS {
                return Err(NestingError::TooManyArguments);
            }
        }
        Ok(())
    }
}

/// What follows the string literal whose opening quote stands just before `rest`.
fn after_string(mut rest: &[u8]) -> Result<&[u8], NestingError> {
    loop {
        rest = match rest {
            [] => return Err(NestingError::UnclosedString),
            [b'"', tail @ ..] => return Ok(tail),
            [b'\\', b'\\' | b'"', tail @ ..] => tail,
            [b'\\', b'u', tail @ ..] => after_hex_digits(tail, 4)?,
            [b'\\', b'U', tail @ ..] => after_hex_digits(tail, 6)?,
            [b'\\', ..] => return Err(NestingError::BadEscape),
            [_, tail @ ..] => tail,
        };
    }
}

fn after_hex_digits(text: &[u8], count: usize) -> Result<&[u8], NestingError> {
    match text.split_at_checked(count) {
        Some((digits, rest)) if digits.iter().all(u8::is_ascii_hexdigit) => Ok(rest),
        _ => Err(NestingError::BadEscape),
    }
}
