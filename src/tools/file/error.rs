//! Why a file was not translated, and how much that rules out.

use super::Route;
use crate::document::DocumentError;
use crate::document::package::PackageError;
use crate::folder::{FolderError, Inside};
use crate::runtime::{Coded, Failure, Progress};
use crate::translate::UpstreamError;

/// More than the largest documentation sites hold. It bounds the walk, and the memory of a call.
pub const MAX_FOLDER_ENTRIES: usize = 100_000;

/// What is wrong with a file or its path.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0} does not exist. Give the path from the project folder.")]
    Absent(Inside),
    #[error(
        "{0} is or leads to a hidden file or folder, which this tool neither reads nor writes."
    )]
    Hidden(String),
    #[error("{0} is not of a kind that can be translated: {kinds}.", kinds = Route::extensions())]
    Unsupported(Inside),
    #[error("{0} holds no document to translate: {kinds}.", kinds = Route::extensions())]
    NoDocuments(Inside),
    #[error("{0} holds more than {MAX_FOLDER_ENTRIES} files and folders. Name a folder inside it.")]
    TooManyFiles(Inside),
    #[error(
        "{0} holds NUL bytes, so it is binary or UTF-16 with no byte order mark. Save it as UTF-8."
    )]
    NotText(Inside),
    #[error("{0}: {1}")]
    Document(Inside, DocumentError),
    #[error("{0}: {1}")]
    Package(Inside, PackageError),
    #[error("The output {0} is the source, which is never overwritten. Name another output.")]
    IsSource(Inside),
    #[error("{0} already exists. Ask for overwrite to replace it, or name another output.")]
    Exists(Inside),
}

impl Coded for FileError {
    fn code(&self) -> &'static str {
        match self {
            Self::Absent(_) | Self::NoDocuments(_) => "FILE_NOT_FOUND",
            Self::TooManyFiles(_) => "INPUT_TOO_LARGE",
            Self::Hidden(_) => "HIDDEN_PATH",
            Self::Unsupported(_) => "UNSUPPORTED_FILE",
            Self::NotText(_) => "INVALID_ENCODING",
            Self::Document(_, cause) => cause.code(),
            Self::Package(_, cause) => cause.code(),
            Self::IsSource(_) => "OUTPUT_IS_SOURCE",
            Self::Exists(_) => "OUTPUT_EXISTS",
        }
    }
}

/// Why one task ended with no output.
pub enum TaskError {
    /// `sentences` is how far the file had come.
    Upstream {
        error: UpstreamError,
        sentences: Progress,
    },
    File(Failure),
}

/// How much of a call an error stops.
#[derive(Clone, Copy, PartialEq)]
pub enum FailureScope {
    File,
    Language,
    Call,
}

impl TaskError {
    /// An upload has no sentences to count.
    pub fn of_upload(error: UpstreamError) -> Self {
        Self::Upstream { error, sentences: Progress { done: 0, total: 0 } }
    }

    /// How much of the call it stops.
    pub fn scope(&self) -> FailureScope {
        let Self::Upstream { error, .. } = self else { return FailureScope::File };
        match error {
            UpstreamError::UnknownLanguage { side: "target", .. } => FailureScope::Language,
            _ if error.ends_the_run() => FailureScope::Call,
            _ => FailureScope::File,
        }
    }

    /// Whether the same call would get further with more time.
    pub fn is_for_lack_of_time(&self) -> bool {
        let Self::Upstream { error, .. } = self else { return false };
        error.is_out_of_time() || error.is_rate_limited()
    }

    /// The error as the caller reads it. `is_kept` says that a checkpoint holds the work so far.
    pub fn into_failure(self, is_kept: bool) -> Failure {
        let (mut failure, Progress { done, total }) = match self {
            Self::File(failure) => return failure,
            Self::Upstream { error, sentences } => (Failure::from(error), sentences),
        };
        if done > 0 {
            failure.error +=
                &format!(" It had translated {done} of {total} sentences of the file.");
        }
        if is_kept {
            failure.error += " What is done is kept: call again with the same arguments to go on.";
        }
        failure
    }
}

impl From<Failure> for TaskError {
    fn from(failure: Failure) -> Self {
        Self::File(failure)
    }
}

impl From<FileError> for TaskError {
    fn from(error: FileError) -> Self {
        Self::File(error.into())
    }
}

impl From<FolderError> for TaskError {
    fn from(error: FolderError) -> Self {
        Self::File(error.into())
    }
}
