//! i18next's JSON, where a plural form is a key with a suffix.

mod layouts;
#[cfg(test)]
mod tests;

use super::syntax::TreeSyntax;
use super::{json, plural_arrays, plurals};
use crate::catalog::key_editing::{KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::plural_keys::FormKey;
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms};
use crate::message::Dialect;

/// The format `i18next-json`.
pub struct I18next;

impl Format for I18next {
    fn id(&self) -> &'static str {
        "i18next-json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::I18next
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let mut entries = json::read(file.text, |entry| {
            entry.is_plural = FormKey::split(&entry.key, '_').is_some();
        })?;
        plurals::mark_groups(&mut entries, '_', file.locale);
        layouts::mark_older_layouts(&mut entries, file.locale);
        plural_arrays::mark(&mut entries, file.locale);
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        json::PLAIN.write(target, source, edits)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        let forms = layouts::TargetForms::new(target);
        Box::new(move |plural| forms.of(plural))
    }
}

impl KeyEditing for I18next {
    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        json::rename(file.text, renaming.moves)
    }
}
