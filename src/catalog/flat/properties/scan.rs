//! The properties of a file, with their places.

use std::ops::Range;

use crate::catalog::CatalogError;
use crate::catalog::flat::lines::{TextLine, find_unescaped, lines_with_cr};
use crate::catalog::utf16::{Utf16Builder, code_unit};

/// What Java takes for white space on a line.
const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

/// A key with its value, both unescaped.
pub struct JavaProperty {
    pub key: String,
    pub value: String,
    /// What stands between the two. It is empty where a line has only a key.
    pub separator: String,
    pub value_span: Range<usize>,
    /// All its lines, with the last line end.
    pub lines: Range<usize>,
}

impl JavaProperty {
    /// Where its key stands in the file `text`, as far as that is on its first line.
    pub fn key_span(&self, text: &str) -> Range<usize> {
        let content = text[self.lines.clone()].trim_start_matches(BLANKS);
        let start = self.lines.end - content.len();
        start..start + key_length(content.lines().next().unwrap_or_default())
    }
}

/// The properties of `text`, in order.
pub fn properties(text: &str) -> Result<Vec<JavaProperty>, CatalogError> {
    let mut properties = Vec::new();
    let mut lines = lines_with_cr(text);
    while let Some(first) = lines.next() {
        let content = first.text.trim_start_matches(BLANKS);
        if matches!(content, "" | "\\") || content.starts_with(['#', '!']) {
            continue;
        }
        // Java would take the markers for keys, and both sides for duplicates.
        if first.text.starts_with("<<<<<<<") {
            return Err(CatalogError::invalid(text, first.start, "a merge conflict"));
        }
        let Some(property) = LogicalLine::read(first, &mut lines).property() else {
            let cause = r"\u needs four hex digits; a backslash itself is written as \\";
            return Err(CatalogError::invalid(text, first.start, cause));
        };
        properties.push(property);
    }
    Ok(properties)
}

/// Whether `line` ends in a backslash that joins the next line to it.
pub fn is_continued(line: &str) -> bool {
    (line.len() - line.trim_end_matches('\\').len()) % 2 == 1
}

/// Lines that are joined at their continuation marks.
struct LogicalLine<'a> {
    text: String,
    pieces: Vec<JoinedPiece>,
    first: TextLine<'a>,
    last: TextLine<'a>,
}

/// Where what one line adds to a logical line starts.
struct JoinedPiece {
    in_text: usize,
    in_file: usize,
}

impl<'a> LogicalLine<'a> {
    /// Takes from `rest` the lines that continue `first`.
    fn read(first: TextLine<'a>, rest: &mut impl Iterator<Item = TextLine<'a>>) -> Self {
        let mut joined = Self { text: String::new(), pieces: Vec::new(), first, last: first };
        joined.push(first);
        while is_continued(joined.last.text)
            && let Some(line) = rest.next()
        {
            joined.push(line);
        }
        joined
    }

    fn push(&mut self, line: TextLine<'a>) {
        let piece = line.text.trim_start_matches(BLANKS);
        self.pieces.push(JoinedPiece { in_text: self.text.len(), in_file: line.offset_of(piece) });
        self.text += if is_continued(piece) { &piece[..piece.len() - 1] } else { piece };
        self.last = line;
    }

    /// `None` if it has a broken escape.
    fn property(&self) -> Option<JavaProperty> {
        let (key, rest) = self.text.split_at(key_length(&self.text));
        let padded = rest.trim_start_matches(BLANKS);
        let value = padded.strip_prefix(['=', ':']).unwrap_or(padded).trim_start_matches(BLANKS);
        Some(JavaProperty {
            key: unescape(key)?,
            value: unescape(value)?,
            separator: rest[..rest.len() - value.len()].into(),
            value_span: self.offset_in_file(self.text.len() - value.len())..self.last.end(),
            lines: self.first.start..self.last.next,
        })
    }

    fn offset_in_file(&self, offset: usize) -> usize {
        let piece = self.pieces.iter().rfind(|piece| piece.in_text <= offset);
        piece.map_or(0, |piece| piece.in_file + (offset - piece.in_text))
    }
}

fn key_length(line: &str) -> usize {
    find_unescaped(line, |c| BLANKS.contains(&c) || c == '=' || c == ':').unwrap_or(line.len())
}

fn unescape(raw: &str) -> Option<String> {
    let mut text = Utf16Builder::default();
    let mut characters = raw.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        match characters.next() {
            Some('u') => {
                let (digits, rest) = characters.as_str().split_at_checked(4)?;
                text.push_unit(code_unit(digits.chars())?);
                characters = rest.chars();
            }
            Some('t') => text.push('\t'),
            Some('n') => text.push('\n'),
            Some('r') => text.push('\r'),
            Some('f') => text.push('\x0c'),
            Some(other) => text.push(other),
            None => text.push('\\'),
        }
    }
    Some(text.finish())
}
