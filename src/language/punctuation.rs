//! The marks that end a sentence or a clause, as each script writes them.

use super::Language;
use icu_properties::props::Script;

/// What a punctuation mark means, however a script writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    FullStop,
    Question,
    Exclamation,
    Comma,
    Semicolon,
    Colon,
}

impl Mark {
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
    pub fn spell(&self, mark: Mark) -> &'static str {
        match (self.script, mark) {
            (Script::Han, Mark::FullStop) => "。",
            (Script::Han, Mark::Question) => "？",
            (Script::Han, Mark::Exclamation) => "！",
            (Script::Han, Mark::Comma) if self.code() == "ja" => "、",
            (Script::Han, Mark::Comma) => "，",
            (Script::Han, Mark::Semicolon) => "；",
            (Script::Han, Mark::Colon) => "：",
            (Script::Arabic, Mark::FullStop) if self.code() == "ur" => "۔",
            (Script::Arabic, Mark::Question) => "؟",
            (Script::Arabic, Mark::Comma) => "،",
            (Script::Arabic, Mark::Semicolon) => "؛",
            (Script::Greek, Mark::Question) => ";",
            (Script::Greek, Mark::Semicolon) => "·",
            (Script::Devanagari, Mark::FullStop) if self.code() != "mr" => "।",
            (Script::Bengali | Script::Gurmukhi | Script::Oriya, Mark::FullStop) => "।",
            (Script::Armenian, Mark::FullStop) => "։",
            (Script::Ethiopic, Mark::FullStop) => "።",
            (Script::Myanmar, Mark::FullStop) => "။",
            (Script::Khmer, Mark::FullStop) => "។",
            (Script::Thai, Mark::FullStop) => "",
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
