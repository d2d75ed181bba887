//! Words written so that they stay inside their cue, on as many lines as they had.

use super::{ARROW, DASHES, Dialect};
use crate::document::prose::wrap::{self, Chunk};
use crate::document::prose::{Spelling, tail};
use crate::message::{Piece, Place};

pub struct Utterance {
    pub dialect: Dialect,
    pub spelling: Spelling,
    pub lines: usize,
    /// The source has one among its words, which SRT players put up with.
    pub has_arrow: bool,
}

/// A place where a line may end.
struct Gap {
    chunk: usize,
    at: usize,
    /// One for a space, and none between two characters of a script without spaces.
    length: usize,
    column: usize,
    is_after_clause: bool,
}

/// How many columns off the middle a line may end, to end with a clause.
const CLAUSE_PULL: usize = 8;
/// No player needs more, and choosing each line's end looks at every gap.
const MAX_LINES: usize = 8;

impl Place for Utterance {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let escape = |c, before: &str, rest: &str| self.escape(c, before, rest).map(str::to_owned);
        let mut chunks = Chunk::all(pieces, |words| self.spelling.write(words, escape));
        let newline = self.spelling.wrap.as_ref().map_or(" ", |wrap| &wrap.newline);
        balance(&mut chunks, self.lines.min(MAX_LINES));
        let written = wrap::join(&chunks, newline);
        let is_whole = written.lines().all(|line| !line.trim().is_empty()) && !written.is_empty();
        let ends_bare = |chunk: &Chunk| chunk.bytes.ends_with('<');
        let opens_tag =
            chunks.windows(2).any(|two| ends_bare(&two[0]) && !two[1].bytes.starts_with(' '));
        (is_whole
            && !opens_tag
            && keeps_times_in_order(pieces)
            && (self.has_arrow || !written.contains(ARROW)))
        .then_some(written)
    }
}

impl Utterance {
    /// SRT has no escapes, so a look-alike stands in for what would be markup.
    fn escape(&self, c: char, before: &str, rest: &str) -> Option<&'static str> {
        let after = tail(rest, c.len_utf8());
        match (self.dialect, c) {
            (Dialect::WebVtt, '&') => Some("&amp;"),
            (Dialect::WebVtt, '<') => Some("&lt;"),
            (Dialect::WebVtt, '>') => Some("&gt;"),
            (Dialect::Srt, '<') if !after.starts_with(' ') => Some("‹"),
            (Dialect::Srt, '>') if before.ends_with("--") => Some("›"),
            (_, '{') if !self.spelling.is_literal(c) => Some("("),
            (_, '}') if !self.spelling.is_literal(c) => Some(")"),
            _ => None,
        }
    }
}

/// The times inside a WebVTT cue must rise.
fn keeps_times_in_order(pieces: &[Piece]) -> bool {
    let times = pieces.iter().filter_map(|piece| match piece {
        Piece::Token { index, bytes, .. } => {
            matches!(bytes.as_bytes(), [b'<', b'0'..=b'9', ..]).then_some(index)
        }
        Piece::Text(_) => None,
    });
    times.is_sorted()
}

/// Cuts `chunks` into `lines` lines of about the same length.
fn balance(chunks: &mut [Chunk], lines: usize) {
    let (gaps, width) = gaps(chunks);
    let mut rest = gaps.as_slice();
    for line in (1..lines).rev() {
        let ideal = width / lines * line;
        let cost = |gap: &Gap| {
            gap.column.abs_diff(ideal) + if gap.is_after_clause { 0 } else { CLAUSE_PULL }
        };
        let Some((index, gap)) = rest.iter().enumerate().min_by_key(|(_, gap)| cost(gap)) else {
            break;
        };
        chunks[gap.chunk].bytes.replace_range(gap.at..gap.at + gap.length, "\n");
        rest = &rest[..index];
    }
}

/// The gaps that have a word on both sides, and the columns that the words fill.
fn gaps(chunks: &[Chunk]) -> (Vec<Gap>, usize) {
    let is_unspaced =
        |c: char| matches!(c, '\u{3001}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' | '，');
    let (mut gaps, mut pending) = (Vec::new(), None);
    let (mut column, mut previous) = (0, ' ');
    for (chunk, Chunk { bytes, is_words }) in chunks.iter().enumerate() {
        if !is_words && bytes.starts_with(['<', '{']) {
            continue;
        }
        for (at, c) in bytes.char_indices() {
            let is_after_clause = ",.;:!?，。、".contains(previous);
            let gap = |length| Gap { chunk, at, length, column, is_after_clause };
            if c == ' ' && *is_words && previous != ' ' {
                pending = Some(gap(1));
            } else if *is_words && is_unspaced(previous) && is_unspaced(c) && c.is_alphabetic() {
                gaps.push(gap(0));
            } else if c != ' ' {
                // A dash there would read as another speaker, and French spaces its punctuation.
                gaps.extend(
                    pending.take().filter(|_| !DASHES.contains(&c) && !"!?:;»".contains(c)),
                );
            }
            (column, previous) = (column + 1, c);
        }
    }
    (gaps, column)
}
