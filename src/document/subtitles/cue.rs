//! A cue, and what the readers of all formats of subtitles need to make one.

use crate::document::prose::{ItemKind, ProseItem, Span, slice};
use crate::message::Role;
use std::time::Duration;

/// What a line starts with when another person speaks.
pub const DASHES: [char; 4] = ['-', '‐', '–', '—'];

/// The syntax of a subtitle file.
#[derive(Clone, Copy, PartialEq)]
pub enum SubtitleFormat {
    Srt,
    WebVtt,
    /// ASS, and the older SSA.
    SubStation,
}

/// A text that is shown for a time.
pub struct Cue {
    pub start: Duration,
    pub end: Duration,
    /// The style and the speaker, where the format names them apart from the text.
    pub voice: String,
    /// What is said. In a cue with no words, it is the empty span where they would stand.
    pub text: Span,
    /// The lines of `text` that are to be translated.
    pub lines: Vec<Span>,
}

/// What is said in a cue, cut so that each tag is an item of its own.
pub struct Tagged {
    pub items: Vec<ProseItem>,
    /// Tags that are kept from the model, since they would cut words apart.
    pub hidden: Vec<Span>,
}

/// The dash or the `>>` before a speaker's first word, with the spaces around it.
pub fn speaker_mark(text: &str, start: usize, end: usize) -> Option<ProseItem> {
    let written = slice(text, &(start..end));
    let words = written.trim_start_matches("&gt;");
    let words =
        words.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || DASHES.contains(&c));
    let length = written.len() - words.len();
    if length == 0 {
        return None;
    }
    Some(ProseItem::new(start..start + length, ItemKind::Token(Role::Break)))
}

/// `1:02:03,400` or `02:03.4`. A time that cannot be read counts as zero: it only guides which
/// cues belong together.
pub fn time(written: &str) -> Duration {
    let mut seconds = 0.0;
    for field in written.trim().split(':') {
        seconds = seconds * 60.0 + field.replace(',', ".").parse().unwrap_or(0.0);
    }
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

/// `span` without the white space at its ends.
pub fn trimmed(text: &str, span: &Span) -> Span {
    let written = slice(text, span).trim_ascii_end();
    let end = span.start + written.len();
    end - written.trim_ascii_start().len()..end
}
