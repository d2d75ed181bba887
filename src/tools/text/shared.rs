//! The arguments that several tools take.

use crate::document::{self, Flavor, Options};
use crate::tools::{ArgumentError, Param, ParamKind};
use crate::translate::{Glossary, GlossaryTerm};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A larger glossary belongs in a locale project's file.
const MAX_TERMS: usize = 1000;
/// As in a project's glossary.
const MAX_TERM_CHARS: usize = 200;
const MAX_TRANSLATION_CHARS: usize = 2000;
/// Far more fields than any page's front matter has prose in.
const MAX_FIELDS: usize = 100;

pub const TARGET: Param =
    Param::required("target", ParamKind::Name, "A language's code or name: de, pt-BR, German.");
pub const SOURCE: Param = Param::optional(
    "source",
    ParamKind::Name,
    "Default: detected, which often errs on a few words.",
);
pub const FORMAT: Param =
    Param::optional("format", ParamKind::Choice(&["text", "html", "markdown"]), "Default: text.");
pub const FLAVOR: Param = Param::optional(
    "flavor",
    ParamKind::Choice(&Flavor::NAMES),
    "The kind of Markdown. Default: guessed.",
);
pub const FRONT_MATTER: Param = Param::optional(
    "frontMatter",
    ParamKind::Names { max: MAX_FIELDS },
    "Fields to translate, such as title. Default: none.",
);
pub const GLOSSARY: Param = Param::optional(
    "glossary",
    ParamKind::Records {
        fields: &[
            Param::required("term", ParamKind::Exact { max: MAX_TERM_CHARS }, "As in the source."),
            Param::optional(
                "translation",
                ParamKind::Exact { max: MAX_TRANSLATION_CHARS },
                "Default: the term itself.",
            ),
        ],
        max: MAX_TERMS,
    },
    "Fixed translations, or names to keep.",
);

/// One item of the `glossary` argument.
#[derive(Deserialize)]
pub struct TermArgument {
    term: Option<String>,
    translation: Option<String>,
}

impl TermArgument {
    /// The term as a `Glossary` takes it. A blank translation counts as none.
    pub fn to_term(&self) -> Option<GlossaryTerm> {
        let translation = self.translation.as_deref().filter(|text| !text.trim().is_empty());
        Some(GlossaryTerm::new(self.term.as_deref()?, translation))
    }
}

/// The glossary of a call's `glossary` argument.
pub fn glossary(terms: &[TermArgument]) -> Glossary {
    Glossary::new(terms.iter().filter_map(TermArgument::to_term))
}

/// The arguments that say how a page of Markdown is read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MarkdownArguments {
    flavor: Option<Flavor>,
    #[serde(default)]
    front_matter: Vec<String>,
}

impl MarkdownArguments {
    /// The same, as documents take them.
    pub fn options(&self) -> Options {
        Options { flavor: self.flavor, front_matter: self.front_matter.clone() }
    }

    /// Whether either was given, which says that the text is Markdown.
    pub fn are_given(&self) -> bool {
        self.flavor.is_some() || !self.front_matter.is_empty()
    }
}

/// The source language that was `given`, or `None` where it is to be detected.
pub fn source(given: Option<&str>) -> Option<&str> {
    given.filter(|source| !source.trim().eq_ignore_ascii_case("auto"))
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TextFormat {
    #[default]
    Text,
    Html,
    Markdown,
}

impl TextFormat {
    /// The kind of document that such a text is read as.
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
