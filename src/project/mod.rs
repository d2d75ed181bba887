//! A locale project: its config, the state of each key, and the only ways to write to it.
//!
//! `Sources` reads the source catalogs, and `Translations` lays one locale and the `lock` over them,
//! a `Slot` for each key. Whatever changes a translation goes through `save`.

mod authorship;
pub mod baseline;
mod catalogs;
mod change;
pub mod check;
mod config;
mod digest;
pub mod doctor;
mod document;
mod edit;
mod error;
mod file_failure;
pub mod glossary;
mod hash;
pub mod init;
pub mod keys;
mod layout;
mod lease;
mod locale;
mod lock;
pub mod memory;
mod notices;
mod pages;
mod path_pattern;
mod plural_slots;
mod record;
mod refusal;
pub mod rekey;
mod renamed;
mod review;
pub mod run;
pub mod run_status;
mod save;
mod single_entry;
mod slot;
mod source;
mod sources;
mod target;
mod tidy;
mod translations;
pub mod usage;
mod verbatra;
mod walk;

#[cfg(test)]
mod tests;

pub use catalogs::CatalogFile;
pub use config::{Config, DocumentSettings, HumanEdits, MAX_SETS, MAX_TARGETS, Set, SetFormat};
pub use document::{
    AlignedPassage, Alignment, Document, END_OF_PAGE, PageNotes, SourcePassage, TargetPage,
    WrittenPage,
};
pub use edit::{Decision, NewValue, decide, write_entries};
pub use error::ProjectError;
pub use file_failure::FileFailure;
pub use layout::{Catalog, FormatFile};
pub use locale::{base_language, is_locale};
pub use record::Origin;
pub use refusal::EntryRefusal;
pub use single_entry::{Verdict, edit, retranslate};
pub use slot::{Slot, State};
pub use source::{Source, SourceEntry};
pub use sources::Sources;
pub use target::{Counts, Target};
pub use translations::Translations;

use crate::folder::Folder;
use crate::runtime::Settings;
use layout::{Catalogs, Paths};
use serde::Deserialize;

/// Enough of a key, a locale or a name to recognise it in a message.
const MAX_QUOTED_CHARS: usize = 120;

pub struct Project {
    pub config: Config,
    folder: Folder,
    paths: Paths,
    catalogs: Catalogs,
    sites: pages::Sites,
}

/// The part of a project that a call is about. `None` is all.
#[derive(Default, Deserialize)]
pub struct Selection {
    pub locales: Option<Vec<String>>,
    pub sets: Option<Vec<String>>,
}

impl Project {
    pub fn open(settings: &Settings) -> Result<Self, ProjectError> {
        let folder = Folder::granted(settings)?;
        let config = config::find(&folder, settings.project_config.as_deref())?;
        Self::new(folder, config)
    }

    fn new(folder: Folder, mut config: Config) -> Result<Self, ProjectError> {
        let paths = Paths::new(&folder, &config)?;
        let catalogs = Catalogs::resolve(&folder, &config, &paths)?;
        if paths.is_verbatras {
            config.add_length_limits(verbatra::length_limits(&folder));
        }
        Ok(Self { config, folder, paths, catalogs, sites: pages::Sites::default() })
    }

    /// Refuses if the config's safety settings keep the project's text from LibreTranslate.
    pub fn check_may_send(&self, settings: &Settings) -> Result<(), ProjectError> {
        Ok(self.config.safety.check(settings)?)
    }

    /// The configured spelling of a target locale.
    pub fn locale(&self, asked: &str) -> Result<&str, ProjectError> {
        let targets = &self.config.target_locales;
        let found = targets.iter().find(|target| config::is_same_locale(target, asked));
        found.map(String::as_str).ok_or_else(|| ProjectError::unknown_locale(asked, &self.config))
    }

    /// The target locales that were asked for, or all, in the config's order.
    pub fn locales(&self, asked: Option<&[String]>) -> Result<Vec<&str>, ProjectError> {
        let all = self.config.target_locales.iter().map(String::as_str);
        let Some(asked) = asked else { return Ok(all.collect()) };
        let asked: Vec<_> = asked.iter().map(|one| self.locale(one)).collect::<Result<_, _>>()?;
        Ok(all.filter(|locale| asked.contains(locale)).collect())
    }

    /// What `look` finds in each locale of `selection`. See [`Sources::survey`].
    pub fn survey<T>(
        &self,
        selection: &Selection,
        look: impl FnMut(&Translations) -> T,
    ) -> Result<Vec<T>, ProjectError> {
        Sources::read(self, selection.sets.as_deref())?.survey(selection.locales.as_deref(), look)
    }

    /// The version of the lock on disk, if there is one.
    pub fn lock_version(&self) -> Result<Option<u32>, ProjectError> {
        lock::Lock::open(self)?.version()
    }
}
