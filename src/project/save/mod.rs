//! The one way in which translations change: lock, read again, patch, rename.
//!
//! Catalogs and the lock cannot be replaced together, so a kill between any two of them must be
//! safe. The lock first gains the new records beside the old ones, then the catalogs are replaced,
//! and then the old records go. A record counts only for the value whose digest it has, so at every
//! moment each value finds its own.

mod leases;
mod migration;
mod page_records;
mod prepared;
mod records;
mod update;
mod write;

pub use leases::{Leases, STATE_LOCK};
pub use migration::migrate;
pub use update::{
    ArchivedId, EntryId, MarkUpdate, SavePlan, SaveScope, TextUpdate, Unsaved, Update,
};

use super::file_failure::FileFailure;
use super::local::{IsHeld, MAX_TRIES};
use super::lock::{Authored, Lock, Records};
use super::state::{Source, Target, Translations};
use super::{Project, ProjectError};
use crate::runtime::Call;
use prepared::PreparedTarget;
use std::collections::BTreeMap;
use std::time::Duration;
use write::{WriteError, write_files};

/// An editor that saves by emptying a file fills it again within this time.
const EDITOR_SAVE_TIME: Duration = Duration::from_secs(1);

/// One save of one locale.
pub struct Save<'a> {
    pub project: &'a Project,
    /// The catalogs to read.
    pub sources: Vec<&'a Source<'a>>,
    pub locale: &'a str,
    pub scope: SaveScope,
}

/// What a save has done.
pub struct Saved<T> {
    /// What its `plan` returned beside the updates.
    pub outcome: T,
    pub unsaved: Unsaved,
}

/// The targets that a save changes, by their place in `Translations::targets`.
type PreparedTargets<'u> = BTreeMap<usize, PreparedTarget<'u>>;

impl<'a> Save<'a> {
    /// Takes the write locks, reads the locale afresh, and makes the updates that `plan` asks for.
    /// If a file changes meanwhile, all that is done again.
    pub fn commit<T>(
        &self,
        call: Call,
        plan: impl Fn(&Translations) -> (SavePlan, T),
    ) -> Result<Saved<T>, ProjectError> {
        migrate(self.project, call)?;
        let mut has_waited = false;
        for _ in 0..MAX_TRIES {
            let leases = Leases::acquire(self.project, &self.sources, &[self.locale], call)?;
            let lock = Lock::open(self.project)?;
            let translations = self.read(&lock)?;
            let (plan, outcome) = plan(&translations);
            if !has_waited && fills_a_blank_file(&translations, &plan) {
                drop(leases);
                call.host.sleep(EDITOR_SAVE_TIME);
                has_waited = true;
            } else if let Some(unsaved) =
                self.attempt(&lock, &translations, &plan, &|| leases.are_held())?
            {
                return Ok(Saved { outcome, unsaved });
            }
        }
        Err(ProjectError::KeptChanging(format!("The catalog of {}", self.locale)))
    }

    /// Reads the locale as it is now. It fails if a source has changed since the call began.
    pub(super) fn read(&self, lock: &Lock<'a>) -> Result<Translations<'a>, ProjectError> {
        for source in &self.sources {
            source.check_unchanged()?;
        }
        Ok(Translations::read(lock, self.sources.iter().copied(), self.locale))
    }

    /// Writes the files and the lock. `None` means that a file changed or a write lock was lost, so
    /// that all must be read again.
    pub(super) fn attempt(
        &self,
        lock: &Lock,
        translations: &Translations,
        plan: &SavePlan,
        is_held: IsHeld,
    ) -> Result<Option<Unsaved>, ProjectError> {
        let mut unsaved = Unsaved::default();
        let mut prepared_targets = self.prepare(translations, plan, &mut unsaved)?;
        let mut stored = translations.records.clone();
        let mut after = self.records_after(translations, &prepared_targets, plan);

        // The lock gains the new records only once the first catalog's bytes are on disk, so that a
        // catalog that cannot be written leaves no trace in it.
        let mut old_and_new = Some(records_during(translations, &prepared_targets, &after));
        let mut add_new_records = || match old_and_new.take() {
            Some(records) if records != stored => {
                lock.write(self.locale, &mut stored, records, is_held)
            }
            _ => Ok(true),
        };
        for (&position, prepared) in &prepared_targets {
            let target = &translations.targets[position];
            match write_files(target, prepared, &mut add_new_records, is_held) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(WriteError::File(error)) => {
                    self.fail(target, position, plan, error, &mut unsaved)?
                }
                Err(WriteError::Lock(error)) => return Err(error),
            }
        }
        for position in unsaved.failed.keys() {
            let path = &translations.targets[*position].path;
            after.set(path, stored.of(path).to_vec());
            prepared_targets.remove(position);
        }

        if stored != after && !lock.write(self.locale, &mut stored, after, is_held)? {
            return Ok(None);
        }
        if !lock.note_authors(self.locale, &stored, &authored(&prepared_targets), is_held)? {
            return Ok(None);
        }
        Ok(Some(unsaved))
    }

