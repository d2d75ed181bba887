//! The translation's language, as documents name it.

use crate::language::parse_code;
use icu_locale::{LanguageIdentifier, LocaleDirectionality, LocaleExpander};

/// Word and OpenDocument name a language apart for each of these.
#[derive(Clone, Copy, PartialEq)]
pub enum ScriptGroup {
    Western,
    EastAsian,
    Complex,
}

/// A language, with what the formats ask about it.
pub struct LanguageTag {
    /// As it was given, such as `de` or `zh-Hant`. It is `und` if that was no language tag.
    pub tag: String,
    pub language: String,
    /// The likeliest one, if none was given: without a region, spelling is not checked.
    pub region: Option<String>,
    pub script_group: ScriptGroup,
    pub is_right_to_left: bool,
}

impl LanguageTag {
    pub fn new(code: &str) -> Self {
        let given = parse_code(code).unwrap_or(LanguageIdentifier::UNKNOWN);
        let mut likely = given.clone();
        if !given.language.is_unknown() {
            LocaleExpander::new_common().maximize(&mut likely);
        }
        let is_right_to_left = LocaleDirectionality::new_common().is_right_to_left(&likely);
        let script_group = match likely.script.as_ref().map(|script| script.as_str()) {
            Some("Hans" | "Hant" | "Jpan" | "Kore") => ScriptGroup::EastAsian,
            Some("Beng" | "Deva" | "Taml" | "Thai") => ScriptGroup::Complex,
            _ if is_right_to_left => ScriptGroup::Complex,
            _ => ScriptGroup::Western,
        };
        // Brazil is the likeliest region for Portuguese, but it has a model and a code of its own.
        let region =
            if code == "pt" { Some("PT".into()) } else { likely.region.map(|r| r.to_string()) };
        Self {
            tag: given.to_string(),
            language: given.language.to_string(),
            region,
            script_group,
            is_right_to_left,
        }
    }

    /// As Office spells it, such as `de-DE` or `zh-TW`.
    pub fn with_region(&self) -> String {
        match &self.region {
            Some(region) => format!("{}-{region}", self.language),
            None => self.language.clone(),
        }
    }
}
