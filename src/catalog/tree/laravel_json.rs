//! Laravel's `lang/LOCALE.json`, where each key is the source's text.

use super::node::ROOT;
use super::syntax::TreeSyntax;
use super::{entries, json};
use crate::catalog::key_editing::KeyEditing;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

/// The format `laravel-json`.
pub struct LaravelJson {
    /// Whether the keys are read as the texts, for a translation that serves as the source.
    pub reads_keys: bool,
}

impl Format for LaravelJson {
    fn id(&self) -> &'static str {
        "laravel-json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Laravel
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let tree = json::load(file.text)?;
        entries::read(&tree, ROOT, |entry, id| {
            // Laravel shows the key where a text is empty.
            if self.reads_keys || (file.is_source && entry.value.is_empty()) {
                entry.value = tree[id].name.to_string();
            }
        })
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        json::PLAIN.write(target, source, edits)
    }

    fn source_reader(&self) -> Option<&'static dyn Format> {
        Some(&Self { reads_keys: true })
    }
}

impl KeyEditing for LaravelJson {
    fn fixed_key_advice(&self, _source: File, _key: &str) -> Option<&'static str> {
        Some(
            "In Laravel's JSON files the key is the text. Change the text in the code and in the source file, then sync.",
        )
    }
}
