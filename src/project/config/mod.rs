//! The config: its fields, and the rules between them.

mod find;
mod style;
mod yaml;

pub use find::{OWN_NAME, existing, find, has_verbatra_config};
pub use style::{LocaleStyle, has_cldr_data, language_of};

use super::error::Mistake;
use super::usage::BudgetBehavior;
use super::{MAX_QUOTED_CHARS, ProjectError};
use crate::catalog::{self, Format};
use crate::runtime::{Warning, excerpt};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

pub const LOCALE_TOKEN: &str = "{locale}";
const DEFAULT_MAX_BATCH_SIZE: usize = 50;
/// More than CLDR knows. Each target's path is resolved on every call.
pub const MAX_TARGETS: usize = 1000;

pub struct Config {
    /// The config's own path.
    pub path: String,
    pub source_locale: String,
    pub target_locales: Vec<String>,
    pub format: &'static dyn Format,
    pub files: Files,
    pub(super) glossary: GlossarySetting,
    pub(super) prune: bool,
    pub(super) max_batch_size: usize,
    pub(super) max_length: HashMap<String, NonZeroUsize>,
    pub(super) max_tokens: Option<NonZeroUsize>,
    pub(super) budget_behavior: BudgetBehavior,
    /// About the fields that have no effect.
    pub notices: Vec<Warning>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with a pattern")]
pub struct Files {
    pub pattern: String,
    #[serde(default)]
    pub locale_style: LocaleStyle,
    /// The source's path, where the pattern does not give it.
    pub source: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(untagged, expecting = "expected a file's path, or an object of terms and translations")]
pub(super) enum GlossarySetting {
    #[default]
    None,
    File(String),
    Inline(super::glossary::Terms),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object of settings")]
struct Fields {
    source_locale: String,
    target_locales: Vec<String>,
    format: String,
    files: Files,
    #[serde(default)]
    glossary: GlossarySetting,
    #[serde(default)]
    prune: bool,
    max_batch_size: Option<NonZeroUsize>,
    #[serde(default)]
    max_length: HashMap<String, NonZeroUsize>,
    max_tokens: Option<NonZeroUsize>,
    #[serde(default)]
    budget_behavior: BudgetBehavior,
    provider: Option<HashMap<String, IgnoredAny>>,
    tone: Option<Tone>,
    fuzzy_cache: Option<HashMap<String, Value>>,
    /// Plural forms are always made.
    #[serde(rename = "generatePlurals")]
    _generate_plurals: Option<bool>,
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    #[serde(rename = "rates")]
    _rates: Option<IgnoredAny>,
    #[serde(rename = "extract")]
    _extract: Option<IgnoredAny>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Tone {
    Formal,
    Informal,
    Neutral,
}

/// A config file as JSON, each value on the line on which its author wrote it.
#[derive(Clone, Copy)]
struct Written<'a> {
    path: &'a str,
    json: &'a str,
}

impl Written<'_> {
    fn parse<T: DeserializeOwned>(self) -> Result<T, ProjectError> {
        let syntax = serde_json::from_str::<Value>(self.json);
        syntax.map_err(|error| ProjectError::ConfigMistake(Mistake::of_json(self.path, &error)))?;
        let mut json = serde_json::Deserializer::from_str(self.json);
        serde_path_to_error::deserialize(&mut json).map_err(|error| {
            let mut mistake = Mistake::of_json(self.path, error.inner());
            if error.path().iter().next().is_some() {
                let field = excerpt(&error.path().to_string(), MAX_QUOTED_CHARS);
                mistake.cause = format!("{field}: {}", mistake.cause);
            }
            ProjectError::ConfigMistake(mistake)
        })
    }

    fn mistake(self, field: &str, cause: &str) -> Mistake {
        let start = self.json.find("\"verbatra\"").filter(|_| find::is_package(self.path));
        let (before, config) = self.json.split_at(start.unwrap_or(0));
        let name = format!("\"{}\"", field.rsplit('.').next().unwrap_or(field));
        let above = config.split_once(&name).map_or("", |(above, _)| above);
        let line = 1 + before.matches('\n').count() + above.matches('\n').count();
        Mistake { path: self.path.into(), line, cause: format!("{field}: {cause}") }
    }
}

impl Config {
    pub(super) fn from_json(path: &str, json: &str) -> Result<Self, ProjectError> {
        let written = Written { path, json };
        written.parse::<Fields>()?.checked(written)
    }
}

impl Fields {
    fn checked(self, written: Written) -> Result<Config, ProjectError> {
        let format = catalog::format(&self.format).ok_or_else(|| self.unknown_format(written))?;
        if let Some((field, cause)) = self.broken_rule(format) {
            return Err(ProjectError::ConfigMistake(written.mistake(field, &cause)));
        }
        Ok(Config {
            path: written.path.into(),
            notices: self.notices(),
            source_locale: self.source_locale,
            target_locales: self.target_locales,
            format,
            files: self.files,
            glossary: self.glossary,
            prune: self.prune,
            max_batch_size: self.max_batch_size.map_or(DEFAULT_MAX_BATCH_SIZE, NonZeroUsize::get),
            max_length: self.max_length,
            max_tokens: self.max_tokens,
            budget_behavior: self.budget_behavior,
        })
    }

