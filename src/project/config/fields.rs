//! The fields of a config as they are written, and the rules between them.

use super::document::{self, DocumentSettings};
use super::text::{BrokenRule, ConfigText};
use super::{
    Config, Files, GlossarySetting, HumanEdits, KeyPatterns, MAX_SETS, MAX_TARGETS, Set, SetFormat,
    example, find, format_ids,
};
use crate::catalog;
use crate::document::Flavor;
use crate::project::error::Mistake;
use crate::project::glossary::Terms;
use crate::project::local::BudgetBehavior;
use crate::project::locale::{is_same_locale, plain_locale};
use crate::project::verbatra::{self, NetworkRule, Provider, Safety, ScanMode, SensitiveData};
use crate::project::{MAX_QUOTED_CHARS, ProjectError};
use crate::runtime::{Warning, excerpt};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::rc::Rc;

const DEFAULT_MAX_BATCH_SIZE: usize = 50;

/// The top level of a config, or one of its sets.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object of settings")]
pub struct Fields {
    // A set takes these from the top level where it lacks them.
    source_locale: Option<String>,
    target_locales: Option<Vec<String>>,
    format: Option<String>,
    human_edits: Option<HumanEditsField>,
    pinned_keys: Option<KeyPatterns>,
    ignore_keys: Option<KeyPatterns>,
    check_only_locales: Option<Vec<String>>,
    locale_map: Option<HashMap<String, String>>,
    generate_plurals: Option<bool>,
    mark_for_review: Option<bool>,
    flavor: Option<String>,
    front_matter: Option<Vec<String>>,

    // These are each set's own.
    name: Option<String>,
    files: Option<Files>,

