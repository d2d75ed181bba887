//! The marks that end a sentence or a clause, as each script writes them.

use super::Language;
use icu_properties::props::Script;

/// What a punctuation mark means, however a script writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PunctuationMark {
    FullStop,
    Question,
    Exclamation,
    Comma,
    Semicolon,
    Colon,
}

impl PunctuationMark {
    /// The meaning of `c`. Greek also writes its question mark as `;`, which the caller must know.
    pub fn of(c: char) -> Option<Self> {
        Some(match c {
            '.' | '。' | '।' | '۔' | '։' | '።' | '။' | '។' => Self::FullStop,
            '?' | '？' | '؟' | '\u{37e}' => Self::Question,
            '!' | '！' => Self::Exclamation,
            ',' | '，' | '、' | '،' => Self::Comma,
            ';' | '；' | '؛' => Self::Semicolon,
            ':' | '：' => Self::Colon,
            _ => return None,
        })
    }

    /// The meaning of the last character of `text`.
    pub fn at_end_of(text: &str) -> Option<Self> {
        let last = text.chars().next_back()?;
        if last == ';' && text.contains(|c| super::script::of(c) == Script::Greek) {
            return Some(Self::Question);
        }
        Self::of(last)
    }

    /// How the Latin script writes it.
    pub fn in_latin(self) -> &'static str {
        match self {
            Self::FullStop => ".",
            Self::Question => "?",
            Self::Exclamation => "!",
            Self::Comma => ",",
            Self::Semicolon => ";",
            Self::Colon => ":",
        }
    }
}

impl Language {
    /// How this language writes `mark`. Thai writes no full stop.
    pub fn spell(&self, mark: PunctuationMark) -> &'static str {
        match (self.script, mark) {
            (Script::Han, PunctuationMark::FullStop) => "。",
            (Script::Han, PunctuationMark::Question) => "？",
            (Script::Han, PunctuationMark::Exclamation) => "！",
            (Script::Han, PunctuationMark::Comma) if self.code() == "ja" => "、",
            (Script::Han, PunctuationMark::Comma) => "，",
            (Script::Han, PunctuationMark::Semicolon) => "；",
            (Script::Han, PunctuationMark::Colon) => "：",
            (Script::Arabic, PunctuationMark::FullStop) if self.code() == "ur" => "۔",
            (Script::Arabic, PunctuationMark::Question) => "؟",
            (Script::Arabic, PunctuationMark::Comma) => "،",
            (Script::Arabic, PunctuationMark::Semicolon) => "؛",
            (Script::Greek, PunctuationMark::Question) => ";",
            (Script::Greek, PunctuationMark::Semicolon) => "·",
            (Script::Devanagari, PunctuationMark::FullStop) if self.code() != "mr" => "।",
            (Script::Bengali | Script::Gurmukhi | Script::Oriya, PunctuationMark::FullStop) => "।",
            (Script::Armenian, PunctuationMark::FullStop) => "։",
            (Script::Ethiopic, PunctuationMark::FullStop) => "።",
            (Script::Myanmar, PunctuationMark::FullStop) => "။",
            (Script::Khmer, PunctuationMark::FullStop) => "។",
            (Script::Thai, PunctuationMark::FullStop) => "",
            _ => mark.in_latin(),
        }
    }
}

/// Whether `c` is a mark that brings its own space, so that none follows it.
pub fn is_full_width(c: char) -> bool {
    "。？！，、；：".contains(c)
}

/// Whether `c` closes a quotation or a bracket, and so may follow a sentence's last mark.
pub fn is_closer(c: char) -> bool {
    "\"'”“’»)」』）".contains(c)
}
