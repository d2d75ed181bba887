//! `init`: finds a folder's catalogs, writes the config for them, and records what is there.
//!
//! `survey` lists the files and sorts them into each `family`, and `source` finds a family's
//! source. `choice` picks the catalogs that count, `grouping` gathers them into sets, and
//! `new_config` is what gets written.

pub mod baseline;
mod choice;
mod config_file;
mod documents;
mod family;
mod grouping;
mod names;
mod new_config;
mod notes;
mod options;
mod source;
mod survey;

pub use options::InitOptions;

use super::config::Config;
use super::locale::is_same_locale;
use super::{FileFailure, Project, ProjectError, Selection};
use crate::folder::Folder;
use crate::runtime::Call;
use choice::ChosenCatalogs;
use config_file::ConfigFile;
use grouping::PlannedSet;
use new_config::{NewConfig, NewSet};
use schemars::JsonSchema;
use serde::Serialize;
use survey::Survey;

/// What `init` did.
#[derive(Serialize, JsonSchema)]
pub struct InitResult {
    path: String,
    config: NewConfig,
    /// How many source files the config covers.
    catalogs: usize,
    /// What was assumed or left out.
    notes: Vec<String>,
}

/// Finds the catalogs, writes a config for them and records a baseline. It writes nothing unless
/// the new config opens.
pub fn write_config(call: Call, options: &InitOptions) -> Result<InitResult, ProjectError> {
    let folder = Folder::granted(call.settings)?;
    let place = ConfigFile::claim(&folder, call.settings, options.force)?;
    options.check(&folder)?;

    let mut survey = Survey::of(&folder, options)?;
    let mut pages = documents::groups(&folder, &survey.walk.files, options);
    let mut choice =
        ChosenCatalogs::of(std::mem::take(&mut survey.found), options.targets.is_some());
    if pages.is_empty() {
        choice = choice.checked(&survey.obstacles)?;
    }
    let mut groups = grouping::groups(&folder, &choice);
    let mut notes = notes::notes(&survey, &choice, &groups, options);
    let is_one_catalog =
        pages.is_empty() && matches!(&groups[..], [only] if only.sources.len() == 1);
    documents::share_targets(&mut pages, &groups);
    groups.append(&mut pages);
    let config = NewConfig::new(with_targets(groups, options)?, is_one_catalog);

    let path = place.file.to_string();
    let json = serde_json::to_string_pretty(&config).unwrap_or_default() + "\n";
    let project = Project::new(folder, Config::from_json(&path, &json)?)?;
    project.check_links()?;
    notes.extend(place.write(&project.folder, &json)?);
    notes.extend(record_baseline(&project, call));
    Ok(InitResult { path, config, catalogs: project.catalogs().len(), notes })
}

/// The config is written by now, so whatever goes wrong here is only a note.
fn record_baseline(project: &Project, call: Call) -> Vec<String> {
    let baseline = match baseline::record(project, call, &Selection::default()) {
        Ok(baseline) => baseline,
        Err(error) => return vec![format!("No baseline was recorded: {error}")],
    };
    let mut notes = Vec::new();
    if baseline.recorded > 0 {
        let count = baseline.recorded;
        notes.push(format!(
            "Recorded {count} translations as people's. Commit the lock with the config."
        ));
    }
    let unread = |file: &FileFailure| format!("No baseline until this is mended: {}", file.message);
    notes.extend(baseline.broken_files.iter().map(unread));
    notes
}

/// The sets with the targets that the user named, or else those that were found.
fn with_targets(
    groups: Vec<PlannedSet>,
    options: &InitOptions,
) -> Result<Vec<NewSet>, ProjectError> {
    let is_one_of_several = groups.len() > 1;
    let mut sets = Vec::new();
    for PlannedSet { mut set, sources } in groups {
        if let Some(mut named) = options.targets.clone() {
            // One set's source language may well be a target of the others.
            if is_one_of_several {
                named.retain(|locale| !is_same_locale(locale, &set.source_locale));
            }
            set.retarget(&named);
        }
        if !set.target_locales.is_empty() {
            sets.push(set);
        } else if options.targets.is_none() || !is_one_of_several {
            return Err(ProjectError::Undetermined(format!(
                "Found the source {}, but no translations. Name the target locales, as in \
                 --targets de,fr.",
                sources.first().unwrap_or(&set.files.pattern)
            )));
        }
    }
    Ok(sets)
}