    fn broken_rule(&self, format: &dyn Format) -> Option<(&'static str, String)> {
        if self.source_locale.trim().is_empty() {
            return Some(("sourceLocale", "it is blank".into()));
        }
        if !(1..=MAX_TARGETS).contains(&self.target_locales.len()) {
            return Some(("targetLocales", format!("it must hold 1 to {MAX_TARGETS} locales")));
        }
        let mut seen = HashSet::new();
        for target in &self.target_locales {
            let cause = match target {
                _ if target.trim().is_empty() => "is blank",
                _ if is_same_locale(target, &self.source_locale) => "is the source locale",
                _ if !seen.insert(plain_locale(target)) => "is there twice",
                _ => continue,
            };
            let target = excerpt(target, MAX_QUOTED_CHARS);
            return Some(("targetLocales", format!("\"{target}\" {cause}")));
        }
        let pattern = &self.files.pattern;
        if !pattern.contains(LOCALE_TOKEN) && !format.holds_all_locales() {
            return Some(("files.pattern", format!("it must hold {LOCALE_TOKEN}")));
        }
        if pattern.contains('*') {
            return Some(("files.pattern", "it names one file a locale, and takes no *".into()));
        }
        (self.files.source.is_some() && format.holds_all_locales())
            .then(|| ("files.source", "this format keeps every locale in one file".into()))
    }

    fn unknown_format(&self, written: Written) -> ProjectError {
        let format = excerpt(&self.format, MAX_QUOTED_CHARS);
        if !format.starts_with("custom:") {
            let cause = format!("\"{format}\" is none of {}", format_ids());
            return ProjectError::ConfigMistake(written.mistake("format", &cause));
        }
        let cause = format!("\"{format}\" is a custom format, which is code and cannot run here");
        let example = example(&self.source_locale, &self.target_locales, &self.files.pattern);
        ProjectError::UnknownFormat(format!("{} {example}", written.mistake("format", &cause)))
    }

    fn notices(&self) -> Vec<Warning> {
        let has_tone = self.tone.as_ref().is_some_and(|tone| *tone != Tone::Neutral);
        let is_fuzzy = self.fuzzy_cache.as_ref().and_then(|cache| cache.get("enabled"));
        let notices = [
            (self.provider.is_some(), "PROVIDER_IGNORED", "provider", "LibreTranslate translates"),
            (has_tone, "FORMALITY_DOWNGRADED", "tone", "LibreTranslate has no such setting"),
            (
                is_fuzzy == Some(&Value::Bool(true)),
                "FUZZY_CACHE_IGNORED",
                "fuzzyCache",
                "only equal strings are reused",
            ),
        ];
        let notice = |(is_set, code, field, why): (bool, _, _, _)| {
            is_set
                .then(|| Warning::new(code, format!("The config's {field} has no effect: {why}.")))
        };
        notices.into_iter().filter_map(notice).collect()
    }
}

/// The way out for a config that needs code.
fn example(source: &str, targets: &[String], pattern: &str) -> String {
    let config = json!({
        "sourceLocale": source,
        "targetLocales": targets,
        "format": "i18next-json",
        "files": { "pattern": pattern },
    });
    format!(
        "Write the settings as plain data in .verbatrarc.json, like this: {config} The formats \
         are {}. `libretranslate-mcp init` can also write a config.",
        format_ids()
    )
}

pub(super) fn format_ids() -> String {
    catalog::formats().map(Format::id).collect::<Vec<_>>().join(", ")
}

pub(super) fn is_same_locale(one: &str, other: &str) -> bool {
    plain_locale(one) == plain_locale(other)
}

fn plain_locale(locale: &str) -> String {
    locale.to_lowercase().replace('_', "-")
}
