//! ICU messages in JSON: nested for next-intl, or flat with dotted names for react-intl.

use super::syntax::TreeSyntax;
use super::{json, plural_arrays};
use crate::catalog::key_editing::{KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms};
use crate::message::Dialect;
use crate::message::plural::LocaleForms;

/// The format `next-intl-json`.
pub struct NextIntl;

impl Format for NextIntl {
    fn id(&self) -> &'static str {
        "next-intl-json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Icu
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let mut entries = json::read(file.text, |entry| entry.is_plural = is_plural(&entry.value))?;
        plural_arrays::mark(&mut entries, file.locale);
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        json::PLAIN.write(target, source, edits)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        let language = LocaleForms::new(target.locale);
        Box::new(move |plural| plural_arrays::forms(&plural.group, &language))
    }
}

impl KeyEditing for NextIntl {
    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        json::rename(file.text, renaming.moves)
    }
}

/// Whether `value` is an ICU message with a plural. It parses only the few that could be one.
pub fn is_plural(value: &str) -> bool {
    value.contains('{')
        && (value.contains("plural") || value.contains("selectordinal"))
        && Dialect::Icu.is_plural(value)
}
