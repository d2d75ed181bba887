//! The two forms of a glossary: flat, and verbatra's version 2 with translations for each locale.

use crate::project::locale::{base_language, is_same_locale};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, HashMap};

/// A glossary as it is written.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Terms {
    /// Translations by term, which hold for every locale.
    Flat(StringMap),
    PerLocale(PerLocaleGlossary),
}

/// An object of strings, in the order in which they were written.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct StringMap(Map<String, Value>);

/// The second form, which is verbatra's version 2.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PerLocaleGlossary {
    version: GlossaryVersion,
    #[serde(default)]
    terms: Vec<StoredTerm>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    do_not_translate: Vec<KeptName>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "u32")]
struct GlossaryVersion(u32);

/// A term of either form.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct StoredTerm {
    pub source: String,
    /// The translation for every locale that has none of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(default, skip_serializing_if = "StringMap::is_empty")]
    pub targets: StringMap,
    /// By locale, words that a translation must not use.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    forbidden: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case_sensitive: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part_of_speech: Option<String>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(untagged, rename_all_fields = "camelCase", expecting = "expected a name to keep")]
enum KeptName {
    Bare(String),
    WithCase {
        term: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        case_sensitive: Option<bool>,
    },
}

/// What to do to one term.
#[derive(Clone, Copy)]
pub enum TermChange<'a> {
    /// Sets its translation for `locale`, or the one that all locales share. `None` removes that.
    Translate { locale: Option<&'a str>, translation: Option<&'a str> },
    /// Removes it with all its translations.
    Remove,
}

impl Terms {
    /// Reads either form. The error has the line at fault.
    pub fn parse(json: &str) -> Result<Self, serde_json::Error> {
        let fields: Map<String, Value> = serde_json::from_str(json)?;
        let is_per_locale = fields.get("version").is_some_and(Value::is_number)
            || fields.get("terms").is_some_and(Value::is_array);
        if is_per_locale {
            return serde_json::from_str(json).map(Self::PerLocale);
        }
        // This reading stops at the line of a value that is no string.
        serde_json::from_str::<HashMap<String, String>>(json)?;
        Ok(Self::Flat(StringMap(fields)))
    }

    /// In the order in which they were written.
    pub fn terms(&self) -> Vec<StoredTerm> {
        let shared = |(source, target): (&str, &str)| StoredTerm {
            source: source.into(),
            target: Some(target.into()),
            ..StoredTerm::default()
        };
        match self {
            Self::Flat(translations) => translations.iter().map(shared).collect(),
            Self::PerLocale(definition) => definition.terms.clone(),
        }
    }

    /// The names that stay as they are in every locale.
    pub fn kept_names(&self) -> Vec<&str> {
        match self {
            Self::Flat(_) => Vec::new(),
            Self::PerLocale(all) => all.do_not_translate.iter().map(KeptName::as_str).collect(),
        }
    }

    /// A flat glossary takes the second form once a term is set for one locale.
    pub(super) fn change(&mut self, source: &str, change: TermChange) {
        if let (Self::Flat(_), TermChange::Translate { locale: Some(_), translation: Some(_) }) =
            (&self, change)
        {
            let (terms, do_not_translate) = (self.terms(), Vec::new());
            *self = Self::PerLocale(PerLocaleGlossary {
                version: GlossaryVersion(2),
                terms,
                do_not_translate,
            });
        }
        match (self, change) {
            (Self::PerLocale(definition), _) => definition.change(source, change),
            (Self::Flat(_), TermChange::Translate { locale: Some(_), .. }) => {}
            (Self::Flat(all), TermChange::Translate { translation, .. }) => {
                all.set(source, translation)
            }
            (Self::Flat(all), TermChange::Remove) => all.set(source, None),
        }
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self::Flat(StringMap::default())
    }
}

impl PerLocaleGlossary {
    fn change(&mut self, source: &str, change: TermChange) {
        let TermChange::Translate { locale, translation } = change else {
            self.terms.retain(|term| term.source != source);
            self.do_not_translate.retain(|name| name.as_str() != source);
            return;
        };
        let position = self.terms.iter().position(|term| term.source == source);
        let position = position.unwrap_or_else(|| {
            self.terms.push(StoredTerm { source: source.into(), ..StoredTerm::default() });
            self.terms.len() - 1
        });
        let term = &mut self.terms[position];
        match locale {
            Some(locale) => {
                let written = term.targets.iter().find(|(own, _)| is_same_locale(own, locale));
                // verbatra reads only BCP 47 here.
                let locale = written.map_or(locale.replace('_', "-"), |(own, _)| own.into());
                term.targets.set(&locale, translation);
            }
            None => term.target = translation.map(String::from),
        }
        if term.target.is_none() && term.targets.is_empty() && term.forbidden.is_empty() {
            self.terms.remove(position);
        }
    }
}

impl StoredTerm {
    /// Whether it matches only as it is written.
    pub fn is_case_sensitive(&self) -> bool {
        self.case_sensitive == Some(true)
    }

    /// The locale's own translation, or else its language's, or else the one that all share.
    pub fn translation(&self, locale: Option<&str>) -> Option<&str> {
        let own = |wanted: &str| {
            let found = self.targets.iter().find(|(locale, _)| is_same_locale(locale, wanted));
            found.map(|(_, translation)| translation)
        };
        let for_locale = locale.and_then(|locale| own(locale).or(own(base_language(locale))));
        for_locale.or(self.target.as_deref())
    }

    /// The words that `locale` must not use for it.
    pub fn forbidden_in(&self, locale: &str) -> Vec<&str> {
        let applies =
            |own: &str| is_same_locale(own, locale) || is_same_locale(own, base_language(locale));
        let lists = self.forbidden.iter().filter(|(own, _)| applies(own));
        lists.flat_map(|(_, words)| words).map(String::as_str).collect()
    }
}

impl KeptName {
    fn as_str(&self) -> &str {
        match self {
            Self::Bare(term) | Self::WithCase { term, .. } => term,
        }
    }
}

impl StringMap {
    /// Each name with its string.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(name, text)| Some((name.as_str(), text.as_str()?)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn set(&mut self, name: &str, text: Option<&str>) {
        match text {
            Some(text) => self.0.insert(name.into(), text.into()),
            None => self.0.shift_remove(name),
        };
    }
}

impl TryFrom<Map<String, Value>> for StringMap {
    type Error = &'static str;

    fn try_from(fields: Map<String, Value>) -> Result<Self, Self::Error> {
        if fields.values().all(Value::is_string) {
            return Ok(Self(fields));
        }
        Err("expected strings only")
    }
}

impl TryFrom<u32> for GlossaryVersion {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == 2 {
            return Ok(Self(version));
        }
        Err(format!("its version is {version}, and only 2 is known"))
    }
}
