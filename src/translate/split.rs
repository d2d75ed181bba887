//! Cuts a passage into the sentences that are sent, and a text into parts that fit the instance's
//! limit.

use super::cells::{self, Cell};
use crate::language::{Language, PunctuationMark, is_full_width};
use crate::message::Role;
use std::ops::Range;

/// Text up to this length goes whole, and LibreTranslate finds the sentences.
const MAX_UNSPLIT_CHARS: usize = 300;
/// With more tokens than this, a short text is split too, so that a lost marker spoils less.
const MAX_UNSPLIT_TOKENS: usize = 8;
/// Models cut off what is longer.
const MAX_SENTENCE_CHARS: usize = 1000;
/// The most digits of a list's number.
const MAX_LIST_DIGITS: usize = 3;

/// The ranges to translate. Everything between them is copied.
pub fn sentences(cells: &[Cell], source: &Language) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for run in cells.split(|cell| cell.role() == Some(Role::Break)) {
        let mut from = 0;
        for end in within_length(run, cuts(run, source), MAX_SENTENCE_CHARS) {
            let core = trimmed(cells, start + from..start + end);
            if cells::has_words(&cells[core.clone()]) {
                ranges.push(core);
            }
            from = end;
        }
        start += run.len() + 1;
    }
    ranges
}

/// A part of a text that was too long for the instance.
pub struct TextPart<'t> {
    pub text: &'t str,
    /// The white space that follows it.
    pub gap: &'t str,
}

/// `text` in parts of at most `max_chars`.
pub fn to_fit<'t>(mut text: &'t str, max_chars: usize, source: &Language) -> Vec<TextPart<'t>> {
    let cells = cells::from_text(text);
    let mut parts: Vec<TextPart> = Vec::new();
    let mut from = 0;
    for end in within_length(&cells, sentence_starts(&cells, source), max_chars) {
        let end = end + cells[end..].iter().take_while(|cell| cell.is_space()).count();
        if end > from {
            let (part, rest) = text.split_at(cells::text(&cells[from..end]).len());
            let (words, gap) = part.split_at(part.trim_end().len());
            parts.push(TextPart { text: words, gap });
            text = rest;
            from = end;
        }
    }
    parts
}

/// Where `run` is cut. A short one is cut only where a tag or a wide gap lies between two
/// sentences, since the model would move the one and close the other.
fn cuts(run: &[Cell], source: &Language) -> Vec<usize> {
    let tokens = run.iter().filter(|cell| cell.token().is_some()).count();
    if run.len() > MAX_UNSPLIT_CHARS || tokens > MAX_UNSPLIT_TOKENS {
        return sentence_starts(run, source);
    }
    if !has_tag_or_wide_gap(run) {
        return Vec::new();
    }
    let mut starts = sentence_starts(run, source);
    starts.retain(|&at| has_tag_or_wide_gap(&run[at.saturating_sub(2)..=at]));
    starts
}

fn has_tag_or_wide_gap(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.is_tag() || (cell.is_blank() && !cell.is_space()))
        || cells.windows(2).any(|pair| pair.iter().all(|cell| cell.is_space()))
}

fn sentence_starts(cells: &[Cell], source: &Language) -> Vec<usize> {
    let text: String = cells.iter().map(stand_in).collect();
    let mut starts = Vec::new();
    let (mut offset, mut count) = (0, 0);
    for start in source.sentence_starts(&text) {
        count += text[offset..start].chars().count();
        offset = start;
        // A tag that opens right after the stop belongs to the next sentence.
        let opening = cells[..count].iter().rev().take_while(|c| c.role() == Some(Role::Open));
        starts.push(count - opening.count());
    }
    starts
}

/// Unicode's rules for sentences know no tokens, so each gets a character that plays its part: a
/// bracket for a tag, and a capital for a placeholder.
fn stand_in(cell: &Cell) -> char {
    if cell.is_blank() {
        return ' ';
    }
    match cell.role() {
        Some(Role::Open) => '(',
        Some(Role::Close) => ')',
        Some(_) => 'Ⓧ',
        None => cell.written_char().unwrap_or(' '),
    }
}

