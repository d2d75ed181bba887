//! The files in which a project keeps its state, and its glossary.

use crate::folder::{Folder, Inside};
use crate::project::config::{self, GlossarySetting};
use crate::project::{Config, ProjectError, verbatra};
use std::path::Path;

const OWN_LOCK: &str = "translations.lock.json";
const OWN_LOCAL_FOLDER: &str = ".translations-local";

/// Where the lock and the other state files are. This is settled once, when the project opens.
pub struct StateFiles {
    /// The lock's root file, which in verbatra's format is the whole lock.
    pub lock: Inside,
    /// Whether the state is in verbatra's files and formats.
    pub are_verbatra_files: bool,
    /// Only verbatra has this file.
    pub provenance: Option<Inside>,
    pub glossary: Option<Inside>,
    /// The folder of what stays out of git.
    pub(super) local: &'static str,
    /// The name of the run status in that folder.
    pub(super) run_status: String,
}

impl StateFiles {
    /// Chooses between our own files and verbatra's.
    pub fn new(folder: &Folder, config: &Config) -> Result<Self, ProjectError> {
        let state_file = |name: &str| folder.resolve(name).map_err(ProjectError::LockUnreadable);
        let mut files = Self {
            lock: state_file(OWN_LOCK)?,
            are_verbatra_files: false,
            provenance: None,
            glossary: glossary_file(folder, config)?,
            local: OWN_LOCAL_FOLDER,
            run_status: "run-status.json".into(),
        };
        if let Some(name) = config::bundle_name(&config.path) {
            files.lock = state_file(&format!("translations.{name}.lock.json"))?;
            files.run_status = format!("run-status.{name}.json");
        } else if shares_state_with_verbatra(folder, config) {
            files.lock = state_file(verbatra::files::LOCK)?;
            files.are_verbatra_files = true;
            files.provenance = Some(state_file(verbatra::files::PROVENANCE)?);
            files.local = verbatra::files::LOCAL_FOLDER;
        }
        Ok(files)
    }

    /// The committed files.
    pub(super) fn all(&self) -> impl Iterator<Item = &Inside> {
        [&self.lock].into_iter().chain(&self.provenance).chain(&self.glossary)
    }

    /// Whether `path` lies in a folder that is git's, or that holds our state.
    pub(super) fn is_reserved(&self, path: &str) -> bool {
        path.split('/').any(|name| name == self.local || name == ".git")
            || path.split('/').next() == Some(&self.lock_folder())
    }

    /// Where our own lock keeps each locale's records. Many repositories ignore `*.lock`.
    pub fn lock_folder(&self) -> String {
        let root = self.lock.as_str();
        format!("{}.d", root.strip_suffix(".json").unwrap_or(root))
    }
}

/// The glossary's file, if it has one. The config gives its path from the config's own folder.
fn glossary_file(folder: &Folder, config: &Config) -> Result<Option<Inside>, ProjectError> {
    let GlossarySetting::File(path) = &config.glossary else { return Ok(None) };
    let path = Path::new(&config.path).with_file_name(path);
    match folder.resolve(&path.to_string_lossy()) {
        Ok(file) => Ok(Some(file)),
        Err(error) => Err(ProjectError::Config(format!("{}: glossary: {error}", config.path))),
    }
}

/// Whether to use verbatra's files, which have room for only one catalog. A lock that exists
/// decides, since starting a new one would make every stale translation look current.
fn shares_state_with_verbatra(folder: &Folder, config: &Config) -> bool {
    config.is_one_catalog()
        && (folder.has(verbatra::files::LOCK)
            || (!folder.has(OWN_LOCK) && config::has_verbatra_config(folder, config)))
}