    /// Makes the new text of each target, and writes nothing yet. What cannot be made goes into
    /// `unsaved`.
    fn prepare<'u>(
        &self,
        translations: &Translations,
        plan: &'u SavePlan,
        unsaved: &mut Unsaved,
    ) -> Result<PreparedTargets<'u>, ProjectError> {
        let is_whole_locale = self.scope == SaveScope::Locale;
        let mut by_target = vec![Vec::new(); translations.targets.len()];
        for update in &plan.updates {
            by_target[update.entry.target].push(update);
        }
        let mut prepared_targets = PreparedTargets::new();
        for (position, updates) in by_target.into_iter().enumerate() {
            if updates.is_empty() && !is_whole_locale {
                continue;
            }
            let target = &translations.targets[position];
            let stored = translations.records.of(&target.path);
            match PreparedTarget::new(target, stored, updates, is_whole_locale) {
                Ok(mut prepared) => {
                    if is_whole_locale && let Some(error) = prepared.unwritable.values().next() {
                        return Err(target.files[0].named(error.clone()));
                    }
                    unsaved.unwritable.extend(prepared.unwritable.drain());
                    prepared_targets.insert(position, prepared);
                }
                Err(error) => self.fail(target, position, plan, error, unsaved)?,
            }
        }
        Ok(prepared_targets)
    }

    fn records_after(
        &self,
        translations: &Translations,
        prepared_targets: &PreparedTargets,
        plan: &SavePlan,
    ) -> Records {
        let mut after = translations.records.clone();
        for (&position, prepared) in prepared_targets {
            let target = &translations.targets[position];
            let stored = translations.records.of(&target.path);
            after.set(&target.path, records::after(target, stored, prepared, self.scope));
        }
        records::forget(&mut after, &plan.forgotten);
        after
    }

    /// Notes that `target` cannot be written. That ends the save if other updates may depend on its
    /// own.
    fn fail(
        &self,
        target: &Target,
        position: usize,
        plan: &SavePlan,
        error: ProjectError,
        unsaved: &mut Unsaved,
    ) -> Result<(), ProjectError> {
        let has_updates = plan.updates.iter().any(|update| update.entry.target == position);
        if self.scope == SaveScope::Locale && has_updates {
            return Err(error);
        }
        let failure = FileFailure::new(&target.source.catalog.name, &target.path, &error);
        unsaved.failed.insert(position, failure);
        Ok(())
    }
}

/// Whether a save of the whole locale would change the lock or a page even with no update.
pub fn needs_save(translations: &Translations) -> bool {
    translations.targets.iter().any(|target| {
        let stored = translations.records.of(&target.path);
        target.is_due_for_rewriting()
            || records::after(target, stored, &PreparedTarget::default(), SaveScope::Locale)
                != stored
    })
}

/// Whether `plan` writes to a file that is empty. An editor may be in the middle of saving that.
fn fills_a_blank_file(translations: &Translations, plan: &SavePlan) -> bool {
    let mut updates = plan.updates.iter().filter(|update| update.changes_file());
    updates.any(|update| translations.targets[update.entry.target].files[update.file].is_blank())
}

fn authored<'u>(prepared_targets: &PreparedTargets<'u>) -> Vec<Authored<'u>> {
    let updates = prepared_targets.values().flat_map(|prepared| &prepared.updates);
    updates.map(|update| Authored { key: &update.entry.key, is_edit: update.is_edit }).collect()
}

fn records_during(
    translations: &Translations,
    prepared_targets: &PreparedTargets,
    after: &Records,
) -> Records {
    let mut during = translations.records.clone();
    for position in prepared_targets.keys() {
        let path = &translations.targets[*position].path;
        during.set(path, records::during(translations.records.of(path), after.of(path)));
    }
    during
}
