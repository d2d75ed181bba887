//! The state of each key, as the files and the lock show it. Nothing here writes.
//!
//! `Sources` reads the source catalogs. `Translations` lays one locale over them: a `Target` for
//! each catalog, with a `Slot` for each key.

mod authorship;
mod catalog_file;
mod document;
mod memory;
mod reading;
mod renamed;
mod slot;
mod slots;
mod source;
mod sources;
mod target;
mod translations;

pub use authorship::TargetValue;
pub use catalog_file::{CatalogFile, Edited, ReviewMarks};
pub use document::{
    AlignedPassage, Alignment, Document, END_OF_PAGE, PageNotes, SourcePassage, TargetPage,
    WrittenPage,
};
pub use memory::MemoryEntry;
pub use slot::{Slot, SlotState, protects};
pub use source::{Source, SourceEntry};
pub use sources::{Sources, find_key, key_in};
pub use target::{Orphan, StateCounts, Target};
pub use translations::Translations;
