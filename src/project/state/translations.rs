//! One locale's translations, over all the catalogs that a call works on.

use super::renamed;
use super::slot::{Slot, SlotState};
use super::source::Source;
use super::sources::find_key;
use super::target::{StateCounts, Target};
use crate::project::file_failure::FileFailure;
use crate::project::lock::{Lock, Records};
use crate::project::verbatra::utf16_order;
use crate::project::{Project, ProjectError};
use std::collections::HashSet;

/// One locale: a `Target` for each catalog that could be read.
pub struct Translations<'s> {
    pub locale: &'s str,
    pub targets: Vec<Target<'s>>,
    /// The files that could not be read, sources among them. Their catalogs are not in `targets`.
    pub failures: Vec<FileFailure>,
    /// All that the lock has for the locale, as it was read.
    pub(crate) records: Records,
    pub(crate) project: &'s Project,
}

impl<'s> Translations<'s> {
    /// Reads the targets of those `sources` whose set has `locale`.
    pub(crate) fn read(
        lock: &Lock<'s>,
        sources: impl Iterator<Item = &'s Source<'s>>,
        locale: &'s str,
    ) -> Self {
        let (mut targets, mut failures) = (Vec::new(), Vec::new());
        let records = lock.read(locale);
        for source in sources {
            let Some(spelling) = source.set().target(locale) else { continue };
            let path = source.catalog.path(spelling);
            let failure =
                |error: &ProjectError| FileFailure::new(&source.catalog.name, &path, error);
            match &records {
                Ok(records) => match Target::read(source, spelling, records.of(&path)) {
                    Ok(target) => targets.push(target),
                    Err(error) => failures.push(failure(&error)),
                },
                Err(error) => failures.push(failure(error)),
            }
        }
        let (project, records) = (lock.project, records.unwrap_or_default());
        renamed::recognise(&mut targets, &records, || abandoned(project, locale, &records));
        for target in &mut targets {
            target.bring_up_to_date();
        }
        Self { locale, targets, failures, records, project }
    }

    /// The paths that the lock has records of, and that belong to no catalog any more.
    pub(crate) fn abandoned_paths(&self) -> Vec<String> {
        abandoned(self.project, self.locale, &self.records)
    }

    /// Every key of every catalog, in the source's order.
    pub fn slots(&self) -> impl Iterator<Item = &Slot<'s>> {
        self.targets.iter().flat_map(Target::slots)
    }

    /// The slot of a qualified key, or of a bare key that only one catalog has.
    pub fn find(&self, key: &str) -> Result<&Slot<'s>, ProjectError> {
        let targets = self.targets.iter().map(|target| (target.source.catalog, target));
        find_key(key, targets, self.failures.iter(), Target::slot)
    }

    /// Where in `targets` the target of `source` is.
    pub(crate) fn position_of(&self, source: &Source) -> Option<usize> {
        self.targets.iter().position(|target| std::ptr::eq(target.source.catalog, source.catalog))
    }

    /// The counts of all its targets together.
    pub fn counts(&self) -> StateCounts {
        let mut counts = StateCounts::default();
        for target in &self.targets {
            counts += target.counts();
        }
        counts
    }

    /// Whether every file could be read, and nothing is missing or stale.
    pub fn is_in_sync(&self) -> bool {
        self.failures.is_empty() && self.counts().is_in_sync()
    }

    /// The qualified keys in `state`, sorted.
    pub fn keys_in(&self, state: SlotState) -> Vec<String> {
        sorted(self.slots().filter(|slot| slot.state() == state).map(Slot::qualified_key).collect())
    }

    /// The qualified keys that the sources lack, sorted.
    pub fn orphaned_keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        for target in &self.targets {
            keys.extend(target.orphans().map(|(key, _)| target.source.qualified(key).into_owned()));
        }
        sorted(keys)
    }

    /// How many keys of these catalogs the lock has records of.
    pub fn recorded_keys(&self) -> usize {
        let keys_of = |target: &Target| {
            let stored = self.records.of(&target.path).iter();
            stored.map(|stored| &stored.key).collect::<HashSet<_>>().len()
        };
        self.targets.iter().map(keys_of).sum()
    }
}

fn abandoned(project: &Project, locale: &str, records: &Records) -> Vec<String> {
    let catalogs = project.catalogs().iter();
    let in_use: HashSet<_> =
        catalogs.filter_map(|catalog| Some(catalog.path(catalog.set.target(locale)?))).collect();
    records.paths().filter(|path| !in_use.contains(*path)).map(str::to_owned).collect()
}

fn sorted(mut keys: Vec<String>) -> Vec<String> {
    keys.sort_by(|one, other| utf16_order(one, other));
    keys
}
