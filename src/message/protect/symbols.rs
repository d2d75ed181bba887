//! Line ends, emoji, and the signs that models drop or rewrite.

use super::token::FoundToken;
use crate::message::Role;
use crate::message::scan::{first_bytes, last_bytes, run_length};

/// From this many, spaces line text up in columns.
const COLUMN_GAP: &str = "   ";
/// Signs that stand between the items of a list.
const SEPARATORS: &str = "|•·‣▪●│";
/// How far around a Greek letter we look for a Greek word.
const MAX_CONTEXT_BYTES: usize = 40;

/// Finds white space that lays text out, or a run of symbols.
pub fn find<'t>(before: &str, rest: &'t str) -> Option<FoundToken<'t>> {
    let first = rest.chars().next()?;
    // A middle dot also joins the letters of Catalan words.
    if first.is_ascii_alphabetic() || (first == '·' && before.ends_with(char::is_alphabetic)) {
        return None;
    }
    if is_line_end(first) || first == '\t' || rest.starts_with(COLUMN_GAP) {
        return Some(FoundToken::new(run_length(rest, char::is_whitespace), Role::Break));
    }
    let len = match rest.as_bytes() {
        [b'\\', b'n' | b'r' | b't', ..] => return Some(FoundToken::new(2, Role::Break)),
        [b'&', next, ..] if next.is_ascii_alphabetic() || *next == b'#' => 1,
        // A digit with U+FE0F after it is a keycap emoji.
        [b'0'..=b'9', 0xef, 0xb8, 0x8f, ..] => 1 + run_length(&rest[1..], is_modifier),
        _ if is_greek(first) && !is_among_greek(before, rest) => {
            return Some(FoundToken::new(first.len_utf8(), Role::Word));
        }
        _ if is_symbol(first) => symbol_run(first, rest),
        _ => return None,
    };
    let is_break = SEPARATORS.contains(first) || decorates(first, before, &rest[len..]);
    Some(FoundToken::new(len, if is_break { Role::Break } else { Role::Word }))
}

/// The length of the symbols that start `rest`, of which `first` is the first.
fn symbol_run(first: char, rest: &str) -> usize {
    let belongs = |c: char| {
        // Another ASCII sign may start a token of its own, and so may each `<` and `\`.
        if c.is_ascii() { c == first && !"<\\".contains(c) } else { is_symbol(c) || is_modifier(c) }
    };
    run_length(rest, belongs).max(first.len_utf8())
}

/// Whether `symbol` stands outside its sentence, as a bullet or a closing emoji does.
fn decorates(symbol: char, before: &str, after: &str) -> bool {
    let (left, right) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
    let starts_sentence =
        left.is_empty() || left.ends_with(|c| is_line_end(c) || ".!?".contains(c));
    if !is_emoji(symbol) {
        return starts_sentence && after.starts_with(' ');
    }
    let ends_sentence = right.is_empty() || right.starts_with(is_line_end);
    starts_sentence || ends_sentence || right.starts_with(char::is_uppercase)
}

fn is_greek(c: char) -> bool {
    matches!(c, 'Ά'..='ώ')
}

/// Away from Greek words, a Greek letter is a sign of mathematics.
fn is_among_greek(before: &str, rest: &str) -> bool {
    let near = || {
        last_bytes(before, MAX_CONTEXT_BYTES)
            .chars()
            .chain(first_bytes(rest, MAX_CONTEXT_BYTES).chars())
    };
    near().zip(near().skip(1)).any(|(left, right)| is_greek(left) && is_greek(right))
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether models are apt to drop or rewrite `c`.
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
