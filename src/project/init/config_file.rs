//! The file that `init` writes, and what it may replace.

use crate::folder::{Folder, Inside};
use crate::project::config::{self, MAX_CONFIG_BYTES, OWN_NAME};
use crate::project::{Project, ProjectError, verbatra};
use crate::runtime::Settings;
use crate::runtime::settings::Caller;

/// The place of the new config.
pub struct ConfigFile {
    pub file: Inside,
    /// A config under another name that the new one takes the place of.
    hidden: Option<&'static str>,
}

impl ConfigFile {
    /// A person at the terminal may replace any config, by `force`. An agent may replace only one
    /// that does not work, since a config says what must be protected and never sent.
    pub fn claim(folder: &Folder, settings: &Settings, force: bool) -> Result<Self, ProjectError> {
        let named = settings.project_config.as_deref();
        let existing = match named {
            Some(name) if folder.has(name) => Some(name),
            Some(_) => None,
            None => config::existing(folder),
        };
        if let Some(name) = existing {
            if settings.caller == Caller::Terminal && !force {
                return Err(ProjectError::ConfigExists(name.into()));
            }
            if settings.caller != Caller::Terminal && Project::open(settings).is_ok() {
                return Err(ProjectError::ConfigValid(name.into()));
            }
        }
        let name = named.unwrap_or(OWN_NAME);
        if config::is_code(name) || verbatra::files::is_package(name) {
            let cause = format!("init writes a JSON file of its own, which {name} cannot be.");
            return Err(ProjectError::Unwritable(cause));
        }
        let file = folder.resolve(name)?;
        if named.is_none() && file.as_str() != OWN_NAME {
            return Err(ProjectError::Unwritable(format!(
                "{OWN_NAME} is a link. Delete it first."
            )));
        }
        let hidden = if named.is_none() { config::verbatra_config(folder) } else { None };
        Ok(Self { file, hidden })
    }

    /// Keeps the old text, if there is one, beside the new. Returns notes on what was there.
    pub fn write(&self, folder: &Folder, json: &str) -> Result<Vec<String>, ProjectError> {
        let mut notes = Vec::new();
        let old = self.file.read(MAX_CONFIG_BYTES)?;
        if let Some(old) = old.filter(|old| !old.is_empty() && old != json.as_bytes()) {
            notes.push(format!("The old config is kept as {}.", self.back_up(folder, &old)?));
        }
        if let Some(hidden) = self.hidden {
            notes.push(format!(
                "{hidden} is not read while {} is there. Copy any setting that must hold here too, \
                 such as pinnedKeys, provider, network or glossary.",
                self.file
            ));
        }
        self.file.write(json.as_bytes())?;
        Ok(notes)
    }

    /// An earlier copy is never replaced.
    fn back_up(&self, folder: &Folder, bytes: &[u8]) -> Result<String, ProjectError> {
        let mut name = format!("{}.bak", self.file);
        for number in 2.. {
            let copy = folder.resolve(&name)?;
            if copy.as_str() == name && copy.create(bytes)? {
                break;
            }
            name = format!("{}.{number}.bak", self.file);
        }
        Ok(name)
    }
}
