//! A file that fails alone, while the rest of the project goes on.

use super::ProjectError;
use crate::folder::FolderError;
use crate::runtime::{Coded, Failure};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FileFailure {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub code: &'static str,
    pub message: String,
    /// The name of the catalog that it keeps from being used.
    #[serde(skip)]
    pub catalog: String,
}

impl FileFailure {
    /// `path` is the file to blame where `error` names no other.
    pub(super) fn new(catalog: &str, path: &str, error: &ProjectError) -> Self {
        let (file, line) = match error {
            ProjectError::Catalog { path, error, .. } => (path.as_str(), Some(error.line)),
            ProjectError::LockMistake(mistake) => (mistake.path.as_str(), Some(mistake.line)),
            ProjectError::Folder(FolderError::Encoding { path, line, .. })
            | ProjectError::SourceUnreadable(FolderError::Encoding { path, line, .. }) => {
                (path.as_str(), Some(*line))
            }
            _ => (path, None),
        };
        let (code, message) = (error.code(), error.to_string());
        Self { file: file.into(), line, code, message, catalog: catalog.into() }
    }
}

impl From<FileFailure> for ProjectError {
    fn from(failure: FileFailure) -> Self {
        Self::File(failure)
    }
}

impl From<FileFailure> for Failure {
    fn from(failure: FileFailure) -> Self {
        ProjectError::from(failure).into()
    }
}
