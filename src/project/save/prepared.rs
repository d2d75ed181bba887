//! Makes the new text of a target's files, before anything is written.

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
pub struct PreparedTarget<'u> {
    /// The updates that are in the new text.
    pub updates: Vec<&'u Update>,
    /// The updates that the format cannot hold, and why.
    pub unwritable: HashMap<EntryId, CatalogError>,
    /// The new texts, by their place in `Target::files`.
    pub files: HashMap<usize, Edited>,
    /// The page's new notes, if it is a page that is written.
    pub page_notes: Option<PageNotes>,
}

impl<'u> PreparedTarget<'u> {
    /// Makes `updates` in memory. `stored` are the target's records. With `rewrites_outdated_page`,
    /// such a page gets a new text even if it has no updates.
    pub fn new(
        target: &Target,
        stored: &[KeyedRecord],
        updates: Vec<&'u Update>,
        rewrites_outdated_page: bool,
    ) -> Result<Self, ProjectError> {
        let mut prepared = Self { updates, ..Self::default() };
        for file in 0..target.files.len() {
            let is_due = rewrites_outdated_page && target.is_due_for_rewriting();
            if is_due || !prepared.updates_of(file).is_empty() {
                let outcome = prepared.prepare_file(target, stored, file);
                outcome.map_err(|error| target.files[file].named(error))?;
            }
        }
        Ok(prepared)
    }

    /// A key's entry as it reads back from the new text of `file`.
    pub fn read_back(&self, file: usize, key: &str) -> Option<&Entry> {
        self.files.get(&file)?.entries.get(key)
    }

    fn updates_of(&self, file: usize) -> Vec<&'u Update> {
        let updates = self.updates.iter().copied();
        updates.filter(|update| update.file == file && update.changes_file()).collect()
    }

    fn prepare_file(
        &mut self,
        target: &Target,
        stored: &[KeyedRecord],
        file: usize,
    ) -> Result<(), CatalogError> {
        let write = |updates: &[&Update]| match &target.source.document {
            Some(document) => write_page(&**document, target, stored, updates),
            None => Ok(NewText { edited: write_catalog(target, file, updates)?, page_notes: None }),
        };
        let updates = self.updates_of(file);
        let new_text = match write(&updates) {
            Ok(new_text) => new_text,
            Err(error) => {
                self.unwritable.extend(find_unwritable(&updates, |trial| write(trial).err()));
                self.updates.retain(|update| !self.unwritable.contains_key(&update.entry));
                let others = self.updates_of(file);
                // No single update is at fault, so the file itself is.
                if others.len() == updates.len() {
                    return Err(error);
                }
                if others.is_empty() {
                    return Ok(());
                }
                write(&others)?
            }
        };
        self.page_notes = new_text.page_notes;
        self.files.insert(file, new_text.edited);
        Ok(())
    }
}

/// One file as it is to be written.
struct NewText {
    edited: Edited,
    /// Only a page has these.
    page_notes: Option<PageNotes>,
}

/// Finds the updates that a format refuses, by halving the list until they stand alone.
fn find_unwritable(
    updates: &[&Update],
    error_of: impl Fn(&[&Update]) -> Option<CatalogError>,
) -> HashMap<EntryId, CatalogError> {
    let mut unwritable = HashMap::new();
    let mut suspects = vec![updates];
    for _ in 0..MAX_TRIALS {
        let Some(trial) = suspects.pop() else { break };
        let Some(error) = error_of(trial) else { continue };
        if let [only] = trial {
            unwritable.insert(only.entry.clone(), error);
        } else if !trial.is_empty() {
            let (first_half, second_half) = trial.split_at(trial.len() / 2);
            suspects.extend([first_half, second_half]);
        }
    }
    unwritable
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
) -> Result<NewText, CatalogError> {
    let kept = target.slots.all.iter().filter_map(|slot| Some((&*slot.key, slot.text()?)));
    let mut values: HashMap<_, _> = kept.collect();
    for update in updates {
        match &update.text {
            TextUpdate::Keep => {}
            TextUpdate::Set(text) => {
                values.insert(&update.entry.key, text);
            }
            TextUpdate::Remove => {
                values.remove(update.entry.key.as_str());
            }
        }
    }
    let written = document.write_target(target.page(stored), &values)?;
    Ok(NewText { edited: written.edited, page_notes: Some(written.notes) })
}
