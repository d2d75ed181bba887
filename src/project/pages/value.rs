//! A paragraph's value is its text apart from the page: without the quote marks and the indent of
//! its later lines, and without a notebook's JSON escapes. So it can move into a list or out of a
//! quote, and an agent can edit it as it reads.

use crate::document::{self, Kind};
use crate::project::lock::Digest;

/// No block is nested so deep, and a minified page is one long line.
const MAX_MARGIN_BYTES: usize = 200;

/// The digest of a value. It ignores where lines are wrapped, so that a formatter neither makes a
/// translation stale nor counts as a person who edited it.
pub fn digest(value: &str) -> Digest {
    Digest::of(&value.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The indent, quote marks and list marks at the start of the line that holds `offset`.
pub fn margin(text: &str, offset: usize) -> &str {
    let near = text.get(text.ceil_char_boundary(offset.saturating_sub(MAX_MARGIN_BYTES))..offset);
    let line = near.unwrap_or_default().rsplit('\n').next().unwrap_or_default();
    let is_mark = |c: char| c.is_ascii_digit() || " \t>*+-.)".contains(c);
    line.strip_suffix(line.trim_start_matches(is_mark)).unwrap_or_default()
}

/// The value of the bytes `written`, which stand after `margin`.
pub fn read(kind: Kind, written: &str, margin: &str) -> String {
    if kind == Kind::Notebook {
        return document::notebook::readable(written);
    }
    let indent = indent_of(kind, written, margin);
    let mut lines = written.lines();
    let first = lines.next().unwrap_or_default();
    let later = lines.map(|line| line.strip_prefix(indent).unwrap_or(line));
    std::iter::once(first).chain(later).collect::<Vec<_>>().join("\n")
}

/// What all the later lines of `written` start with. It has no more quote marks than `margin`,
/// since a line may also start with the `>` of a tag.
pub fn indent_of<'w>(kind: Kind, written: &'w str, margin: &str) -> &'w str {
    let quote_marks = match kind {
        Kind::Markdown => margin.matches('>').count(),
        Kind::Html => 0,
        _ => return "",
    };
    let indent = |line: &'w str| {
        let mut rest = line.trim_start_matches([' ', '\t']);
        for _ in 0..quote_marks {
            rest = rest.strip_prefix('>').unwrap_or(rest).trim_start_matches([' ', '\t']);
        }
        line.strip_suffix(rest).unwrap_or_default()
    };
    let later = written.lines().skip(1).filter(|line| !line.trim().is_empty());
    later.map(indent).min_by_key(|indent| indent.len()).unwrap_or_default()
}
