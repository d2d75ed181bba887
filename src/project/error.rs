//! All that can go wrong in a project, each with the code that a result gives it.

use super::file_failure::FileFailure;
use super::verbatra::SendingRefused;
use crate::catalog::CatalogError;
use crate::folder::FolderError;
use crate::runtime::{Coded, Failure, excerpt};

/// Enough of a key, a locale or a name to recognise it in a message.
const MAX_QUOTED_CHARS: usize = 120;
/// serde quotes the value at fault, which may be of any length.
const MAX_CAUSE_CHARS: usize = 400;

/// Where a file is wrong, and why.
#[derive(Debug, thiserror::Error)]
#[error("{path}, line {line}: {cause}.")]
pub struct LineError {
    pub path: String,
    pub line: usize,
    pub cause: String,
}

impl LineError {
    /// Where in the file `path` the JSON parser stopped, and why.
    pub fn of_json(path: &str, error: &serde_json::Error) -> Self {
        let position = format!(" at line {} column {}", error.line(), error.column());
        let message = error.to_string();
        let cause = excerpt(message.strip_suffix(&position).unwrap_or(&message), MAX_CAUSE_CHARS);
        Self { path: path.into(), line: error.line().max(1), cause }
    }

    /// The same for `text` that people edit, where the cause may be a comment.
    pub fn of_edited_json(path: &str, text: &str, error: &serde_json::Error) -> Self {
        let mut invalid = Self::of_json(path, error);
        let line = text.split('\n').nth(invalid.line - 1).unwrap_or_default();
        let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        if error.is_syntax() && (rest.starts_with("//") || rest.starts_with("/*")) {
            invalid.cause = "JSON has no comments, so remove this one".into();
        }
        invalid
    }
}

/// A key, a locale or a name of any length, cut to fit into a message.
pub fn shortened(text: &str) -> String {
    excerpt(text, MAX_QUOTED_CHARS)
}

/// Each message says how to mend what is wrong.
#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(
        "The project folder has no translations.config.json and no verbatra config. If a folder \
         above it has one, give that folder as --project. Or else run `libretranslate-mcp init` \
         there, or call project_init, to write one."
    )]
    ConfigNotFound,
    #[error(transparent)]
    InvalidConfigLine(LineError),
    /// A config or a glossary that cannot be used as a whole.
    #[error("{0}")]
    Config(String),
    #[error("{0}")]
    UnknownFormat(String),
    #[error("{0}")]
    Layout(String),
    #[error("{first} and {second} are both the file {path}. Give each a file of its own.")]
    Collision { first: String, second: String, path: String },
    #[error("\"{asked}\" is not a target locale. The source is {from}; the targets are {targets}.")]
    UnknownLocale { asked: String, from: String, targets: String },
    #[error(
        "The source has no key \"{0}\". Spell it as entries_list does: in a nested format, dots \
         join the names, and a dot inside a name has a backslash before it."
    )]
    UnknownKey(String),
    #[error("Several catalogs have the key \"{key}\". Spell it as one of: {spellings}.")]
    AmbiguousKey { key: String, spellings: String },
    #[error(
        "The source {0} changed on disk during this call, so it stopped before writing any more. \
         Run it again."
    )]
    SourceChanged(String),
    #[error(
        "{0} is empty, though it had translations. If an editor is saving it, try again. \
         Otherwise restore it from version control, or delete it to translate it afresh."
    )]
    Emptied(String),
    #[error("{}", .0.message)]
    File(FileFailure),
    #[error(
        "The source file {0} does not exist. Check sourceLocale and files.pattern in the config, \
         or name the file in files.source."
    )]
    NoSource(String),
    #[error(transparent)]
    SourceUnreadable(FolderError),
    #[error("{path}, {error}")]
    Catalog { path: String, error: CatalogError, is_source: bool },
    #[error("{0}")]
    Unwritable(String),
    #[error(transparent)]
    LockUnreadable(FolderError),
    #[error(
        "{0} Restore it from version control. Without it, every translation counts as current."
    )]
    InvalidLockLine(LineError),
    #[error("{path} would grow past its limit of {max_bytes} bytes. Split the project.")]
    LockFull { path: String, max_bytes: usize },
    #[error(
        "Another process holds {0}. Try again. If a verbatra process left the file behind when it \
         was killed, delete it."
    )]
    Contended(String),
    #[error("{0} kept changing while it was being written. Try again.")]
    KeptChanging(String),
    #[error(
        "A call for the key \"{key}\" in {locale} is already in progress. Wait for its result."
    )]
    InProgress { locale: String, key: String },
    #[error(
        "The glossary is not a file. Give a path as \"glossary\" in {0}, such as \
         translations.glossary.json. The first write makes the file."
    )]
    GlossaryNotFileBacked(String),
    #[error("{0}")]
    GlossaryUnwritable(String),
    #[error("\"{asked}\" is no set of this project, which has {known}.")]
    UnknownSet { asked: String, known: String },
    #[error(transparent)]
    SendingRefused(#[from] SendingRefused),
    #[error("{0}")]
    Provenance(String),
    #[error("{0} is there already. Pass --force to write a new config.")]
    ConfigExists(String),
    #[error(
        "{0} is a valid config, which this tool never replaces. Edit it, or run \
         `libretranslate-mcp init --force` in a terminal."
    )]
    ConfigValid(String),
    /// What `init` could not find out, and the flag that tells it.
    #[error("{0}")]
    Undetermined(String),
}

