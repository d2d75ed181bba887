//! Removes a key. The source loses it last, so that a call that was cut off can be made again.

use super::error::KeyChangeError;
use super::files::{entries_in, format_of, only_in, targets_of, with_text};
use super::locate::{self, CatalogKey};
use super::rekey::Rekeying;
use super::rewrite::{Rewrite, apply_all};
use crate::catalog::{self, Entry, KeyRemoved};
use crate::project::{CatalogFile, Project, ProjectError, Source};
use crate::runtime::Call;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct RemovedKey {
    key: String,
    /// The source's texts, and then each target's.
    removed: Vec<RemovedText>,
}

#[derive(Serialize, JsonSchema)]
struct RemovedText {
    locale: String,
    key: String,
    value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

/// One file without the key.
struct Removal<'p> {
    file: CatalogFile<'p>,
    removed: KeyRemoved,
}

/// Removes the key and its plural forms from every file that has them, even if the source has not.
pub fn remove(call: Call, qualified: &str) -> Result<RemovedKey, KeyChangeError> {
    let project = Project::open(call.settings)?;
    let CatalogKey { catalog, key } = locate::existing(&project, qualified)?;
    let rekeying = Rekeying::begin(&project, catalog, call)?;
    let source = Source::read(&project, catalog)?;
    let key = locate::message_name(&source, key);

    let (mut in_source, mut in_targets) = (Vec::new(), Vec::new());
    for (index, file) in source.files.iter().enumerate() {
        let removed = without(file, file, key)?;
        for target in targets_of(&source, index)? {
            in_targets.push(remove_from_target(target, file, &removed.text, key)?);
        }
        in_source.push((file, removed));
    }
    let mut texts = Vec::new();
    for (file, removed) in &in_source {
        texts.extend(removed.entries.iter().map(|entry| RemovedText::new(&source, file, entry)));
    }
    for Removal { file, removed } in &in_targets {
        texts.extend(removed.entries.iter().map(|entry| RemovedText::new(&source, file, entry)));
    }
    if texts.is_empty() {
        return Err(ProjectError::unknown_key(qualified).into());
    }

    let target_steps = in_targets.iter().map(|one| Rewrite::new(&one.file, &one.removed.text));
    let source_steps = in_source.iter().map(|(file, removed)| Rewrite::new(file, &removed.text));
    apply_all(&target_steps.chain(source_steps).collect::<Vec<_>>(), &rekeying)?;
    for Removal { file, removed } in &in_targets {
        let keys: Vec<_> = removed.entries.iter().map(|entry| entry.key.as_str()).collect();
        rekeying.drop_records(project.locale(file.file().locale)?, &keys)?;
    }
    Ok(RemovedKey { key: source.qualified(key).into(), removed: texts })
}

fn remove_from_target<'p>(
    target: CatalogFile<'p>,
    source: &CatalogFile,
    new_source: &str,
    key: &str,
) -> Result<Removal<'p>, KeyChangeError> {
    if !format_of(source)?.holds_all_locales() {
        return Ok(Removal { removed: without(&target, source, key)?, file: target });
    }
    // The source's own step removes the key from every locale.
    let after = entries_in(&target, new_source, with_text(source, new_source))?;
    let entries = only_in(&target.entries_for(source)?, &after);
    Ok(Removal { removed: KeyRemoved { text: target.file().text.into(), entries }, file: target })
}

fn without(
    file: &CatalogFile,
    source: &CatalogFile,
    key: &str,
) -> Result<KeyRemoved, KeyChangeError> {
    catalog::remove_key(format_of(file)?, file.file(), source.file(), key)
        .map_err(|cause| KeyChangeError::refused(file, cause))
}

impl RemovedText {
    fn new(source: &Source, file: &CatalogFile, entry: &Entry) -> Self {
        Self {
            locale: file.file().locale.into(),
            key: source.qualified(&entry.key).into(),
            value: entry.text().into(),
            description: entry.description.clone(),
        }
    }
}
