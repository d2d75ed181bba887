//! The translation memory: what people wrote or approved, over all of a project's sets.
//!
//! It is no file, but is read from the catalogs when it is needed. A run hands it to the translator
//! as `Examples`, and `entries_list` searches it for similar entries.

use super::slot::{Slot, SlotState};
use super::translations::Translations;
use crate::project::lock::Origin;
use std::collections::HashSet;

/// A source text and a person's translation of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryEntry<'t> {
    pub source: &'t str,
    pub target: &'t str,
}

impl Translations<'_> {
    /// The memory of this locale, with each entry once. Stale and broken values are left out, and
    /// so are copies of the source, which teach nothing.
    pub fn memory(&self) -> Vec<MemoryEntry<'_>> {
        let mut seen = HashSet::new();
        self.slots().filter_map(trusted_entry).filter(|entry| seen.insert(*entry)).collect()
    }
}

fn trusted_entry<'t>(slot: &'t Slot) -> Option<MemoryEntry<'t>> {
    let entry = MemoryEntry { source: &slot.source_entry().value, target: slot.translation()? };
    let is_trusted = slot.origin() == Some(Origin::Person)
        && slot.state() == SlotState::UpToDate
        && entry.target != entry.source
        && slot.finding().is_none();
    if is_trusted { Some(entry) } else { None }
}
