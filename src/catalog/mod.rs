//! Locale catalogs: a file's text to [`Entry`] values, and [`Edit`]s back to text.
//!
//! Each format implements [`Format`], and is listed in `registry.rs`. Formats that are parsed alike
//! share a folder: `tree` (JSON, YAML, TOML, PHP), `xml`, `apple` and `flat` (line by line). No
//! writer prints a whole file. Each replaces byte ranges, so all that it does not edit stays as it
//! is.

mod apple;
mod edits;
mod encoding;
mod entry;
mod error;
mod file;
mod flat;
mod format;
mod identify;
mod key_changes;
mod key_editing;
mod limits;
mod line_index;
mod plural_keys;
mod registry;
pub mod splice;
#[cfg(test)]
pub mod suite;
mod text_keys;
mod tree;
mod utf16;
mod xml;

pub use edits::Edit;
pub use encoding::{encode, read_text};
pub use entry::{Entry, Mark, Plural, PluralLayout};
pub use error::CatalogError;
pub use file::File;
pub use format::Format;
pub use identify::{Identified, identify, unsupported_format};
pub use key_changes::{
    KeyAdded, KeyError, KeyRemoved, KeyRenamed, add_key, remove_key, rename_key,
};
pub use key_editing::KeyMove;
pub use line_index::LineIndex;
pub use plural_keys::{PluralForm, PluralForms};
pub use registry::{format, formats};
