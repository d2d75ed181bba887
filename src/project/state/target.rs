//! One catalog in one target locale, laid over its source and the lock.

use super::authorship::{Observed, TargetValue};
use super::catalog_file::CatalogFile;
use super::document::{PageNotes, TargetPage};
use super::slot::{Slot, SlotState};
use super::slots::Slots;
use super::source::Source;
use crate::catalog::Entry;
use crate::project::ProjectError;
use crate::project::lock::{KeyedRecord, Origin, Record};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};
use std::ops::AddAssign;

/// The translation of one catalog into one locale.
pub struct Target<'s> {
    pub source: &'s Source<'s>,
    /// The locale as the catalog's set spells it.
    pub locale: &'s str,
    pub files: Vec<CatalogFile<'s>>,
    /// The path under which the lock keeps its records.
    pub(crate) path: String,
    pub(crate) slots: Slots<'s>,
    /// By key.
    pub(crate) orphans: BTreeMap<String, Orphan>,
    /// Whether it is a page that must be written even with nothing to translate.
    pub is_outdated: bool,
    pub(crate) page_notes: PageNotes,
    /// Today's keys of reworded paragraphs, by their keys in the lock.
    reworded: HashMap<String, String>,
}

/// A value whose key the source lacks.
pub struct Orphan {
    pub file: usize,
    pub value: TargetValue,
    pub record: Option<Record>,
    pub is_ignored: bool,
}

// How many keys are in each state. A doc comment here would go into the tools' schemas.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StateCounts {
    pub missing: usize,
    pub stale: usize,
    pub up_to_date: usize,
}

impl<'s> Target<'s> {
    /// Reads the files, and gives each value the best of its key's `stored` records. Call
    /// `bring_up_to_date` next.
    pub(crate) fn read(
        source: &'s Source<'s>,
        locale: &'s str,
        stored: &[KeyedRecord],
    ) -> Result<Self, ProjectError> {
        let files = CatalogFile::read_all(source.project, source.catalog, locale)?;
        let has_had_values = || stored.iter().any(|stored| stored.record.is_of_a_value());
        if files[0].is_blank() && !files[1..].iter().any(CatalogFile::exists) && has_had_values() {
            return Err(ProjectError::Emptied(files[0].path.to_string()));
        }
        let mut target = Self {
            source,
            locale,
            path: source.catalog.path(locale),
            slots: Slots::new(source, &files, locale),
            files,
            orphans: BTreeMap::new(),
            is_outdated: false,
            page_notes: PageNotes::new(),
            reworded: HashMap::new(),
        };
        for file in 0..target.files.len() {
            let entries = target.read_entries(file, stored)?;
            target.add_values(file, entries);
        }
        target.add_records(stored);
        Ok(target)
    }

    fn read_entries(
        &mut self,
        file: usize,
        stored: &[KeyedRecord],
    ) -> Result<Vec<Entry>, ProjectError> {
        let Some(document) = &self.source.document else {
            return self.files[file].entries_for(&self.source.files[file]);
        };
        let alignment = document.read_target(self.page(stored));
        let alignment = alignment.map_err(|error| self.files[file].named(error))?;
        self.is_outdated = alignment.is_outdated;
        self.page_notes = alignment.notes;
        let mut entries = Vec::new();
        for passage in alignment.passages {
            if let Some(recorded_key) = passage.recorded_key {
                self.reworded.insert(recorded_key, passage.entry.key.clone());
            }
            entries.push(passage.entry);
        }
        Ok(entries)
    }

    /// This target, as its source's `Document` takes it.
    pub(crate) fn page<'a>(&'a self, recorded: &'a [KeyedRecord]) -> TargetPage<'a> {
        let file = &self.files[0];
        TargetPage { locale: self.locale, text: file.file().text, recorded }
    }

    fn add_values(&mut self, file: usize, entries: Vec<Entry>) {
        let mut next = 0;
        for mut entry in entries {
            let key = std::mem::take(&mut entry.key);
            let value = TargetValue::new(self.source, entry);
            let Some(position) = self.slots.position_near(next, &key) else {
                let is_ignored = self.source.catalog.is_ignored(&key);
                self.orphans.insert(key, Orphan { file, value, record: None, is_ignored });
                continue;
            };
            let slot = &mut self.slots.all[position];
            // An empty value counts only where the source is empty too.
            let is_value = !value.text.is_empty() || slot.source_entry().value.is_empty();
            slot.value = if is_value { Some(value) } else { None };
            slot.file = file;
            next = position + 1;
        }
    }

