//! The fields of a config as they are written, and the rules between them.

use super::format::{DOCUMENT_FORMATS, DocumentSettings, example, format_ids};
use super::names::is_own_name;
use super::text::{BrokenRule, ConfigText};
use super::{
    BudgetBehavior, Config, GlossarySetting, HumanEdits, KeyPatterns, MAX_SETS, MAX_TARGETS, Set,
    SetFiles, SetFormat,
};
use crate::catalog;
use crate::document::Flavor;
use crate::project::ProjectError;
use crate::project::error::{LineError, shortened};
use crate::project::glossary::Terms;
use crate::project::locale::{is_same_locale, plain_locale};
use crate::project::verbatra::{self, NetworkRule, Provider, Safety, ScanMode, SensitiveData};
use crate::runtime::Warning;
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
pub struct ConfigFields {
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
    files: Option<SetFiles>,

    // These hold for the whole project.
    sets: Option<Vec<ConfigFields>>,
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

impl Config {
    /// Checks the config that `json` holds. `path` is where it is kept.
    pub fn from_json(path: &str, json: &str) -> Result<Self, ProjectError> {
        let text = ConfigText { path, json };
        text.parse::<ConfigFields>()?.into_config(text)
    }
}

impl ConfigFields {
    /// Checks the rules between the fields. `text` is what they were read from.
    pub fn into_config(self, text: ConfigText) -> Result<Config, ProjectError> {
        if let Some(format) = self.format.as_ref().filter(|format| format.starts_with("custom:")) {
            return Err(self.custom_format(format, text));
        }
        self.check(text.path).map_err(|rule| ProjectError::InvalidConfigLine(text.locate(rule)))
    }

    fn check(self, path: &str) -> Result<Config, BrokenRule> {
        let is_verbatra_config = verbatra::files::is_config_name(path)
            || (self.provider.is_some() && !is_own_name(path));
        let sets = self.sets(is_verbatra_config)?;
        let target_locales = all_targets(self.target_locales.as_deref(), &sets)?;
        check_are_targets(self.check_only_locales.as_deref(), &target_locales)?;
        let first_set_source = sets.first().map(|set| &set.source_locale);
        let source_locale = self.source_locale.as_ref().or(first_set_source).cloned();
        Ok(Config {
            path: path.into(),
            notices: self.notices(),
            source_locale: source_locale.unwrap_or_default(),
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

    fn sets(&self, is_verbatra_config: bool) -> Result<Vec<Rc<Set>>, BrokenRule> {
        let listed = self.sets.as_deref().unwrap_or_default();
        let has_own_set = self.files.is_some() || self.sets.is_none();
        if listed.len() > MAX_SETS || (listed.is_empty() && !has_own_set) {
            return Err(BrokenRule::new("sets", format!("it must hold 1 to {MAX_SETS} sets")));
        }
        let mut sets = Vec::new();
        if has_own_set {
            sets.push(Rc::new(Set { is_top_level: true, ..self.set(self, is_verbatra_config)? }));
        }
        for (index, fields) in listed.iter().enumerate() {
            let set = fields.listed_set(self, is_verbatra_config, &sets);
            let within = |rule: BrokenRule| BrokenRule {
                field: format!("sets[{index}].{}", rule.field),
                ..rule
            };
            sets.push(Rc::new(set.map_err(within)?));
        }
        Ok(sets)
    }

    /// One of the `sets` of `top`, checked against the `earlier` ones.
    fn listed_set(
        &self,
        top: &Self,
        is_verbatra_config: bool,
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
        let set = self.set(top, is_verbatra_config)?;
        check_are_targets(self.check_only_locales.as_deref(), &set.target_locales)?;
        Ok(set)
    }

    /// The set that these fields describe, with what they lack taken from `top`.
    fn set(&self, top: &Self, is_verbatra_config: bool) -> Result<Set, BrokenRule> {
        let source_locale = inherit(&self.source_locale, &top.source_locale);
        let source_locale = source_locale.ok_or_else(|| BrokenRule::missing("sourceLocale"))?;
        let target_locales = self.targets(top, &source_locale)?;
        let format = self.set_format(top)?;
        let files = self.files.clone().ok_or_else(|| BrokenRule::missing("files"))?;
        files.check(&format)?;
        let human_edits = match self.human_edits.or(top.human_edits) {
            Some(HumanEditsField::Protect | HumanEditsField::Suggest) => HumanEdits::Protect,
            None if is_verbatra_config => HumanEdits::ProtectByDefault,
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
            is_verbatra_config,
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
            } else if target.trim() != target {
                "has a space at one end"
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
        if let Some(format) = DOCUMENT_FORMATS.into_iter().find(|format| *format == id) {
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

    /// The first field that is given here, though only the top level may have it.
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
        let invalid = text.locate(BrokenRule::new("format", format!("{} {cause}", quoted(format))));
        let example = example(
            self.source_locale.as_deref().unwrap_or_default(),
            self.target_locales.as_deref().unwrap_or_default(),
            self.files.as_ref().map_or("", |files| files.pattern.as_str()),
        );
        ProjectError::UnknownFormat(format!("{invalid} {example}"))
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
    let mut not_yet_listed: HashSet<_> = of_sets().map(|locale| plain_locale(locale)).collect();
    let mut targets = Vec::new();
    for locale in top.unwrap_or_default().iter().chain(of_sets()) {
        if not_yet_listed.remove(&plain_locale(locale)) {
            targets.push(locale.clone());
        }
    }
    check_target_count(&targets)?;
    Ok(targets)
}

fn check_target_count(targets: &[String]) -> Result<(), BrokenRule> {
    if (1..=MAX_TARGETS).contains(&targets.len()) {
        return Ok(());
    }
    Err(BrokenRule::new("targetLocales", format!("it must hold 1 to {MAX_TARGETS} locales")))
}

/// Refuses a check-only locale that is no target. Were it misspelt, the real one would be sent.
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
            .map_err(|error| BrokenRule::new("glossary", LineError::of_json("", &error).cause)),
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
    format!("\"{}\"", shortened(text))
}
