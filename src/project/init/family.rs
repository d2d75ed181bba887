//! Sorts paths into families: files that may be one catalog's, since only a locale tells them
//! apart.

use super::names::{self, CatalogPattern};
use crate::catalog::{self, Format};
use crate::project::config::{LOCALE_TOKEN, LocaleStyle, PathPattern};
use crate::project::locale::{base_language, is_locale};
use std::collections::BTreeMap;

/// A folder may by chance have this many names that are also languages.
const MAX_CHANCE_LOCALES: usize = 4;

/// Files whose paths differ only in a locale.
pub struct Family {
    pub naming: CatalogPattern,
    /// By locale, the file's path.
    pub files: BTreeMap<String, String>,
}

impl Family {
    /// Whether the files look like translations, and not like modules that happen to be named
    /// `id.ts` and `is.ts`.
    pub fn is_likely_translated(&self) -> bool {
        let has_english = self.files.keys().any(|locale| base_language(locale) == "en");
        self.files.len() > MAX_CHANCE_LOCALES
            || (self.files.len() > 1 && (has_english || names::is_about_text(&self.naming.pattern)))
    }
}

/// The formats whose files may end as `path` does.
pub fn formats_of(path: &str) -> impl Iterator<Item = &'static dyn Format> {
    let ending = ending(path);
    catalog::formats().filter(move |format| format.extensions().contains(&ending))
}

/// What follows the last dot of `path`.
pub fn ending(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, ending)| ending)
}

/// The main file of the catalog that `path` is part of. A companion may be there without it.
pub fn main_file(path: &str) -> String {
    match path.strip_suffix(".stringsdict") {
        Some(stem) => format!("{stem}.strings"),
        None => path.into(),
    }
}

/// Every family that `files` could form by some platform's convention. One file may be in several.
pub fn families_by_convention(files: &[String]) -> Vec<Family> {
    let mut families: BTreeMap<CatalogPattern, BTreeMap<String, String>> = BTreeMap::new();
    for path in files {
        let is_known = formats_of(path).next().is_some();
        // No pattern could spell a name with a star in it.
        if path.contains('*') || !(is_known || catalog::unsupported_format(path).is_some()) {
            continue;
        }
        if let Some(naming) = names::naming_around(path) {
            families.entry(naming).or_default();
        }
        if !formats_of(path).any(Format::holds_all_locales) {
            for reading in names::readings(path) {
                families.entry(reading.naming).or_default().insert(reading.locale, path.clone());
            }
        }
    }
    families.into_iter().map(|(naming, files)| Family { naming, files }).collect()
}

/// The families that the user's `pattern` matches.
pub fn families_of_pattern(pattern: &PathPattern, files: &[String]) -> Vec<Family> {
    let text = pattern.as_str();
    let is_android = text.ends_with(".xml") && text.split('/').any(|name| name == LOCALE_TOKEN);
    let style = if is_android { LocaleStyle::Android } else { LocaleStyle::Literal };
    let locale_of = |name: &str| style.read(name).filter(|locale| is_locale(locale));
    let mut families: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    if pattern.wildcards().is_empty() {
        families.entry(pattern.fill(&[], LOCALE_TOKEN)).or_default();
    }
    for path in files {
        if let Some(found) = pattern.find(path, &|name| locale_of(name).is_some()) {
            let family = families.entry(pattern.fill(&found.wildcards, LOCALE_TOKEN)).or_default();
            family.extend(locale_of(&found.locale).map(|locale| (locale, path.clone())));
        }
    }
    let family = |(pattern, files)| Family { naming: CatalogPattern { pattern, style }, files };
    families.into_iter().map(family).collect()
}
