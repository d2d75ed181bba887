//! Why a document cannot be read, and at which line.

use super::limits::{MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_MARKS};
use super::prose::with_line_feeds;
use crate::runtime::{Coded, excerpt};

/// Enough of a list of anchors, or of a parser's message, to find what it is about.
pub const MAX_QUOTED_CHARS: usize = 200;

/// Why a document cannot be taken apart.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DocumentError {
    #[error("The document is larger than the limit of {MAX_DOCUMENT_BYTES} bytes. Split it up.")]
    TooLarge,
    #[error(
        "The document holds more than the limit of {MAX_MARKS} punctuation marks and line ends. \
         Split it up."
    )]
    TooDense,
    #[error("At line {line}, the markup nests deeper than the limit of {MAX_DEPTH} levels.")]
    TooDeep { line: usize },
    #[error(
        "These are not subtitles: no line holds a timing such as 00:00:01,000 --> 00:00:02,000."
    )]
    NoCues,
    #[error("These are not ASS or SSA subtitles: there is no [Events] section.")]
    NoEvents,
    #[error("This is not a Jupyter notebook of format 4: {0}.")]
    NotANotebook(String),
    #[error("Cell {number} cannot be read. {cause}")]
    Cell { number: usize, cause: String },
    #[error("At line {line}, {problem}.")]
    Syntax { line: usize, problem: String },
}

impl DocumentError {
    /// The line that is at fault, if one is.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::TooDeep { line } | Self::Syntax { line, .. } => Some(*line),
            _ => None,
        }
    }

    pub(super) fn too_deep(text: &str, offset: usize) -> Self {
        Self::TooDeep { line: line_at(text, offset) }
    }

    pub(super) fn syntax(text: &str, offset: usize, problem: impl Into<String>) -> Self {
        Self::Syntax {
            line: line_at(text, offset),
            problem: excerpt(&problem.into(), MAX_QUOTED_CHARS),
        }
    }
}

impl Coded for DocumentError {
    fn code(&self) -> &'static str {
        match self {
            Self::TooLarge | Self::TooDense => "INPUT_TOO_LARGE",
            Self::TooDeep { .. } => "MAX_DEPTH_EXCEEDED",
            Self::NoCues | Self::NoEvents => "INVALID_STRUCTURE",
            Self::NotANotebook(_) | Self::Cell { .. } => "INVALID_STRUCTURE",
            Self::Syntax { .. } => "INVALID_STRUCTURE",
        }
    }
}

/// The number of the line that holds `offset`, counted from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + with_line_feeds(text).bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
