//! What can go wrong with a path or a file, in words for the user.

use crate::runtime::{Coded, excerpt};
use std::io;

/// Enough of a path that cannot be used to recognise it.
const MAX_QUOTED_CHARS: usize = 200;

/// A failure to reach, read or write a file of the granted folder.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("No folder is granted. Start the server with --project DIR, or set PROJECT_DIR.")]
    NotGranted,
    #[error("The project folder {path} does not exist, or the host has not mounted it.")]
    NoFolder { path: String },
    #[error("{path} leads out of the granted folder. Give a path inside it.")]
    Outside { path: String },
    #[error(
        "{path} is a symbolic link to an absolute path, which counts as outside the granted \
         folder. If its target is inside, make the link relative."
    )]
    AbsoluteLink { path: String },
    #[error("The path {path} {problem}.")]
    BadPath { path: String, problem: &'static str },
    #[error("{path} is not a regular file.")]
    NotAFile { path: String },
    #[error("{path} is larger than the limit of {max_bytes} bytes.")]
    TooLarge { path: String, max_bytes: usize },
    #[error("{path}, line {line}: the bytes are not valid {encoding}. Save the file as UTF-8.")]
    Encoding { path: String, line: usize, encoding: &'static str },
    #[error("Cannot read {path}: {cause}.")]
    Read { path: String, cause: io::Error },
    #[error("Cannot write {path}: {cause}.")]
    Write { path: String, cause: io::Error },
    #[error("Cannot write {path}: it is read-only. Make it writable first.")]
    ReadOnly { path: String },
    #[error("Cannot write {path}: the disk is full, or takes no more. Free some space.")]
    DiskFull { path: String },
}

impl FolderError {
    pub(super) fn bad_path(path: &str, problem: &'static str) -> Self {
        Self::BadPath { path: excerpt(path, MAX_QUOTED_CHARS), problem }
    }
}

impl Coded for FolderError {
    fn code(&self) -> &'static str {
        match self {
            Self::NotGranted | Self::NoFolder { .. } => "NO_FOLDER",
            Self::Outside { .. } | Self::AbsoluteLink { .. } => "OUTSIDE_FOLDER",
            Self::BadPath { .. } => "INVALID_PATH",
            Self::NotAFile { .. } => "NOT_A_FILE",
            Self::TooLarge { .. } => "INPUT_TOO_LARGE",
            Self::Encoding { .. } => "INVALID_ENCODING",
            Self::Read { .. } => "READ_FAILED",
            Self::Write { .. } | Self::ReadOnly { .. } | Self::DiskFull { .. } => "WRITE_FAILED",
        }
    }
}

/// Whether the error only says that nothing is at the path.
pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
