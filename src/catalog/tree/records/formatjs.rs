//! What `formatjs extract` writes: ICU messages as records, by id or in a list.
//!
//! A target may also be what `formatjs compile` writes, plain texts by id, and then stays so.

use super::schema::{DESCRIPTION, RecordSchema};
use crate::catalog::key_editing::KeyEditing;
use crate::catalog::tree::json::{self, Json};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

const SYNTAX: Json = Json(json::parse);
const SCHEMA: RecordSchema = RecordSchema {
    // The default, and those of its formatters for Crowdin and Smartling, Transifex and Lokalise.
    text_fields: &["defaultMessage", "message", "string", "translation"],
    allows_plain_texts: true,
    has_plural_forms: false,
    copied_fields: &[DESCRIPTION],
    updates: |_, _| Vec::new(),
};

/// The format `formatjs-json`.
pub struct FormatJs;

impl Format for FormatJs {
    fn id(&self) -> &'static str {
        "formatjs-json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Icu
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        SCHEMA.read(&SYNTAX, file)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        SCHEMA.write(&SYNTAX, target, source, edits)
    }
}

impl KeyEditing for FormatJs {
    fn fixed_key_advice(&self, _source: File, _key: &str) -> Option<&'static str> {
        Some(
            "This file is extracted from the code. Change the message there, run `formatjs extract`, then sync.",
        )
    }
}
