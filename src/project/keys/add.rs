//! Adds a key to a source.

use super::error::KeyChangeError;
use super::files::format_of;
use super::locate::{self, CatalogKey};
use super::rekey::Rekeying;
use super::rewrite::{Rewrite, apply_all};
use crate::catalog;
use crate::project::{Catalog, Project, Source};
use crate::runtime::{Call, Warning};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct AddedKey {
    /// As other tools take it.
    key: String,
    /// The source file.
    path: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
}

/// Writes only the source, so the key is then missing in every target.
pub fn add(
    call: Call,
    qualified: &str,
    value: &str,
    description: Option<&str>,
) -> Result<AddedKey, KeyChangeError> {
    let project = Project::open(call.settings)?;
    let CatalogKey { catalog, key } = locate::by_path(&project, qualified)?;
    let rekeying = Rekeying::begin(&project, catalog, call)?;
    let source = Source::read(&project, catalog)?;
    let file = &source.files[0];
    let added = catalog::add_key(format_of(file)?, file.file(), key, value, description)
        .map_err(|cause| KeyChangeError::refused(file, cause))?;
    if source.has_key_or_plural(key) {
        return Err(KeyChangeError::taken(file, key));
    }
    apply_all(&[Rewrite::new(file, &added.text)], &rekeying)?;

    let mut warnings = Vec::new();
    if description.is_some() && !added.has_description {
        let message = "This format has no place for a description, so it was left out.";
        warnings.push(Warning::new("DESCRIPTION_NOT_WRITTEN", message));
    }
    if !is_valid_message(&project, catalog, key) {
        let message = "The value is no valid message in this format, so a sync will not translate \
                       it. Mend it in the source file.";
        warnings.push(Warning::new("INVALID_MESSAGE", message));
    }
    Ok(AddedKey { key: source.qualified(key).into(), path: file.path.to_string(), warnings })
}

/// Whether the source's value for `key` parses. It is read back, since its file decides its syntax.
fn is_valid_message(project: &Project, catalog: &Catalog, key: &str) -> bool {
    let Ok(source) = Source::read(project, catalog) else { return true };
    source.position(key).is_none_or(|at| source.entries[at].message.parsed().nodes.is_ok())
}
