//! Why an Office file or a book cannot be read or written.

use crate::document::{DocumentError, MAX_DEPTH};
use crate::runtime::{Coded, excerpt};
use std::fmt::Display;

/// Enough of a part's name, or of what a parser says about it.
const MAX_QUOTED_CHARS: usize = 160;

/// Why a Word, PowerPoint, Excel, OpenDocument or EPUB file cannot be translated.
#[derive(Debug, thiserror::Error)]
pub enum PackageError {
    #[error("The file is empty.")]
    Empty,
    #[error(
        "It is not a zip archive, as a docx, pptx, xlsx, OpenDocument or EPUB file is. Open it, \
         and save it in one of these formats."
    )]
    NoArchive,
    #[error(
        "It is a zip archive, but holds no Word, PowerPoint, Excel, OpenDocument or EPUB document."
    )]
    NoDocument,
    #[error(
        "It is in the old binary format of Office 97-2003 (.doc, .ppt or .xls). Open it, and save \
         it as .docx, .pptx or .xlsx."
    )]
    OldFormat,
    #[error("It is protected by a password. Save a copy without one, and translate that.")]
    Password,
    #[error(
        "The book is encrypted by digital rights management (DRM), so its text cannot be read."
    )]
    Drm,
    #[error("The file is damaged: {0}.")]
    Damaged(String),
    #[error("Its part {0} uses XML entities of its own, which are neither expanded nor fetched.")]
    Entities(String),
    #[error("It is past the limit of {limit} {unit}. Split it up.")]
    PastLimit { limit: usize, unit: &'static str },
    #[error("Its part {0} nests deeper than the limit of {MAX_DEPTH} levels.")]
    TooDeep(String),
    #[error("In its page {0}: {1}")]
    Page(String, DocumentError),
    #[error("The translation would not be a sound file, so none was written: {0}.")]
    Unwritable(String),
}

impl PackageError {
    pub(super) fn in_part(part: &str, cause: impl Display) -> Self {
        let cause = excerpt(&cause.to_string(), MAX_QUOTED_CHARS);
        Self::Damaged(format!("its part {} cannot be read ({cause})", quoted(part)))
    }
}

/// Refuses an `amount` of `unit`, such as "parts", that is above `limit`.
pub fn check_limit(amount: usize, limit: usize, unit: &'static str) -> Result<(), PackageError> {
    if amount > limit { Err(PackageError::PastLimit { limit, unit }) } else { Ok(()) }
}

/// A name from the file, fit for a message.
pub fn quoted(name: &str) -> String {
    excerpt(name, MAX_QUOTED_CHARS)
}

impl Coded for PackageError {
    fn code(&self) -> &'static str {
        match self {
            Self::OldFormat | Self::NoDocument => "UNSUPPORTED_FILE",
            Self::Password | Self::Drm => "ENCRYPTED_FILE",
            Self::Empty | Self::NoArchive | Self::Damaged(_) => "DAMAGED_FILE",
            Self::Entities(_) | Self::Unwritable(_) => "INVALID_STRUCTURE",
            Self::PastLimit { .. } => "INPUT_TOO_LARGE",
            Self::TooDeep(_) => "MAX_DEPTH_EXCEEDED",
            Self::Page(_, cause) => cause.code(),
        }
    }
}
