//! The lock's part in renaming or removing a key in all the files of a catalog.

use crate::project::lock::{Authored, KeyedRecord, Lock};
use crate::project::save::{Leases, migrate};
use crate::project::state::Source;
use crate::project::{Catalog, Project, ProjectError};
use crate::runtime::Call;
use std::collections::{HashMap, HashSet};

/// Holds the write locks of all of a catalog's locales until it is dropped.
pub struct Rekeying<'a> {
    project: &'a Project,
    catalog: &'a Catalog,
    leases: Leases,
}

impl<'a> Rekeying<'a> {
    /// Waits for the locks. Read the source only after this, since another call may change it
    /// first.
    pub fn begin(
        project: &'a Project,
        catalog: &'a Catalog,
        call: Call,
    ) -> Result<Self, ProjectError> {
        // A source that cannot be read fails the call before the lock is migrated.
        let source = Source::read(project, catalog)?;
        migrate(project, call)?;
        let mut locales = project.locales(None)?;
        locales.retain(|locale| catalog.set.target(locale).is_some());
        Ok(Self { project, catalog, leases: Leases::acquire(project, &[&source], &locales, call)? })
    }

    /// Renews the write locks, and says whether all are still held.
    pub fn is_held(&self) -> Result<bool, ProjectError> {
        self.leases.are_held()
    }

    /// Gives each new key the records of its old one. `new_keys` is by old key. This goes before
    /// the files are written, and does no harm if they never are.
    pub fn copy_records(
        &self,
        locale: &str,
        new_keys: &HashMap<&str, &str>,
    ) -> Result<(), ProjectError> {
        let replaced: HashSet<_> = new_keys.values().copied().collect();
        self.change(locale, &replaced, |old| {
            let mut records = Vec::new();
            if !replaced.contains(old.key.as_str()) {
                records.push(old.clone());
            }
            if let Some(new_key) = new_keys.get(old.key.as_str()) {
                records.push(old.record.clone().under(new_key));
            }
            records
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
        let path = self.catalog.path(self.catalog.set.target(locale).unwrap_or(locale));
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
            Err(ProjectError::KeptChanging(format!("The lock of {locale}")))
        }
    }
}
