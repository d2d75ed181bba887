//! The state of each key, as the files and the lock show it. Nothing here writes.
//!
//! `Sources` reads the source catalogs. `Translations` lays one locale over them: a `Target` for
//! each catalog, with a `Slot` for each key.

mod authorship;
mod catalog_file;
mod document;
mod renamed;
mod slot;
mod slots;
mod source;
mod sources;
mod target;
mod translations;

pub use authorship::{CHANGED_WITH_SOURCE, TargetValue};
pub use catalog_file::{CatalogFile, Edited, MAX_CATALOG_BYTES, ReviewMarks};
pub use document::{
    AlignedPassage, Alignment, Document, END_OF_PAGE, PageNotes, SourcePassage, TargetPage,
    WrittenPage,
};
pub use slot::{Slot, State, protects};
pub use source::{Source, SourceEntry};
pub use sources::{Sources, find_key, key_in};
pub use target::{Counts, Orphan, Target};
pub use translations::Translations;
