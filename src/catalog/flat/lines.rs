//! Lines with their places in the file.

use super::invalid;
use crate::catalog::{CatalogError, File, splice};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub start: usize,
    /// Without the line end.
    pub text: &'a str,
    /// Where the next line starts.
    pub next: usize,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Where `tail`, which ends this line, starts.
    pub fn offset_of(&self, tail: &str) -> usize {
        self.end() - tail.len()
    }
}

/// Lines that end in LF or CRLF.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split_inclusive('\n').scan(0, |next, whole| {
        let start = std::mem::replace(next, *next + whole.len());
        let text = whole.strip_suffix("\r\n").or(whole.strip_suffix('\n')).unwrap_or(whole);
        Some(Line { start, text, next: *next })
    })
}

/// Lines that end in LF, CRLF or a lone CR.
pub fn lines_with_cr(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).flat_map(|line| {
        line.text.split('\r').scan(line.start, move |next, text| {
            let (start, end) = (*next, *next + text.len());
            *next = if end == line.end() { line.next } else { end + 1 };
            Some(Line { start, text, next: *next })
        })
    })
}

/// For a format whose own tools would take such a file for one long line.
pub fn refuse_cr_line_ends(text: &str) -> Result<(), CatalogError> {
    match lines(text).find(|line| line.text.contains('\r')) {
        Some(line) => Err(invalid(
            text,
            line.start,
            "a line ends in a lone CR; save the file with LF or CRLF",
        )),
        None => Ok(()),
    }
}

/// The target's line end, or the source's while the target has none.
pub fn line_end(target: File, source: File) -> &'static str {
    splice::line_end(if target.text.contains('\n') { target.text } else { source.text })
}

/// The text to edit: nothing of a blank file is worth keeping.
pub fn unless_blank(text: &str) -> &str {
    if text.trim_ascii().is_empty() { "" } else { text }
}

/// What must follow `before` for a new line to start.
pub fn break_after<'a>(before: &str, line_end: &'a str) -> &'a str {
    match before.as_bytes().last() {
        None | Some(b'\n') => "",
        Some(b'\r') => "\n",
        Some(_) => line_end,
    }
}

/// What must follow `before` for a new line to start below a blank one.
pub fn gap_after(before: &str, line_end: &str) -> String {
    let last_line = before.strip_suffix('\n').unwrap_or(before).rsplit('\n').next();
    let blank_line =
        if last_line.is_some_and(|line| line.trim().is_empty()) { "" } else { line_end };
    [break_after(before, line_end), blank_line].concat()
}

/// A separator such as ` = `, without the padding that lines up a column.
pub fn unpadded(separator: &str) -> String {
    let space = |is_there| if is_there { " " } else { "" };
    let sign = if separator.contains(':') { ":" } else { "=" };
    [space(separator.starts_with([' ', '\t'])), sign, space(separator.ends_with([' ', '\t']))]
        .concat()
}
