//! Judges an answer. A model fails with status 200: it loops, says nothing, or gives the source back.

use super::{Flaw, echo};

/// A phrase of up to this many bytes is a loop when it comes so many times in a row.
const MAX_LOOP_BYTES: usize = 96;
const LOOP_REPEATS: usize = 6;
/// No language needs so many times the characters of another, beyond a few to start with.
const MAX_GROWTH: usize = 10;
const GROWTH_ALLOWANCE: usize = 40;
/// What makes a tag or a placeholder.
const MARKUP: [&str; 6] = ["<", ">", "{", "}", "%s", "%d"];

pub fn has_markup(text: &str) -> bool {
    MARKUP.iter().any(|mark| text.contains(mark))
}

/// `answer` on one line, with single spaces.
pub fn one_line(answer: &str) -> String {
    let is_gap = |c: char| c.is_control() || matches!(c, ' ' | '\u{2028}' | '\u{2029}');
    let mut line = String::with_capacity(answer.len());
    for word in answer.trim().split(is_gap).filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    line
}

/// What is wrong with `answer` as a translation of `sent`.
pub fn flaw_of(answer: &str, sent: &str, refuses_markup: bool) -> Option<Flaw> {
    let is_added = |mark: &&str| answer.contains(mark) && !sent.contains(mark);
    let longest = MAX_GROWTH * sent.chars().count() + GROWTH_ALLOWANCE;
    if refuses_markup && MARKUP.iter().any(is_added) {
        Some(Flaw::Markup)
    } else if !answer.contains(char::is_alphanumeric) {
        Some(Flaw::Empty)
    } else if echo::is_echo(answer, sent) {
        Some(Flaw::Untranslated)
    } else if answer.chars().count() > longest || (loops(answer) && !loops(sent)) {
        Some(Flaw::Loop)
    } else {
        None
    }
}

fn loops(text: &str) -> bool {
    let longest_period = MAX_LOOP_BYTES.min((text.len() + 1) / LOOP_REPEATS);
    (2..=longest_period).any(|period| loops_with_period(text, period))
}

fn loops_with_period(text: &str, period: usize) -> bool {
    let bytes = text.as_bytes();
    let repeats = |at: &usize| bytes[*at].eq_ignore_ascii_case(&bytes[at - period]);
    // The last phrase may lack the space that follows the others.
    let needed = period * (LOOP_REPEATS - 1) - 1;
    // A run of that length holds one of these places, so most bytes are never looked at.
    (period..bytes.len()).step_by(needed).filter(repeats).any(|at| {
        let before = (period..at).rev().take(needed).take_while(repeats).count();
        let after = (at..bytes.len()).take(needed).take_while(repeats).count();
        let start = at - before;
        let phrase =
            &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + period)];
        before + after >= needed
            && phrase.chars().count() > 1
            && phrase.contains(char::is_alphabetic)
    })
}
