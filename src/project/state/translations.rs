//! One locale's translations, over all the catalogs that a call works on.

use super::renamed;
use super::slot::{Slot, State};
use super::source::Source;
use super::sources::{Sources, find_key};
use super::target::{Counts, Target};
use crate::project::file_failure::FileFailure;
use crate::project::lock::{Lock, Records};
use crate::project::verbatra::utf16_order;
use crate::project::{Project, ProjectError};
use std::collections::HashSet;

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
    /// Those of `sources` whose set has `locale` for a target.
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
            let records = records.as_ref().map_err(failure);
            let target = records.and_then(|records| {
                Target::read(source, spelling, records.of(&path)).map_err(|error| failure(&error))
            });
            match target {
                Ok(target) => targets.push(target),
                Err(failure) => failures.push(failure),
            }
        }
        let (project, records) = (lock.project, records.unwrap_or_default());
        renamed::recognise(&mut targets, &records, || abandoned(project, locale, &records));
        targets.iter_mut().for_each(Target::bring_up_to_date);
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

    /// The slot of a key as results spell it, or of a bare key that only one catalog has.
    pub fn find(&self, key: &str) -> Result<&Slot<'s>, ProjectError> {
        let targets = self.targets.iter().map(|target| (target.source.catalog, target));
        find_key(key, targets, self.failures.iter(), Target::slot)
    }

    /// Where in `targets` the target of `source` is.
    pub(crate) fn position_of(&self, source: &Source) -> Option<usize> {
        self.targets.iter().position(|target| std::ptr::eq(target.source.catalog, source.catalog))
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        self.targets.iter().for_each(|target| counts += target.counts());
        counts
    }

    /// Whether every file could be read, and nothing is missing or stale.
    pub fn is_in_sync(&self) -> bool {
        self.failures.is_empty() && self.counts().is_in_sync()
    }

    /// The spelled keys in `state`, sorted.
    pub fn keys_in(&self, state: State) -> Vec<String> {
        sorted(self.slots().filter(|slot| slot.state() == state).map(Slot::spelled_key).collect())
    }

    /// The spelled keys that the sources lack, sorted.
    pub fn orphaned_keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        for target in &self.targets {
            keys.extend(target.orphans().map(|(key, _)| target.source.spell(key).into_owned()));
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

impl<'p> Sources<'p> {
    /// The source of a key, spelled with its path or bare, and the bare key.
    pub fn find<'k>(&self, key: &'k str) -> Result<(&Source<'p>, &'k str), ProjectError> {
        let sources = self.iter().map(|source| (source.catalog, source));
        find_key(key, sources, self.failures(), |source, key| {
            source.position(key).map(|_| (source, key))
        })
    }

    /// What `look` finds in each locale that was asked for. One locale is in memory at a time.
    /// A broken file fails alone, unless no target at all can be read.
    pub fn survey<T>(
        &self,
        asked: Option<&[String]>,
        mut look: impl FnMut(&Translations) -> T,
    ) -> Result<Vec<T>, ProjectError> {
        let locales = self.locales(asked)?;
        let lock = Lock::open(self.project)?;
        let (mut found, mut first_failure, mut has_read_any) = (Vec::new(), None, false);
        for locale in locales {
            let translations = self.translations_by(&lock, locale);
            has_read_any |= !translations.targets.is_empty();
            first_failure = first_failure.or_else(|| translations.failures.first().cloned());
            found.push(look(&translations));
        }
        match first_failure {
            Some(failure) if !has_read_any => Err(failure.into()),
            _ => Ok(found),
        }
    }

    /// The translations of one target locale.
    pub fn translations(&self, locale: &str) -> Result<Translations<'_>, ProjectError> {
        let locale = self.project.locale(locale)?;
        Ok(self.translations_by(&Lock::open(self.project)?, locale))
    }

    pub(crate) fn translations_by<'s>(
        &'s self,
        lock: &Lock<'s>,
        locale: &'s str,
    ) -> Translations<'s> {
        let mut translations = Translations::read(lock, self.iter(), locale);
        let broken =
            self.broken.iter().filter(|broken| broken.catalog.set.target(locale).is_some());
        translations.failures.extend(broken.map(|broken| broken.failure.clone()));
        translations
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
