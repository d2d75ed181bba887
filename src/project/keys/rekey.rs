//! The lock's part in renaming or removing a key in all the files of a catalog.

use crate::project::lock::{Authored, KeyedRecord, Lock};
use crate::project::save::{Leases, migrate};
use crate::project::state::Source;
use crate::project::{Project, ProjectError};
use crate::runtime::Call;
use std::collections::{HashMap, HashSet};

/// Holds the write locks of all of a catalog's locales until it is dropped.
pub struct Rekeying<'a> {
    project: &'a Project,
    source: &'a Source<'a>,
    leases: Leases,
}

impl<'a> Rekeying<'a> {
    pub fn begin(
        project: &'a Project,
        source: &'a Source<'a>,
        call: Call,
    ) -> Result<Self, ProjectError> {
        migrate(project, call)?;
        let mut locales = project.locales(None)?;
        locales.retain(|locale| source.set().target(locale).is_some());
        Ok(Self { project, source, leases: Leases::acquire(project, &[source], &locales, call)? })
    }

    /// Renews the write locks, and says whether all are still held.
    pub fn is_held(&self) -> Result<bool, ProjectError> {
        self.leases.are_held()
    }

    /// Gives each new key the records of its old one. It goes before the files are written, and
    /// does no harm if they never are.
    pub fn copy_records(&self, locale: &str, moves: &[(&str, &str)]) -> Result<(), ProjectError> {
        let new_keys: HashMap<_, _> = moves.iter().copied().collect();
        let replaced: HashSet<_> = new_keys.values().copied().collect();
        self.change(locale, &replaced, |old| {
            let copy = new_keys.get(old.key.as_str()).map(|new| old.record.clone().under(new));
            let kept = (!replaced.contains(old.key.as_str())).then(|| old.clone());
            kept.into_iter().chain(copy).collect()
        })
    }

    /// Forgets `keys`, after the files have lost them.
    pub fn drop_records(&self, locale: &str, keys: &[&str]) -> Result<(), ProjectError> {
        let dropped: HashSet<_> = keys.iter().copied().collect();
        self.change(locale, &dropped, |old| {
            if dropped.contains(old.key.as_str()) { Vec::new() } else { vec![old.clone()] }
        })
    }

    /// Puts what `replace` gives in the place of each record. That changes only `keys`.
    fn change(
        &self,
        locale: &str,
        keys: &HashSet<&str>,
        replace: impl Fn(&KeyedRecord) -> Vec<KeyedRecord>,
    ) -> Result<(), ProjectError> {
        let path = self.source.catalog.path(self.source.set().target(locale).unwrap_or(locale));
        let lock = Lock::open(self.project)?;
        let mut stored = lock.read(locale)?;
        let mut changed = stored.clone();
        changed.set(&path, stored.of(&path).iter().flat_map(replace).collect());
        let authored: Vec<_> = keys.iter().map(|key| Authored { key, is_edit: false }).collect();
        let is_held = &|| self.is_held();
        let is_saved = changed == stored
            || (lock.write(locale, &mut stored, changed, is_held)?
                && lock.note_authors(locale, &stored, &authored, is_held)?);
        if is_saved {
            Ok(())
        } else {
            Err(ProjectError::Unsettled(format!("The lock of {locale}")))
        }
    }
}
