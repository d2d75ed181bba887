//! A locale project: its config, the state of each key, and the only ways to write to it.

mod catalogs;
mod config;
pub mod doctor;
mod edit;
mod error;
pub mod glossary;
mod hash;
pub mod init;
mod layout;
mod lease;
mod locale;
mod path_pattern;
mod review;
pub mod run;
pub mod run_status;
mod save;
mod source;
mod target;
pub mod usage;
mod verbatra;
mod walk;

#[cfg(test)]
mod tests;

pub use config::{Config, DocumentSettings, HumanEdits, MAX_SETS, MAX_TARGETS, Set, SetFormat};
pub use edit::{Verdict, edit, retranslate};
pub use error::ProjectError;
pub use layout::{Catalog, FormatFile};
pub use locale::{base_language, is_locale};
pub use target::{Counts, Problem, Slot, State, Target};
pub use verbatra::{LOCK_VERSION, Lock};

use crate::folder::Folder;
use crate::runtime::Settings;
use layout::{Catalogs, Paths};
use source::Source;
use verbatra::LockText;

/// Enough of a key, a locale or a name to recognise it in a message.
const MAX_QUOTED_CHARS: usize = 120;

pub struct Project {
    pub config: Config,
    folder: Folder,
    paths: Paths,
    catalogs: Catalogs,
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
        Ok(Self { config, folder, paths, catalogs })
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

    /// What `look` finds in each locale that was asked for. One target is in memory at a time.
    pub fn survey<T>(
        &self,
        asked: Option<&[String]>,
        mut look: impl FnMut(&Target, &Lock) -> T,
    ) -> Result<Vec<T>, ProjectError> {
        let locales = self.locales(asked)?;
        let source = Source::read(self)?;
        let lock_text = LockText::read(&self.paths.lock)?;
        let lock = lock_text.parse()?;
        let look_at = |locale| Ok(look(&Target::read(self, &source, locale, &lock)?, &lock));
        locales.into_iter().map(look_at).collect()
    }

    pub fn has_lock_file(&self) -> Result<bool, ProjectError> {
        Ok(self.paths.lock.kind().map_err(ProjectError::LockUnreadable)?.is_some())
    }
}
