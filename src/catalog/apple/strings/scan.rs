//! The statements of a `.strings` file, which is a property list in the old text syntax.

use std::fmt::Write;
use std::ops::Range;

use crate::catalog::CatalogError;
use crate::catalog::edits::grouped;
use crate::catalog::utf16::Utf16Builder;
use crate::catalog::xml::markup::with_line_feeds;

/// One `"key" = "value";`, with both unescaped.
pub struct Statement<'a> {
    pub key: String,
    pub value: String,
    /// From the key to the semicolon.
    pub span: Range<usize>,
    pub key_end: usize,
    /// Empty in `"key";`, whose value is its key.
    pub value_span: Range<usize>,
    /// The `/* */` comment that ends on the same line or the one before.
    pub comment: Option<Comment<'a>>,
}

impl Statement<'_> {
    /// What its comment says.
    pub fn description(&self) -> Option<String> {
        let text = self.comment.as_ref()?.text.trim();
        if text.is_empty() { None } else { Some(with_line_feeds(text)) }
    }
}

/// A `/* */` comment.
pub struct Comment<'a> {
    pub start: usize,
    end: usize,
    /// What stands between its marks.
    pub text: &'a str,
}

/// A whole file, scanned.
pub struct StringsFile<'a> {
    pub text: &'a str,
    pub statements: Vec<Statement<'a>>,
    /// Where new statements go: before the closing brace, if the file has braces.
    pub end: usize,
}

impl<'a> StringsFile<'a> {
    /// The statements of `text`, or the first thing that is wrong with it.
    pub fn scan(text: &'a str) -> Result<Self, CatalogError> {
        let mut scanner = Scanner { text, at: 0, last_comment: None };
        if text.starts_with("<?xml") || text.starts_with("bplist") {
            let cause = "this is a compiled property list, not \"key\" = \"value\"; text";
            return Err(scanner.error(0, cause));
        }
        let has_braces = scanner.take('{')?;
        let mut statements = Vec::new();
        let end = loop {
            scanner.skip_blanks()?;
            let end = scanner.at;
            let is_over = if has_braces { scanner.take('}')? } else { scanner.rest().is_empty() };
            if is_over {
                break end;
            }
            statements.push(scanner.statement()?);
        };
        scanner.skip_blanks()?;
        if !scanner.rest().is_empty() {
            return Err(scanner.expected("the end of the file"));
        }
        Ok(Self { text, statements, end })
    }

    /// The statements of each key. A key can be there several times, and an app shows the last.
    pub fn by_key(&self) -> Vec<(&str, Vec<&Statement<'a>>)> {
        grouped(self.statements.iter().map(|statement| (statement.key.as_str(), statement)))
    }
}

/// `value` in double quotes, escaped.
pub fn quoted(value: &str) -> String {
    let mut quoted = String::from('"');
    for character in value.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted += "\\n",
            '\r' => quoted += "\\r",
            '\t' => quoted += "\\t",
            _ if character.is_control() => {
                let _ = write!(quoted, "\\U{:04X}", u32::from(character));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    last_comment: Option<Comment<'a>>,
}

impl<'a> Scanner<'a> {
    fn statement(&mut self) -> Result<Statement<'a>, CatalogError> {
        let start = self.at;
        let comment = self.last_comment.take().filter(|comment| {
            let gap = self.text[comment.end..start].trim_matches([' ', '\t']);
            matches!(gap, "" | "\n" | "\r\n" | "\r")
        });
        let key = self.string("a key")?;
        let key_end = self.at;
        let (mut value, mut value_span) = (key.clone(), self.at..self.at);
        let mut wanted = "= after the key";
        if self.take('=')? {
            self.skip_blanks()?;
            let value_start = self.at;
            value = self.string("a value in quotes")?;
            value_span = value_start..self.at;
            wanted = "; after the value";
        }
        if !self.take(';')? {
            let cause = self.expected(wanted).cause;
            return Err(self.error(value_span.end, cause));
        }
        Ok(Statement { key, value, span: start..self.at, key_end, value_span, comment })
    }

    fn string(&mut self, wanted: &str) -> Result<String, CatalogError> {
        let rest = self.rest();
        if let Some(quote) = rest.chars().next().filter(|first| ['"', '\''].contains(first)) {
            return self.quoted(quote);
        }
        let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$/:.-".contains(byte);
        let length = rest.bytes().take_while(is_bare).count();
        if length == 0 {
            return Err(self.expected(wanted));
        }
        self.at += length;
        Ok(rest[..length].into())
    }

    fn quoted(&mut self, quote: char) -> Result<String, CatalogError> {
        let start = self.at;
        let mut text = Utf16Builder::default();
        self.at += 1;
        loop {
            match self.next() {
                None => return Err(self.error(start, "a string has no closing quote")),
                Some(character) if character == quote => return Ok(text.finish()),
                Some('\r') if self.rest().starts_with('\n') => {}
                Some('\\') => match self.numeric_escape()? {
                    Some(unit) => text.push_unit(unit),
                    None => text.push(self.next().map_or('\\', unescaped)),
                },
                Some(character) => text.push(character),
            }
        }
    }

    /// `\U00E9` or `\033`, from after the backslash.
    fn numeric_escape(&mut self) -> Result<Option<u16>, CatalogError> {
        let (prefix, radix, most) = match self.rest().bytes().next() {
            Some(b'U') => (1, 16, 4),
            Some(b'0'..=b'7') => (0, 8, 3),
            _ => return Ok(None),
        };
        let digits = &self.rest()[prefix..];
        let length = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        self.at += prefix + length;
        match u16::from_str_radix(&digits[..length], radix) {
            // Beyond ASCII, an octal escape is in NeXT's own character set.
            Ok(unit) if radix == 16 || unit < 0x80 => Ok(Some(unit)),
            _ => Err(self.error(self.at, "write this escape as \\U and four hexadecimal digits")),
        }
    }

    fn skip_blanks(&mut self) -> Result<(), CatalogError> {
        loop {
            let rest = self.rest().trim_start();
            self.at = self.text.len() - rest.len();
            if rest.starts_with("//") {
                self.at += rest.find(['\n', '\r']).unwrap_or(rest.len());
            } else if let Some(inside) = rest.strip_prefix("/*") {
                let unclosed = || self.error(self.at, "a comment has no closing */");
                let (text, after) = inside.split_once("*/").ok_or_else(unclosed)?;
                let end = self.text.len() - after.len();
                self.last_comment = Some(Comment { start: self.at, end, text });
                self.at = end;
            } else {
                return Ok(());
            }
        }
    }

    fn take(&mut self, wanted: char) -> Result<bool, CatalogError> {
        self.skip_blanks()?;
        let is_next = self.rest().starts_with(wanted);
        self.at += usize::from(is_next);
        Ok(is_next)
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.at += character.len_utf8();
        Some(character)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn expected(&self, wanted: &str) -> CatalogError {
        let found =
            self.rest().chars().next().map_or("the end of the file".into(), |it| format!("{it:?}"));
        self.error(self.at, format!("expected {wanted}, found {found}"))
    }

    fn error(&self, at: usize, cause: impl Into<String>) -> CatalogError {
        CatalogError::invalid(self.text, at, cause)
    }
}

fn unescaped(letter: char) -> char {
    match letter {
        'a' => '\u{7}',
        'b' => '\u{8}',
        'f' => '\u{C}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\u{B}',
        other => other,
    }
}
