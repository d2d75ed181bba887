//! The last two rules: a translation has not run away, and is not blank.

use crate::message::dialect::tree::{self, Kind, Node};

// These limits are verbatra's, in UTF-16 code units, so that both refuse the same values.
const MIN_SOURCE_LENGTH: usize = 8;
const MAX_GROWTH: usize = 12;
const SCANNED_LENGTH: usize = 8192;
const MAX_PIECE_LENGTH: usize = 16;
const MIN_REPEATS: usize = 8;

pub fn runaway(source: &str, candidate: &str, nodes: &[Node]) -> Option<String> {
    let (source, candidate) = (source.trim(), candidate.trim());
    // A copied row of dots or dashes is a symbol, not a model's loop.
    if source == candidate && !source.contains(char::is_alphabetic) {
        return None;
    }
    let has_branches = tree::choices(nodes).next().is_some();
    let length = if has_branches { longest(nodes) } else { units(candidate) };
    if units(source) >= MIN_SOURCE_LENGTH && length / MAX_GROWTH >= units(source) {
        return Some(format!("{} times as long as its source", length / units(source)));
    }
    let branches = tree::levels(nodes).skip(1).map(tree::visible);
    let mut worded = branches.filter(|branch| branch.contains(char::is_alphabetic));
    repetition(candidate).or_else(|| worded.find_map(|branch| repetition(branch.trim())))
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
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

fn repetition(text: &str) -> Option<String> {
    let units: Vec<_> = text.encode_utf16().take(SCANNED_LENGTH).collect();
    for size in 1..=MAX_PIECE_LENGTH.min(units.len() / MIN_REPEATS) {
        // How far the text has equalled itself, shifted by one piece.
        let mut matched = 0;
        for end in size..units.len() {
            matched = if units[end] == units[end - size] { matched + 1 } else { 0 };
            let repeats = matched / size + 1;
            if repeats >= MIN_REPEATS && 2 * repeats * size >= units.len() {
                let piece = String::from_utf16_lossy(&units[end + 1 - size..=end]);
                return Some(format!("{piece:?} repeats {repeats} or more times in a row"));
            }
        }
    }
    None
}

pub fn blank(
    source: &str,
    source_nodes: &[Node],
    candidate: &str,
    nodes: &[Node],
) -> Option<String> {
    let is_blank =
        |text: &str| text.chars().all(|c| c.is_whitespace() || "\u{200b}\u{feff}".contains(c));
    let has_blank = |nodes| tree::levels(nodes).any(|level| is_blank(&tree::visible(level)));
    if is_blank(candidate) {
        (!is_blank(source)).then(|| "the value is blank, and its source is not".into())
    } else {
        let is_lost = !nodes.is_empty()
            && has_blank(nodes)
            && !has_blank(source_nodes)
            && is_all_choice(nodes);
        is_lost.then(|| "a branch is blank, and none of the source's is".into())
    }
}

/// Beside other text, a blank branch may be the ending that a singular does not have.
fn is_all_choice(nodes: &[Node]) -> bool {
    matches!(nodes, [Node { kind: Kind::Choice(_), .. }])
}
