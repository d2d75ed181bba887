//! The arguments that several tools take.

use crate::document;
use crate::tools::{ArgumentError, Kind, Param};
use crate::translate::Glossary;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A larger glossary belongs in a locale project's file.
const MAX_TERMS: usize = 1000;
/// As in a project's glossary.
const MAX_TERM_CHARS: usize = 200;
const MAX_TRANSLATION_CHARS: usize = 2000;

pub const TARGET: Param = Param::required(
    "target",
    Kind::Name,
    "The language to translate to, as a code or a name: de, pt-BR, zh-TW, German.",
);
pub const SOURCE: Param = Param::optional(
    "source",
    Kind::Name,
    "The language of the text. The default, auto, detects it, and often errs on a few words.",
);
pub const FORMAT: Param = Param::optional(
    "format",
    Kind::Choice(&["text", "html", "markdown"]),
    "How the text is written. The default is text.",
);
pub const GLOSSARY: Param = Param::optional(
    "glossary",
    Kind::Records {
        fields: &[
            Param::required(
                "term",
                Kind::Exact { max: MAX_TERM_CHARS },
                "A word or phrase of the source.",
            ),
            Param::optional(
                "translation",
                Kind::Exact { max: MAX_TRANSLATION_CHARS },
                "What it becomes. Without this, it stays as it is.",
            ),
        ],
        max: MAX_TERMS,
    },
    "Terms with a fixed translation, or names to keep.",
);

#[derive(Deserialize)]
pub struct Term {
    term: Option<String>,
    translation: Option<String>,
}

pub fn glossary(terms: Vec<Term>) -> Glossary {
    let entry = |Term { term, translation }| {
        Some((term?, translation.filter(|t: &String| !t.trim().is_empty())))
    };
    Glossary::new(terms.into_iter().filter_map(entry))
}

/// `None` where the source is to be detected.
pub fn source(given: Option<&str>) -> Option<&str> {
    given.filter(|source| !source.trim().eq_ignore_ascii_case("auto"))
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Html,
    Markdown,
}

impl Format {
    pub fn kind(self) -> document::Kind {
        match self {
            Self::Text => document::Kind::Text,
            Self::Html => document::Kind::Html,
            Self::Markdown => document::Kind::Markdown,
        }
    }
}

/// The input, under whichever of its two names it came.
pub fn q_or_text<T: PartialEq + Default>(
    q: Option<T>,
    text: Option<T>,
) -> Result<T, ArgumentError> {
    let is_filled = |value: &T| *value != T::default();
    match (q.filter(is_filled), text.filter(is_filled)) {
        (Some(q), Some(text)) if q != text => {
            Err(ArgumentError::new("text", "it is another name for q. Give only one"))
        }
        (q, text) => q.or(text).ok_or_else(|| {
            ArgumentError::new(
                "q",
                "it is required, under this name or as text, and must not be empty",
            )
        }),
    }
}
