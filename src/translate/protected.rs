//! Finds what the model must not touch. A protected span is a run of cells that one marker stands
//! for: tokens and kept text, with the signs and units that cling to them.

use super::cells::{self, Cell, TokenKind};
use crate::language::{Language, is_cased, is_word_character};
use crate::message::Role;
use std::ops::Range;

/// Units that are written against a value, as in `{n}px`.
const UNITS: &str =
    "bps cm dp dpi em fps gb hr hrs hz kb kg km mb mg min ml mm ms ns pt px rem sec";
/// A longer run of capitals is a word.
const MAX_UNIT_LETTERS: usize = 3;
const SIGNS_BEFORE: &str = "$+";
const SIGNS_AFTER: &str = "%+°";
/// Up to two of these between tokens make one value of them, as in `{width}x{height}`.
const JOINERS: &str = "./:-=+&?%x";

/// The protected spans of `cells`, in order.
pub fn find(cells: &[Cell], source: &Language) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    while let Some(distance) = cells[at..].iter().position(|cell| cell.char().is_none()) {
        let token = at + distance;
        let mut span = token..token + 1;
        if cells[token].token().is_some_and(|t| t.role == Role::Word && t.kind == TokenKind::Other)
        {
            span.start -= prefix_len(&cells[at..token], source);
            span.end += suffix_len(&cells[token + 1..], source);
        }
        let gap = &cells[at..span.start];
        at = span.end;
        match spans.last_mut() {
            Some(last) if joins(gap) => last.end = span.end,
            _ => spans.push(span),
        }
    }
    spans
}

/// Whether the spans on both sides of `gap` become one, so that the model has a marker less to
/// keep.
fn joins(gap: &[Cell]) -> bool {
    let is_one_space = gap.len() == 1 && gap[0].is_space();
    is_one_space || (gap.len() <= 2 && gap.iter().all(|cell| cell.is(|c| JOINERS.contains(c))))
}

/// How many cells at the end of `before` belong to the token after them, as the `$` of `${price}`.
fn prefix_len(before: &[Cell], source: &Language) -> usize {
    let len = affix_len(before.iter().rev(), SIGNS_BEFORE);
    let beyond = before[..before.len() - len].last();
    if is_affix(&before[before.len() - len..], beyond, source) { len } else { 0 }
}

/// How many cells at the start of `after` belong to the token before them, as the `px` of `{n}px`.
fn suffix_len(after: &[Cell], source: &Language) -> usize {
    let len = affix_len(after.iter(), SIGNS_AFTER);
    if is_affix(&after[..len], after.get(len), source) { len } else { 0 }
}

/// How many of the cells that lead away from a token could belong to it, as the `0:` of `0:{min}`.
fn affix_len<'c>(cells: impl Iterator<Item = &'c Cell>, signs: &str) -> usize {
    let mut len = 0;
    let mut is_past_separator = false;
    for (at, c) in cells.map_while(|cell| cell.char()).enumerate() {
        if c.is_ascii_digit()
            || signs.contains(c)
            || (c.is_ascii_alphabetic() && !is_past_separator)
        {
            len = at + 1;
        } else if at == len && ".:/".contains(c) {
            is_past_separator = true;
        } else {
            break;
        }
    }
    len
}

/// Whether the letters of `affix` are a unit or an ending, and no word or part of one.
fn is_affix(affix: &[Cell], beyond: Option<&Cell>, source: &Language) -> bool {
    let mut letters = cells::text(affix);
    letters.retain(|c| c.is_ascii_alphabetic());
    if letters.is_empty() {
        return true;
    }
    let is_cut_from_word = beyond.is_some_and(|cell| cell.is(is_cased));
    let is_symbol = letters.len() == 1 && !["I", "A", "a"].contains(&letters.as_str());
    let is_acronym =
        (2..=MAX_UNIT_LETTERS).contains(&letters.len()) && !letters.contains(char::is_lowercase);
    let is_unit = UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(&letters));
    !is_cut_from_word && (is_symbol || is_acronym || is_unit || source.is_ending(&letters))
}

/// The words between the protected spans, without the punctuation that clings to a span.
pub fn words_between(cells: &[Cell], source: &Language) -> Vec<Range<usize>> {
    let is_wordy = |cell: &Cell| cell.is(is_word_character);
    let end = cells.len()..cells.len();
    let mut pieces = Vec::new();
    let mut start = 0;
    for span in find(cells, source).into_iter().chain([end]) {
        let gap = &cells[start..span.start];
        if let Some(first) = gap.iter().position(is_wordy)
            && let Some(last) = gap.iter().rposition(is_wordy)
            && cells::has_words(gap)
        {
            pieces.push(start + first..start + last + 1);
        }
        start = span.end;
    }
    pieces
}
