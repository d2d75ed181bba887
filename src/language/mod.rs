//! All that the pipeline knows of languages: their scripts, case, punctuation and sentence ends.
//! Every rule is neutral for a language that it does not name.

mod english;
mod german;
mod punctuation;
mod script;
mod sentences;
#[cfg(test)]
mod tests;

pub use punctuation::{PunctuationMark, is_closer, is_full_width};
pub use script::{is_cased, is_unspaced, is_word_character};

use icu_casemap::CaseMapper;
use icu_locale::subtags::script as script_subtag;
use icu_locale::{LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleExpander};
use icu_properties::props::Script;
use std::cell::RefCell;
use std::collections::VecDeque;

/// More than most users translate between, and few enough to search one by one.
const MAX_KNOWN_LANGUAGES: usize = 16;

thread_local! {
    /// The languages that were looked up last, by their codes. ICU's tables are slow to search.
    static KNOWN: RefCell<VecDeque<(String, Language)>> = const { RefCell::new(VecDeque::new()) };
}

/// A language and the script that it is written in. The default is no language in particular.
#[derive(Clone, Debug, PartialEq)]
pub struct Language {
    id: LanguageIdentifier,
    script: Script,
}

impl Default for Language {
    fn default() -> Self {
        Self { id: LanguageIdentifier::UNKNOWN, script: Script::Unknown }
    }
}

/// Reads a code as people, gettext and LibreTranslate write it: `pt_BR`, `sr@latin`, `zt`.
pub fn parse_code(code: &str) -> Option<LanguageIdentifier> {
    let code = code.trim().replace('_', "-").to_ascii_lowercase();
    let (tag, modifier) = code.split_once('@').unwrap_or((&code, ""));
    let tag = match tag.split('.').next()? {
        // Older instances have codes of their own for these two.
        "pb" => "pt-BR",
        "zt" => "zh-Hant",
        tag => tag,
    };
    let mut locale = Locale::try_from_str(tag).ok()?;
    LocaleCanonicalizer::new_common().canonicalize(&mut locale);
    match modifier {
        "latin" | "latn" => locale.id.script = Some(script_subtag!("Latn")),
        "cyrillic" | "cyrl" => locale.id.script = Some(script_subtag!("Cyrl")),
        _ => {}
    }
    Some(locale.id)
}

impl Language {
    /// The language of `code`, or the neutral one if that is no code.
    pub fn of(code: &str) -> Self {
        KNOWN.with_borrow_mut(|known| {
            if let Some((_, language)) = known.iter().find(|(own, _)| own == code) {
                return language.clone();
            }
            let language = Self::look_up(code);
            known.truncate(MAX_KNOWN_LANGUAGES - 1);
            known.push_front((code.into(), language.clone()));
            language
        })
    }

    fn look_up(code: &str) -> Self {
        let Some(mut id) = parse_code(code) else { return Self::default() };
        if id.language.is_unknown() {
            return Self::default();
        }
        LocaleExpander::new_common().maximize(&mut id);
        let script = id.script.map_or(Script::Unknown, |subtag| script::named(subtag.as_str()));
        Self { id, script }
    }

    fn code(&self) -> &str {
        self.id.language.as_str()
    }

    /// Whether `c` is a letter of this language's script.
    pub fn owns(&self, c: char) -> bool {
        c.is_alphabetic() && script::is_part_of(script::of(c), self.script)
    }

    /// Whether the script of `text` rules this language out.
    pub fn is_contradicted_by(&self, text: &str) -> bool {
        if self.script == Script::Unknown {
            return false;
        }
        // Bytes are counted, since a Chinese character says about as much as three Latin letters.
        let (mut own, mut latin, mut other) = (0, 0, 0);
        for letter in text.chars().filter(|c| c.is_alphabetic()) {
            if self.owns(letter) {
                own += letter.len_utf8();
            } else if script::of(letter) == Script::Latin {
                latin += 1;
            } else {
                other += letter.len_utf8();
            }
        }
        // Latin names and commands turn up in the text of every language.
        other > own || (own == 0 && latin > 0)
    }

    /// Whether sentences follow each other with no space, as in Chinese and Japanese.
    pub fn has_full_width_marks(&self) -> bool {
        self.script == Script::Han
    }

    /// `text` in capitals.
    pub fn uppercase(&self, text: &str) -> String {
        CaseMapper::new().uppercase_to_string(text, &self.id).into_owned()
    }

    /// `text` in small letters.
    pub fn lowercase(&self, text: &str) -> String {
        CaseMapper::new().lowercase_to_string(text, &self.id).into_owned()
    }

    /// `text` with a capital for the first letter of its first word.
    pub fn capitalise(&self, text: &str) -> String {
        let (before, rest) = split_at_first_word(text);
        let (first, after) = rest.split_at(rest.ceil_char_boundary(1));
        let capital = CaseMapper::new().titlecase_segment_with_only_case_data_to_string(
            first,
            &self.id,
            Default::default(),
        );
        [before, &capital, after].concat()
    }

    /// `text` without the capital of its first word, unless the word has it in its own right.
    pub fn uncapitalise(&self, text: &str) -> String {
        let (before, rest) = split_at_first_word(text);
        let end = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
        let (word, after) = rest.split_at(end);
        let keeps_capital = match self.code() {
            "de" => german::may_be_noun(word, after),
            "en" => english::is_always_capitalised(word),
            _ => false,
        };
        if keeps_capital || word.chars().skip(1).any(char::is_uppercase) {
            return text.into();
        }
        [before, &self.lowercase(word), after].concat()
    }

    /// Whether a change of case that ignores the language spells its words wrongly. Turkish has a
    /// dotted and a dotless i, and Greek capitals drop their accents.
    pub fn has_own_casing(&self) -> bool {
        matches!(self.code(), "tr" | "az" | "el" | "lt")
    }

    /// Whether a model misreads `word`, standing alone, once it is given a capital.
    pub fn is_misread_with_capital(&self, word: &str) -> bool {
        self.code() == "en" && english::is_participle_or_adverb(word)
    }

    /// Whether `letters` that touch a placeholder are an ending of its value, as in `{n}th`.
    pub fn is_ending(&self, letters: &str) -> bool {
        self.code() == "en" && english::is_ordinal_ending(letters)
    }

    /// Whether `c` shows that a capitalised word is a foreign name.
    pub fn marks_foreign_name(&self, c: char) -> bool {
        self.code() == "en" && english::is_foreign_letter(c)
    }
}

/// Splits before the first letter that starts a word, which those of "3rd" and "5kg" do not.
fn split_at_first_word(text: &str) -> (&str, &str) {
    let mut letters = text.match_indices(char::is_alphabetic).map(|(at, _)| at);
    let start = letters.find(|&at| !text[..at].ends_with(char::is_alphanumeric));
    text.split_at(start.unwrap_or(text.len()))
}
