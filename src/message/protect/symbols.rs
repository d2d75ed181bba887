//! Line ends, emoji, and the signs that models drop or rewrite.

use super::{Found, span, window, window_back};
use crate::message::Role;

/// From this many, spaces line text up in columns.
const COLUMN_GAP: &str = "   ";
/// How far around a Greek letter we look for a Greek word.
const MAX_CONTEXT_BYTES: usize = 40;

pub fn find<'t>(before: &str, rest: &'t str) -> Option<Found<'t>> {
    let first = rest.chars().next()?;
    if first.is_ascii_alphabetic() {
        return None;
    }
    if is_line_end(first) || first == '\t' || rest.starts_with(COLUMN_GAP) {
        return Some(Found::new(span(rest, char::is_whitespace), Role::Break));
    }
    let (len, separates) = match rest.as_bytes() {
        [b'\\', b'n' | b'r' | b't', ..] => (2, true),
        [b'&', next, ..] if next.is_ascii_alphabetic() || *next == b'#' => (1, false),
        [b'0'..=b'9', 0xef, 0xb8, 0x8f, ..] => (1 + span(&rest[1..], is_modifier), false),
        _ if is_greek(first) && !is_among_greek(before, rest) => {
            return Some(Found::new(first.len_utf8(), Role::Word));
        }
        _ if is_symbol(first) => {
            // An ASCII sign that follows may start a token of its own.
            let follows = |c: char| match c.is_ascii() {
                true => c == first && !"<\\".contains(c),
                false => is_symbol(c) || is_modifier(c),
            };
            (span(rest, follows).max(first.len_utf8()), "|•·‣▪●│".contains(first))
        }
        _ => return None,
    };
    // A middle dot also joins the letters of Catalan words.
    if first == '·' && before.ends_with(char::is_alphabetic) {
        return None;
    }
    let (left, right) = (before.trim_end_matches(' '), rest[len..].trim_start_matches(' '));
    let starts_sentence =
        left.is_empty() || left.ends_with(|c| is_line_end(c) || ".!?".contains(c));
    let ends_sentence = right.is_empty() || right.starts_with(is_line_end);
    let decorates = match is_emoji(first) {
        true => starts_sentence || ends_sentence || right.starts_with(char::is_uppercase),
        false => starts_sentence && rest[len..].starts_with(' '),
    };
    Some(Found::new(len, if separates || decorates { Role::Break } else { Role::Word }))
}

fn is_greek(c: char) -> bool {
    matches!(c, 'Ά'..='ώ')
}

/// Away from Greek words, a Greek letter is a sign of mathematics.
fn is_among_greek(before: &str, rest: &str) -> bool {
    let near = || {
        window_back(before, MAX_CONTEXT_BYTES)
            .chars()
            .chain(window(rest, MAX_CONTEXT_BYTES).chars())
    };
    near().zip(near().skip(1)).any(|(left, right)| is_greek(left) && is_greek(right))
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn is_symbol(c: char) -> bool {
    match c {
        '<' | '>' | '\\' | '^' | '~' | '|' | '_' | '*' | '#' | '@' => true,
        '©' | '®' | '™' | '§' | '¶' | '†' | '‡' | '•' | '·' | '‣' | '×' | '÷' | '±' | '¬' => {
            true
        }
        '¢' | '¤' | '¥' | '‰' | '\u{2100}'..='\u{214f}' | '\u{3380}'..='\u{33ff}' => true,
        // Raised and lowered figures and fractions, which models write out as plain digits.
        '²' | '³' | '¹' | '¼'..='¾' | '\u{2070}'..='\u{208e}' | '\u{2150}'..='\u{215f}' => {
            true
        }
        // Marks of direction, the byte order mark, and stand-ins for what could not be shown.
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        '\u{feff}' | '\u{fffc}' | '\u{fffd}' | '\u{e000}'..='\u{f8ff}' | '\u{f0000}'.. => true,
        '€' => false,
        // Currencies, then arrows, mathematics, boxes and shapes.
        '\u{20a0}'..='\u{20cf}' | '\u{2190}'..='\u{2bff}' => true,
        _ => is_emoji(c) || (c.is_control() && !c.is_whitespace()),
    }
}

fn is_emoji(c: char) -> bool {
    matches!(c, 'ℹ' | '‼' | '⁉' | '⌚' | '⌛' | '⏩'..='⏺' | '☀'..='➿' | '⬅'..='⭕')
        || matches!(c, '〰' | '〽' | '㊗' | '㊙' | '\u{1f000}'..='\u{1faff}')
}

/// What joins, styles or tags an emoji.
fn is_modifier(c: char) -> bool {
    matches!(c, '\u{200d}' | '\u{20e3}' | '\u{fe0e}' | '\u{fe0f}' | '\u{e0020}'..='\u{e007f}')
}