impl ProjectError {
    /// No source has `key`.
    pub fn unknown_key(key: &str) -> Self {
        Self::UnknownKey(shortened(key))
    }

    /// `catalogs` are the names of those that have the key.
    pub(super) fn ambiguous_key<'a>(key: &str, catalogs: impl Iterator<Item = &'a str>) -> Self {
        let key = shortened(key);
        let spellings: Vec<_> = catalogs.map(|catalog| format!("{catalog}#{key}")).collect();
        Self::AmbiguousKey { key, spellings: spellings.join(", ") }
    }

    /// The config or the glossary cannot be read.
    pub(super) fn unreadable_config(error: FolderError) -> Self {
        Self::Config(error.to_string())
    }

    /// Whether a file could not be written.
    pub(super) fn is_write_failure(&self) -> bool {
        match self {
            Self::Folder(error) => is_write_failure(error),
            Self::Unwritable(_) => true,
            _ => false,
        }
    }
}

fn is_write_failure(error: &FolderError) -> bool {
    matches!(
        error,
        FolderError::Write { .. } | FolderError::ReadOnly { .. } | FolderError::DiskFull { .. }
    )
}

impl Coded for ProjectError {
    fn code(&self) -> &'static str {
        match self {
            Self::Unwritable(_) => "TARGET_UNWRITABLE",
            Self::Folder(error) if is_write_failure(error) => "TARGET_UNWRITABLE",
            Self::Folder(error) => error.code(),
            Self::ConfigNotFound => "CONFIG_NOT_FOUND",
            Self::InvalidConfigLine(_) | Self::Config(_) => "CONFIG_INVALID",
            Self::UnknownFormat(_) => "UNKNOWN_FORMAT",
            Self::Layout(_) => "LOCALE_LAYOUT_INVALID",
            Self::Collision { .. } => "LOCALE_PATH_COLLISION",
            Self::UnknownLocale { .. } => "UNKNOWN_LOCALE",
            Self::UnknownKey(_) => "UNKNOWN_KEY",
            Self::AmbiguousKey { .. } => "AMBIGUOUS_KEY",
            Self::SourceChanged(_) => "SOURCE_CHANGED",
            Self::Emptied(_) => "TARGET_EMPTIED",
            Self::File(failure) => failure.code,
            Self::SourceUnreadable(FolderError::Encoding { .. } | FolderError::TooLarge { .. })
            | Self::Catalog { is_source: true, .. } => "SOURCE_INVALID",
            Self::NoSource(_) | Self::SourceUnreadable(_) => "SOURCE_UNREADABLE",
            Self::Catalog { error, .. } => error.code,
            Self::LockUnreadable(_) | Self::InvalidLockLine(_) | Self::LockFull { .. } => {
                "LOCK_FILE_INVALID"
            }
            Self::Contended(_) | Self::KeptChanging(_) => "LOCK_CONTENDED",
            Self::InProgress { .. } => "ALREADY_IN_PROGRESS",
            Self::GlossaryNotFileBacked(_) => "GLOSSARY_NOT_FILE_BACKED",
            Self::GlossaryUnwritable(_) => "GLOSSARY_UNWRITABLE",
            Self::UnknownSet { .. } => "UNKNOWN_SET",
            Self::SendingRefused(refusal) => refusal.code(),
            Self::Provenance(_) => "PROVENANCE_FILE_INVALID",
            Self::ConfigExists(_) | Self::ConfigValid(_) => "CONFIG_EXISTS",
            Self::Undetermined(_) => "LAYOUT_NOT_FOUND",
        }
    }
}

impl FileFailure {
    /// `path` is the file to blame where `error` names no other.
    pub(super) fn new(catalog: &str, path: &str, error: &ProjectError) -> Self {
        let (file, line) = match error {
            ProjectError::Catalog { path, error, .. } => (path.as_str(), Some(error.line)),
            ProjectError::InvalidLockLine(invalid) => (invalid.path.as_str(), Some(invalid.line)),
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
