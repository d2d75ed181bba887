//! Where sentences end. Unicode's rules also cut after "Dr." and after the ordinal "3.", so such
//! cuts are taken back. A cut too few does no harm, since LibreTranslate looks for sentences too.

use super::{Language, english, german, is_closer, is_full_width, is_word_character};
use icu_segmenter::SentenceSegmenter;

/// In any language, a word this short before a full stop may be an abbreviation.
const MAX_ABBREVIATION_LETTERS: usize = 3;
/// Longer than any listed abbreviation, and than any ordinal.
const MAX_WORD_CHARS: usize = 12;

const FRENCH_ABBREVIATIONS: &[&str] = &["chap", "janv", "févr", "juil", "mlle", "sept"];
const RUSSIAN_ABBREVIATIONS: &[&str] = &["корп", "млрд", "напр", "проф", "просп", "сент", "февр"];

impl Language {
    /// The offsets in `text` at which a later sentence starts.
    pub fn sentence_starts(&self, text: &str) -> Vec<usize> {
        let breaks = SentenceSegmenter::new(Default::default()).segment_str(text);
        breaks.filter(|&at| self.starts_sentence(&text[..at], &text[at..])).collect()
    }

    /// Whether a cut of Unicode's between `before` and `after` really ends a sentence.
    fn starts_sentence(&self, before: &str, after: &str) -> bool {
        if before.is_empty() || after.is_empty() || after.starts_with(char::is_lowercase) {
            return false;
        }
        let sentence = before.trim_end().trim_end_matches(|c| is_closer(c) || c == '(');
        if sentence.ends_with(is_full_width) {
            return true;
        }
        let is_spaced = before.ends_with(char::is_whitespace);
        match before.trim_end().strip_suffix('.') {
            Some(words) => is_spaced && !self.ends_in_abbreviation(words, after),
            None => is_spaced,
        }
    }

    /// Whether the full stop between `words` and `after` may be that of an abbreviation or an
    /// ordinal.
    fn ends_in_abbreviation(&self, words: &str, after: &str) -> bool {
        let tail = words.char_indices().rev().take(MAX_WORD_CHARS);
        let start = tail.take_while(|&(_, c)| is_word_character(c) || c == '.').last();
        let word = start.map_or("", |(at, _)| &words[at..]);
        let is_short = (1..=MAX_ABBREVIATION_LETTERS).contains(&word.chars().count());
        let has_inner_stop = word.contains('.') && word.ends_with(char::is_alphabetic);
        is_short
            || has_inner_stop
            || after.starts_with(|c: char| c.is_ascii_digit())
            || self.lists_abbreviation(&word.to_lowercase())
    }

    fn lists_abbreviation(&self, word: &str) -> bool {
        let lists = [
            ("en", english::ABBREVIATIONS),
            ("de", german::ABBREVIATIONS),
            ("fr", FRENCH_ABBREVIATIONS),
            ("ru", RUSSIAN_ABBREVIATIONS),
        ];
        // Text is cut before its language is detected, so an unknown language may be any of them.
        let may_be = |code: &str| self.id.language.is_unknown() || self.code() == code;
        lists.iter().any(|(code, list)| may_be(code) && list.contains(&word))
    }
}
