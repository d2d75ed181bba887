//! Adds a key to a source.

use super::error::KeyChangeError;
use super::files::format_of;
use super::locate::{self, Located};
use super::rekey::Rekeying;
use super::rewrite::{Rewrite, apply_all};
use crate::catalog;
use crate::project::{Project, Source};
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
    spelled: &str,
    value: &str,
    description: Option<&str>,
) -> Result<AddedKey, KeyChangeError> {
    let project = Project::open(call.settings)?;
    let Located { catalog, key } = locate::by_path(&project, spelled)?;
    let unlocked = Source::read(&project, catalog)?;
    let rekeying = Rekeying::begin(&project, &unlocked, call)?;
    // Another call may have changed it while this one waited for the locks.
    let source = Source::read(&project, catalog)?;
    let file = &source.files[0];
    let added = catalog::add_key(format_of(file)?, file.file(), key, value, description)
        .map_err(|cause| KeyChangeError::refused(file, cause))?;
    if locate::has(&source, key) {
        return Err(KeyChangeError::taken(file, key));
    }
    apply_all(&[Rewrite::new(file, &added.text)], &rekeying)?;

    let mut warnings = Vec::new();
    if description.is_some() && !added.has_description {
        let message = "This format has no place for a description, so it was left out.";
        warnings.push(Warning::new("DESCRIPTION_NOT_WRITTEN", message));
    }
    Ok(AddedKey { key: source.spell(key).into(), path: file.path.to_string(), warnings })
}
