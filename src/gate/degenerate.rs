//! The rules on failed output: a translation is not many times too long, does not repeat itself,
//! and is not blank.

use super::verdict::{Refusal, RefusalReason};
use crate::message::SourceMessage;
use crate::message::tree::{self, Node, NodeKind};

// These limits are verbatra's, in UTF-16 code units, so that both refuse the same values.
const MIN_SOURCE_LENGTH: usize = 8;
/// A translation this many times as long as its source has run away.
const MAX_GROWTH: usize = 12;
const SCANNED_LENGTH: usize = 8192;
const MAX_PIECE_LENGTH: usize = 16;
const MIN_REPEATS: usize = 8;

/// In UTF-8, the characters that take two UTF-16 code units start with this byte or a higher one.
const FIRST_BYTE_OF_SURROGATES: u8 = 0xf0;

/// Programs join such a word between two values, as in "May 3 at 10:00". Where a language has no
/// word for it, the translator leaves only a space.
const JOINING_WORDS: [&str; 11] =
    ["a", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"];

/// Checks `candidate`, whose tree is `nodes`. A string without choices needs no tree.
pub fn check(source: &SourceMessage, candidate: &str, nodes: &[Node]) -> Result<(), Refusal> {
    if let Some(detail) = runaway(source.text().trim(), candidate.trim(), nodes) {
        return Err(Refusal { reason: RefusalReason::Degenerate, details: vec![detail] });
    }
    if let Some(detail) = blank(source, candidate, nodes) {
        return Err(Refusal { reason: RefusalReason::Empty, details: vec![detail.into()] });
    }
    Ok(())
}

/// Says how `candidate` has run away, if it has.
fn runaway(source: &str, candidate: &str, nodes: &[Node]) -> Option<String> {
    let detail = if tree::has_choice(nodes) {
        growth(source, longest(nodes)).or_else(|| repetition_in_branches(nodes, source))
    } else if candidate.len() >= MIN_SOURCE_LENGTH * MAX_GROWTH {
        growth(source, units(candidate)).or_else(|| repetition(candidate, source))
    } else {
        // Text has no more code units than bytes, so this one is too short to need counting.
        repetition(candidate, source)
    }?;
    if source == candidate { None } else { Some(detail) }
}

fn repetition_in_branches(nodes: &[Node], source: &str) -> Option<String> {
    let branches = tree::levels(nodes).skip(1).map(tree::visible);
    let mut worded = branches.filter(|branch| branch.contains(char::is_alphabetic));
    worded.find_map(|branch| repetition(branch.trim(), source))
}

fn growth(source: &str, length: usize) -> Option<String> {
    let source_length = units(source);
    if source_length < MIN_SOURCE_LENGTH || length / MAX_GROWTH < source_length {
        return None;
    }
    Some(format!("{} times as long as its source", length / source_length))
}

/// The length of `text` in UTF-16 code units.
fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// The length of the string when each choice takes its longest branch. A language with six plural
/// forms is not wordier for having them.
fn longest(nodes: &[Node]) -> usize {
    let length = |node: &Node| match &node.kind {
        NodeKind::Text(text) => units(text),
        NodeKind::Choice(choice) => {
            choice.branches.iter().map(|b| longest(&b.nodes)).max().unwrap_or(0)
        }
        _ => node.span.len(),
    };
    nodes.iter().map(length).sum()
}

/// Names the piece that repeats through half of `text` or more, unless `source` repeats it too, as
/// a designer's filler does.
fn repetition(text: &str, source: &str) -> Option<String> {
    if may_repeat(text) { find_repetition(text, source) } else { None }
}

#[cold]
fn find_repetition(text: &str, source: &str) -> Option<String> {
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
    let Some(middle) = middle_of(text) else { return true };
    let Some(&[a, b, c, d]) = bytes.get(middle.saturating_sub(2)..middle + 2) else { return true };
    is_frequent([a, b], bytes) || is_frequent([c, d], bytes)
}

/// The byte at which the middle code unit of `text` starts. `None` where that is not quick to tell:
/// past the scanned length, and among pairs of surrogates.
fn middle_of(text: &str) -> Option<usize> {
    if text.len() > SCANNED_LENGTH {
        return None;
    }
    if text.is_ascii() {
        return Some(text.len() / 2);
    }
    if text.bytes().any(|byte| byte >= FIRST_BYTE_OF_SURROGATES) {
        return None;
    }
    text.char_indices().nth(text.chars().count() / 2).map(|(at, _)| at)
}

/// Whether `pair` shows in `bytes` as often as it would in a repeated piece.
fn is_frequent(pair: [u8; 2], bytes: &[u8]) -> bool {
    const OFTEN: usize = MIN_REPEATS - 1;
    // Counting one byte is far quicker, and mostly settles it.
    memchr::memchr_iter(pair[0], bytes).count() >= OFTEN
        && bytes.array_windows().filter(|window| **window == pair).count() >= OFTEN
}

/// Says what is blank in `candidate`, if that loses words of the source.
fn blank(source: &SourceMessage, candidate: &str, nodes: &[Node]) -> Option<&'static str> {
    if is_blank(candidate) {
        let is_left_out = candidate == " " && JOINING_WORDS.contains(&source.text().trim());
        if is_left_out || is_blank(source.text()) {
            return None;
        }
        return Some("the value is blank, and its source is not");
    }
    // Beside other text, a blank branch may be the ending that a singular does not have.
    let is_all_choice = matches!(nodes, [Node { kind: NodeKind::Choice(_), .. }]);
    let has_blank = |nodes| tree::levels(nodes).any(|level| is_blank(&tree::visible(level)));
    if is_all_choice && has_blank(nodes) && !has_blank(source.nodes()) {
        return Some("a branch is blank, and none of the source's is");
    }
    None
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}
