//! vue-i18n's JSON, where one value holds all plural forms.

use super::json;
use super::syntax::TreeSyntax;
use crate::catalog::key_editing::{KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

/// The format `vue-i18n-json`.
pub struct VueI18n;

impl Format for VueI18n {
    fn id(&self) -> &'static str {
        "vue-i18n-json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Vue
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        json::read(file.text, |entry| entry.is_plural = entry.value.contains('|'))
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        json::PLAIN.write(target, source, edits)
    }
}

impl KeyEditing for VueI18n {
    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        json::rename(file.text, renaming.moves)
    }
}
