//! A locale project: a folder of source files and their translations, described by a config.
//!
//! From the bottom up: `config` and `glossary` say what is wanted, and `layout` finds the files.
//! The `lock` records where each translation came from, and `local` what stays out of git. `state`
//! reads all this into a `Slot` for each key. `save` is the only way a translation changes. On it
//! stand `edit`, `tidy` and `keys`, and on those the commands: `check`, `run` and `init`.
//!
//! `pages` makes documents look like catalogs, and `verbatra` has all that must match that tool.

pub mod check;
mod config;
mod edit;
mod error;
mod file_failure;
pub mod glossary;
pub mod init;
pub mod keys;
mod layout;
pub mod local;
mod locale;
mod lock;
mod pages;
mod review_reason;
pub mod run;
mod save;
mod state;
mod tidy;
mod verbatra;

#[cfg(test)]
mod tests;

pub use config::{Config, DocumentSettings, HumanEdits, MAX_SETS, MAX_TARGETS, Set, SetFormat};
pub use edit::{
    Decision, EntryRefusal, EntryResult, EntryValue, decide, edit, retranslate, write_entries,
};
pub use error::ProjectError;
pub use file_failure::FileFailure;
pub use layout::{Catalog, FormatFile};
pub use locale::{base_language, is_locale};
pub use lock::Origin;
pub use review_reason::ReviewReason;
pub use state::{
    AlignedPassage, Alignment, CatalogFile, Document, END_OF_PAGE, MemoryEntry, PageNotes, Slot,
    SlotState, Source, SourceEntry, SourcePassage, Sources, StateCounts, Target, TargetPage,
    Translations, WrittenPage,
};

use crate::folder::Folder;
use crate::runtime::Settings;
use layout::StateFiles;
use serde::Deserialize;
use std::cell::Cell;

/// A folder with a config. Opening it finds the catalogs, and reads none of them.
pub struct Project {
    pub config: Config,
    folder: Folder,
    state_files: StateFiles,
    catalogs: Vec<Catalog>,
    /// Whether `check_links` has passed.
    are_links_checked: Cell<bool>,
    sites: pages::Sites,
}

/// The part of a project that a call is about. `None` is all.
#[derive(Default, Deserialize)]
pub struct Selection {
    pub locales: Option<Vec<String>>,
    pub sets: Option<Vec<String>>,
}

impl Project {
    /// Opens the project in the granted folder. It fails if the config is absent or wrong.
    pub fn open(settings: &Settings) -> Result<Self, ProjectError> {
        let folder = Folder::granted(settings)?;
        let config = config::find(&folder, settings.project_config.as_deref())?;
        Self::new(folder, config)
    }

    fn new(folder: Folder, mut config: Config) -> Result<Self, ProjectError> {
        let state_files = StateFiles::new(&folder, &config)?;
        let catalogs = layout::find_catalogs(&folder, &config, &state_files)?;
        if state_files.are_verbatra_files {
            config.add_length_limits(verbatra::length_limits(&folder));
        }
        Ok(Self {
            config,
            folder,
            state_files,
            catalogs,
            are_links_checked: Cell::new(false),
            sites: pages::Sites::default(),
        })
    }

    /// Refuses if the config's safety settings keep the project's text from LibreTranslate.
    pub fn check_may_send(&self, settings: &Settings) -> Result<(), ProjectError> {
        Ok(self.config.safety.check(settings)?)
    }

    /// The configured spelling of a target locale.
    pub fn locale(&self, asked: &str) -> Result<&str, ProjectError> {
        let targets = &self.config.target_locales;
        match targets.iter().find(|target| locale::is_same_locale(target, asked)) {
            Some(target) => Ok(target),
            None => Err(ProjectError::UnknownLocale {
                asked: error::shortened(asked),
                from: self.config.source_locale.clone(),
                targets: targets.join(", "),
            }),
        }
    }

    /// The target locales that were asked for, or all, in the config's order.
    pub fn locales(&self, asked: Option<&[String]>) -> Result<Vec<&str>, ProjectError> {
        let all = self.config.target_locales.iter().map(String::as_str);
        let Some(asked) = asked else { return Ok(all.collect()) };
        let asked: Vec<_> = asked.iter().map(|one| self.locale(one)).collect::<Result<_, _>>()?;
        Ok(all.filter(|locale| asked.contains(locale)).collect())
    }

    /// All catalogs, in the order of the sets and then by name. There is at least one.
    pub fn catalogs(&self) -> &[Catalog] {
        &self.catalogs
    }

    /// The catalogs of the sets that were asked for, or all.
    pub fn catalogs_in(&self, sets: Option<&[String]>) -> Result<Vec<&Catalog>, ProjectError> {
        let Some(asked) = sets else { return Ok(self.catalogs.iter().collect()) };
        let names: Vec<_> = self.config.sets.iter().filter_map(|set| set.name.as_deref()).collect();
        if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
            let known = if names.is_empty() { "no named sets".into() } else { names.join(", ") };
            return Err(ProjectError::UnknownSet { asked: error::shortened(unknown), known });
        }
        let is_asked =
            |catalog: &&Catalog| catalog.set.name.as_ref().is_some_and(|name| asked.contains(name));
        Ok(self.catalogs.iter().filter(is_asked).collect())
    }

    /// Whether its state is kept in verbatra's files, and so by verbatra's rules.
    fn uses_verbatra_files(&self) -> bool {
        self.state_files.are_verbatra_files
    }
}
