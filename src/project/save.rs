//! The one way in which a catalog changes: lock, read again, patch, rename.
//!
//! A catalog and the lock file cannot be replaced together, so each order of failure must be safe.
//! A key that the lock file lacks gets its hash before its value: a value with no hash would count
//! as current for ever. A stale key gets its value before its hash, and so stays stale until then.

use super::catalogs::{CatalogFile, Edited};
use super::lease::Lease;
use super::review::Reason;
use super::run_status::{Review, RunStatus};
use super::source::Source;
use super::verbatra::{Lock, LockChanges, LockText};
use super::{Project, ProjectError, Slot, State, Target};
use crate::catalog::{CatalogError, Edit};
use crate::runtime::Call;
use std::collections::HashMap;

/// Guards the lock file and the run status. It is taken after a catalog's lock, as verbatra does.
pub const STATE_LOCK: &str = "_lockfile";
/// Only an editor's save or a lost lock forces another try.
pub const MAX_TRIES: usize = 8;
/// Each trial of values that a format refuses parses the whole file.
const MAX_TRIALS: usize = 200;

pub struct Change<'s> {
    /// The key as it was when the value was asked for.
    pub slot: Slot<'s>,
    pub value: String,
    pub author: Author,
}

pub enum Author {
    Caller,
    Run(Vec<Reason>),
    Retranslation(Vec<Reason>),
}

#[derive(Clone)]
pub enum Saved {
    Written,
    /// Someone changed the key meanwhile, and their value stands.
    Overtaken,
    /// The format cannot hold the value.
    Unfit(CatalogError),
}

pub struct Save<'a> {
    pub project: &'a Project,
    pub source: &'a Source<'a>,
    pub locale: &'a str,
    pub changes: &'a [Change<'a>],
    /// Orphans to remove.
    pub pruned: &'a [String],
    /// Whether to fit all of the locale's lock entries to its keys, as a run does.
    pub rebuilds_lock: bool,
}

