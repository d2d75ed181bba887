//! The quotes, list items and indented bodies that a line stands in.

use crate::document::prose::{Span, slice};

const TAB_STOP: usize = 4;
/// From this many columns on, CommonMark reads an indented line as code.
pub const CODE_INDENT: usize = 4;
/// CommonMark's limit for the number of a list item.
const MAX_DIGITS: usize = 9;

/// A block that holds other blocks, and gives their lines a prefix.
#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Quote,
    /// Holds the lines that are indented by `width` columns. The parser is not to see the first
    /// `hidden` of them.
    Indented {
        width: usize,
        hidden: usize,
    },
}

/// How far a line goes on with the containers that were open before it.
pub struct Continued {
    pub count: usize,
    /// Where the line's own content starts.
    pub start: usize,
}

/// Reads the prefixes of `containers` in `line`, and adds their hidden indents to `cuts`.
pub fn follow(
    containers: &[Container],
    text: &str,
    line: &Span,
    cuts: &mut Vec<Span>,
) -> Continued {
    let mut start = line.start;
    for (count, container) in containers.iter().enumerate() {
        let rest = slice(text, &(start..line.end));
        match *container {
            Container::Quote => match quote_prefix(rest) {
                Some(length) => start += length,
                None => return Continued { count, start },
            },
            Container::Indented { width, hidden } => match bytes_of_columns(rest, width) {
                Some(length) => {
                    if hidden > 0 {
                        cuts.push(start..start + bytes_of_columns(rest, hidden).unwrap_or(0));
                    }
                    start += length;
                }
                None if rest.trim_ascii().is_empty() => {}
                None => return Continued { count, start },
            },
        }
    }
    Continued { count: containers.len(), start }
}

/// The length of the `>` that starts `line`, with the spaces that belong to it.
pub fn quote_prefix(line: &str) -> Option<usize> {
    let rest = line.trim_ascii_start().strip_prefix('>')?;
    Some(line.len() - rest.strip_prefix(' ').unwrap_or(rest).len())
}

/// The length of the list marker that starts `line`.
pub fn list_marker(line: &str) -> Option<usize> {
    let digits = line.bytes().take(MAX_DIGITS).take_while(u8::is_ascii_digit).count();
    let signs: &[u8] = if digits == 0 { b"-+*" } else { b".)" };
    let is_marker = signs.contains(line.as_bytes().get(digits)?)
        && line.as_bytes().get(digits + 1).is_none_or(u8::is_ascii_whitespace);
    is_marker.then_some(digits + 1)
}

/// The columns of white space that `line` starts with.
pub fn indent(line: &str) -> usize {
    line.bytes().take_while(|byte| b" \t".contains(byte)).fold(0, next_column)
}

/// How many bytes of `line` hold its first `columns` of indent, if it has as many.
fn bytes_of_columns(line: &str, columns: usize) -> Option<usize> {
    let mut column = 0;
    for (index, byte) in line.bytes().take_while(|byte| b" \t".contains(byte)).enumerate() {
        column = next_column(column, byte);
        if column >= columns {
            return Some(index + 1);
        }
    }
    None
}

fn next_column(column: usize, byte: u8) -> usize {
    if byte == b'\t' { column + TAB_STOP - column % TAB_STOP } else { column + 1 }
}

/// The run of backticks, tildes or colons that opens a fenced block.
#[derive(Clone, Copy, PartialEq)]
pub struct Fence {
    pub sign: char,
    pub length: usize,
}

impl Fence {
    const MIN_LENGTH: usize = 3;

    /// The fence that `line` starts with.
    pub fn starting(line: &str) -> Option<Self> {
        let sign = line.chars().next().filter(|sign| "`~:".contains(*sign))?;
        let length = line.len() - line.trim_start_matches(sign).len();
        (length >= Self::MIN_LENGTH).then_some(Self { sign, length })
    }

    /// The fence of the block of code that `line` opens.
    pub fn of_code(line: &str) -> Option<Self> {
        let fence = Self::starting(line)?;
        let is_inline = fence.sign == '`' && line.trim_start_matches('`').contains('`');
        (fence.sign != ':' && !is_inline).then_some(fence)
    }

    pub fn is_closed_by(self, line: &str) -> bool {
        let line = line.trim_ascii();
        line.len() >= self.length && line.chars().all(|c| c == self.sign)
    }
}
