//! The config that `init` writes: what its sets share goes to the top.

use crate::project::config::{Config, LOCALE_TOKEN, LocaleStyle, OWN_NAME, Set};
use crate::project::locale::{is_same_locale, language_of};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use std::collections::HashSet;
use std::rc::Rc;

/// It is named so that `glossary_write` works at once. The first write makes the file.
const GLOSSARY: &str = "translations.glossary.json";
/// Formats whose tools look for `pt_BR`, not `pt-BR`.
const UNDERSCORE_FORMATS: [&str; 6] =
    ["gettext-po", "properties", "arb", "qt-ts", "php-array", "webextension-json"];
/// Names of folders that say nothing about which part of a project they are in.
const PLAIN_FOLDERS: &str = "\
    src main res resources assets public static lib data config apps packages modules properties \
    locale locales _locales lang langs languages i18n l10n intl translations messages strings arb \
    po localization commonmain composeresources";

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewConfig {
    source_locale: String,
    target_locales: Vec<String>,
    /// Where there is one catalog.
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
    /// Where there is one catalog.
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<NewFiles>,
    human_edits: &'static str,
    glossary: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sets: Vec<NewSet>,
}

/// Its locales are empty where they are the top level's.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewSet {
    pub name: String,
    pub format: &'static str,
    pub files: NewFiles,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flavor: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source_locale: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub target_locales: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewFiles {
    pub pattern: String,
    #[serde(skip_serializing_if = "is_literal")]
    pub locale_style: LocaleStyle,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,
}

impl NewConfig {
    /// `is_one_catalog` asks for the short form, with `format` and `files` at the top.
    pub fn new(mut sets: Vec<NewSet>, is_one_catalog: bool) -> Self {
        for set in &mut sets {
            set.use_posix_style();
        }
        name_sets(&mut sets);
        let mut config = Self {
            source_locale: most_common(&sets, |set| &set.source_locale),
            target_locales: most_common(&sets, |set| &set.target_locales),
            format: None,
            files: None,
            human_edits: "protect",
            glossary: GLOSSARY,
            sets: Vec::new(),
        };
        if is_one_catalog && let Some(only) = sets.pop() {
            return Self { format: Some(only.format), files: Some(only.files), ..config };
        }
        for set in &mut sets {
            if set.source_locale == config.source_locale {
                set.source_locale.clear();
            }
            if set.target_locales == config.target_locales {
                set.target_locales.clear();
            }
        }
        config.sets = sets;
        config
    }
}

impl NewSet {
    pub fn new(format: &'static str, files: NewFiles, source: &str, targets: Vec<String>) -> Self {
        let (name, source_locale) = (String::new(), source.into());
        Self { name, format, files, flavor: None, source_locale, target_locales: targets }
    }

    /// The set as it would be read from a config, so that its wildcards can be tried.
    pub fn resolvable(&self) -> Option<Rc<Set>> {
        let mut targets = self.target_locales.clone();
        // A set needs a target. This one is the code for "no language".
        if targets.is_empty() {
            targets.push("zxx".into());
        }
        let config = json!({
            "sourceLocale": self.source_locale,
            "targetLocales": targets,
            "format": self.format,
            "files": self.files,
        });
        Config::from_json(OWN_NAME, &config.to_string()).ok()?.sets.pop()
    }

    /// Takes `named` for its targets. Each is spelled as its file is, or else as the other locales
    /// are.
    pub fn retarget(&mut self, named: &[String]) {
        let uses = |mark| self.locales().any(|locale| locale.contains(mark));
        let wants_underscore =
            uses('_') || (!uses('-') && UNDERSCORE_FORMATS.contains(&self.format));
        let spelled = |locale: &String| match self
            .target_locales
            .iter()
            .find(|own| is_same_locale(own, locale))
        {
            Some(own) => own.clone(),
            None if wants_underscore => locale.replace('-', "_"),
            None => locale.clone(),
        };
        self.target_locales = named.iter().map(spelled).collect();
    }

    fn locales(&self) -> impl Iterator<Item = &String> {
        self.target_locales.iter().chain([&self.source_locale])
    }

    /// Where files say `pt_BR`, the config says `pt-BR`, as other sets and LibreTranslate do.
    fn use_posix_style(&mut self) {
        let is_language_and_region = |locale: &String| {
            let is_plain = language_of(locale)
                .is_some_and(|tag| tag.script.is_none() && tag.variants.is_empty());
            is_plain && !locale.contains('-')
        };
        if self.files.locale_style == LocaleStyle::Literal
            && self.files.pattern.contains(LOCALE_TOKEN)
            && self.locales().any(|locale| locale.contains('_'))
            && self.locales().all(is_language_and_region)
        {
            self.files.locale_style = LocaleStyle::Posix;
            for locale in self.target_locales.iter_mut().chain([&mut self.source_locale]) {
                *locale = locale.replace('_', "-");
            }
        }
    }

    /// Possible names, from the shortest to the most exact.
    fn names(&self) -> Vec<String> {
        let path = self.files.source.as_ref().unwrap_or(&self.files.pattern).to_lowercase();
        let (folders, file) = path.rsplit_once('/').unwrap_or(("", &path));
        let fixed = folders.split('/').take_while(|name| !name.contains(['*', '{']));
        let is_telling =
            |name: &&str| !name.is_empty() && !PLAIN_FOLDERS.split(' ').any(|p| p == *name);
        let mut words: Vec<_> = fixed.filter(is_telling).collect();
        let format = self.format.trim_end_matches("-json").trim_end_matches("-xml");
        // The first folder tells the platform, and the last the part.
        if words.len() > 2 {
            words.drain(1..words.len() - 1);
        }
        let place = if words.is_empty() { format.into() } else { words.join("-") };
        let file = file.replace(LOCALE_TOKEN, "");
        let stem = file.rsplit_once('.').map_or("", |(stem, _)| stem);
        let stem = stem.trim_matches(|c: char| !c.is_alphanumeric());
        let mut names = vec![place.clone()];
        names.extend(
            [stem, format].iter().filter(|w| !w.is_empty()).map(|w| format!("{place}-{w}")),
        );
        names.into_iter().map(|name| name.replace([',', ' '], "-")).collect()
    }
}

fn name_sets(sets: &mut [NewSet]) {
    let mut taken = HashSet::new();
    for set in sets {
        let names = set.names();
        let first = names.first().cloned().unwrap_or_default();
        let mut all = names.into_iter().chain((2..).map(|number| format!("{first}-{number}")));
        set.name = all.find(|name| !taken.contains(name)).unwrap_or_default();
        taken.insert(set.name.clone());
    }
}

/// Of values that are equally common, the first.
fn most_common<T: Clone + Default + PartialEq>(sets: &[NewSet], field: fn(&NewSet) -> &T) -> T {
    let count = |value: &&T| sets.iter().filter(|set| field(set) == *value).count();
    sets.iter().rev().map(field).max_by_key(count).cloned().unwrap_or_default()
}

fn is_literal(style: &LocaleStyle) -> bool {
    *style == LocaleStyle::Literal
}
