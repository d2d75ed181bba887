use super::Route;
use crate::document::DocumentError;
use crate::folder::Inside;
use crate::runtime::Coded;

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
    #[error(
        "{0} holds NUL bytes, so it is binary or UTF-16 with no byte order mark. Save it as UTF-8."
    )]
    NotText(Inside),
    #[error("{0}: {1}")]
    Document(Inside, DocumentError),
    #[error("The output {0} is the source, which is never overwritten. Name another output.")]
    IsSource(Inside),
    #[error("{0} already exists. Ask for overwrite to replace it, or name another output.")]
    Exists(Inside),
}

impl Coded for FileError {
    fn code(&self) -> &'static str {
        match self {
            Self::Absent(_) => "FILE_NOT_FOUND",
            Self::Hidden(_) => "HIDDEN_PATH",
            Self::Unsupported(_) => "UNSUPPORTED_FILE",
            Self::NotText(_) => "INVALID_ENCODING",
            Self::Document(_, cause) => cause.code(),
            Self::IsSource(_) => "OUTPUT_IS_SOURCE",
            Self::Exists(_) => "OUTPUT_EXISTS",
        }
    }
}
