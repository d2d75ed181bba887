//! Why a key was not added, renamed or removed.

use crate::catalog::KeyError;
use crate::folder::FolderError;
use crate::project::error::shortened;
use crate::project::{CatalogFile, ProjectError};
use crate::runtime::Coded;

/// A project's own error, or a change that a key or a file does not allow.
#[derive(Debug, thiserror::Error)]
pub enum KeyChangeError {
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error("Nothing was changed. {path}: {cause}")]
    Refused { path: String, cause: KeyError },
    #[error(
        "The project has several catalogs, so spell the key as source/path#key, such as {0}. \
         entries_list shows the paths."
    )]
    NoCatalog(String),
    #[error(
        "A key is renamed within its catalog. To move it to {0}, add it there with the same text \
         and delete it from this source file: its translations follow at the next sync."
    )]
    OtherCatalog(String),
}

impl KeyChangeError {
    pub(super) fn refused(file: &CatalogFile, cause: KeyError) -> Self {
        Self::Refused { path: file.path.to_string(), cause }
    }

    pub(super) fn taken(file: &CatalogFile, key: &str) -> Self {
        Self::refused(file, KeyError::Taken(shortened(key)))
    }
}

impl From<FolderError> for KeyChangeError {
    fn from(error: FolderError) -> Self {
        Self::Project(error.into())
    }
}

impl Coded for KeyChangeError {
    fn code(&self) -> &'static str {
        match self {
            Self::Project(error) => error.code(),
            Self::Refused { cause, .. } => cause.code(),
            Self::NoCatalog(_) => "AMBIGUOUS_KEY",
            Self::OtherCatalog(_) => "INVALID_INPUT",
        }
    }
}
