//! Xcode's string catalogs, where one JSON file holds every language.
//!
//! Under `strings`, each key has its `localizations`, one for each language. To edit one, it is
//! copied into memory as a `Localization`, changed there, and compared with the file.

mod file;
mod localization;
mod object;
#[cfg(test)]
mod tests;
mod write;

use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::splice::Splices;
use crate::catalog::tree::change::Changes;
use crate::catalog::tree::json;
use crate::catalog::tree::node::ROOT;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use file::XcStringsFile;

/// The format `apple-xcstrings`.
pub struct XcStrings;

impl Format for XcStrings {
    fn id(&self) -> &'static str {
        "apple-xcstrings"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["xcstrings"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::StringCatalog
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        if file.is_blank() {
            return Ok(Vec::new());
        }
        let catalog = XcStringsFile::parse(file)?;
        let entries = catalog.entries()?;
        if file.is_source && entries.is_empty() && catalog.locale != catalog.source_language {
            let cause =
                format!("its source language is {}, not {}", catalog.source_language, file.locale);
            return Err(catalog.tree.invalid(ROOT, cause));
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let text = if target.is_blank() { source.text } else { target.text };
        write::write(&XcStringsFile::parse(File { text, ..target })?, edits)
    }

    fn has_review_marks(&self) -> bool {
        true
    }

    fn set_review_marks(
        &self,
        target: File,
        _source: File,
        keys: &[&str],
        is_marked: bool,
    ) -> Result<String, CatalogError> {
        write::set_review_marks(&XcStringsFile::parse(target)?, keys, is_marked)
    }

    fn holds_all_locales(&self) -> bool {
        true
    }
}

/// A string is added, renamed and removed in all its languages at once.
impl KeyEditing for XcStrings {
    fn fixed_key_advice(&self, source: File, key: &str) -> Option<&'static str> {
        let catalog = XcStringsFile::parse(source).ok()?;
        if catalog.node_in_language(catalog.string(key)?, &catalog.source_language).is_some() {
            return None;
        }
        Some(
            "This key is the text, which Xcode extracts from the code. Change it there, build, then sync.",
        )
    }

    fn is_message_part(&self, suffix: &str) -> bool {
        suffix.starts_with('[')
    }

    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        write::add_string(&XcStringsFile::parse(source)?, entry).map(Some)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let catalog = XcStringsFile::parse(file)?;
        let Some(string) = catalog.string(renaming.from) else { return Ok(None) };
        catalog.check_is_free(renaming.to)?;
        let mut splices = Splices::default();
        splices.replace(catalog.tree[string].name_span(), json::quoted(renaming.to));
        Ok(Some(splices.apply(file.text)))
    }

    fn remove_message(&self, file: File, name: &str) -> Rewritten {
        let catalog = XcStringsFile::parse(file)?;
        let Some(string) = catalog.string(name) else { return Ok(None) };
        let mut changes = Changes::default();
        changes.remove(&catalog.tree, string);
        Ok(Some(catalog.text_with(&changes)))
    }
}
