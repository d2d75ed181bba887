//! Sends one text, and judges its answer. A model fails with status 200: it loops, says nothing,
//! or gives the source back.

use super::Flaw;
use super::case::Case;
use crate::libretranslate::Answer;

/// From this many words, a run that is the same in both languages was not translated.
const MIN_ECHOED_WORDS: usize = 4;
/// A phrase of up to this many characters is a loop when it comes so many times in a row.
const MAX_LOOP_CHARS: usize = 48;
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
    answer.trim().split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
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
    let chars: Vec<char> = text.chars().flat_map(char::to_lowercase).chain([' ']).collect();
    (2..=MAX_LOOP_CHARS.min(chars.len() / LOOP_REPEATS)).any(|period| {
        let mut run = 0;
        (period..chars.len()).any(|at| {
            run = if chars[at] == chars[at - period] { run + 1 } else { 0 };
            run >= period * (LOOP_REPEATS - 1)
                && chars[at - period..at].iter().any(|c| c.is_alphabetic())
        })
    })
}
