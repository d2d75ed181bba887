//! The files in which a project keeps its state, and its glossary.

use crate::folder::{Folder, Inside};
use crate::project::config::{self, GlossarySetting};
use crate::project::{Config, Project, ProjectError, verbatra};
use std::path::Path;

const OWN_LOCK: &str = "translations.lock.json";
const OWN_LOCAL_FOLDER: &str = ".translations-local";

/// Resolved once, when the project opens.
pub struct Paths {
    pub lock: Inside,
    /// Whether the state is in verbatra's files and formats.
    pub is_verbatras: bool,
    /// Only verbatra has this file.
    pub provenance: Option<Inside>,
    pub glossary: Option<Inside>,
    local: &'static str,
    run_status: String,
}

impl Paths {
    pub fn new(folder: &Folder, config: &Config) -> Result<Self, ProjectError> {
        let state_file = |name: &str| folder.resolve(name).map_err(ProjectError::LockUnreadable);
        let mut paths = Self {
            lock: state_file(OWN_LOCK)?,
            is_verbatras: false,
            provenance: None,
            glossary: glossary_file(folder, config)?,
            local: OWN_LOCAL_FOLDER,
            run_status: "run-status.json".into(),
        };
        if let Some(name) = config::bundle_name(&config.path) {
            paths.lock = state_file(&format!("translations.{name}.lock.json"))?;
            paths.run_status = format!("run-status.{name}.json");
        } else if shares_state_with_verbatra(folder, config) {
            paths.lock = state_file(verbatra::files::LOCK)?;
            paths.is_verbatras = true;
            paths.provenance = Some(state_file(verbatra::files::PROVENANCE)?);
            paths.local = verbatra::files::LOCAL_FOLDER;
        }
        Ok(paths)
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

impl Project {
    pub(in crate::project) fn run_status_file(&self) -> Result<Inside, ProjectError> {
        self.local_file(&self.paths.run_status)
    }

    /// A file in the local folder. These are replaced and deleted unread, so none may be a link
    /// to some other file.
    pub(in crate::project) fn local_file(&self, name: &str) -> Result<Inside, ProjectError> {
        let path = format!("{}/{name}", self.paths.local);
        let file = self.folder.resolve(&path)?;
        if file.as_str() != path {
            let cause = format!("{path} is reached through a symbolic link. Delete the link.");
            return Err(ProjectError::Unwritable(cause));
        }
        Ok(file)
    }
}

/// Its path starts from the config's own folder.
fn glossary_file(folder: &Folder, config: &Config) -> Result<Option<Inside>, ProjectError> {
    let GlossarySetting::File(path) = &config.glossary else { return Ok(None) };
    let path = Path::new(&config.path).with_file_name(path);
    match folder.resolve(&path.to_string_lossy()) {
        Ok(file) => Ok(Some(file)),
        Err(error) => Err(ProjectError::Config(format!("{}: glossary: {error}", config.path))),
    }
}

/// A lock file that is there decides, so that a new config never hides what is stale. verbatra's
/// files have no room for more than one catalog.
fn shares_state_with_verbatra(folder: &Folder, config: &Config) -> bool {
    config.is_one_catalog()
        && (folder.has(verbatra::files::LOCK)
            || (!folder.has(OWN_LOCK) && config::has_verbatra_config(folder, config)))
}
