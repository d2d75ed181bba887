//! The places where a translation may be cut, into cues or into lines.

use super::cue::DASHES;
use crate::document::prose::wrap::Chunk;

/// How many columns off its ideal place a cut may be, to follow a clause.
const CLAUSE_PULL: usize = 8;

/// A place with a word on both sides.
#[derive(Clone, Copy)]
pub struct Gap {
    /// The index of its chunk, and its offset there.
    pub chunk: usize,
    pub at: usize,
    /// One for a space, and none between two characters of a script without spaces.
    pub length: usize,
    pub column: usize,
    /// The character before it.
    previous: char,
}

impl Gap {
    pub fn follows_sentence(&self) -> bool {
        ".!?。！？؟।".contains(self.previous)
    }

    /// How badly it serves for a cut that should be at the column `ideal`.
    pub fn cost(&self, ideal: usize) -> usize {
        let follows_clause = self.follows_sentence() || ",;:，、،".contains(self.previous);
        self.column.abs_diff(ideal) + if follows_clause { 0 } else { CLAUSE_PULL }
    }
}

/// The gaps of a text, in order, and the columns that its words fill.
pub struct Gaps {
    pub all: Vec<Gap>,
    pub width: usize,
}

impl Gaps {
    pub fn of(chunks: &[Chunk]) -> Self {
        let (mut all, mut pending) = (Vec::new(), None);
        let (mut column, mut previous) = (0, ' ');
        for (chunk, Chunk { bytes, is_words }) in chunks.iter().enumerate() {
            if !is_words && bytes.starts_with(['<', '{']) {
                continue;
            }
            for (at, c) in bytes.char_indices() {
                let gap = |length| Gap { chunk, at, length, column, previous };
                if c == ' ' && *is_words && previous != ' ' {
                    pending = Some(gap(1));
                } else if *is_words && is_cjk(previous) && is_cjk(c) && c.is_alphabetic() {
                    all.push(gap(0));
                } else if c != ' '
                    && let Some(gap) = pending.take()
                    && can_start_line(c)
                {
                    all.push(gap);
                }
                (column, previous) = (column + 1, c);
            }
        }
        Self { all, width: column }
    }
}

fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' | '，' | '！' | '？')
}

/// A dash there would read as another speaker, and French spaces its punctuation.
fn can_start_line(c: char) -> bool {
    !DASHES.contains(&c) && !"!?:;»".contains(c)
}
