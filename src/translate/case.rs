//! LibreTranslate forces the source's case onto its answer, in ignorance of the language. That
//! takes the capitals off German nouns and spells Turkish wrongly, and models read capitals badly
//! too. So text is sent in sentence case, and changed back here.

use super::cells::Cell;
use super::languages::Languages;
use crate::language::{Language, is_cased};

/// Shorter runs of capitals are taken for acronyms.
const MIN_SHOUTED_LETTERS: usize = 6;
/// The same, for a target that LibreTranslate would spell wrongly in capitals.
const MIN_SHOUTED_LETTERS_WITH_OWN_CASING: usize = 3;
/// A letter of a script without case says about as much as this many cased ones.
const CASELESS_WEIGHT: usize = 4;

/// The case that a source text is written in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    /// It can be sent as it is.
    Sentence,
    /// It has no capital, so LibreTranslate would take all capitals off its answer.
    StartsSmall,
    /// It is all in capitals.
    Shouted,
}

impl Case {
    /// The case of `text`. `words` is that text without its markers.
    pub fn of(text: &str, words: &str, languages: &Languages) -> Self {
        let has_own_casing = languages.target.has_own_casing();
        if !words.contains(char::is_lowercase) {
            let least = if has_own_casing {
                MIN_SHOUTED_LETTERS_WITH_OWN_CASING
            } else {
                MIN_SHOUTED_LETTERS
            };
            let is_shouted = words.matches(char::is_uppercase).count() >= least;
            return if is_shouted { Self::Shouted } else { Self::Sentence };
        }
        let is_forced_small =
            text.starts_with(char::is_lowercase) || !text.contains(char::is_uppercase);
        let must_stay_small =
            languages.source.is_misread_with_capital(words.trim()) && !has_own_casing;
        if is_forced_small && !words.contains(char::is_uppercase) && !must_stay_small {
            Self::StartsSmall
        } else {
            Self::Sentence
        }
    }

    /// `text` in sentence case. Markers are matched in any case, so they may change along with the
    /// words.
    pub fn for_model(self, text: &str, languages: &Languages) -> String {
        let source = &languages.source;
        match self {
            Self::Sentence => text.into(),
            Self::StartsSmall => source.capitalise(text),
            Self::Shouted => source.capitalise(&source.lowercase(text)),
        }
    }

    /// `answer` in the case of `original`.
    pub fn restore(self, answer: String, original: &str, languages: &Languages) -> String {
        if self == Self::Sentence {
            return answer;
        }
        let sent = self.for_model(original, languages);
        if answer.contains(&sent) {
            answer.replacen(&sent, original, 1)
        } else if self == Self::Shouted {
            languages.target.uppercase(&answer)
        } else {
            languages.target.uncapitalise(&answer)
        }
    }
}

/// In a script without case, a stray "PDF" or "exit" would decide the case of the whole answer.
/// Such words are protected, so that LibreTranslate sees only a marker.
pub fn keep_stray_cased_words(cells: &mut [Cell], source: &Language) {
    // Words in the source's own script are no strays, however much else the text quotes.
    if cells.iter().any(|cell| cell.is(|c| is_cased(c) && source.owns(c))) {
        return;
    }
    let count = |test: fn(char) -> bool| cells.iter().filter(|cell| cell.is(test)).count();
    let caseless = count(|c| !c.is_ascii() && c.is_alphabetic() && !is_cased(c));
    if caseless == 0 || caseless * CASELESS_WEIGHT < count(is_cased) {
        return;
    }
    let has_mixed_case = count(char::is_lowercase) > 0 && count(char::is_uppercase) > 0;
    let starts_small = cells.first().is_some_and(|cell| cell.is(char::is_lowercase));
    if has_mixed_case && !starts_small {
        return;
    }
    for cell in cells.iter_mut().filter(|cell| cell.is(is_cased)) {
        *cell = cell.kept();
    }
}
