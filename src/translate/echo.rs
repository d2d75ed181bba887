//! An echo is an answer in the source's own words. For a name it is right, and for anything else it
//! is a failure. This file tells the two apart, and words the second try.

use super::Examples;
use crate::language::{Language, PunctuationMark, is_cased, is_word_character};

/// From this many words, a run that is the same in both languages was not translated.
const MIN_ECHOED_WORDS: usize = 4;
/// A word counts as kept when this many of its first letters are, since a model inflects names.
const STEM_LETTERS: usize = 4;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| !is_word_character(c)).filter(|word| !word.is_empty())
}

/// A text that the model got, taken apart once for all its answers.
pub struct SentText<'a> {
    pub text: &'a str,
    words: Vec<&'a str>,
    /// Those that are long enough to tell an echo by, if the text has several.
    sentences: Vec<&'a str>,
}

impl<'a> SentText<'a> {
    pub fn new(text: &'a str) -> Self {
        let sentences = text.split_inclusive(['.', '!', '?']).map(str::trim).filter(|sentence| {
            sentence.len() < text.len() && sentence.split(' ').count() >= MIN_ECHOED_WORDS
        });
        Self { text, words: words(text).collect(), sentences: sentences.collect() }
    }

    /// Whether `answer` is this text again, or a part of it.
    pub fn is_echoed_by(&self, answer: &str) -> bool {
        is_repeat(answer, self.text) || self.has_excerpt(answer)
    }

    /// Whether `answer` is only this text with some words left out.
    fn has_excerpt(&self, answer: &str) -> bool {
        let mut source = self.words.iter();
        let is_next = |(index, word): (usize, &str)| {
            source.any(|&own| own == word || (index == 0 && own.eq_ignore_ascii_case(word)))
        };
        words(answer).enumerate().all(is_next)
            && (MIN_ECHOED_WORDS..self.words.len()).contains(&words(answer).count())
    }

    /// Whether one of its several sentences stands in `answer` as it was.
    pub fn has_a_sentence_in(&self, answer: &str) -> bool {
        self.sentences.iter().any(|sentence| answer.contains(sentence))
            && !answer.contains(self.text)
    }
}

/// Whether `answer` is `sent` again. A model that gives up may still change the last mark, or give
/// a word a capital.
fn is_repeat(answer: &str, sent: &str) -> bool {
    let is_ending = |c: char| PunctuationMark::of(c).is_some() || c == '…' || c.is_whitespace();
    let spaced = |text| str::trim_end_matches(text, is_ending).split_whitespace();
    let is_same = |(one, other): (&str, &str)| {
        let (mut one, mut other) = (one.chars(), other.chars());
        let first = |word: &mut std::str::Chars| word.next().map(|c| c.to_ascii_lowercase());
        first(&mut one) == first(&mut other) && one.as_str() == other.as_str()
    };
    spaced(answer).zip(spaced(sent)).all(is_same) && spaced(answer).count() == spaced(sent).count()
}

/// `sent` with a full stop, since models learn from sentences and not from labels.
pub fn as_sentence(sent: &str) -> String {
    if sent.ends_with(|c| PunctuationMark::of(c).is_some() && c != ':') {
        return sent.into();
    }
    format!("{}.", sent.trim_end_matches([':', '…']))
}

/// `sentence` without the capitals of a title. Acronyms and markers keep theirs.
pub fn in_sentence_case(sentence: &str, source: &Language) -> String {
    let lower = |(index, word): (usize, &str)| {
        if index > 0 && is_capitalised(word) { source.lowercase(word) } else { word.into() }
    };
    sentence.split(' ').enumerate().map(lower).collect::<Vec<String>>().join(" ")
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && word.contains(char::is_lowercase)
        && word.chars().filter(|&c| is_cased(c)).skip(1).all(char::is_lowercase)
}

fn is_acronym(word: &str) -> bool {
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

/// Whether `answer` has `word`, perhaps inflected.
fn keeps(answer: &str, word: &str) -> bool {
    let stem: String = word.chars().take(STEM_LETTERS).collect();
    answer.to_lowercase().contains(&stem.to_lowercase())
}

/// Whether `answer` has `word` itself. "Konto" only holds "to", and "Liste" translates "list".
fn has_whole(answer: &str, word: &str) -> bool {
    let answer = answer.to_lowercase();
    answer.match_indices(&word.to_lowercase()).any(|(start, found)| {
        let (before, after) = (&answer[..start], &answer[start + found.len()..]);
        !before.ends_with(is_cased) && !after.starts_with(is_cased)
    })
}

/// The words of an echoed text, sorted into those that must stay and those that should not.
pub struct EchoedWords<'a> {
    names: Vec<&'a str>,
    ordinary: Vec<&'a str>,
    /// Capitalised words that may be either.
    doubtful: Vec<&'a str>,
}

impl<'a> EchoedWords<'a> {
    /// Sorts the words of `sent`. The project's `examples` show best which are names. Without them,
    /// only a capital can mark one.
    pub fn of(sent: &'a str, examples: Option<&Examples>) -> Self {
        let all = words(sent).filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
        let is_sentence = sent.ends_with(['.', '!', '?']) && !sent.ends_with("...");
        let is_title =
            !is_sentence && all.clone().all(|word| !word.starts_with(char::is_lowercase));
        let mut echoed = Self { names: Vec::new(), ordinary: Vec::new(), doubtful: Vec::new() };
        for (index, word) in all.enumerate() {
            let may_be_name = word.starts_with(char::is_uppercase) && (index > 0 || is_title);
            let is_kept_by_people = examples.and_then(|examples| examples.keep(word));
            if (is_acronym(word) && word.len() > 1) || is_kept_by_people == Some(true) {
                echoed.names.push(word);
            } else if may_be_name && is_kept_by_people.is_none() {
                echoed.doubtful.push(word);
            } else {
                echoed.ordinary.push(word);
            }
        }
        echoed
    }

    /// Whether the echo is right, so that a second try could only spoil it.
    pub fn is_all_names(&self) -> bool {
        self.ordinary.is_empty() && self.doubtful.is_empty()
    }

    /// Whether `answer` has every word that is known to be a name.
    pub fn names_survive_in(&self, answer: &str) -> bool {
        self.names.iter().all(|name| answer.to_lowercase().contains(&name.to_lowercase()))
    }

    /// Those of `answers` that are translations, the most thorough first. The alternatives also
    /// settle the doubtful words: a name stays in at least half of them, and an ordinary word does
    /// not.
    pub fn translations(mut self, answers: Vec<String>) -> Vec<String> {
        // The alternatives to a lone name, such as "Slack", are all wrong and all different.
        let is_lone = self.doubtful.len() == 1 && self.ordinary.is_empty();
        for word in std::mem::take(&mut self.doubtful) {
            let kept = answers.iter().filter(|answer| keeps(answer, word)).count();
            let is_name = (is_lone && self.names.is_empty()) || 2 * kept >= answers.len();
            if is_name { self.names.push(word) } else { self.ordinary.push(word) }
        }
        let mut found = answers;
        found.retain(|answer| {
            self.names_survive_in(answer) && !self.ordinary.iter().all(|word| keeps(answer, word))
        });
        // Counting look-alikes here would favour an answer that simply leaves words out.
        found.sort_by_key(|answer| {
            self.ordinary.iter().filter(|word| has_whole(answer, word)).count()
        });
        found
    }
}
