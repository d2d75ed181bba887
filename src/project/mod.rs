//! A locale project: its config, the state of each key, and the only ways to write to it.
//!
//! `Sources` reads the source catalogs, and `Translations` lays one locale and the `lock` over them,
//! a `Slot` for each key. Whatever changes a translation goes through `save`.

pub mod check;
mod config;
mod edit;
mod error;
mod file_failure;
pub mod glossary;
mod hash;
pub mod init;
pub mod keys;
mod layout;
pub mod local;
mod locale;
mod lock;
pub mod memory;
mod pages;
pub mod run;
mod save;
mod state;
mod tidy;
mod verbatra;

#[cfg(test)]
mod tests;

pub use config::{Config, DocumentSettings, HumanEdits, MAX_SETS, MAX_TARGETS, Set, SetFormat};
pub use edit::{
    Decision, EntryRefusal, NewValue, Verdict, decide, edit, retranslate, write_entries,
};
pub use error::ProjectError;
pub use file_failure::FileFailure;
pub use layout::{Catalog, FormatFile};
pub use locale::{base_language, is_locale};
pub use lock::Origin;
pub use state::{
    AlignedPassage, Alignment, CatalogFile, Counts, Document, END_OF_PAGE, PageNotes, Slot, Source,
    SourceEntry, SourcePassage, Sources, State, Target, TargetPage, Translations, WrittenPage,
};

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
