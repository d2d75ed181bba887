//! What a save is asked to do, and what became of it.

use crate::catalog::CatalogError;
use crate::project::file_failure::FileFailure;
use crate::project::lock::{Digest, Record};
use crate::project::state::Translations;
use std::collections::{BTreeMap, HashMap};

/// A key of one of the targets that a save has read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EntryId {
    /// Its place in `Translations::targets`.
    pub target: usize,
    pub key: String,
}

/// What a save does to one key: to its text, to its review mark and to its record.
pub struct Update {
    pub entry: EntryId,
    /// Which of the target's files holds the key.
    pub file: usize,
    pub text: TextUpdate,
    pub mark: MarkUpdate,
    /// The new record, or `None` for none. With `TextUpdate::Set`, the save fills in the digest of
    /// the value as it reads back.
    pub record: Option<Record>,
    /// Whether a caller gave the text.
    pub is_edit: bool,
}

/// What becomes of the text in the file.
#[derive(Clone, PartialEq)]
pub enum TextUpdate {
    Keep,
    Set(String),
    Remove,
}

/// What becomes of the format's review mark. A new text clears it unless it is `Set`.
#[derive(Clone, Copy, PartialEq)]
pub enum MarkUpdate {
    Keep,
    Set,
    Clear,
}

/// How much a save covers.
#[derive(Clone, Copy, PartialEq)]
pub enum SaveScope {
    /// Each update stands alone, and a file that cannot take one still takes the others.
    Entries,
    /// The updates depend on each other, so the save ends where one fails. All other records are
    /// brought up to date too, and outdated pages are written, each of which fails alone.
    Locale,
}

/// All that one save is to do.
#[derive(Default)]
pub struct SavePlan {
    /// At most one for each entry. New keys are written in this order.
    pub updates: Vec<Update>,
    /// Records to drop, which are of text that no catalog holds.
    pub forgotten: Vec<ArchivedId>,
}

/// The record of a removed paragraph, or of a value in a file that belongs to no catalog any more.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ArchivedId {
    pub path: String,
    pub key: String,
    pub source: Digest,
}

/// The updates that were not made.
#[derive(Default)]
pub struct Unsaved {
    /// The format cannot hold these.
    pub unwritable: HashMap<EntryId, CatalogError>,
    /// By their place in `Translations::targets`, the targets that could not be written.
    pub failed: BTreeMap<usize, FileFailure>,
}

impl Unsaved {
    /// The targets that could not be written, in their order.
    pub fn into_failures(self) -> Vec<FileFailure> {
        self.failed.into_values().collect()
    }
}

impl SavePlan {
    /// Whether there is nothing to do.
    pub fn is_empty(&self) -> bool {
        self.updates.is_empty() && self.forgotten.is_empty()
    }

    /// Puts the updates in the source's order.
    pub fn sort(&mut self, translations: &Translations) {
        self.updates.sort_by_cached_key(|update| {
            let EntryId { target, key } = &update.entry;
            (*target, translations.targets[*target].slots.position(key))
        });
    }
}

impl Update {
    /// An update that changes only the lock.
    pub fn of_record(entry: EntryId, file: usize, record: Option<Record>) -> Self {
        Self { entry, file, text: TextUpdate::Keep, mark: MarkUpdate::Keep, record, is_edit: false }
    }

    /// The same update, which also changes the text.
    #[must_use]
    pub fn with_text(self, text: TextUpdate) -> Self {
        Self { text, ..self }
    }

    /// Whether it changes more than the lock.
    pub fn changes_file(&self) -> bool {
        self.text != TextUpdate::Keep || self.mark != MarkUpdate::Keep
    }
}