/// Where each part ends: at `cuts`, at the end of `cells`, and wherever else a part would be longer
/// than `max_cells`.
fn within_length(cells: &[Cell], cuts: Vec<usize>, max_cells: usize) -> Vec<usize> {
    let max_cells = max_cells.max(1);
    let mut ends = Vec::new();
    let mut from = 0;
    for end in cuts.into_iter().chain([cells.len()]) {
        let spaces = cells[from..end].iter().rev().take_while(|cell| cell.is_space()).count();
        while end - spaces > from + max_cells {
            from += best_cut(&cells[from..end], max_cells);
            ends.push(from);
        }
        ends.push(end);
        from = end;
    }
    ends
}

/// Where to cut a sentence of more than `max_cells` cells: after a clause, or else between words.
fn best_cut(cells: &[Cell], max_cells: usize) -> usize {
    let last_cut = |earliest: usize, fits: fn(Cell, Cell) -> bool| {
        (earliest.max(1)..=max_cells).rev().find(|&at| fits(cells[at - 1], cells[at]))
    };
    let ends_clause = |left: Cell, right: Cell| {
        left.is(is_full_width)
            || (left.is(|c| PunctuationMark::of(c).is_some()) && right.is_space())
    };
    let is_outside_marker = |left: Cell, right: Cell| {
        ![left, right].iter().all(|cell| cell.is(|c| c.is_ascii_alphanumeric()))
    };
    last_cut(max_cells / 3, ends_clause)
        .or_else(|| last_cut(1, |_, right| right.is_space()))
        .or_else(|| last_cut(1, is_outside_marker))
        .unwrap_or(max_cells)
}

/// `range` without what needs no translation at its edges: white space, a list's mark,
/// and tags that hold all of it or that pair up outside it.
fn trimmed(cells: &[Cell], mut range: Range<usize>) -> Range<usize> {
    let origin = range.start;
    let partners = partners(&cells[range.clone()]);
    let partner = |at: usize| partners.get(at - origin).copied().flatten().map(|p| p + origin);
    while !range.is_empty() {
        let (first, last) = (range.start, range.end - 1);
        let is_needless = |at: usize| match partner(at) {
            Some(partner) => partner.abs_diff(at) == 1 || !range.contains(&partner),
            None => cells[at].is_tag() || cells[at].is_blank(),
        };
        if is_needless(first) || partner(first) == Some(last) {
            range.start += 1;
        } else if is_needless(last) {
            range.end -= 1;
        } else if let Some(len) = list_mark_len(&cells[range.clone()]) {
            range.start += len;
        } else {
            break;
        }
    }
    range
}

/// The length of a `1.` or a `-` that starts `cells` as it starts the item of a list.
fn list_mark_len(cells: &[Cell]) -> Option<usize> {
    let is_digit = |cell: &&Cell| cell.is(|c| c.is_ascii_digit());
    let digits = cells.iter().take(MAX_LIST_DIGITS).take_while(is_digit).count();
    let marks = if digits > 0 { ".)" } else { "-–—+:,;" };
    let is_mark = cells.get(digits)?.is(|c| marks.contains(c)) && cells.get(digits + 1)?.is_space();
    if is_mark { Some(digits + 1) } else { None }
}

/// For each cell, where the other token of its pair is. Empty when there are no pairs.
fn partners(cells: &[Cell]) -> Vec<Option<usize>> {
    let mut partners = Vec::new();
    let mut open = Vec::new();
    for (at, cell) in cells.iter().enumerate() {
        if cell.role() == Some(Role::Open) {
            open.push(at);
        } else if cell.role() == Some(Role::Close)
            && let Some(start) = open.pop()
        {
            partners.resize(cells.len(), None);
            partners[start] = Some(at);
            partners[at] = Some(start);
        }
    }
    partners
}
