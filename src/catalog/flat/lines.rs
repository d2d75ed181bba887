//! Lines with their places in the file, and the white space that goes between them.

use crate::catalog::CatalogError;

/// One line of a file.
#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    pub start: usize,
    /// Without the line end.
    pub text: &'a str,
    /// Where the next line starts.
    pub next: usize,
}

impl TextLine<'_> {
    /// Where its line end starts.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Where `tail`, which ends this line, starts in the file.
    pub fn offset_of(&self, tail: &str) -> usize {
        self.end() - tail.len()
    }
}

/// The lines of `text`, which end in LF or CRLF.
pub fn lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    let mut next = 0;
    text.split_inclusive('\n').map(move |whole| {
        let start = next;
        next += whole.len();
        let text = whole.strip_suffix("\r\n").or(whole.strip_suffix('\n')).unwrap_or(whole);
        TextLine { start, text, next }
    })
}

/// The lines of `text`, which end in LF, CRLF or a lone CR.
pub fn lines_with_cr(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    lines(text).flat_map(|line| {
        let mut next = line.start;
        line.text.split('\r').map(move |text| {
            let start = next;
            let end = start + text.len();
            next = if end == line.end() { line.next } else { end + 1 };
            TextLine { start, text, next }
        })
    })
}

/// Refuses a file whose lines end in a lone CR, which the format's own tools take for one long
/// line.
pub fn refuse_cr_line_ends(text: &str) -> Result<(), CatalogError> {
    let Some(line) = lines(text).find(|line| line.text.contains('\r')) else { return Ok(()) };
    let cause = "a line ends in a lone CR; save the file with LF or CRLF";
    Err(CatalogError::invalid(text, line.start, cause))
}

/// The text to edit: nothing of a blank file is worth keeping.
pub fn unless_blank(text: &str) -> &str {
    if text.trim_ascii().is_empty() { "" } else { text }
}

/// What must be appended to `before` so that a new line can start.
pub fn break_after<'a>(before: &str, line_end: &'a str) -> &'a str {
    match before.as_bytes().last() {
        None | Some(b'\n') => "",
        Some(b'\r') => "\n",
        Some(_) => line_end,
    }
}

/// What must be appended to `before` so that a new line can start below a blank one.
pub fn gap_after(before: &str, line_end: &str) -> String {
    let last_line = before.strip_suffix('\n').unwrap_or(before).rsplit('\n').next();
    let mut gap = break_after(before, line_end).to_owned();
    if last_line.is_some_and(|line| !line.trim().is_empty()) {
        gap += line_end;
    }
    gap
}

/// A separator such as ` = `, without the padding that lines up a column.
pub fn unpadded(separator: &str) -> String {
    let before = if separator.starts_with([' ', '\t']) { " " } else { "" };
    let sign = if separator.contains(':') { ":" } else { "=" };
    let after = if separator.ends_with([' ', '\t']) { " " } else { "" };
    [before, sign, after].concat()
}

/// Where the first character of `text` stands that is `wanted` and has no backslash to escape it.
pub fn find_unescaped(text: &str, wanted: impl Fn(char) -> bool) -> Option<usize> {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if wanted(character) {
            return Some(at);
        }
    }
    None
}
