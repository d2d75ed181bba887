//! `init`: finds a folder's catalogs, writes the config for them, and records what is there.
//!
//! `survey` reads paths as families of files, `source` finds each family's source, `choice` picks
//! the catalogs that count, and `grouping` gathers them into sets.

pub mod baseline;
mod choice;
mod config_file;
mod documents;
mod grouping;
mod names;
mod new_config;
mod notes;
mod source;
mod survey;

use super::config::{self, Config, PathPattern};
use super::locale::is_same_locale;
use super::{FileFailure, MAX_QUOTED_CHARS, Project, ProjectError, Selection};
use crate::catalog::{self, Format};
use crate::folder::Folder;
use crate::runtime::{Call, excerpt};
use choice::Choice;
use config_file::ConfigFile;
use grouping::Group;
use new_config::{NewConfig, NewSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use survey::Survey;

/// What the user has settled.
#[derive(Deserialize)]
pub struct Wishes {
    source: Option<String>,
    targets: Option<Vec<String>>,
    format: Option<String>,
    pattern: Option<String>,
    #[serde(default)]
    docs: bool,
    #[serde(default)]
    force: bool,
}

/// What `init` did.
#[derive(Serialize, JsonSchema)]
pub struct Written {
    path: String,
    config: NewConfig,
    /// How many source files the config covers.
    catalogs: usize,
    /// What was assumed or left out.
    notes: Vec<String>,
}

/// Writes nothing unless the new config opens.
pub fn write_config(call: Call, wishes: &Wishes) -> Result<Written, ProjectError> {
    let folder = Folder::granted(call.settings)?;
    let place = ConfigFile::claim(&folder, call.settings, wishes.force)?;
    wishes.check(&folder)?;

    let mut survey = Survey::of(&folder, wishes)?;
    let mut pages = documents::groups(&folder, &survey.walk.files, wishes);
    let mut choice = Choice::of(std::mem::take(&mut survey.found), wishes.targets.is_some());
    if pages.is_empty() {
        choice = choice.checked(&survey.obstacles)?;
    }
    let mut groups = grouping::groups(&folder, &choice);
    let mut notes = notes::notes(&survey, &choice, &groups, wishes);
    let is_one_catalog =
        pages.is_empty() && matches!(&groups[..], [only] if only.sources.len() == 1);
    documents::share_targets(&mut pages, &groups);
    groups.append(&mut pages);
    let config = NewConfig::new(with_targets(groups, wishes)?, is_one_catalog);

    let path = place.file.to_string();
    let json = serde_json::to_string_pretty(&config).unwrap_or_default() + "\n";
    let project = Project::new(folder, Config::from_json(&path, &json)?)?;
    project.check_links()?;
    notes.extend(place.write(&project.folder, &json)?);
    notes.extend(record_baseline(&project, call));
    Ok(Written { path, config, catalogs: project.catalogs().len(), notes })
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
fn with_targets(groups: Vec<Group>, wishes: &Wishes) -> Result<Vec<NewSet>, ProjectError> {
    let is_one_of_several = groups.len() > 1;
    let mut sets = Vec::new();
    for Group { mut set, sources } in groups {
        if let Some(mut wished) = wishes.targets.clone() {
            // One set's source language may well be a target of the others.
            if is_one_of_several {
                wished.retain(|locale| !is_same_locale(locale, &set.source_locale));
            }
            set.retarget(&wished);
        }
        if !set.target_locales.is_empty() {
            sets.push(set);
        } else if wishes.targets.is_none() || !is_one_of_several {
            return Err(ProjectError::Undetermined(format!(
                "Found the source {}, but no translations. Name the target locales, as in \
                 --targets de,fr.",
                sources.first().unwrap_or(&set.files.pattern)
            )));
        }
    }
    Ok(sets)
}

impl Wishes {
    fn check(&self, folder: &Folder) -> Result<(), ProjectError> {
        let known = config::format_ids();
        if let (Some(id), None) = (&self.format, self.catalog_format()) {
            let id = excerpt(id, MAX_QUOTED_CHARS);
            let cause = format!("The format \"{id}\" is none of {known}.");
            return Err(ProjectError::UnknownFormat(cause));
        }
        let Some(pattern) = &self.pattern else { return Ok(()) };
        folder.resolve(pattern).map_err(|error| ProjectError::Layout(error.to_string()))?;
        if self.format.is_none() && survey::formats_of(pattern).next().is_none() {
            let unnamed = format!("a .{} file", excerpt(survey::ending(pattern), MAX_QUOTED_CHARS));
            return Err(ProjectError::UnknownFormat(format!(
                "{} is {}, which is none of the formats that can be read: {known}. If it is one \
                 of them under another ending, name it with --format.",
                excerpt(pattern, MAX_QUOTED_CHARS),
                catalog::unsupported_format(pattern).unwrap_or(&unnamed)
            )));
        }
        Ok(())
    }

    fn catalog_format(&self) -> Option<&'static dyn Format> {
        catalog::format(self.format.as_deref()?)
    }

    fn path_pattern(&self) -> Result<Option<PathPattern>, ProjectError> {
        let pattern = self.pattern.clone().map(PathPattern::try_from).transpose();
        pattern.map_err(|error| ProjectError::Layout(format!("The pattern is wrong: {error}.")))
    }

    fn has_wildcards(&self) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| pattern.contains('*'))
    }
}
