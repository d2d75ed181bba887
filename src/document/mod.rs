//! Documents taken apart into prose and bytes to copy.

mod endings;
mod front_matter;
mod html;
mod links;
mod markdown;
pub mod notebook;
pub mod package;
mod page;
mod prose;
pub mod subtitles;
mod text_file;

#[cfg(test)]
mod tests;

pub use front_matter::{FrontMatter, USUAL_FRONT_MATTER};
pub use html::declare_language;
pub use links::{Site, Translated};
pub use markdown::Flavor;
pub use page::{Options, Page};
pub use prose::ends_sentence;

use crate::message::{Layout, plain_text_layout};
use crate::runtime::{Coded, Warning, excerpt};

/// Room for a page with embedded images. A document is taken apart in memory, which is capped.
pub const MAX_DOCUMENT_BYTES: usize = 8 << 20;
/// Punctuation marks and line ends. Each can start a passage, which takes about a kilobyte of
/// memory. No document of up to a mebibyte has more.
pub const MAX_MARKS: usize = 1 << 20;
/// Far deeper than real pages nest. It bounds the search for an end tag's element.
pub const MAX_DEPTH: usize = 256;
/// Enough of a list of anchors, or of a parser's message, to find what it is about.
const MAX_QUOTED_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A string, in which every line end counts.
    Text,
    /// Plain text whose paragraphs may be wrapped at a column.
    TextFile,
    Html,
    Markdown,
    Srt,
    WebVtt,
    /// ASS and SSA.
    SubStation,
    Notebook,
}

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

impl Kind {
    /// Takes `text` apart with no options, for a caller that has no use for warnings.
    pub fn layout(self, text: &str) -> Result<Layout, DocumentError> {
        Ok(self.read(text, &Options::default())?.layout)
    }

    /// Takes `text` apart. It fails on a text past a limit, and on one that its own format's parser
    /// would refuse.
    pub fn read(self, text: &str, options: &Options) -> Result<Page, DocumentError> {
        if self != Self::Text {
            check_size(text)?;
        }
        let body = text.trim_start_matches('\u{feff}');
        let mut warnings = Vec::new();
        let mut layout = match self {
            Self::Text => return Ok(Page { layout: plain_text_layout(text), warnings }),
            Self::TextFile => text_file::layout(body),
            Self::Srt => subtitles::layout(body, subtitles::SubtitleFormat::Srt)?,
            Self::WebVtt => subtitles::layout(body, subtitles::SubtitleFormat::WebVtt)?,
            Self::SubStation => subtitles::layout(body, subtitles::SubtitleFormat::SubStation)?,
            Self::Notebook => notebook::layout(body, options, &mut warnings)?,
            Self::Html => page::html(body, options)?,
            Self::Markdown => page::markdown(body, options, &mut warnings)?,
        };
        if let Some(mark) = text.strip_suffix(body).filter(|mark| !mark.is_empty()) {
            layout.parts.splice(..0, Layout::copied(mark).parts);
        }
        Ok(Page { layout, warnings })
    }

    pub fn is_plain(self) -> bool {
        matches!(self, Self::Text | Self::TextFile)
    }

    /// What translating `source` has broken although all its markup stands.
    pub fn warning(self, source: &str, translation: &str) -> Option<Warning> {
        if self != Self::Markdown
            || !["(#", ": #", "\"#"].iter().any(|link| translation.contains(link))
        {
            return None;
        }
        let lost = links::lost_anchors(source, translation);
        let message = format!(
            "Translated headings have new anchors, so the links to #{} lead nowhere. Point them \
             at the new headings, or give those headings the old ids.",
            excerpt(&lost.join(", #"), MAX_QUOTED_CHARS)
        );
        (!lost.is_empty()).then(|| Warning::new("ANCHORS_CHANGED", message))
    }
}

fn check_size(text: &str) -> Result<(), DocumentError> {
    let is_mark = |byte: &u8| byte.is_ascii_punctuation() || b"\r\n".contains(byte);
    if text.len() > MAX_DOCUMENT_BYTES {
        Err(DocumentError::TooLarge)
    } else if text.bytes().filter(is_mark).count() > MAX_MARKS {
        Err(DocumentError::TooDense)
    } else {
        Ok(())
    }
}

impl DocumentError {
    /// The line that is at fault, if one is.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::TooDeep { line } | Self::Syntax { line, .. } => Some(*line),
            _ => None,
        }
    }

    fn too_deep(text: &str, offset: usize) -> Self {
        Self::TooDeep { line: line_at(text, offset) }
    }

    fn syntax(text: &str, offset: usize, problem: impl Into<String>) -> Self {
        Self::Syntax {
            line: line_at(text, offset),
            problem: excerpt(&problem.into(), MAX_QUOTED_CHARS),
        }
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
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
