//! Finds a repository's sets of documents, for `init`.

mod conventions;
mod location;
mod translated;

use crate::document::{Flavor, Kind};
use crate::folder::Folder;
use location::SetLocation;
use std::collections::BTreeSet;

/// A set of documents that `init` has found, as a config spells it.
pub struct FoundPages {
    pub format: &'static str,
    pub source: String,
    pub pattern: String,
    pub flavor: Option<Flavor>,
    /// The locales that have pages already.
    pub locales: Vec<String>,
}

/// The sets of Markdown pages that have translations among `files`. With `wants_all`, also the
/// sites that have none yet, and translated pages of the other formats.
pub fn find(
    folder: &Folder,
    files: &[String],
    wants_all: bool,
    source_locale: &str,
) -> Vec<FoundPages> {
    let is_page = |path: &&str| match Kind::of_path(path) {
        Some(Kind::Markdown) => true,
        Some(Kind::TextFile) | None => false,
        Some(_) => wants_all,
    };
    let pages: BTreeSet<&str> = files.iter().map(String::as_str).filter(is_page).collect();
    let mut locations = translated::locations(&pages, source_locale);
    if wants_all {
        for location in conventions::locations(folder, files, &pages, source_locale) {
            if !locations.keys().any(|known| known.overlaps(&location)) {
                locations.insert(location, BTreeSet::new());
            }
        }
    }
    let described = |(location, locales): (SetLocation, BTreeSet<String>)| FoundPages {
        format: location.format(),
        flavor: location.flavor(folder, &pages),
        locales: locales.into_iter().collect(),
        source: location.source,
        pattern: location.pattern,
    };
    locations.into_iter().map(described).collect()
}