    fn add_records(&mut self, stored: &[KeyedRecord]) {
        let mut next = 0;
        for KeyedRecord { key, record } in stored {
            if record.notes().removed.is_some() {
                continue;
            }
            let key = self.reworded.get(key).unwrap_or(key);
            if let Some(position) = self.slots.position_near(next, key) {
                let slot = &mut self.slots.all[position];
                if slot.record.as_ref().is_none_or(|rival| slot.observed().prefers(record, rival)) {
                    slot.record = Some(record.clone());
                }
                slot.is_recorded = true;
                next = position + 1;
            } else if let Some(orphan) = self.orphans.get_mut(key) {
                let observed = orphan.observed(self.source);
                if orphan.record.as_ref().is_none_or(|rival| observed.prefers(record, rival)) {
                    orphan.record = Some(record.clone());
                }
            }
        }
    }

    /// Turns each record from what the lock last saw into what is true today.
    pub(crate) fn bring_up_to_date(&mut self) {
        for slot in &mut self.slots.all {
            let stored = slot.record.take();
            let observed = slot.observed();
            let former_source = match &stored {
                Some(stored) if !observed.has_source_of(stored) => Some(stored.last_source()),
                _ => None,
            };
            slot.record = observed.current_record(stored);
            if slot.has_current_source() && !slot.reasons().is_empty() {
                slot.former_source = former_source;
            }
        }
        for orphan in self.orphans.values_mut() {
            let stored = orphan.record.take();
            orphan.record = orphan.observed(self.source).current_record(stored);
        }
    }

    /// Its keys in the source's order, less those that the config ignores.
    pub fn slots(&self) -> impl Iterator<Item = &Slot<'s>> {
        self.slots.all.iter().filter(|slot| !slot.tracked.is_ignored)
    }

    /// The slot of a bare key.
    pub fn slot(&self, key: &str) -> Option<&Slot<'s>> {
        let slot = &self.slots.all[self.slots.position(key)?];
        if slot.tracked.is_ignored { None } else { Some(slot) }
    }

    /// Its orphans by key, less those that the config ignores.
    pub(crate) fn orphans(&self) -> impl Iterator<Item = (&String, &Orphan)> {
        self.orphans.iter().filter(|(_, orphan)| !orphan.is_ignored)
    }

    /// Each key that has or may have a value, with the record that is true today.
    pub(crate) fn records(&self) -> impl Iterator<Item = (&str, Option<&Record>)> {
        let slots = self.slots.all.iter().map(|slot| (&*slot.key, slot.record.as_ref()));
        slots.chain(self.orphans.iter().map(|(key, orphan)| (&**key, orphan.record.as_ref())))
    }

    /// Whether it is an outdated page that a run may write.
    pub(crate) fn is_due_for_rewriting(&self) -> bool {
        self.is_outdated && !self.source.set().is_check_only(self.locale)
    }

    /// How many of its keys are in each state.
    pub fn counts(&self) -> StateCounts {
        let mut counts = StateCounts::default();
        for slot in self.slots() {
            counts.add(slot.state());
        }
        counts.with_page_of(self)
    }
}

impl Orphan {
    fn observed<'a>(&'a self, source: &'a Source<'a>) -> Observed<'a> {
        Observed { source, source_entry: None, value: Some(&self.value) }
    }

    /// An orphan that the lock does not know is a person's, like any other value.
    pub fn origin(&self, source: &Source) -> Origin {
        match &self.record {
            Some(record) => record.origin,
            None if self.value.text.is_empty() => Origin::Machine,
            None if source.project.uses_verbatra_files() => Origin::Unknown,
            None => Origin::Person,
        }
    }
}

impl StateCounts {
    /// Counts one more key.
    pub fn add(&mut self, state: SlotState) {
        match state {
            SlotState::Missing => self.missing += 1,
            SlotState::Stale => self.stale += 1,
            SlotState::UpToDate => self.up_to_date += 1,
            SlotState::Unused => {}
        }
    }

    /// Completes the counts of `target`: an outdated page with no pending paragraph counts as one
    /// stale entry.
    #[must_use]
    pub fn with_page_of(self, target: &Target) -> Self {
        if target.is_outdated && self.is_in_sync() { Self { stale: 1, ..self } } else { self }
    }

    /// Whether nothing is missing or stale.
    pub fn is_in_sync(self) -> bool {
        self.missing + self.stale == 0
    }
}

impl AddAssign for StateCounts {
    fn add_assign(&mut self, more: Self) {
        self.missing += more.missing;
        self.stale += more.stale;
        self.up_to_date += more.up_to_date;
    }
}
