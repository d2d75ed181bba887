//! Wraps a translation again, where its source was wrapped.

use super::item::{ItemKind, ProseItem};
use super::text::{Span, slice, tail};
use crate::message::Piece;

/// The narrowest column that people wrap at. Shorter lines were ended for some other reason.
const MIN_WIDTH: usize = 72;
/// More indent than this is not repeated on every line.
const MAX_INDENT_BYTES: usize = 200;

/// A piece as it is written. In one of words, `\n` marks a wrap.
#[derive(Clone)]
pub struct Chunk {
    pub bytes: String,
    pub is_words: bool,
}

impl Chunk {
    /// One for each of `pieces`. `write` escapes the words.
    pub fn all(pieces: &[Piece], write: impl Fn(&str) -> String) -> Vec<Self> {
        let chunk = |piece: &Piece| match piece {
            Piece::Text(words) => Self { bytes: write(words), is_words: true },
            Piece::Token { bytes, .. } => Self { bytes: bytes.clone(), is_words: false },
        };
        pieces.iter().map(chunk).collect()
    }
}

/// Joins `chunks`, with `newline` for each wrap.
pub fn join(chunks: &[Chunk], newline: &str) -> String {
    let mut joined = String::new();
    for Chunk { bytes, is_words } in chunks {
        if *is_words {
            joined.push_str(&bytes.replace('\n', newline));
        } else {
            joined.push_str(bytes);
        }
    }
    joined
}

/// Joins `chunks`, wrapped if their source was.
pub fn filled(mut chunks: Vec<Chunk>, wrap: Option<&Wrap>) -> String {
    let Some(wrap) = wrap else { return join(&chunks, "") };
    wrap.fill(&mut chunks);
    join(&chunks, &wrap.newline)
}

/// How the source of a passage is wrapped.
pub struct Wrap {
    /// A line end, and the indent or quote marks that follow it.
    pub newline: String,
    width: usize,
}

/// A space at which a line may be wrapped.
struct Space {
    /// The index of its chunk, and its offset there.
    chunk: usize,
    at: usize,
    column: usize,
}

impl Wrap {
    /// `None` if the passage of `items`, at `span` of `text`, stands on one line.
    pub(super) fn of(items: &[ProseItem], text: &str, span: &Span) -> Option<Self> {
        let spaces = items.iter().filter(|item| item.kind == ItemKind::Space);
        let newline = spaces.map(|item| slice(text, &item.span)).find_map(|space| {
            let end = space.rfind(['\r', '\n'])?;
            let is_crlf = slice(space, &(0..end + 1)).ends_with("\r\n");
            Some(tail(space, end - usize::from(is_crlf)))
        })?;
        if newline.len() > MAX_INDENT_BYTES {
            return None;
        }
        // The median counts, since a line that one long token fills says nothing about the column.
        let lines = slice(text, span).lines().map(|line| line.trim_matches([' ', '\t', '>']));
        let mut widths: Vec<_> = lines.map(|line| line.chars().count()).collect();
        widths.pop();
        widths.sort_unstable();
        let indent = newline.trim_start_matches(['\r', '\n']).len().min(MIN_WIDTH / 2);
        let width = widths.get(widths.len() / 2).copied().unwrap_or(0).max(MIN_WIDTH - indent);
        Some(Self { newline: newline.into(), width })
    }

    /// Turns spaces of `chunks` into wraps. Only a letter or a token may start a line, since a dash
    /// or a number there could read as a list.
    pub fn fill(&self, chunks: &mut [Chunk]) {
        let mut wraps = Vec::new();
        let mut last_space: Option<Space> = None;
        let (mut column, mut previous) = (0, ' ');
        for (index, chunk) in chunks.iter().enumerate() {
            for (at, c) in chunk.bytes.char_indices() {
                if c == '\n' || c == '\r' {
                    (column, last_space) = (0, None);
                } else if c == ' ' && chunk.is_words && !previous.is_whitespace() {
                    column += 1;
                    let is_safe = match tail(&chunk.bytes, at + 1).chars().next() {
                        Some(next) => next.is_alphabetic(),
                        None => chunks.get(index + 1).is_some_and(starts_a_line_safely),
                    };
                    if is_safe && previous != '\\' {
                        last_space = Some(Space { chunk: index, at, column });
                    }
                } else {
                    column += 1;
                    if column > self.width
                        && let Some(space) = last_space.take()
                    {
                        column -= space.column;
                        wraps.push(space);
                    }
                }
                previous = c;
            }
        }
        for Space { chunk, at, .. } in wraps {
            chunks[chunk].bytes.replace_range(at..=at, "\n");
        }
    }
}

/// A tag of HTML is not safe there: alone in its line, it may start a block.
fn starts_a_line_safely(token: &Chunk) -> bool {
    !token.is_words && token.bytes.starts_with(|c: char| c.is_alphabetic() || "[`*_".contains(c))
}
