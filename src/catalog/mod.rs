//! Locale catalogs, one file a format: text to entries, and edits back to text.

mod error;
mod format;
pub mod splice;

pub use error::CatalogError;
pub use format::{Edit, Entry, File, Format, Plural, PluralForm};

/// Every format, in the order in which `init` tries them.
pub static FORMATS: &[&dyn Format] = &[];

pub fn format(id: &str) -> Option<&'static dyn Format> {
    FORMATS.iter().copied().find(|format| format.id() == id)
}

/// Deeper trees are no real catalog, and parsing them recurses.
pub const MAX_DEPTH: usize = 100;
