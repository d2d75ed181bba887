//! `{name, plural, …}` and its kin. Other dialects embed them, and read the branches their own way.

use crate::message::dialect::tree::{
    Branch, Choice, Node, Parsed, Selection, SyntaxError, is_small_number, run,
};
use std::collections::BTreeSet;

/// Reads a branch from an offset up to its `}`, given the id of the placeholder that `#` shows.
type Body<'a> = &'a mut dyn FnMut(usize, Option<&str>) -> Parsed<(Vec<Node>, usize)>;

/// The choice whose `{` is at `start`, and its end. `None` when something else starts there.
pub fn choice(text: &str, start: usize, body: Body) -> Parsed<Option<(Choice, usize)>> {
    let mut cursor = Cursor { text, at: start + 1 };
    let name = cursor.word();
    if name.is_empty() || !cursor.eat(",") {
        return Ok(None);
    }
    let kind = cursor.word();
    if !["plural", "selectordinal", "select"].contains(&kind) {
        return Ok(None);
    }
    cursor.expect(",", "no comma before the branches")?;
    let by = match kind {
        "select" => Selection::Keyword,
        _ => Selection::Plural { is_ordinal: kind != "plural", offset: cursor.offset()? },
    };
    let mut choice = Choice { selector: Some(format!("{{{name}}}")), by, branches: Vec::new() };
    let mut keys = BTreeSet::new();
    loop {
        let branch_start = cursor.at;
        let key = cursor.key(by)?;
        if key.is_empty() {
            break;
        }
        let key_span = cursor.at - key.len()..cursor.at;
        if !keys.insert(key) {
            return Err(SyntaxError::new("a second branch with one key", text, key_span.start));
        }
        cursor.expect("{", "no { after the key of a branch")?;
        let body_start = cursor.at;
        let (nodes, body_end) = body(body_start, choice.count())?;
        cursor.at = body_end;
        cursor.expect("}", "an unclosed branch")?;
        choice.branches.push(Branch {
            key: key.into(),
            is_default: key == "other",
            may_drop_count: is_small_number(key),
            span: branch_start..cursor.at,
            key_span,
            body: body_start..body_end,
            nodes,
        });
    }
    cursor.expect("}", "an unclosed plural or select")?;
    if !keys.contains("other") {
        return Err(SyntaxError::new("a plural or select with no `other` branch", text, start));
    }
    Ok(Some((choice, cursor.at)))
}

/// Reads the inside of an argument, where white space may stand before anything.
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn take(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken = &self.rest()[..run(self.rest(), test)];
        self.at += taken.len();
        taken
    }

    pub fn skip_space(&mut self) {
        self.take(|c| {
            matches!(
                c,
                '\t'..='\r' | ' ' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
            )
        });
    }

    pub fn word(&mut self) -> &'a str {
        self.skip_space();
        self.take(|c| c.is_alphanumeric() || c == '_' || !(c.is_whitespace() || is_syntax(c)))
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        self.skip_space();
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, expected: &str, otherwise: &'static str) -> Parsed<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.error(otherwise)) }
    }

    pub fn error(&self, cause: &'static str) -> SyntaxError {
        SyntaxError::new(cause, self.text, self.at)
    }

    fn integer(&mut self) -> Parsed<i64> {
        let start = self.at;
        self.at += usize::from(self.rest().starts_with(['+', '-']));
        self.take(|c| c.is_ascii_digit());
        self.text[start..self.at].parse().map_err(|_| self.error("no whole number"))
    }

    fn offset(&mut self) -> Parsed<u32> {
        let start = self.at;
        if self.word() != "offset" {
            self.at = start;
            return Ok(0);
        }
        if !self.rest().starts_with(':') {
            return Err(self.error("no colon after `offset`"));
        }
        self.at += 1;
        self.skip_space();
        Ok(self.integer()?.try_into().unwrap_or(0))
    }

    fn key(&mut self, by: Selection) -> Parsed<&'a str> {
        if by == Selection::Keyword || !self.eat("=") {
            return Ok(self.word());
        }
        let start = self.at - 1;
        self.integer()?;
        Ok(&self.text[start..self.at])
    }
}

/// The blocks that hold Unicode's Pattern_Syntax characters, which end a name.
fn is_syntax(c: char) -> bool {
    c.is_ascii_punctuation()
        || matches!(c, '¡'..='¿' | '×' | '÷' | '\u{2010}'..='\u{2e7f}' | '\u{3001}'..='\u{3020}')
}
