//! Where sentences start and end.

use super::cells::{self, Cell};
use crate::message::Role;
use crate::message::protect::is_unspaced;
use std::ops::Range;

/// Plain text up to this length goes as one text, and LibreTranslate finds the sentences.
const MAX_UNSPLIT_CHARS: usize = 300;
/// Models cut off what is longer.
const MAX_SENTENCE_CHARS: usize = 1000;

/// Words whose full stop ends no sentence. A word of one letter, or with a dot inside, is one too.
const ABBREVIATIONS: [&str; 24] = [
    "approx", "bzw", "ca", "cf", "co", "dr", "fig", "inc", "jr", "ltd", "mlle", "mme", "mr", "mrs",
    "ms", "mt", "nr", "prof", "sr", "sra", "st", "vgl", "vol", "vs",
];
/// Longer than any of them.
const MAX_ABBREVIATION_CHARS: usize = 8;

/// The ranges to translate. Everything between them is copied.
pub fn sentences(cells: &[Cell]) -> Vec<Range<usize>> {
    let (mut ranges, mut start) = (Vec::new(), 0);
    for run in cells.split(|cell| cell.role() == Some(Role::Break)) {
        let is_plain = run.len() <= MAX_UNSPLIT_CHARS
            && run.iter().all(|cell| cell.char().is_some())
            && !run.windows(2).any(|pair| pair.iter().all(|cell| cell.is_space()));
        let mut from = 0;
        while from < run.len() {
            let rest = &run[from..];
            let end =
                from + if is_plain { rest.len() } else { first_sentence(rest, MAX_SENTENCE_CHARS) };
            let core = trimmed(cells, start + from..start + end);
            ranges.extend(Some(core).filter(|core| cells::has_words(&cells[core.clone()])));
            from = end;
        }
        start += run.len() + 1;
    }
    ranges
}

/// `text` in parts of at most `max_chars`, each with the white space that follows it.
pub fn to_fit(text: &str, max_chars: usize) -> Vec<(&str, &str)> {
    if text.len() <= max_chars {
        return vec![(text, "")];
    }
    let cells: Vec<_> = text.chars().map(Cell::Char).collect();
    let (mut parts, mut cells, mut text) = (Vec::new(), &cells[..], text);
    while !cells.is_empty() {
        let count =
            if cells.len() <= max_chars { cells.len() } else { first_sentence(cells, max_chars) };
        let count = count + cells[count..].iter().take_while(|cell| cell.is_space()).count();
        let part;
        (part, text) = text.split_at(cells::text(&cells[..count]).len());
        parts.push(part.split_at(part.trim_end().len()));
        cells = &cells[count..];
    }
    parts
}

/// The length of the first sentence, or of its best first part if it is longer than `most`.
fn first_sentence(cells: &[Cell], most: usize) -> usize {
    let most = most.max(1);
    let mut ends = (0..cells.len().min(most)).filter_map(|at| end_after(cells, at, most));
    ends.next().or((cells.len() <= most).then_some(cells.len())).unwrap_or_else(|| {
        let last = |from, fits: &dyn Fn(Cell, Cell) -> bool| {
            (from..=most).rev().find(|&at| at > 0 && fits(cells[at - 1], cells[at]))
        };
        let is_clause_end = |left: Cell, right: Cell| {
            left.is(|c| "，；：、".contains(c))
                || (left.is(|c| ",;:".contains(c)) && right.is_space())
        };
        let is_outside_marker = |left: Cell, right: Cell| {
            ![left, right].iter().all(|c| c.is(|c| c.is_ascii_alphanumeric()))
        };
        let cut = last(most / 3, &is_clause_end).or_else(|| last(1, &|_, right| right.is_space()));
        cut.or_else(|| last(1, &is_outside_marker)).unwrap_or(most)
    })
}

/// Where the sentence ends, if the cell at `at` is its final punctuation.
fn end_after(cells: &[Cell], at: usize, most: usize) -> Option<usize> {
    let is_stop = |c| ".!?…؟।。！？".contains(c);
    let stop = cells[at].char().filter(|&c| is_stop(c))?;
    let closes =
        |cell: &&Cell| cell.role() == Some(Role::Close) || cell.is(|c| "\"'”’»)」』）".contains(c));
    let end = at + 1 + cells[at + 1..].iter().take(most).take_while(closes).count();
    let next =
        cells[end..].iter().find(|cell| !cell.is_space() && cell.role() != Some(Role::Open))?;
    let word = cells[..at].iter().rev().take(MAX_ABBREVIATION_CHARS);
    let word: Vec<_> = word
        .map_while(|cell| cell.char())
        .take_while(|&c| c.is_alphanumeric() || c == '.')
        .collect();
    let word: String = word.iter().rev().flat_map(|c| c.to_lowercase()).collect();
    let is_abbreviated = stop == '.'
        && (ABBREVIATIONS.contains(&word.as_str())
            || (word.chars().count() == 1 && word.starts_with(char::is_alphabetic))
            || (word.contains('.') && word.ends_with(char::is_alphabetic))
            || (at == word.len() && word.parse::<u8>().is_ok()));
    let is_apart = cells[end].is_space() || is_unspaced(stop);
    let goes_on = next.is(|c| c.is_lowercase() || is_stop(c));
    (end <= most && is_apart && !is_abbreviated && !goes_on).then_some(end)
}

/// `range` without what needs no translation at its edges: white space, a list's mark,
/// and tags that hold all of it or that pair up outside it.
fn trimmed(cells: &[Cell], mut range: Range<usize>) -> Range<usize> {
    let partners = partners(&cells[range.clone()]);
    let origin = range.start;
    let is_tag = |cell: Cell| matches!(cell.role(), Some(Role::Open | Role::Close));
    while !range.is_empty() {
        let (first, last) = (range.start, range.end - 1);
        let partner = |at: usize| partners.get(at - origin).copied().flatten().map(|p| p + origin);
        let is_loose =
            |at: usize| is_tag(cells[at]) && partner(at).is_none_or(|p| !range.contains(&p));
        let inside = &cells[range.clone()];
        let is_empty_pair = |at: usize| partner(at).is_some_and(|p| p.abs_diff(at) == 1);
        if cells[first].is_space()
            || is_loose(first)
            || partner(first) == Some(last)
            || is_empty_pair(first)
        {
            range.start += 1;
        } else if cells[last].is_space() || is_loose(last) || is_empty_pair(last) {
            range.end -= 1;
        } else if let Some(len) = list_mark(inside) {
            range.start += len;
        } else {
            break;
        }
    }
    range
}

fn list_mark(cells: &[Cell]) -> Option<usize> {
    let digits = cells.iter().take(3).take_while(|cell| cell.is(|c| c.is_ascii_digit())).count();
    let marks = if digits > 0 { ".)" } else { "-–—+:,;" };
    let is_mark = cells.get(digits)?.is(|c| marks.contains(c)) && cells.get(digits + 1)?.is_space();
    is_mark.then_some(digits + 1)
}

/// For each cell, where the other token of its pair is. Empty when there are no pairs.
fn partners(cells: &[Cell]) -> Vec<Option<usize>> {
    let (mut partners, mut open) = (Vec::new(), Vec::new());
    for (at, cell) in cells.iter().enumerate() {
        if cell.role() == Some(Role::Open) {
            open.push(at);
        } else if let Some(start) = open.pop_if(|_| cell.role() == Some(Role::Close)) {
            partners.resize(cells.len(), None);
            (partners[start], partners[at]) = (Some(at), Some(start));
        }
    }
    partners
}
