//! Why a page cannot be read or written.

use crate::catalog::CatalogError;
use crate::document::DocumentError;
use crate::runtime::{Coded, excerpt};

/// Enough of a paragraph to find it.
const MAX_QUOTED_CHARS: usize = 60;

/// Why a page cannot be read or written. Offsets are in the page that was being read.
#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error(transparent)]
    Unreadable(#[from] DocumentError),
    #[error(
        "the page does not line up with its source, so it is left as it is. From here on it has \
         {found} paragraphs, headings or cells where {expected} are expected, or has them in \
         another order. Give it the source's, or delete it to have it translated anew"
    )]
    NotAligned { offset: usize, found: usize, expected: usize },
    #[error(
        "these lines were edited by hand, and the source has changed or lost them, so the page is \
         left as it is. Make them as the source has them now, and edit them again after a sync"
    )]
    Conflict { offset: usize },
    #[error(
        "\"{}\" would not stay one paragraph in its place. Leave out blank lines and the marks \
         of lists and headings, and close all markup",
        excerpt(.0, MAX_QUOTED_CHARS)
    )]
    NotOneParagraph(String),
}

impl PageError {
    /// The error with its line in `text`.
    pub fn at(self, text: &str) -> CatalogError {
        let cause = self.to_string().trim_end_matches('.').to_owned();
        match self {
            Self::Unreadable(error) => {
                CatalogError { code: error.code(), line: error.line().unwrap_or(1), cause }
            }
            Self::NotAligned { offset, .. } | Self::Conflict { offset } => {
                CatalogError::at("NOT_ALIGNED", text, offset, cause)
            }
            Self::NotOneParagraph(_) => CatalogError::at("INVALID_STRUCTURE", text, 0, cause),
        }
    }
}
