//! What the gate says of a value.

use schemars::JsonSchema;
use serde::Serialize;

/// Why a value was not written.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub reason: RefusalReason,
    /// What is missing (`-`), what was added (`+`), or a sentence. Never empty.
    pub details: Vec<String>,
}

/// The rule that a value broke. The gate itself gives the first five.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RefusalReason {
    /// It loses or invents a placeholder, or lacks a plural form.
    Placeholder,
    /// It changes tags, their nesting or where a link leads.
    Markup,
    /// It is no valid ICU message or Fluent pattern.
    Icu,
    /// It repeats itself, or is many times as long as its source.
    Degenerate,
    /// It is blank.
    Empty,
    /// It holds the mark that results show in place of a secret.
    Redacted,
    /// It has no place in the file.
    Format,
    /// Someone else changed the entry meanwhile.
    Changed,
}

impl RefusalReason {
    /// Its name in results.
    pub fn code(self) -> &'static str {
        match self {
            Self::Placeholder => "placeholder",
            Self::Markup => "markup",
            Self::Icu => "icu",
            Self::Degenerate => "degenerate",
            Self::Empty => "empty",
            Self::Redacted => "redacted",
            Self::Format => "format",
            Self::Changed => "changed",
        }
    }
}

// How a translation's placeholders and tags compare with its source's. A doc comment here would
// become a part of the tool's schema.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct IntegrityReport {
    /// Whether the source has any placeholder.
    pub has_placeholders: bool,
    /// Whether the translation has the source's placeholders.
    pub matches: bool,
    /// Placeholders that the translation lacks.
    pub missing: Vec<String>,
    /// Placeholders that only the translation has, and characters that it must escape.
    pub extra: Vec<String>,
    /// False for an ICU message or a Fluent pattern that does not parse.
    pub icu_valid: bool,
    /// Whether the translation has the source's tags, properly nested.
    pub markup_matches: bool,
    /// Tags that are missing (`-`) or added (`+`).
    pub markup_details: Vec<String>,
}
