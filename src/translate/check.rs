//! Sends one text, and judges its answer. A model fails with status 200: it loops, says nothing,
//! or gives the source back.

use super::Flaw;
use super::case::Case;
use crate::libretranslate::Answer;

/// From this many words, a run that is the same in both languages was not translated.
const MIN_ECHOED_WORDS: usize = 4;
/// A phrase of up to this many bytes is a loop when it comes so many times in a row.
const MAX_LOOP_BYTES: usize = 96;
const LOOP_REPEATS: usize = 6;
/// No language needs so many times the characters of another, beyond a few to start with.
const MAX_GROWTH: usize = 10;
const GROWTH_ALLOWANCE: usize = 40;
/// What makes a tag or a placeholder.
pub const MARKUP: [&str; 6] = ["<", ">", "{", "}", "%s", "%d"];

/// Gives the answer to a text, or notes that the text is wanted.
pub type Lookup<'l> = &'l mut dyn FnMut(&str) -> Option<Answer>;

pub struct Checked {
    /// The answer, and then its sound alternatives.
    pub versions: Vec<String>,
    pub flaw: Option<Flaw>,
}

/// The answer to `text`, of which `words` is the part that is no marker. `None` while it is awaited.
pub fn ask(
    text: &str,
    words: &str,
    target: &str,
    refuses_markup: bool,
    lookup: Lookup,
) -> Option<Result<Checked, Flaw>> {
    let case = Case::of(text, words);
    let sent = case.for_model(text);
    let answer = lookup(&sent)?;
    let check = |answer: &str| {
        let line = ended_like(text, one_line(answer));
        let is_added = |mark: &&str| line.contains(mark) && !sent.contains(mark);
        if refuses_markup && MARKUP.iter().any(is_added) {
            return Err(Flaw::Markup);
        }
        flaw_of(&line, &sent).map_or_else(|| Ok(case.restored(line, text, target)), Err)
    };
    Some(check(&answer.text).map(|best| {
        let flaw = keeps_a_sentence(&best, text).then_some(Flaw::Untranslated);
        let alternatives = answer.alternatives.iter().filter_map(|other| check(other).ok());
        Checked { versions: [best].into_iter().chain(alternatives).collect(), flaw }
    }))
}

fn one_line(answer: &str) -> String {
    let is_gap = |c: char| c.is_control() || matches!(c, ' ' | '\u{2028}' | '\u{2029}');
    let mut line = String::with_capacity(answer.len());
    for word in answer.trim().split(is_gap).filter(|word| !word.is_empty()) {
        line.extend((!line.is_empty()).then_some(' '));
        line += word;
    }
    line
}

/// LibreTranslate strips an answer's last mark unless the source ends in a plain stop.
fn ended_like(text: &str, mut answer: String) -> String {
    if text.ends_with('…') || text.ends_with("...") {
        let ellipsis = &text[text.trim_end_matches(['.', '…']).len()..];
        let words = answer.trim_end_matches(['.', '…']);
        let has_moved = words.matches(ellipsis).count() >= text.matches(ellipsis).count();
        return if has_moved { answer } else { [words, ellipsis].concat() };
    }
    let is_closer = |c| "\"'”“’»)".contains(c);
    let unclosed = text.trim_end_matches(is_closer);
    let lost = |&mark: &char| mark == ':' || (unclosed.len() < text.len() && ".!?".contains(mark));
    if answer.trim_end_matches(is_closer).ends_with(char::is_alphanumeric)
        && let Some(mark) = unclosed.chars().next_back().filter(lost)
        && answer.matches(mark).count() < text.matches(mark).count()
    {
        answer.push(mark);
    }
    answer
}

fn flaw_of(answer: &str, sent: &str) -> Option<Flaw> {
    if !answer.contains(char::is_alphanumeric) {
        Some(Flaw::Empty)
    } else if answer.split_whitespace().eq(sent.split_whitespace()) || is_excerpt(answer, sent) {
        Some(Flaw::Untranslated)
    } else if answer.chars().count() > MAX_GROWTH * sent.chars().count() + GROWTH_ALLOWANCE
        || (loops(answer) && !loops(sent))
    {
        Some(Flaw::Loop)
    } else {
        None
    }
}

/// Whether `answer` is only the source with some words left out.
fn is_excerpt(answer: &str, sent: &str) -> bool {
    let words =
        |text| str::split(text, |c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut source = words(sent);
    let is_next = |(index, word): (usize, &str)| {
        source.any(|own| own == word || (index == 0 && own.eq_ignore_ascii_case(word)))
    };
    words(answer).enumerate().all(is_next)
        && (MIN_ECHOED_WORDS..words(sent).count()).contains(&words(answer).count())
}

/// Whether one of the several sentences of `text` stands in `answer` as it was.
fn keeps_a_sentence(answer: &str, text: &str) -> bool {
    let stayed = |part: &str| {
        part.len() < text.len()
            && part.split(' ').count() >= MIN_ECHOED_WORDS
            && answer.contains(part)
    };
    text.split_inclusive(['.', '!', '?']).map(str::trim).any(stayed) && !answer.contains(text)
}

fn loops(text: &str) -> bool {
    let bytes = text.as_bytes();
    (2..=MAX_LOOP_BYTES.min((bytes.len() + 1) / LOOP_REPEATS)).any(|period| {
        let repeats = |at: &usize| bytes[*at].eq_ignore_ascii_case(&bytes[at - period]);
        // The last phrase may lack the space that follows the others.
        let needed = period * (LOOP_REPEATS - 1) - 1;
        // A run of that length holds one of these places, so most bytes are never looked at.
        (period..bytes.len()).step_by(needed).filter(repeats).any(|at| {
            let before = (period..at).rev().take(needed).take_while(repeats).count();
            let after = (at..bytes.len()).take(needed).take_while(repeats).count();
            let phrase = || {
                text[text.floor_char_boundary(at - before)
                    ..text.floor_char_boundary(at - before + period)]
                    .chars()
            };
            before + after >= needed && phrase().count() > 1 && phrase().any(char::is_alphabetic)
        })
    })
}
