//! Which of the catalogs that were found belong in the config.

use super::family::ending;
use super::names;
use super::source::FoundCatalog;
use super::survey::Blocked;
use crate::folder::file_name;
use crate::project::ProjectError;
use crate::project::config::{LOCALE_TOKEN, LocaleStyle};
use crate::project::locale::{base_language, is_same_locale};
use std::collections::{BTreeMap, BTreeSet};

/// The catalogs that were found, in two parts.
pub struct ChosenCatalogs {
    pub chosen: Vec<FoundCatalog>,
    /// A wildcard may still cover one of these, if it is a catalog like its neighbours.
    pub others: Vec<FoundCatalog>,
}

/// The folder and the kind of file that make catalogs neighbours.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Neighbourhood {
    folder: String,
    ending: String,
}

impl Neighbourhood {
    fn of(found: &FoundCatalog) -> Self {
        let ending = match ending(&found.naming.pattern) {
            // Laravel keeps both kinds of file in one folder, for the same languages.
            "php" => "json",
            other => other,
        };
        Self { folder: found.naming.home().into(), ending: ending.into() }
    }
}

impl ChosenCatalogs {
    /// The product's own catalogs that have translations, and their neighbours. A project that has
    /// none gets the next best kind. Where the user names the targets, catalogs of the same formats
    /// need no translations yet.
    pub fn of(mut found: Vec<FoundCatalog>, are_targets_named: bool) -> Self {
        drop_translations_without_source(&mut found);
        share_targets_with_neighbours(&mut found);
        let is_own = |one: &FoundCatalog| names::side_folder(&one.source_path).is_none();
        let is_translated = |one: &FoundCatalog| !one.targets.is_empty();
        let is_main =
            |one: &FoundCatalog| !one.is_doubtful() && is_own(one) && holds_main_strings(one);
        let translated = found.iter().filter(|one| is_translated(one) && is_own(one));
        let formats: BTreeSet<_> = translated.map(|one| one.format.id()).collect();
        let is_alike = |one: &FoundCatalog| is_main(one) && formats.contains(one.format.id());
        let largest = found.iter().filter_map(|one| one.entries.as_ref().ok()).max().copied();
        // From the best kind of catalog to the last resort. The first that the project has is
        // chosen.
        let kinds: [&dyn Fn(&FoundCatalog) -> bool; 4] = [
            &|one| (is_translated(one) && is_own(one)) || (are_targets_named && is_alike(one)),
            &is_translated,
            &is_main,
            &|one| one.entries.as_ref().ok() == largest.as_ref(),
        ];
        for is_of_kind in kinds {
            let is_chosen = |one: &FoundCatalog| one.has_entries() && is_of_kind(one);
            if found.iter().any(is_chosen) {
                let (chosen, others) = found.into_iter().partition(is_chosen);
                return Self { chosen, others };
            }
        }
        Self { chosen: Vec::new(), others: found }
    }

    /// Fails with what stands in the way, where the choice is empty or plainly second best.
    pub fn checked(mut self, obstacles: &[Blocked]) -> Result<Self, ProjectError> {
        if self.chosen.iter().all(|one| one.entries.is_err())
            && let Some(FoundCatalog { entries: Err(error), .. }) = self.chosen.pop()
        {
            return Err(error);
        }
        let has_translations = self.chosen.iter().any(|one| !one.targets.is_empty());
        match obstacles.iter().find(|blocked| blocked.is_likely).or(obstacles.first()) {
            Some(blocked) if self.chosen.is_empty() || (blocked.is_likely && !has_translations) => {
                Err(ProjectError::Undetermined(format!(
                    "{} {}.",
                    blocked.pattern, blocked.obstacle
                )))
            }
            None if self.chosen.is_empty() => Err(ProjectError::Undetermined(format!(
                "Found no source catalog with entries. Give the files' path and the source's \
                 language, as in --pattern 'locales/{LOCALE_TOKEN}.json' --source en."
            ))),
            _ => Ok(self),
        }
    }
}

/// Beside catalogs that are translated into `en-IN`, a family whose only English is `en-IN` has no
/// source. It is a tool's report, or what is left of a deleted catalog.
fn drop_translations_without_source(found: &mut Vec<FoundCatalog>) {
    let targets = targets_by_home(found);
    found.retain(|one| {
        let mut neighbours = targets.get(&Neighbourhood::of(one)).into_iter().flatten();
        let is_regional = base_language(&one.source_locale) != one.source_locale;
        !(is_regional && neighbours.any(|target| is_same_locale(target, &one.source_locale)))
    });
}

/// A new namespace has no translations yet, but needs those of the others in its folder, or in a
/// folder of locales above it.
fn share_targets_with_neighbours(found: &mut [FoundCatalog]) {
    let targets = targets_by_home(found);
    for one in found {
        if !one.targets.is_empty() || one.is_doubtful() || !holds_main_strings(one) {
            continue;
        }
        let mut home = Neighbourhood::of(one);
        while !targets.contains_key(&home) && names::is_about_text(names::parent(&home.folder)) {
            home.folder = names::parent(&home.folder).into();
        }
        let shared = targets.get(&home).into_iter().flatten();
        one.targets = shared.filter(|locale| **locale != one.source_locale).cloned().collect();
    }
}

/// Only homes that have translations are listed.
fn targets_by_home(found: &[FoundCatalog]) -> BTreeMap<Neighbourhood, BTreeSet<String>> {
    let mut targets: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for one in found.iter().filter(|one| !one.targets.is_empty()) {
        targets.entry(Neighbourhood::of(one)).or_default().extend(one.targets.iter().cloned());
    }
    targets
}

/// Android keeps keys, addresses and other constants in files such as `config.xml`.
pub fn holds_main_strings(found: &FoundCatalog) -> bool {
    let name = file_name(&found.source_path);
    found.naming.style != LocaleStyle::Android
        || ((name.starts_with("strings") || name.starts_with("plurals"))
            && !name.contains("transla"))
}
