//! Which of the catalogs that were found belong in the config.

use super::names;
use super::source::{DEFAULT_SOURCE, Found};
use super::survey::Blocked;
use crate::folder::file_name;
use crate::project::ProjectError;
use crate::project::config::LocaleStyle;
use crate::project::locale::base_language;
use crate::project::path_pattern::LOCALE_TOKEN;
use std::collections::{BTreeMap, BTreeSet};

/// The catalogs that were found, in two parts.
pub struct Choice {
    pub chosen: Vec<Found>,
    /// A wildcard may still cover one of these, if it is a catalog like its neighbours.
    pub others: Vec<Found>,
}

impl Choice {
    /// The product's own catalogs that have translations, and their neighbours. A project that has
    /// none gets the next best kind.
    pub fn of(mut found: Vec<Found>) -> Self {
        share_targets_with_neighbours(&mut found);
        let is_own = |one: &Found| names::side_folder(&one.source_path).is_none();
        let is_translated = |one: &Found| !one.targets.is_empty();
        let is_sure = |one: &Found| {
            !one.is_source_assumed || base_language(&one.source_locale) == DEFAULT_SOURCE
        };
        let largest = found.iter().filter_map(|one| one.entries.as_ref().ok()).max().copied();
        let kinds: [&dyn Fn(&Found) -> bool; 4] = [
            &|one| is_translated(one) && is_own(one),
            &is_translated,
            &|one| is_sure(one) && is_own(one) && holds_main_strings(one),
            &|one| one.entries.as_ref().ok() == largest.as_ref(),
        ];
        let is_of = |one: &Found, kind: &dyn Fn(&Found) -> bool| one.has_entries() && kind(one);
        let best = kinds.into_iter().find(|kind| found.iter().any(|one| is_of(one, kind)));
        let (chosen, others) =
            found.into_iter().partition(|one| best.is_some_and(|kind| is_of(one, kind)));
        Self { chosen, others }
    }

    /// Fails with what stands in the way, where the choice is empty or plainly second best.
    pub fn checked(mut self, obstacles: &[Blocked]) -> Result<Self, ProjectError> {
        if self.chosen.iter().all(|one| one.entries.is_err())
            && let Some(Found { entries: Err(error), .. }) = self.chosen.pop()
        {
            return Err(error);
        }
        let has_translations = self.chosen.iter().any(|one| !one.targets.is_empty());
        match obstacles.first() {
            Some(blocked)
                if self.chosen.is_empty() || (blocked.locales > 1 && !has_translations) =>
            {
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

/// A new namespace has no translations yet, but needs those of the others in its folder.
fn share_targets_with_neighbours(found: &mut [Found]) {
    let mut by_home: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    let home = |one: &Found| (one.naming.home().to_owned(), one.format.id());
    for one in found.iter() {
        by_home.entry(home(one)).or_default().extend(one.targets.iter().cloned());
    }
    for one in found {
        let is_only_source = one.targets.is_empty()
            && (!one.is_source_assumed || base_language(&one.source_locale) == DEFAULT_SOURCE);
        if is_only_source && holds_main_strings(one) {
            let shared = by_home.get(&home(one)).into_iter().flatten();
            one.targets = shared.filter(|locale| **locale != one.source_locale).cloned().collect();
        }
    }
}

/// Android keeps keys, addresses and other constants in files such as `config.xml`.
pub fn holds_main_strings(found: &Found) -> bool {
    let name = file_name(&found.source_path);
    found.naming.style != LocaleStyle::Android
        || ((name.starts_with("strings") || name.starts_with("plurals"))
            && !name.contains("transla"))
}
