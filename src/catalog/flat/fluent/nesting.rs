//! Follows a pattern's braces line by line, without recursion.
//!
//! `fluent-syntax` recurses without a limit, takes quadratic time over named arguments and panics on
//! some bad escapes, so no text reaches it that has not passed through here.

use crate::catalog::MAX_DEPTH;

/// Real placeables have a handful of named arguments.
const MAX_ARGUMENTS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Expression,
    Arguments,
    Variants,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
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

#[derive(Default)]
pub struct Nesting {
    open: Vec<Place>,
    arguments: usize,
}

impl Nesting {
    /// `None` outside all braces.
    pub fn place(&self) -> Option<Place> {
        self.open.last().copied()
    }

    pub fn follow(&mut self, line: &str) -> Result<(), Fault> {
        let mut rest = line.as_bytes();
        while let [byte, tail @ ..] = rest {
            rest = tail;
            match (byte, self.place()) {
                (b'{', _) => {
                    self.arguments *= usize::from(self.open.contains(&Place::Arguments));
                    self.open.push(Place::Expression);
                }
                (b'}', _) => _ = self.open.pop().ok_or(Fault::Unopened)?,
                (_, None | Some(Place::Variants)) => {}
                (b'"', _) => rest = after_string(rest)?,
                (b'(', _) => self.open.push(Place::Arguments),
                (b')', Some(Place::Arguments)) => _ = self.open.pop(),
                (b':', _) => self.arguments += 1,
                (b'-', Some(Place::Expression)) if rest.starts_with(b">") => {
                    self.open.pop();
                    self.open.push(Place::Variants);
                }
                _ => {}
            }
            if self.open.len() > MAX_DEPTH {
                return Err(Fault::TooDeep);
            }
            if self.arguments > MAX_ARGUMENTS {
                return Err(Fault::TooManyArguments);
            }
        }
        Ok(())
    }
}

fn after_string(mut rest: &[u8]) -> Result<&[u8], Fault> {
    loop {
        let after_digits = |digits: &[u8], count| {
            digits.get(..count).filter(|it| it.iter().all(u8::is_ascii_hexdigit)).map(|_| 2 + count)
        };
        let length = match rest {
            [] => return Err(Fault::UnclosedString),
            [b'"', tail @ ..] => return Ok(tail),
            [b'\\', b'\\' | b'"', ..] => Some(2),
            [b'\\', b'u', digits @ ..] => after_digits(digits, 4),
            [b'\\', b'U', digits @ ..] => after_digits(digits, 6),
            [b'\\', ..] => None,
            _ => Some(1),
        };
        rest = &rest[length.ok_or(Fault::BadEscape)?..];
    }
}
