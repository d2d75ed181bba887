//! vue-i18n's JSON, where one value holds all plural forms.

use super::json;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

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
        json::write(json::load, target, source, edits)
    }
}
