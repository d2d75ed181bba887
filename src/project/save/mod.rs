//! The one way in which translations change: lock, read again, patch, rename.
//!
//! Catalogs and the lock cannot be replaced together, so a kill between any two of them must be
//! safe. The lock first gains the new records beside the old ones, then the catalogs are replaced,
//! and then the old records go. A record counts only for the value whose digest it has, so at every
//! moment each value finds its own.

mod draft;
mod leases;
mod migration;
mod records;
mod update;

pub use leases::{Leases, STATE_LOCK};
pub use migration::migrate;
pub use update::{ArchivedId, EntryId, MarkUpdate, SavePlan, TextUpdate, Unsaved, Update};

use super::file_failure::FileFailure;
use super::local::{IsHeld, MAX_TRIES};
use super::lock::{Authored, Lock, Records};
use super::state::{Source, Target, Translations};
use super::{Project, ProjectError};
use crate::folder::FolderError;
use crate::runtime::Call;
use draft::TargetDraft;
use std::collections::BTreeMap;
use std::time::Duration;

/// An editor that saves by emptying a file fills it again within this time.
const EDITOR_SAVE_TIME: Duration = Duration::from_secs(1);

pub struct Save<'a> {
    pub project: &'a Project,
    /// The catalogs to read.
    pub sources: Vec<&'a Source<'a>>,
    pub locale: &'a str,
    pub scope: SaveScope,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SaveScope {
    /// Each update stands alone, and a file that cannot take one still takes the others.
    Entries,
    /// The updates depend on each other, so the save ends where one fails. All other records are
    /// brought up to date too, and outdated pages are written, each of which fails alone.
    Locale,
}

/// What the planner of a save said, and which of its updates were not made.
pub struct Saved<T> {
    pub outcome: T,
    pub unsaved: Unsaved,
}

/// By their place in `Translations::targets`.
type Drafts<'u> = BTreeMap<usize, TargetDraft<'u>>;

impl<'a> Save<'a> {
    /// Makes the updates that `plan` asks for. It is asked again when a file changes meanwhile.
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
        Err(ProjectError::Unsettled(format!("The catalog of {}", self.locale)))
    }

    pub(super) fn read(&self, lock: &Lock<'a>) -> Result<Translations<'a>, ProjectError> {
        self.sources.iter().try_for_each(|source| source.check_unchanged())?;
        Ok(Translations::read(lock, self.sources.iter().copied(), self.locale))
    }

    /// `None` when a file changed or a write lock was lost, so that all must be read again.
    pub(super) fn attempt(
        &self,
        lock: &Lock,
        translations: &Translations,
        plan: &SavePlan,
        is_held: IsHeld,
    ) -> Result<Option<Unsaved>, ProjectError> {
        let mut unsaved = Unsaved::default();
        let mut drafts = self.drafts(translations, plan, &mut unsaved)?;
        let mut stored = translations.records.clone();
        let mut after = self.records_after(translations, &drafts, plan);

        // The lock waits for the first catalog's bytes to be on disk, so that a catalog that cannot
        // be written leaves no trace in it.
        let mut during = Some(records_during(translations, &drafts, &after));
        let mut prepare = || match during.take() {
            Some(during) if during != stored => {
                lock.write(self.locale, &mut stored, during, is_held)
            }
            _ => Ok(true),
        };
        for (&position, draft) in &drafts {
            let target = &translations.targets[position];
            match write_files(target, draft, &mut prepare, is_held) {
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
            drafts.remove(position);
        }

        let is_recorded =
            stored == after || lock.write(self.locale, &mut stored, after, is_held)?;
        let updates = drafts.values().flat_map(|draft| &draft.updates);
        let authored = updates.map(|one| Authored { key: &one.entry.key, is_edit: one.is_edit });
        let authored: Vec<_> = authored.collect();
        let is_whole =
            is_recorded && lock.note_authors(self.locale, &stored, &authored, is_held)?;
        Ok(is_whole.then_some(unsaved))
    }

    fn drafts<'u>(
        &self,
        translations: &Translations,
        plan: &'u SavePlan,
        unsaved: &mut Unsaved,
    ) -> Result<Drafts<'u>, ProjectError> {
        let is_whole_locale = self.scope == SaveScope::Locale;
        let mut by_target = vec![Vec::new(); translations.targets.len()];
        plan.updates.iter().for_each(|update| by_target[update.entry.target].push(update));
        let mut drafts = Drafts::new();
        for (position, updates) in by_target.into_iter().enumerate() {
            if updates.is_empty() && !is_whole_locale {
                continue;
            }
            let target = &translations.targets[position];
            let stored = translations.records.of(&target.path);
            match TargetDraft::new(target, stored, updates, is_whole_locale) {
                Ok(mut draft) => {
                    if is_whole_locale && let Some(error) = draft.unfit.values().next() {
                        return Err(target.files[0].named(error.clone()));
                    }
                    unsaved.unfit.extend(draft.unfit.drain());
                    drafts.insert(position, draft);
                }
                Err(error) => self.fail(target, position, plan, error, unsaved)?,
            }
        }
        Ok(drafts)
    }

    fn records_after(
        &self,
        translations: &Translations,
        drafts: &Drafts,
        plan: &SavePlan,
    ) -> Records {
        let mut after = translations.records.clone();
        for (&position, draft) in drafts {
            let target = &translations.targets[position];
            let stored = translations.records.of(&target.path);
            let settles = self.scope == SaveScope::Locale;
            after.set(&target.path, records::after(target, stored, draft, settles));
        }
        records::forget(&mut after, &plan.forgotten);
        after
    }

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
pub fn is_unsettled(translations: &Translations) -> bool {
    translations.targets.iter().any(|target| {
        let stored = translations.records.of(&target.path);
        target.is_due_for_rewriting()
            || records::after(target, stored, &TargetDraft::default(), true) != stored
    })
}

fn fills_a_blank_file(translations: &Translations, plan: &SavePlan) -> bool {
    let mut updates = plan.updates.iter().filter(|update| update.changes_file());
    updates.any(|update| translations.targets[update.entry.target].files[update.file].is_blank())
}

fn records_during(translations: &Translations, drafts: &Drafts, after: &Records) -> Records {
    let mut during = translations.records.clone();
    for position in drafts.keys() {
        let path = &translations.targets[*position].path;
        during.set(path, records::during(translations.records.of(path), after.of(path)));
    }
    during
}

enum WriteError {
    /// It is this target's alone.
    File(ProjectError),
    /// No target may be written after it.
    Lock(ProjectError),
}

impl From<FolderError> for WriteError {
    fn from(error: FolderError) -> Self {
        Self::File(error.into())
    }
}

/// Says whether the files were as they were read, and so were replaced.
fn write_files(
    target: &Target,
    draft: &TargetDraft,
    prepare_lock: &mut impl FnMut() -> Result<bool, ProjectError>,
    is_held: IsHeld,
) -> Result<bool, WriteError> {
    for (position, file) in target.files.iter().enumerate() {
        let Some(edited) = draft.files.get(&position) else { continue };
        if edited.text == file.file().text {
            continue;
        }
        let bytes = file.encoded(&edited.text).map_err(WriteError::File)?;
        let may_rename = || -> Result<bool, WriteError> {
            let is_ready = prepare_lock().map_err(WriteError::Lock)?;
            Ok(is_ready && is_held().map_err(WriteError::Lock)? && file.is_as_read()?)
        };
        file.path.discard_temporary_files();
        if !file.path.write_if(&bytes, may_rename)? {
            return Ok(false);
        }
    }
    Ok(true)
}
