//! Records the translations that a project already has, so that later changes can be told.

use crate::project::file_failure::FileFailure;
use crate::project::lock::Lock;
use crate::project::save::{EntryId, Save, SavePlan, SaveScope, Update, migrate};
use crate::project::state::{Sources, Translations};
use crate::project::{Project, ProjectError, Selection};
use crate::runtime::Call;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    /// The translations that the lock lacked, over all locales.
    pub recorded: usize,
    pub locales: Vec<LocaleBaseline>,
    /// Files that could not be read, and so have no baseline yet.
    pub broken_files: Vec<FileFailure>,
}

#[derive(Serialize, JsonSchema)]
pub struct LocaleBaseline {
    pub locale: String,
    pub recorded: usize,
}

/// Records each translation that the lock lacks as a person's, and as current. It changes no
/// catalog and no record that is there, and a broken file fails alone.
pub fn record(
    project: &Project,
    call: Call,
    selection: &Selection,
) -> Result<Baseline, ProjectError> {
    let sources = Sources::of(project, project.catalogs_in(selection.sets.as_deref())?);
    let locales = sources.locales(selection.locales.as_deref())?;
    migrate(project, call)?;
    let mut baseline = Baseline::default();
    baseline.broken_files.extend(sources.failures().cloned());
    for locale in locales {
        let sources = sources.iter().collect();
        let saved =
            Save { project, sources, locale, scope: SaveScope::Entries }.commit(call, plan)?;
        let NewRecords { recorded, failures } = saved.outcome;
        baseline.recorded += recorded;
        baseline.broken_files.extend(failures);
        baseline.locales.push(LocaleBaseline { locale: locale.into(), recorded });
    }
    baseline.broken_files.dedup_by(|one, other| one.message == other.message);
    Lock::open(project)?.create()?;
    Ok(baseline)
}

struct NewRecords {
    recorded: usize,
    failures: Vec<FileFailure>,
}

fn plan(translations: &Translations) -> (SavePlan, NewRecords) {
    let mut updates = Vec::new();
    for (position, target) in translations.targets.iter().enumerate() {
        for slot in target.slots().filter(|slot| !slot.is_recorded && slot.record.is_some()) {
            let entry = EntryId { target: position, key: slot.key.to_string() };
            updates.push(Update::of_record(entry, slot.file, slot.record.clone()));
        }
    }
    let found = NewRecords { recorded: updates.len(), failures: translations.failures.clone() };
    (SavePlan { updates, ..SavePlan::default() }, found)
}
