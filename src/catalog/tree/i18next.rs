//! i18next's JSON, where a plural form is a key with a suffix.

use super::{json, plurals};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms, cldr_forms, forms_by};
use crate::message::{Dialect, plural};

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
            entry.is_plural = plurals::split_form(&entry.key, '_').is_some();
        })?;
        plurals::mark_groups(&mut entries, '_', file.locale);
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        json::write(json::load, target, source, edits)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        let key = |group: &str, category: &str| format!("{group}_{category}");
        let cardinal = cldr_forms(target.locale, key);
        let ordinal = forms_by(plural::Scheme::Ordinal.forms(target.locale), key);
        Box::new(move |plural| {
            if plurals::is_ordinal(&plural.group) { ordinal(plural) } else { cardinal(plural) }
        })
    }
}