    // These hold for the whole project.
    sets: Option<Vec<Fields>>,
    glossary: Option<Value>,
    prune: Option<bool>,
    use_memory: Option<bool>,
    max_batch_size: Option<NonZeroUsize>,
    max_length: Option<HashMap<String, NonZeroUsize>>,
    max_tokens: Option<NonZeroUsize>,
    budget_behavior: Option<BudgetBehavior>,
    provider: Option<Provider>,
    network: Option<NetworkRule>,
    sensitive_data: Option<SensitiveData>,
    tone: Option<Tone>,
    fuzzy_cache: Option<HashMap<String, Value>>,
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    #[serde(rename = "rates")]
    _rates: Option<IgnoredAny>,
    #[serde(rename = "extract")]
    _extract: Option<IgnoredAny>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum HumanEditsField {
    Protect,
    /// verbatra protects, and also asks for a suggestion that it does not write.
    Suggest,
    Overwrite,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Tone {
    Formal,
    Informal,
    Neutral,
}

impl Fields {
    pub fn into_config(self, text: ConfigText) -> Result<Config, ProjectError> {
        if let Some(format) = self.format.as_ref().filter(|format| format.starts_with("custom:")) {
            return Err(self.custom_format(format, text));
        }
        self.checked(text.path).map_err(|rule| ProjectError::ConfigMistake(text.mistake(rule)))
    }

    fn checked(self, path: &str) -> Result<Config, BrokenRule> {
        let is_verbatras = verbatra::files::is_config_name(path)
            || (self.provider.is_some() && !find::is_own_name(path));
        let sets = self.sets(is_verbatras)?;
        let target_locales = all_targets(self.target_locales.as_deref(), &sets)?;
        check_are_targets(self.check_only_locales.as_deref(), &target_locales)?;
        let source_locale = self.source_locale.iter().chain(sets.iter().map(|s| &s.source_locale));
        Ok(Config {
            path: path.into(),
            notices: self.notices(),
            source_locale: source_locale.into_iter().next().cloned().unwrap_or_default(),
            target_locales,
            sets,
            use_memory: self.use_memory.unwrap_or(true),
            glossary: glossary_setting(self.glossary)?,
            prune: self.prune.unwrap_or(false),
            max_batch_size: self.max_batch_size.map_or(DEFAULT_MAX_BATCH_SIZE, NonZeroUsize::get),
            max_length: self.max_length.unwrap_or_default(),
            max_tokens: self.max_tokens,
            budget_behavior: self.budget_behavior.unwrap_or_default(),
            safety: Safety {
                is_human_only: self.provider.is_some_and(|provider| provider.is_none()),
                network: self.network,
                scan_mode: self.sensitive_data.map_or(ScanMode::Off, |data| data.mode),
            },
        })
    }

    fn sets(&self, is_verbatras: bool) -> Result<Vec<Rc<Set>>, BrokenRule> {
        let listed = self.sets.as_deref().unwrap_or_default();
        let has_own_set = self.files.is_some() || self.sets.is_none();
        if listed.len() > MAX_SETS || (listed.is_empty() && !has_own_set) {
            return Err(BrokenRule::new("sets", format!("it must hold 1 to {MAX_SETS} sets")));
        }
        let mut sets = Vec::new();
        if has_own_set {
            sets.push(Rc::new(Set { is_top_level: true, ..self.set(self, is_verbatras)? }));
        }
        for (index, fields) in listed.iter().enumerate() {
            let set = fields.listed_set(self, is_verbatras, &sets);
            let within = |rule: BrokenRule| BrokenRule {
                field: format!("sets[{index}].{}", rule.field),
                ..rule
            };
            sets.push(Rc::new(set.map_err(within)?));
        }
        Ok(sets)
    }

    fn listed_set(
        &self,
        top: &Self,
        is_verbatras: bool,
        earlier: &[Rc<Set>],
    ) -> Result<Set, BrokenRule> {
        if let Some(field) = self.project_wide_field() {
            return Err(BrokenRule::new(field, "it holds for all sets. Move it to the top level"));
        }
        if let Some(name) = &self.name {
            if name.trim().is_empty() || name.contains(',') {
                return Err(BrokenRule::new("name", "it cannot be blank or hold a comma"));
            }
            if earlier.iter().any(|set| set.name == self.name) {
                return Err(BrokenRule::new("name", format!("{} is there twice", quoted(name))));
            }
        }
        let set = self.set(top, is_verbatras)?;
        check_are_targets(self.check_only_locales.as_deref(), &set.target_locales)?;
        Ok(set)
    }

    fn set(&self, top: &Self, is_verbatras: bool) -> Result<Set, BrokenRule> {
        let source_locale = inherit(&self.source_locale, &top.source_locale);
        let source_locale = source_locale.ok_or_else(|| BrokenRule::missing("sourceLocale"))?;
        let target_locales = self.targets(top, &source_locale)?;
        let format = self.set_format(top)?;
        let files = self.files.clone().ok_or_else(|| BrokenRule::missing("files"))?;
        files.check(&format)?;
        let human_edits = match self.human_edits.or(top.human_edits) {
            Some(HumanEditsField::Protect | HumanEditsField::Suggest) => HumanEdits::Protect,
            None if is_verbatras => HumanEdits::ProtectByDefault,
            Some(HumanEditsField::Overwrite) | None => HumanEdits::Overwrite,
        };
        let providers_map = || top.provider.as_ref()?.locale_map().cloned();
        let locale_map = inherit(&self.locale_map, &top.locale_map).or_else(providers_map);
        Ok(Set {
            name: self.name.clone(),
            source_locale,
            target_locales,
            format,
            files,
            human_edits,
            pinned_keys: inherit(&self.pinned_keys, &top.pinned_keys).unwrap_or_default(),
            ignore_keys: inherit(&self.ignore_keys, &top.ignore_keys).unwrap_or_default(),
            check_only_locales: inherit(&self.check_only_locales, &top.check_only_locales)
                .unwrap_or_default(),
            generate_plurals: self.generate_plurals.or(top.generate_plurals).unwrap_or(true),
            mark_for_review: self.mark_for_review.or(top.mark_for_review).unwrap_or(false),
            locale_map: locale_map.unwrap_or_default(),
            is_top_level: false,
            is_verbatras,
        })
    }

    fn targets(&self, top: &Self, source: &str) -> Result<Vec<String>, BrokenRule> {
        if source.trim().is_empty() {
            return Err(BrokenRule::new("sourceLocale", "it is blank"));
        }
        let targets = inherit(&self.target_locales, &top.target_locales);
        let mut targets = targets.ok_or_else(|| BrokenRule::missing("targetLocales"))?;
        // A set that is written in one of the project's target languages needs only the others.
        if self.source_locale.is_some() && self.target_locales.is_none() {
            targets.retain(|target| !is_same_locale(target, source));
        }
        check_target_count(&targets)?;
        let mut seen = HashSet::new();
        for target in &targets {
            let cause = if target.trim().is_empty() {
                "is blank"
            } else if is_same_locale(target, source) {
                "is the source locale"
            } else if !seen.insert(plain_locale(target)) {
                "is there twice"
            } else {
                continue;
            };
            return Err(BrokenRule::new("targetLocales", format!("{} {cause}", quoted(target))));
        }
        Ok(targets)
    }

    fn set_format(&self, top: &Self) -> Result<SetFormat, BrokenRule> {
        let id = inherit(&self.format, &top.format).ok_or_else(|| BrokenRule::missing("format"))?;
        if let Some(format) = document::FORMATS.into_iter().find(|format| *format == id) {
            let flavor = inherit(&self.flavor, &top.flavor);
            if let Some(flavor) = &flavor
                && Flavor::named(flavor).is_none()
            {
                return Err(none_of("flavor", flavor, &Flavor::NAMES.join(", ")));
            }
            let front_matter = inherit(&self.front_matter, &top.front_matter);
            return Ok(SetFormat::Document(DocumentSettings { format, flavor, front_matter }));
        }
        let format = catalog::format(&id).ok_or_else(|| none_of("format", &id, &format_ids()))?;
        if self.sets.is_none() && (self.flavor.is_some() || self.front_matter.is_some()) {
            let field = if self.flavor.is_some() { "flavor" } else { "frontMatter" };
            return Err(BrokenRule::new(field, "only a set of documents has it"));
        }
        Ok(SetFormat::Catalog(format))
    }

    fn project_wide_field(&self) -> Option<&'static str> {
        let fields = [
            ("sets", self.sets.is_some()),
            ("glossary", self.glossary.is_some()),
            ("prune", self.prune.is_some()),
            ("useMemory", self.use_memory.is_some()),
            ("maxBatchSize", self.max_batch_size.is_some()),
            ("maxLength", self.max_length.is_some()),
            ("maxTokens", self.max_tokens.is_some()),
            ("budgetBehavior", self.budget_behavior.is_some()),
            ("provider", self.provider.is_some()),
            ("network", self.network.is_some()),
            ("sensitiveData", self.sensitive_data.is_some()),
            ("tone", self.tone.is_some()),
            ("fuzzyCache", self.fuzzy_cache.is_some()),
        ];
        fields.into_iter().find(|(_, is_given)| *is_given).map(|(name, _)| name)
    }

    fn custom_format(&self, format: &str, text: ConfigText) -> ProjectError {
        let cause = "is a custom format, which is code and cannot run here";
        let mistake =
            text.mistake(BrokenRule::new("format", format!("{} {cause}", quoted(format))));
        let example = example(
            self.source_locale.as_deref().unwrap_or_default(),
            self.target_locales.as_deref().unwrap_or_default(),
            self.files.as_ref().map_or("", |files| files.pattern.as_str()),
        );
        ProjectError::UnknownFormat(format!("{mistake} {example}"))
    }

    fn notices(&self) -> Vec<Warning> {
        let mut notices = Vec::new();
        let mut no_effect = |code, field: &str, why: &str| {
            let message = format!("The config's {field} has no effect: {why}.");
            notices.push(Warning::new(code, message));
        };
        if self.provider.as_ref().is_some_and(|provider| !provider.is_none()) {
            no_effect("PROVIDER_IGNORED", "provider", "LibreTranslate translates");
        }
        if self.tone.is_some_and(|tone| tone != Tone::Neutral) {
            no_effect("FORMALITY_DOWNGRADED", "tone", "LibreTranslate has no such setting");
        }
        let is_fuzzy = self.fuzzy_cache.as_ref().and_then(|cache| cache.get("enabled"));
        if is_fuzzy == Some(&Value::Bool(true)) {
            no_effect("FUZZY_CACHE_IGNORED", "fuzzyCache", "only equal strings are reused");
        }
        if self.sensitive_data.as_ref().is_some_and(|data| data.mode == ScanMode::Warn) {
            no_effect("SENSITIVE_DATA_IGNORED", "sensitiveData", "strings are not scanned");
        }
        if self.human_edits == Some(HumanEditsField::Suggest) {
            let why = "people's translations are kept as under \"protect\"";
            no_effect("SUGGESTIONS_IGNORED", "wish for suggestions in humanEdits", why);
        }
        notices
    }
}

fn inherit<T: Clone>(own: &Option<T>, top: &Option<T>) -> Option<T> {
    own.as_ref().or(top.as_ref()).cloned()
}

/// The targets of all sets, each once, with the top level's first.
fn all_targets(top: Option<&[String]>, sets: &[Rc<Set>]) -> Result<Vec<String>, BrokenRule> {
    let of_sets = || sets.iter().flat_map(|set| &set.target_locales);
    let mut unlisted: HashSet<_> = of_sets().map(|locale| plain_locale(locale)).collect();
    let all = top.unwrap_or_default().iter().chain(of_sets());
    let targets: Vec<_> =
        all.filter(|locale| unlisted.remove(&plain_locale(locale))).cloned().collect();
    check_target_count(&targets)?;
    Ok(targets)
}

fn check_target_count(targets: &[String]) -> Result<(), BrokenRule> {
    if (1..=MAX_TARGETS).contains(&targets.len()) {
        return Ok(());
    }
    Err(BrokenRule::new("targetLocales", format!("it must hold 1 to {MAX_TARGETS} locales")))
}

/// A misspelt check-only locale would leave the real one to be sent.
fn check_are_targets(check_only: Option<&[String]>, targets: &[String]) -> Result<(), BrokenRule> {
    for locale in check_only.unwrap_or_default() {
        if !targets.iter().any(|target| is_same_locale(target, locale)) {
            let cause = format!("{} must be in targetLocales too", quoted(locale));
            return Err(BrokenRule::new("checkOnlyLocales", cause));
        }
    }
    Ok(())
}

fn glossary_setting(field: Option<Value>) -> Result<GlossarySetting, BrokenRule> {
    match field {
        None => Ok(GlossarySetting::None),
        Some(Value::String(path)) => Ok(GlossarySetting::File(path)),
        Some(terms @ Value::Object(_)) => Terms::parse(&terms.to_string())
            .map(GlossarySetting::Inline)
            .map_err(|error| BrokenRule::new("glossary", Mistake::of_json("", &error).cause)),
        Some(_) => {
            let cause = "expected a file's path, or an object of terms and translations";
            Err(BrokenRule::new("glossary", cause))
        }
    }
}

fn none_of(field: &str, value: &str, known: &str) -> BrokenRule {
    BrokenRule::new(field, format!("{} is none of {known}", quoted(value)))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text, MAX_QUOTED_CHARS))
}
