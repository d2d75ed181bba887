//! Edits as byte ranges, so that every other byte of a file is copied.

use std::ops::Range;

/// Replacements that do not overlap. Insertions at one place keep the order they were given in.
#[derive(Default)]
pub struct Splices(Vec<Splice>);

struct Splice {
    range: Range<usize>,
    bytes: String,
}

impl Splices {
    /// Puts `bytes` in place of `range`.
    pub fn replace(&mut self, range: Range<usize>, bytes: impl Into<String>) {
        self.0.push(Splice { range, bytes: bytes.into() });
    }

    /// Puts `bytes` before the byte `at`.
    pub fn insert(&mut self, at: usize, bytes: impl Into<String>) {
        self.replace(at..at, bytes);
    }

    /// Takes `range` out.
    pub fn remove(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    /// `text` with all the replacements made.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for Splice { range, bytes } in self.0 {
            edited += text.get(copied..range.start).unwrap_or_default();
            edited += &bytes;
            copied = copied.max(range.end);
        }
        edited + text.get(copied..).unwrap_or_default()
    }
}

/// The line end that `text` uses.
pub fn line_end(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// The line end that `text` uses, or that of `fallback` while `text` has none.
pub fn line_end_or(text: &str, fallback: &str) -> &'static str {
    line_end(if text.contains('\n') { text } else { fallback })
}

/// The white space that starts the line on which byte `offset` stands.
pub fn indent_at(text: &str, offset: usize) -> &str {
    let before = text.get(..offset).unwrap_or_default();
    let line = &text[before.rfind('\n').map_or(0, |at| at + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Where the line on which byte `offset` stands begins.
pub fn line_start(text: &str, offset: usize) -> usize {
    text.get(..offset).and_then(|before| before.rfind(['\n', '\r'])).map_or(0, |at| at + 1)
}

/// Where the line end after byte `offset` begins.
pub fn end_of_line(text: &str, offset: usize) -> usize {
    text.get(offset..).and_then(|rest| rest.find(['\n', '\r'])).map_or(text.len(), |at| offset + at)
}

/// Steps back over the line end that stands just before `offset`, if one does.
///
/// Writers remove a line together with the line end before it. That leaves no blank line, and
/// whatever is appended to the line above still follows it.
pub fn before_line_end(text: &str, offset: usize) -> usize {
    let before = text.get(..offset).unwrap_or_default();
    let before = before.strip_suffix('\n').unwrap_or(before);
    before.strip_suffix('\r').unwrap_or(before).len()
}
