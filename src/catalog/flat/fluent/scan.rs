//! The messages and terms of a Fluent file, with their places.
//!
//! `fluent-syntax` says whether a file is valid, but its tree has no byte offsets. So the places
//! are found here, line by line.

use std::collections::HashSet;
use std::ops::Range;

use fluent_syntax::parser::{ErrorKind, ParserError};

use super::nesting::{Nesting, NestingError};
use super::pattern;
use crate::catalog::CatalogError;
use crate::catalog::flat::lines::{TextLine, lines, refuse_cr_line_ends};

/// Fluent falls back to another locale by whole messages, and shows nothing for a part that one
/// lacks. So until a part is translated, the source's text stands in, as the only variant of this.
pub const STAND_IN: &str = r#"{ "untranslated" ->"#;

/// Real messages have a few, and each repeats the message's id and comment in memory.
const MAX_ATTRIBUTES: usize = 50;

/// A message, or a term if its id starts with `-`.
pub struct FluentMessage<'a> {
    pub id: &'a str,
    /// The `#` lines right above it.
    pub comment: &'a str,
    /// From its comment to the end of its last line.
    pub span: Range<usize>,
    /// Its value, which may have no pattern, and then its attributes.
    pub parts: Vec<MessagePart<'a>>,
}

/// The value of a message, or one of its attributes.
pub struct MessagePart<'a> {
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

impl FluentMessage<'_> {
    /// What its comment says.
    pub fn description(&self) -> Option<String> {
        if self.comment.is_empty() {
            return None;
        }
        let notes = self.comment.lines().map(|line| line.get("# ".len()..).unwrap_or_default());
        Some(notes.collect::<Vec<_>>().join("\n"))
    }
}

impl<'a> MessagePart<'a> {
    /// Its value in the file `text`. `None` where it has no pattern, or only a stand-in.
    pub fn value(&self, text: &str) -> Option<String> {
        let spelling = &text[self.pattern.clone()];
        if spelling.is_empty() || spelling.trim_start().starts_with(STAND_IN) {
            return None;
        }
        Some(pattern::decode(spelling))
    }

    fn starting_on(line: TextLine<'a>, above: usize) -> Self {
        let (name, rest) = line.text.split_once('=').unwrap_or((line.text, ""));
        let start = line.offset_of(rest);
        Self {
            name: name.trim_matches([' ', '.']),
            indent: pattern::indent(line.text),
            above,
            pattern: start..trimmed_end(line).max(start),
            end: line.end(),
        }
    }
}

/// The key of a part of the message `id`. The value's `attribute` is empty.
pub fn key(id: &str, attribute: &str) -> String {
    if attribute.is_empty() { id.into() } else { format!("{id}.{attribute}") }
}

/// Whether `id` names a term, which only other messages show.
pub fn is_term(id: &str) -> bool {
    id.starts_with('-')
}

/// The messages and terms of `text`, or the first thing that is wrong with it.
pub fn messages(text: &str) -> Result<Vec<FluentMessage<'_>>, CatalogError> {
    // Without a final newline, the parser takes half a CRLF for text and a blank line for junk.
    let text = text.strip_suffix('\r').unwrap_or(text).trim_end_matches(' ');
    refuse_cr_line_ends(text)?;
    let messages = outline(text)?;
    if let Err((_, errors)) = fluent_syntax::parser::parse(text)
        && let Some(error) = errors.first()
    {
        return Err(CatalogError::invalid(text, error.pos.start, cause(text, error)));
    }
    check_parts(text, &messages)?;
    Ok(messages)
}

fn check_parts(text: &str, messages: &[FluentMessage]) -> Result<(), CatalogError> {
    let mut keys = HashSet::new();
    for message in messages {
        if let Some(extra) = message.parts.get(1 + MAX_ATTRIBUTES) {
            let cause = format!("a message may have {MAX_ATTRIBUTES} attributes at most");
            return Err(CatalogError::invalid(text, extra.pattern.start, cause));
        }
        for part in &message.parts {
            if !keys.insert((message.id, part.name)) {
                let cause = format!("{} is defined twice", key(message.id, part.name));
                return Err(CatalogError::invalid(text, part.pattern.start, cause));
            }
        }
    }
    Ok(())
}

/// Finds the messages of `text`, on the assumption that it is valid. Only its braces are checked.
fn outline(text: &str) -> Result<Vec<FluentMessage<'_>>, CatalogError> {
    let mut messages: Vec<FluentMessage> = Vec::new();
    let mut nesting = Nesting::default();
    // The latest run of comment lines.
    let mut comment = 0..0;
    // The start of the line on which the outermost open brace stands.
    let mut opened_at = 0;
    // The end of the latest line that is neither blank nor a comment.
    let mut above = 0;
    for line in lines(text).filter(|line| !pattern::is_blank(line.text)) {
        let starts_entry =
            line.text.starts_with(|c: char| c.is_ascii_alphabetic() || "-#".contains(c));
        let is_in_braces = nesting.innermost().is_some();
        if starts_entry && is_in_braces {
            return Err(located(NestingError::Unclosed, text, opened_at));
        }
        let start = if comment.end == line.start { comment.start } else { line.start };
        if line.text.starts_with('#') {
            // `##` and `###` are about a section or the file, and belong to no message.
            if line.text == "#" || line.text.starts_with("# ") {
                comment = start..line.next;
            }
            continue;
        }

        if starts_entry {
            let value = MessagePart::starting_on(line, above);
            messages.push(FluentMessage {
                id: value.name,
                comment: &text[start..line.start],
                span: start..line.next,
                parts: vec![MessagePart { name: "", ..value }],
            });
        } else if let Some(message) = messages.last_mut() {
            message.span.end = line.next;
            if !is_in_braces && line.text.trim_start_matches(' ').starts_with('.') {
                message.parts.push(MessagePart::starting_on(line, above));
            } else if let Some(part) = message.parts.last_mut() {
                part.pattern.end = trimmed_end(line);
                part.end = line.end();
            }
        }
        nesting.follow(line.text).map_err(|error| located(error, text, line.start))?;
        if !is_in_braces {
            opened_at = line.start;
        }
        above = line.end();
    }
    if nesting.innermost().is_some() {
        return Err(located(NestingError::Unclosed, text, opened_at));
    }
    Ok(messages)
}

fn located(error: NestingError, text: &str, offset: usize) -> CatalogError {
    match error {
        NestingError::TooDeep => CatalogError::too_deep(text, offset, error.to_string()),
        _ => CatalogError::invalid(text, offset, error.to_string()),
    }
}

fn trimmed_end(line: TextLine) -> usize {
    line.start + line.text.trim_end_matches(' ').len()
}

/// The parser's error, in plainer words for the commonest mistakes.
fn cause(text: &str, error: &ParserError) -> String {
    let rest = text.get(error.pos.start..).unwrap_or_default();
    let expects_name =
        matches!(&error.kind, ErrorKind::ExpectedCharRange { range } if range == "a-zA-Z");
    if rest.starts_with('\t') {
        "Fluent indents with spaces, not tabs".into()
    } else if expects_name && rest.trim_start().starts_with(['.', '[', '*']) {
        r#"a broken attribute, or text that starts its line with ., [ or *, which is written as { "[" }"#.into()
    } else if expects_name {
        "expected a name".into()
    } else {
        error.kind.to_string()
    }
}