impl Save<'_> {
    /// What became of each change.
    pub fn commit(&self, call: Call) -> Result<Vec<Saved>, ProjectError> {
        let project = self.project;
        let name = if project.catalogs()[0].set.format.holds_all_locales() {
            "_catalogue"
        } else {
            self.locale
        };
        for _ in 0..MAX_TRIES {
            let catalog = Lease::acquire(project, name, call)?;
            let state = Lease::acquire(project, STATE_LOCK, call)?;
            if let Some(saved) = self.attempt(&|| Ok(catalog.renew()? && state.renew()?))? {
                return Ok(saved);
            }
        }
        Err(ProjectError::Unsettled(format!("The catalog of {}", self.locale)))
    }

    /// `None` when a file changed or a lock was lost, so that all must be read again.
    pub fn attempt(&self, is_held: IsHeld) -> Result<Option<Vec<Saved>>, ProjectError> {
        let lock_text = LockText::read(&self.project.paths.lock)?;
        let lock = lock_text.parse()?;
        let target = Target::read(self.project, self.source, self.locale, &lock)?;
        target.files.iter().for_each(|file| file.path.discard_drafts());
        self.project.paths.lock.discard_drafts();
        let mut saved: Vec<_> = self.changes.iter().map(|change| change.fate(&target)).collect();
        let mut drafts = Vec::new();
        for file in 0..target.files.len() {
            drafts.extend(self.draft(&target, file, &mut saved)?);
        }
        let written: Vec<_> = (self.changes.iter().zip(&saved))
            .filter(|(_, saved)| matches!(saved, Saved::Written))
            .map(|(change, _)| change)
            .collect();
        let (before, after) = self.lock_changes(&target, &lock, &written);

        let mut is_prepared = false;
        let mut prepare = || -> Result<bool, ProjectError> {
            is_prepared = is_prepared
                || (self.change_lock(&before, is_held)?
                    && self.change_queue(&target, &written, &drafts, is_held)?);
            Ok(is_prepared)
        };
        for (file, edited) in drafts.iter().filter(|(file, new)| new.text != file.file().text) {
            let may_rename =
                || Ok::<_, ProjectError>(prepare()? && is_held()? && file.is_as_read()?);
            if !file.path.write_if(&file.encoded(&edited.text)?, may_rename)? {
                return Ok(None);
            }
        }
        Ok((prepare()? && self.change_lock(&after, is_held)?).then_some(saved))
    }

    /// The new text of one of the target's files. Changes that it cannot hold are marked so.
    fn draft<'t>(
        &self,
        target: &'t Target,
        index: usize,
        saved: &mut [Saved],
    ) -> Result<Option<(&'t CatalogFile<'t>, Edited)>, ProjectError> {
        let (file, source) = (&target.files[index], &self.source.files[index]);
        let edit = |&at: &usize| {
            let change = &self.changes[at];
            Edit { key: &change.slot.key, value: Some(&change.value) }
        };
        let to_write = |saved: &[Saved]| -> Vec<usize> {
            let is_here = |at: &usize| target.slot(edit(at).key).is_some_and(|s| s.file == index);
            (0..saved.len())
                .filter(|&at| matches!(saved[at], Saved::Written))
                .filter(is_here)
                .collect()
        };
        let make = |changes: &[usize]| {
            let removals =
                self.pruned.iter().filter(|key| target.orphans.get(*key) == Some(&index));
            let removals = removals.map(|key| Edit { key, value: None });
            let edits: Vec<_> = changes.iter().map(edit).chain(removals).collect();
            (!edits.is_empty()).then(|| file.edited(source, &edits)).transpose()
        };

        let changes = to_write(saved);
        let mut edited = make(&changes);
        if edited.is_err() {
            let mut suspects = vec![&changes[..]];
            for _ in 0..MAX_TRIALS {
                let Some(trial) = suspects.pop() else { break };
                match (file.edited(source, &trial.iter().map(edit).collect::<Vec<_>>()), trial) {
                    (Ok(_), _) | (_, []) => {}
                    (Err(error), [only]) => saved[*only] = Saved::Unfit(error),
                    (Err(_), _) => suspects.extend(<[_; 2]>::from(trial.split_at(trial.len() / 2))),
                }
            }
            edited = make(&to_write(saved));
        }
        Ok(edited.map_err(|error| file.named(error))?.map(|edited| (file, edited)))
    }

    /// The changes to make before the catalog is replaced, and those to make after.
    fn lock_changes<'k>(
        &'k self,
        target: &'k Target,
        lock: &'k Lock,
        written: &[&Change],
    ) -> (LockChanges<'k>, LockChanges<'k>) {
        let (mut before, mut after) = (LockChanges::new(), LockChanges::new());
        if self.rebuilds_lock {
            before.extend(target.unlocked().map(|slot| (&*slot.key, Some(slot.hash))));
            let pruned = self.pruned.iter().filter(|key| target.orphans.contains_key(*key));
            let gone = target.left_in(lock).chain(pruned.map(String::as_str));
            after.extend(gone.map(|key| (key, None)));
        }
        for slot in written.iter().filter_map(|change| target.slot(&change.slot.key)) {
            after.remove(&*slot.key);
            if slot.locked != Some(slot.hash) {
                let phase = if slot.state() == State::Stale { &mut after } else { &mut before };
                phase.insert(&slot.key, Some(slot.hash));
            }
        }
        (before, after)
    }

    fn change_lock(&self, changes: &LockChanges, is_held: IsHeld) -> Result<bool, ProjectError> {
        if changes.is_empty() {
            return Ok(true);
        }
        let file = &self.project.paths.lock;
        let text = LockText::read(file)?;
        let mut lock = text.parse()?;
        lock.change(self.locale, changes);
        file.write_if(&lock.bytes(file)?, || Ok(is_held()? && text.is_as_read()?))
    }

    /// It goes before the catalog, so that no translation is replaced without a trace. An entry
    /// counts only while the catalog holds the value that it is about.
    fn change_queue(
        &self,
        target: &Target,
        written: &[&Change],
        drafts: &[(&CatalogFile, Edited)],
        is_held: IsHeld,
    ) -> Result<bool, ProjectError> {
        let mut status = RunStatus::read(self.project).unwrap_or_default();
        let queue = &mut status.locale(self.locale).needs_review;
        let as_read = queue.clone();
        queue.retain(|review| review.applies_to(target));
        let mut by_key: HashMap<_, _> = queue.drain(..).map(|r| (r.key.clone(), r)).collect();
        for change in written {
            let key = &*change.slot.key;
            let value = drafts.iter().find_map(|(_, edited)| edited.values.get(key));
            let was_queued = by_key.remove(key).is_some();
            let review = change.review(value.unwrap_or(&change.value), was_queued);
            by_key.extend(review.map(|review| (review.key.clone(), review)));
        }
        queue.extend(by_key.into_values());
        queue.sort_by(Review::by_key);
        Ok(*queue == as_read || status.write_if(self.project, is_held)?)
    }
}

pub type IsHeld<'a> = &'a dyn Fn() -> Result<bool, ProjectError>;

impl Author {
    pub fn reasons(&self) -> &[Reason] {
        match self {
            Self::Caller => &[],
            Self::Run(reasons) | Self::Retranslation(reasons) => reasons,
        }
    }
}

impl Change<'_> {
    fn fate(&self, target: &Target) -> Saved {
        let Some(now) = target.slot(&self.slot.key) else { return Saved::Overtaken };
        // An edit that keeps the words shows only in the lock file.
        let was_confirmed = self.slot.state() == State::Stale && now.locked != self.slot.locked;
        let is_untouched = now.translation() == self.slot.translation() && !was_confirmed;
        let is_ours = now.translation() == Some(&self.value);
        match is_untouched || is_ours || matches!(self.author, Author::Caller) {
            true => Saved::Written,
            false => Saved::Overtaken,
        }
    }

    /// The translation that this change replaces.
    fn previous(&self) -> Option<&str> {
        self.slot.translation().filter(|previous| *previous != self.value)
    }

    fn review(&self, value: &str, was_queued: bool) -> Option<Review> {
        let reasons = match &self.author {
            Author::Caller => return None,
            // It was asked for, to replace a value that was in doubt.
            Author::Retranslation(reasons) if was_queued && reasons.is_empty() => return None,
            Author::Run(reasons) | Author::Retranslation(reasons) => reasons,
        };
        let is_notable = !reasons.is_empty() || self.previous().is_some();
        is_notable.then(|| Review::new(&self.slot.key, value, reasons, self.previous()))
    }
}
