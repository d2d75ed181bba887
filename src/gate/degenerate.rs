//! The last two rules: a translation has not run away, and is not blank.

use super::verdict::{Refusal, RefusalReason};
use crate::message::SourceMessage;
use crate::message::tree::{self, Kind, Node};

// These limits are verbatra's, in UTF-16 code units, so that both refuse the same values.
const MIN_SOURCE_LENGTH: usize = 8;
const MAX_GROWTH: usize = 12;
const SCANNED_LENGTH: usize = 8192;
const MAX_PIECE_LENGTH: usize = 16;
const MIN_REPEATS: usize = 8;

/// Programs join such a word between two values, as in "May 3 at 10:00". Where a language has no
/// word for it, the translator leaves only a space.
const JOINING_WORDS: [&str; 11] =
    ["a", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"];

/// Checks `candidate`, whose tree is `nodes`. Plain text needs no tree.
pub fn check(source: &SourceMessage, candidate: &str, nodes: &[Node]) -> Result<(), Refusal> {
    RefusalReason::Degenerate.unless_none(runaway(
        source.text().trim(),
        candidate.trim(),
        nodes,
    ))?;
    RefusalReason::Empty.unless_none(blank(source, candidate, nodes).map(String::from))
}

fn runaway(source: &str, candidate: &str, nodes: &[Node]) -> Option<String> {
    if source == candidate {
        return None;
    }
    if !tree::has_choice(nodes) {
        // Text has no more code units than bytes, so most values need no counting.
        let may_be_long = candidate.len() >= MIN_SOURCE_LENGTH * MAX_GROWTH;
        let growth = if may_be_long { growth(source, units(candidate)) } else { None };
        return growth.or_else(|| repetition(candidate, source));
    }
    let branches = tree::levels(nodes).skip(1).map(tree::visible);
    let mut worded = branches.filter(|branch| branch.contains(char::is_alphabetic));
    growth(source, longest(nodes))
        .or_else(|| worded.find_map(|branch| repetition(branch.trim(), source)))
}

fn growth(source: &str, length: usize) -> Option<String> {
    let source_length = units(source);
    let is_runaway = source_length >= MIN_SOURCE_LENGTH && length / MAX_GROWTH >= source_length;
    is_runaway.then(|| format!("{} times as long as its source", length / source_length))
}

fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// A language with six plural forms is not wordier for having them.
fn longest(nodes: &[Node]) -> usize {
    let length = |node: &Node| match &node.kind {
        Kind::Text(text) => units(text),
        Kind::Choice(choice) => {
            choice.branches.iter().map(|b| longest(&b.nodes)).max().unwrap_or(0)
        }
        _ => node.span.len(),
    };
    nodes.iter().map(length).sum()
}

/// Names the piece that repeats through half of `text` or more, unless `source` repeats it too, as
/// a designer's filler does.
fn repetition(text: &str, source: &str) -> Option<String> {
    if !may_repeat(text) {
        return None;
    }
    let units: Vec<_> = text.encode_utf16().take(SCANNED_LENGTH).collect();
    for size in 1..=MAX_PIECE_LENGTH.min(units.len() / MIN_REPEATS) {
        // How far the text has equalled itself, shifted by one piece.
        let mut matched = 0;
        for end in size..units.len() {
            matched = if units[end] == units[end - size] { matched + 1 } else { 0 };
            let repeats = matched / size + 1;
            if repeats >= MIN_REPEATS && 2 * repeats * size >= units.len() {
                let piece = String::from_utf16_lossy(&units[end + 1 - size..=end]);
                if source.contains(&piece.repeat(MIN_REPEATS - 1)) {
                    return None;
                }
                return Some(format!("{piece:?} repeats {repeats} or more times in a row"));
            }
        }
    }
    None
}

/// A quick test that rules out nearly all real text. A piece that repeats through half of a text
/// reaches its middle, so the two bytes on one side of the middle show many times.
fn may_repeat(text: &str) -> bool {
    let bytes = text.as_bytes();
    if bytes.len() < MIN_REPEATS {
        return false;
    }
    // Past the scanned length, or among pairs of surrogates, the middle lies elsewhere.
    let middle = match text.is_ascii() {
        _ if bytes.len() > SCANNED_LENGTH => return true,
        true => bytes.len() / 2,
        false if bytes.iter().any(|byte| *byte >= 0xf0) => return true,
        false => text.char_indices().nth(text.chars().count() / 2).map_or(0, |(at, _)| at),
    };
    let Some(&[a, b, c, d]) = bytes.get(middle.saturating_sub(2)..middle + 2) else { return true };
    let (mut times_before, mut times_after) = (0, 0);
    for (&first, &second) in bytes.iter().zip(&bytes[1..]) {
        times_before += usize::from((first == a) & (second == b));
        times_after += usize::from((first == c) & (second == d));
    }
    times_before.max(times_after) >= MIN_REPEATS - 1
}

fn blank(source: &SourceMessage, candidate: &str, nodes: &[Node]) -> Option<&'static str> {
    if is_blank(candidate) {
        let is_left_out = candidate == " " && JOINING_WORDS.contains(&source.text().trim());
        return (!is_blank(source.text()) && !is_left_out)
            .then_some("the value is blank, and its source is not");
    }
    // Beside other text, a blank branch may be the ending that a singular does not have.
    let is_all_choice = matches!(nodes, [Node { kind: Kind::Choice(_), .. }]);
    let has_blank = |nodes| tree::levels(nodes).any(|level| is_blank(&tree::visible(level)));
    let is_lost = is_all_choice && has_blank(nodes) && !has_blank(source.nodes());
    is_lost.then_some("a branch is blank, and none of the source's is")
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}
