//! The messages and terms of a Fluent file, with their places.

use std::collections::HashSet;
use std::ops::Range;

use fluent_syntax::parser::{ErrorKind, ParserError};

use super::nesting::{Fault, Nesting};
use super::pattern;
use crate::catalog::CatalogError;
use crate::catalog::flat::invalid;
use crate::catalog::flat::lines::{Line, lines, refuse_cr_line_ends};

/// Real messages have a few, and each repeats the message's id and comment in memory.
const MAX_ATTRIBUTES: usize = 50;

/// A message, or a term if its id starts with `-`.
pub struct Message<'a> {
    pub id: &'a str,
    /// The `#` lines right above it.
    pub comment: &'a str,
    /// From its comment to the end of its last line.
    pub span: Range<usize>,
    /// Its value, which may have no pattern, and then its attributes.
    pub parts: Vec<Part<'a>>,
}

pub struct Part<'a> {
    /// The attribute's name. The value's is empty.
    pub name: &'a str,
    pub indent: usize,
    /// Where the line above ends.
    pub above: usize,
    /// From after the `=` to the pattern's last character.
    pub pattern: Range<usize>,
    /// Where its last line ends, trailing spaces included.
    pub end: usize,
}

pub fn messages(text: &str) -> Result<Vec<Message<'_>>, CatalogError> {
    // Without a final newline, the parser takes half a CRLF for text and a blank line for junk.
    let text = text.strip_suffix('\r').unwrap_or(text).trim_end_matches(' ');
    refuse_cr_line_ends(text)?;
    let messages = outline(text)?;
    if let Err((_, errors)) = fluent_syntax::parser::parse(text)
        && let Some(error) = errors.first()
    {
        return Err(invalid(text, error.pos.start, cause(text, error)));
    }
    let mut keys = HashSet::new();
    for message in &messages {
        if let Some(extra) = message.parts.get(1 + MAX_ATTRIBUTES) {
            let cause = format!("a message may have {MAX_ATTRIBUTES} attributes at most");
            return Err(invalid(text, extra.pattern.start, cause));
        }
        if let Some(again) = message.parts.iter().find(|part| !keys.insert((message.id, part.name)))
        {
            let key = super::key(message.id, again.name);
            return Err(invalid(text, again.pattern.start, format!("{key} is defined twice")));
        }
    }
    Ok(messages)
}

/// Right for a valid file. Whether it is one is the parser's to say.
fn outline(text: &str) -> Result<Vec<Message<'_>>, CatalogError> {
    let error = |offset, fault: Fault| {
        let code = if matches!(fault, Fault::TooDeep) {
            "MAX_DEPTH_EXCEEDED"
        } else {
            "INVALID_STRUCTURE"
        };
        CatalogError::at(code, text, offset, fault.to_string())
    };
    let (mut messages, mut nesting) = (Vec::<Message>::new(), Nesting::default());
    let (mut comment, mut opened_at, mut above) = (0..0, 0, 0);
    for line in lines(text).filter(|line| pattern::indent(line.text) < line.text.len()) {
        let content = line.text.trim_start_matches(' ');
        let starts_entry =
            line.text.starts_with(|char: char| char.is_ascii_alphabetic() || "-#".contains(char));
        let is_outside = nesting.place().is_none();
        if starts_entry && !is_outside {
            return Err(error(opened_at, Fault::Unclosed));
        }
        if line.text == "#" || line.text.starts_with("# ") {
            comment = if comment.end == line.start { comment.start } else { line.start }..line.next;
        }
        if line.text.starts_with('#') {
            continue;
        }

        if starts_entry {
            let start = if comment.end == line.start { comment.start } else { line.start };
            let value = Part::starting(line, above);
            let (id, parts) = (value.name, vec![Part { name: "", ..value }]);
            messages.push(Message {
                id,
                comment: &text[start..line.start],
                span: start..line.next,
                parts,
            });
        } else if let Some(message) = messages.last_mut() {
            message.span.end = line.next;
            match message.parts.last_mut() {
                _ if is_outside && content.starts_with('.') => {
                    message.parts.push(Part::starting(line, above))
                }
                Some(part) => (part.pattern.end, part.end) = (trimmed_end(line), line.end()),
                None => {}
            }
        }
        nesting.follow(content).map_err(|fault| error(line.start, fault))?;
        (opened_at, above) = (if is_outside { line.start } else { opened_at }, line.end());
    }
    nesting.place().map_or(Ok(messages), |_| Err(error(opened_at, Fault::Unclosed)))
}

impl<'a> Part<'a> {
    fn starting(line: Line<'a>, above: usize) -> Self {
        let (name, rest) = line.text.split_once('=').unwrap_or((line.text, ""));
        Self {
            name: name.trim_matches([' ', '.']),
            indent: pattern::indent(line.text),
            above,
            pattern: line.offset_of(rest)..trimmed_end(line).max(line.offset_of(rest)),
            end: line.end(),
        }
    }
}

fn trimmed_end(line: Line) -> usize {
    line.start + line.text.trim_end_matches(' ').len()
}

fn cause(text: &str, error: &ParserError) -> String {
    let rest = text.get(error.pos.start..).unwrap_or_default();
    match &error.kind {
        _ if rest.starts_with('\t') => "Fluent indents with spaces, not tabs".into(),
        ErrorKind::ExpectedCharRange { range } if range == "a-zA-Z" && rest.trim_start().starts_with(['.', '[', '*']) => {
            r#"a broken attribute, or text that starts its line with ., [ or *, which is written as { "[" }"#.into()
        }
        ErrorKind::ExpectedCharRange { range } if range == "a-zA-Z" => "expected a name".into(),
        kind => kind.to_string(),
    }
}
