//! Judges an answer. A model reports no errors: it repeats itself, says nothing, or gives the
//! source back, all with status 200.

use super::Flaw;
use super::echo::SentText;

/// A phrase of up to this many bytes is a loop when it comes so many times in a row.
const MAX_LOOP_BYTES: usize = 96;
const LOOP_REPEATS: usize = 6;
/// No language needs so many times the characters of another.
const MAX_GROWTH: usize = 10;
/// A very short text may grow by this many characters more.
const GROWTH_ALLOWANCE: usize = 40;
/// What makes a tag or a placeholder.
const MARKUP: [&str; 6] = ["<", ">", "{", "}", "%s", "%d"];

/// Whether `text` holds anything that looks like a tag or a placeholder.
pub fn has_markup(text: &str) -> bool {
    // One pass over the text costs far less than a search for each mark.
    let mut signs = text.match_indices(|c: char| c.is_ascii_punctuation());
    signs.any(|(at, _)| MARKUP.iter().any(|mark| text[at..].starts_with(mark)))
}

/// `answer` on one line, with single spaces.
pub fn one_line(answer: &str) -> String {
    let answer = answer.trim();
    if has_only_single_spaces(answer) {
        return answer.into();
    }
    let mut line = String::with_capacity(answer.len());
    for word in answer.split(is_gap).filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    line
}

fn is_gap(c: char) -> bool {
    c.is_control() || matches!(c, ' ' | '\u{2028}' | '\u{2029}')
}

/// Nearly every answer has, and need not be put together word by word.
fn has_only_single_spaces(text: &str) -> bool {
    let mut previous = None;
    text.chars().all(|c| {
        let follows_space = previous.replace(c) == Some(' ');
        !is_gap(c) || (c == ' ' && !follows_space)
    })
}

/// Judges the answers to one text.
pub struct Judge<'a> {
    pub sent: SentText<'a>,
    /// Whether a tag or a placeholder that the model adds is a flaw.
    pub refuses_markup: bool,
}

/// An answer, and what is wrong with it.
pub struct JudgedAnswer {
    pub text: String,
    pub flaw: Option<Flaw>,
    /// Whether it, or one of its sentences, is still in the source language.
    pub is_untranslated: bool,
}

impl Judge<'_> {
    pub fn judge(&self, answers: Vec<String>) -> Vec<JudgedAnswer> {
        let judged = |text: String| {
            let flaw = self.flaw_of(&text);
            let is_untranslated =
                flaw == Some(Flaw::Untranslated) || self.sent.has_a_sentence_in(&text);
            JudgedAnswer { text, flaw, is_untranslated }
        };
        answers.into_iter().map(judged).collect()
    }

    fn flaw_of(&self, answer: &str) -> Option<Flaw> {
        let sent = self.sent.text;
        let is_added = |mark: &&str| answer.contains(mark) && !sent.contains(mark);
        if self.refuses_markup && MARKUP.iter().any(is_added) {
            Some(Flaw::Markup)
        } else if !answer.contains(char::is_alphanumeric) {
            Some(Flaw::Empty)
        } else if self.sent.is_echoed_by(answer) {
            Some(Flaw::Untranslated)
        } else if has_outgrown(answer, sent) || (loops(answer) && !loops(sent)) {
            Some(Flaw::Loop)
        } else {
            None
        }
    }
}

/// Whether `answer` is longer than any translation of `sent`.
fn has_outgrown(answer: &str, sent: &str) -> bool {
    answer.chars().count() > MAX_GROWTH * sent.chars().count() + GROWTH_ALLOWANCE
}

/// Whether `text` has one phrase many times in a row.
fn loops(text: &str) -> bool {
    let longest_period = MAX_LOOP_BYTES.min((text.len() + 1) / LOOP_REPEATS);
    (2..=longest_period).any(|period| loops_with_period(text, period))
}

/// Whether such a phrase of `period` bytes is there. In a loop, each byte equals the one `period`
/// before it.
fn loops_with_period(text: &str, period: usize) -> bool {
    let bytes = text.as_bytes();
    let repeats = |at: &usize| bytes[*at].eq_ignore_ascii_case(&bytes[at - period]);
    // The last phrase may lack the space that follows the others.
    let needed = period * (LOOP_REPEATS - 1) - 1;
    // Any run of `needed` such bytes covers a place that is tried, so most bytes are never looked
    // at.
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
