//! Locale catalogs, one file a format: text to entries, and edits back to text.

mod apple;
mod entry;
mod error;
mod flat;
mod format;
mod line_index;
pub mod splice;
#[cfg(test)]
pub mod suite;
mod tree;
mod xml;

pub use entry::{Entry, Mark, Plural, PluralLayout};
pub use error::CatalogError;
pub use format::{Edit, File, Format, PluralForm, PluralForms, cldr_forms, forms_by};
pub use line_index::LineIndex;

/// Every format, in the order in which `init` tries them.
pub fn formats() -> impl Iterator<Item = &'static dyn Format> {
    [tree::FORMATS, xml::FORMATS, apple::FORMATS, flat::FORMATS].into_iter().flatten().copied()
}

pub fn format(id: &str) -> Option<&'static dyn Format> {
    formats().find(|format| format.id() == id)
}

/// Deeper trees are no real catalog, and parsing them recurses.
pub const MAX_DEPTH: usize = 100;
