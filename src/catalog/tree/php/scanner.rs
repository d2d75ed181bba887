//! PHP's tokens, as far as it takes to read literals and to step over other code.

use super::string;
use crate::catalog::CatalogError;
use crate::catalog::splice::end_of_line;
use crate::catalog::tree::node::Quoting;

/// A place in a file. Each method first steps over white space and comments.
pub struct Scanner<'a> {
    pub text: &'a str,
    /// The end of the last token that was taken.
    pub at: usize,
}

/// A string in any of PHP's four spellings.
pub struct StringLiteral {
    /// `None` if it holds a variable.
    pub text: Option<String>,
    pub quoting: Quoting,
}

impl<'a> Scanner<'a> {
    /// Where the next token starts, after white space and comments.
    pub fn next_start(&self) -> usize {
        let mut at = self.at;
        loop {
            let rest = self.text[at..].trim_ascii_start();
            at = self.text.len() - rest.len();
            if rest.starts_with("//") || (rest.starts_with('#') && !rest.starts_with("#[")) {
                // A closing tag ends a comment of one line too.
                let line = &self.text[at..end_of_line(self.text, at)];
                at += line.find("?>").unwrap_or(line.len());
            } else if let Some(length) = rest.strip_prefix("/*").and_then(|it| it.find("*/")) {
                at += length + "/**/".len();
            } else {
                return at;
            }
        }
    }

    /// The text from the next token on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.next_start()..]
    }

    /// Takes `sign`, if that comes next.
    pub fn take(&mut self, sign: &str) -> bool {
        let start = self.next_start();
        let is_next = self.text[start..].starts_with(sign);
        if is_next {
            self.at = start + sign.len();
        }
        is_next
    }

    /// The name or number that comes next, which may be empty.
    pub fn word(&self) -> &'a str {
        leading_word(self.rest())
    }

    /// Takes `keyword` in any case, if that comes next.
    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        let word = self.word();
        word.eq_ignore_ascii_case(keyword) && self.take(word)
    }

    /// Takes a string, if one comes next.
    pub fn literal(&mut self) -> Result<Option<StringLiteral>, CatalogError> {
        let start = self.next_start();
        let literal = match self.text.as_bytes()[start..] {
            [b'\'', ..] => {
                let text = string::from_single_quotes(&self.between_quotes(start)?);
                StringLiteral { text: Some(text), quoting: Quoting::Single }
            }
            [b'"', ..] => {
                let body = self.between_quotes(start)?;
                if body.rsplit_once("{$").is_some_and(|(_, code)| !code.contains('}')) {
                    return Err(self.error(start, "a string holds code with quotes of its own"));
                }
                StringLiteral {
                    text: string::from_double_quotes(&body, false),
                    quoting: Quoting::Double,
                }
            }
            [b'<', b'<', b'<', b'<', ..] => return Err(self.expected("a key or a value")),
            [b'<', b'<', b'<', ..] => self.heredoc(start)?,
            _ => return Ok(None),
        };
        Ok(Some(literal))
    }

    fn between_quotes(&mut self, start: usize) -> Result<String, CatalogError> {
        let bytes = self.text.as_bytes();
        let mut end = start + 1;
        loop {
            match bytes.get(end) {
                None => return Err(self.error(start, "a string has no closing quote")),
                Some(b'\\') => end += 2,
                Some(byte) if *byte == bytes[start] => break,
                Some(_) => end += 1,
            }
        }
        self.at = end + 1;
        Ok(self.text[start + 1..end].replace("\r\n", "\n"))
    }

    /// A heredoc, or with its label in single quotes a nowdoc. Its lines lose the closing label's
    /// indent.
    fn heredoc(&mut self, start: usize) -> Result<StringLiteral, CatalogError> {
        let mut lines = self.text[start..].split_inclusive('\n');
        let first = lines.next().unwrap_or_default();
        let opening = first["<<<".len()..].trim();
        let label = opening.trim_matches(['\'', '"']);
        let (mut body, mut line_start) = (Vec::new(), start + first.len());
        for line in lines {
            let content = line.trim_start_matches([' ', '\t']);
            if !label.is_empty() && leading_word(content) == label {
                let indent = &line[..line.len() - content.len()];
                self.at = line_start + indent.len() + label.len();
                let unindented = |line: &&'a str| line.strip_prefix(indent).unwrap_or("");
                let body = body.iter().map(unindented).collect::<Vec<_>>().join("\n");
                let is_nowdoc = opening.starts_with('\'');
                let text =
                    if is_nowdoc { Some(body) } else { string::from_double_quotes(&body, true) };
                return Ok(StringLiteral { text, quoting: Quoting::Single });
            }
            body.push(line.trim_end_matches(['\r', '\n']));
            line_start += line.len();
        }
        Err(self.error(start, "a heredoc has no closing label"))
    }

    /// Steps over code, up to a comma, a semicolon or a closing bracket that is not its own. In a
    /// key it also stops at `=>`.
    pub fn skip_code(&mut self, may_be_key: bool) -> Result<(), CatalogError> {
        let mut depth = 0_usize;
        loop {
            let start = self.next_start();
            let rest = &self.text[start..];
            match rest.as_bytes() {
                [b',' | b';' | b')' | b']' | b'}', ..] if depth == 0 => return Ok(()),
                [b'=', b'>', ..] if depth == 0 && may_be_key => return Ok(()),
                [] | [b'?', b'>', ..] | [b'/', b'*', ..] | [b'`', ..] => {
                    return Err(self.expected("the rest of the array"));
                }
                [b'(' | b'[' | b'{', ..] => depth += 1,
                [b')' | b']' | b'}', ..] => depth -= 1,
                _ => {}
            }
            let follows_value = self.text[..self.at].ends_with(['\'', '"']);
            if follows_value && (rest.starts_with(['\'', '"']) || is_stray_word(rest)) {
                return Err(self.expected(r"a comma, or \' for an apostrophe"));
            }
            if self.literal()?.is_none() {
                self.at = start + rest.ceil_char_boundary(leading_word(rest).len().max(1));
            }
        }
    }

    /// An error at the next token.
    pub fn expected(&self, wanted: &str) -> CatalogError {
        let rest = self.rest();
        let found = match rest.chars().next() {
            None => "the end of the file".into(),
            _ if rest.starts_with("<<<<<<<") => "a merge conflict".into(),
            _ if !self.word().is_empty() => format!("`{:.40}`", self.word()),
            Some(character) => format!("{character:?}"),
        };
        self.error(self.next_start(), format!("expected {wanted}, found {found}"))
    }

    /// An error at byte `offset`.
    pub fn error(&self, offset: usize, cause: impl Into<String>) -> CatalogError {
        CatalogError::invalid(self.text, offset, cause)
    }
}

fn leading_word(text: &str) -> &str {
    let is_in_word = |&byte: &u8| string::starts_name(byte) || byte.is_ascii_digit();
    &text[..text.bytes().take_while(is_in_word).count()]
}

/// Whether `text` starts with a word that cannot follow a string, as the `s` of `'It's'`.
fn is_stray_word(text: &str) -> bool {
    let word = leading_word(text).to_ascii_lowercase();
    !["", "and", "or", "xor", "as", "instanceof"].contains(&&*word)
}
