//! Locale catalogs, one file a format: text to entries, and edits back to text.

mod apple;
mod edits;
mod encoding;
mod entry;
mod error;
mod flat;
mod format;
mod identify;
mod key_changes;
mod key_editing;
mod line_index;
pub mod splice;
#[cfg(test)]
pub mod suite;
mod text_keys;
mod tree;
mod xml;

pub use encoding::{encode, read_text};
pub use entry::{Entry, Mark, Plural, PluralLayout};
pub use error::CatalogError;
pub use format::{Edit, File, Format, PluralForm, PluralForms, cldr_forms};
pub use identify::{Identified, identify, unsupported_format};
pub use key_changes::{
    KeyAdded, KeyError, KeyRemoved, KeyRenamed, add_key, remove_key, rename_key,
};
pub use key_editing::KeyMove;
pub use line_index::LineIndex;

/// Every format, with the commonest of each file ending first.
pub fn formats() -> impl Iterator<Item = &'static dyn Format> {
    [tree::FORMATS, xml::FORMATS, apple::FORMATS, flat::FORMATS].into_iter().flatten().copied()
}

/// The format that a config names by `id`.
pub fn format(id: &str) -> Option<&'static dyn Format> {
    formats().find(|format| format.id() == id)
}

/// Deeper trees are no real catalog, and parsing them recurses.
pub const MAX_DEPTH: usize = 100;
