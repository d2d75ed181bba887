//! Sets that are known by the translations that they have already.

use super::conventions::DOCUSAURUS_FOLDERS;
use super::location::{SetLocation, folders_above};
use crate::project::locale::{base_language, has_cldr_data, is_locale};
use std::collections::{BTreeMap, BTreeSet};

/// Folders that hold nothing but one folder for each language.
const TRANSLATION_FOLDERS: [&str; 5] = ["i18n/", "translations/", "locales/", "locale/", "l10n/"];
/// Where the sources of such translations may be, beside that folder.
const SOURCE_FOLDERS: [&str; 5] = ["docs/", "content/", "src/", "doc/", ""];

/// A page that is a translation, and the set that it belongs to.
struct Sighting<'p> {
    location: SetLocation,
    locale: &'p str,
}

/// Each set with the locales that it has.
pub fn locations(
    pages: &BTreeSet<&str>,
    source_locale: &str,
) -> BTreeMap<SetLocation, BTreeSet<String>> {
    let search = TranslationSearch { pages, source_locale };
    let mut found: BTreeMap<SetLocation, BTreeSet<String>> = BTreeMap::new();
    for page in pages {
        if let Some(sighting) = search.by_folder(page).or_else(|| search.by_name(page)) {
            found.entry(sighting.location).or_default().insert(sighting.locale.into());
        }
    }
    // No page may be the source of two sets. The one with more languages wins.
    let mut ranked: Vec<_> = found.into_iter().collect();
    ranked.sort_by_key(|(_, locales)| std::cmp::Reverse(locales.len()));
    let mut kept = BTreeMap::new();
    for (location, locales) in ranked {
        if !kept.keys().any(|known| location.overlaps(known)) {
            kept.insert(location, locales);
        }
    }
    kept
}

struct TranslationSearch<'a> {
    pages: &'a BTreeSet<&'a str>,
    source_locale: &'a str,
}

impl TranslationSearch<'_> {
    fn is_target(&self, name: &str) -> bool {
        is_locale(name) && has_cldr_data(name) && name != self.source_locale
    }

    fn source_spellings(&self) -> [&str; 2] {
        [self.source_locale, base_language(self.source_locale)]
    }

    /// `docs/de/guide.md`, whose source is `docs/en/guide.md`, `docs/guide.md` or somewhere else.
    fn by_folder<'p>(&self, page: &'p str) -> Option<Sighting<'p>> {
        let (_, ending) = page.rsplit_once('.')?;
        folders_above(page).find_map(|above| {
            let (locale, below) = page.strip_prefix(above)?.split_once('/')?;
            if !self.is_target(locale) {
                return None;
            }
            let plugin = DOCUSAURUS_FOLDERS.iter().find(|one| below.starts_with(one.translations));
            let inner = plugin.map_or("", |plugin| plugin.translations);
            let mut roots =
                self.source_spellings().map(|source| format!("{above}{source}/")).to_vec();
            roots.push(above.into());
            if let Some(site) = TRANSLATION_FOLDERS.iter().find_map(|name| above.strip_suffix(name))
            {
                let folders = plugin.map_or(SOURCE_FOLDERS.to_vec(), |plugin| vec![plugin.sources]);
                for home in folders_above(site).rev() {
                    roots.extend(folders.iter().map(|folder| format!("{home}{folder}")));
                }
            }
            let name = below.strip_prefix(inner)?;
            let root =
                roots.into_iter().find(|root| self.pages.contains(&*format!("{root}{name}")))?;
            // A translated README does not ask for all the Markdown of a repository.
            let names = if root.is_empty() && !name.starts_with("index.") && !name.contains('/') {
                name.into()
            } else {
                format!("**/*.{ending}")
            };
            let source = format!("{root}{names}");
            let pattern = format!("{above}{{locale}}/{inner}{names}");
            Some(Sighting { location: SetLocation { source, pattern }, locale })
        })
    }

    /// `docs/guide.de.md`, whose source is `docs/guide.en.md` or `docs/guide.md`.
    fn by_name<'p>(&self, page: &'p str) -> Option<Sighting<'p>> {
        let (stem, ending) = page.rsplit_once('.')?;
        let name_start = stem.rfind('/').map_or(0, |slash| slash + 1);
        let is_readme = stem[name_start..].starts_with("README");
        let mut separators = stem.match_indices(['.', '_', '-']).filter(|(at, _)| *at > name_start);
        separators.find_map(|(at, separator)| {
            let (bare, locale) = (&stem[..at], &stem[at + 1..]);
            if !self.is_target(locale) || (separator != "." && !is_readme) {
                return None;
            }
            let marks = self.source_spellings().map(|source| format!("{separator}{source}"));
            let mut marks = marks.into_iter().chain([String::new()]);
            let mark =
                marks.find(|mark| self.pages.contains(&*format!("{bare}{mark}.{ending}")))?;
            let names = match content_folder(page) {
                Some(root) if !is_readme => format!("{root}**/*"),
                _ => bare.into(),
            };
            let source = format!("{names}{mark}.{ending}");
            let pattern = format!("{names}{separator}{{locale}}.{ending}");
            Some(Sighting { location: SetLocation { source, pattern }, locale })
        })
    }
}

/// The folder that holds all the pages of the site that `page` belongs to.
fn content_folder(page: &str) -> Option<&str> {
    let is_content = |folder: &&str| {
        let name = folder.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        ["docs", "doc", "content"].contains(&name)
    };
    folders_above(page).find(is_content).or(folders_above(page).nth(1))
}
