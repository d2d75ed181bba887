//! Hands a document to the reader of its kind.

use super::error::{DocumentError, MAX_QUOTED_CHARS};
use super::kind::Kind;
use super::limits::{MAX_DOCUMENT_BYTES, MAX_MARKS};
use super::page::{self, Options, ParsedDocument};
use super::prose::{PassageDetail, Span};
use super::{links, notebook, subtitles, text_file};
use crate::message::{Layout, Part, plain_text_layout};
use crate::runtime::{Warning, excerpt};

impl Kind {
    /// Takes `text` apart with no options, for a caller that has no use for warnings.
    pub fn layout(self, text: &str) -> Result<Layout, DocumentError> {
        Ok(self.read(text, &Options::default())?.layout)
    }

    /// Takes `text` apart. It fails on a text past a limit, and on one that its own format's parser
    /// would refuse.
    pub fn read(self, text: &str, options: &Options) -> Result<ParsedDocument, DocumentError> {
        self.read_in(PassageDetail::Full, text, options)
    }

    /// Where the passages of `text` stand. It fails as `read` does, and takes less time.
    pub fn passage_spans(self, text: &str, options: &Options) -> Result<Vec<Span>, DocumentError> {
        let (mut spans, mut start) = (Vec::new(), 0);
        for part in self.read_in(PassageDetail::SpanOnly, text, options)?.layout.parts {
            match part {
                Part::Copied(bytes) => start += bytes.len(),
                Part::Prose(passage) => {
                    spans.push(start..start + passage.original.len());
                    start += passage.original.len();
                }
            }
        }
        Ok(spans)
    }

    fn read_in(
        self,
        detail: PassageDetail,
        text: &str,
        options: &Options,
    ) -> Result<ParsedDocument, DocumentError> {
        if self != Self::Text {
            check_size(text)?;
        }
        let body = text.trim_start_matches('\u{feff}');
        let mut warnings = Vec::new();
        let mut layout = match self {
            Self::Text => return Ok(ParsedDocument { layout: plain_text_layout(text), warnings }),
            Self::TextFile => text_file::layout(body),
            Self::Srt => subtitles::layout(body, subtitles::SubtitleFormat::Srt)?,
            Self::WebVtt => subtitles::layout(body, subtitles::SubtitleFormat::WebVtt)?,
            Self::SubStation => subtitles::layout(body, subtitles::SubtitleFormat::SubStation)?,
            Self::Notebook => {
                let read_cell = |cell: &str| Self::Markdown.read_in(detail, cell, options);
                notebook::layout(body, read_cell, &mut warnings)?
            }
            Self::Html => page::html(body, options, detail)?,
            Self::Markdown => page::markdown(body, options, detail, &mut warnings)?,
        };
        if let Some(mark) = text.strip_suffix(body).filter(|mark| !mark.is_empty()) {
            layout.parts.splice(..0, Layout::copied(mark).parts);
        }
        Ok(ParsedDocument { layout, warnings })
    }

    /// Warns of the links within `translation` that lead nowhere, because its headings no longer
    /// have the anchors that those of `source` had.
    pub fn warning(self, source: &str, translation: &str) -> Option<Warning> {
        if self != Self::Markdown
            || !["(#", ": #", "\"#"].iter().any(|link| translation.contains(link))
        {
            return None;
        }
        let lost = links::lost_anchors(source, translation);
        if lost.is_empty() {
            return None;
        }
        let message = format!(
            "Translated headings have new anchors, so the links to #{} lead nowhere. Point them \
             at the new headings, or give those headings the old ids.",
            excerpt(&lost.join(", #"), MAX_QUOTED_CHARS)
        );
        Some(Warning::new("ANCHORS_CHANGED", message))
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
