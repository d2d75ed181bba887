//! The new text of a target's files.

use super::update::{EntryId, MarkUpdate, TextUpdate, Update};
use crate::catalog::{CatalogError, Edit, Entry};
use crate::project::ProjectError;
use crate::project::lock::KeyedRecord;
use crate::project::state::{Document, Edited, PageNotes, ReviewMarks, Target};
use std::collections::HashMap;

/// Each trial of values that a format refuses parses the whole file.
const MAX_TRIALS: usize = 200;

/// One target as a save will leave it.
#[derive(Default)]
pub struct TargetDraft<'u> {
    /// Less those that are `unfit`.
    pub updates: Vec<&'u Update>,
    pub unfit: HashMap<EntryId, CatalogError>,
    /// By their place in `Target::files`.
    pub files: HashMap<usize, Edited>,
    /// Only where a page is written.
    pub page_notes: Option<PageNotes>,
}

impl<'u> TargetDraft<'u> {
    /// `stored` are the target's records. With `mends_page`, an outdated page is written in any case.
    pub fn new(
        target: &Target,
        stored: &[KeyedRecord],
        updates: Vec<&'u Update>,
        mends_page: bool,
    ) -> Result<Self, ProjectError> {
        let mut draft = Self { updates, ..Self::default() };
        for file in 0..target.files.len() {
            let is_due = mends_page && target.is_due_for_rewriting();
            if is_due || !draft.updates_of(file).is_empty() {
                let drafted = draft.draft_file(target, stored, file);
                drafted.map_err(|error| target.files[file].named(error))?;
            }
        }
        Ok(draft)
    }

    /// A key's entry as it reads back from the new text of `file`.
    pub fn read_back(&self, file: usize, key: &str) -> Option<&Entry> {
        self.files.get(&file)?.entries.get(key)
    }

    fn updates_of(&self, file: usize) -> Vec<&'u Update> {
        let updates = self.updates.iter().copied();
        updates.filter(|update| update.file == file && update.changes_file()).collect()
    }

    fn draft_file(
        &mut self,
        target: &Target,
        stored: &[KeyedRecord],
        file: usize,
    ) -> Result<(), CatalogError> {
        let write = |updates: &[&Update]| match &target.source.document {
            Some(document) => write_page(&**document, target, stored, updates),
            None => Ok((write_catalog(target, file, updates)?, None)),
        };
        let updates = self.updates_of(file);
        let (edited, page_notes) = match write(&updates) {
            Ok(written) => written,
            Err(error) => {
                self.unfit.extend(find_unfit(&updates, |trial| write(trial).err()));
                self.updates.retain(|update| !self.unfit.contains_key(&update.entry));
                match self.updates_of(file) {
                    fit if fit.len() == updates.len() => return Err(error),
                    fit if fit.is_empty() => return Ok(()),
                    fit => write(&fit)?,
                }
            }
        };
        self.page_notes = page_notes;
        self.files.insert(file, edited);
        Ok(())
    }
}

/// Halves a list that the format refuses, until the updates at fault stand alone.
fn find_unfit(
    updates: &[&Update],
    error_of: impl Fn(&[&Update]) -> Option<CatalogError>,
) -> HashMap<EntryId, CatalogError> {
    let (mut unfit, mut suspects) = (HashMap::new(), vec![updates]);
    for _ in 0..MAX_TRIALS {
        let Some(trial) = suspects.pop() else { break };
        match (error_of(trial), trial) {
            (None, _) | (_, []) => {}
            (Some(error), [only]) => _ = unfit.insert(only.entry.clone(), error),
            (Some(_), _) => suspects.extend(<[_; 2]>::from(trial.split_at(trial.len() / 2))),
        }
    }
    unfit
}

fn write_catalog(
    target: &Target,
    file: usize,
    updates: &[&Update],
) -> Result<Edited, CatalogError> {
    let (mut edits, mut marks) = (Vec::new(), ReviewMarks::default());
    for update in updates {
        let key = update.entry.key.as_str();
        match &update.text {
            TextUpdate::Keep => {}
            TextUpdate::Set(text) => edits.push(Edit { key, value: Some(text) }),
            TextUpdate::Remove => edits.push(Edit { key, value: None }),
        }
        match update.mark {
            MarkUpdate::Keep => {}
            MarkUpdate::Set => marks.to_set.push(key),
            MarkUpdate::Clear => marks.to_clear.push(key),
        }
    }
    target.files[file].edited(&target.source.files[file], &edits, &marks)
}

fn write_page(
    document: &dyn Document,
    target: &Target,
    stored: &[KeyedRecord],
    updates: &[&Update],
) -> Result<(Edited, Option<PageNotes>), CatalogError> {
    let kept = target.slots.all.iter().filter_map(|slot| Some((&*slot.key, slot.text()?)));
    let mut values: HashMap<_, _> = kept.collect();
    for update in updates {
        match &update.text {
            TextUpdate::Keep => {}
            TextUpdate::Set(text) => _ = values.insert(&update.entry.key, text),
            TextUpdate::Remove => _ = values.remove(update.entry.key.as_str()),
        }
    }
    let written = document.write_target(target.page(stored), &values)?;
    Ok((written.edited, Some(written.notes)))
}
