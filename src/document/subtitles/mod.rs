//! SRT, WebVTT, ASS and SSA. A passage is what one speaker says until a sentence ends with a line,
//! which may be several cues later. Its translation is laid back over the same cues.

mod gaps;
mod sentences;
mod spread;
mod srt;
mod substation;
mod write;

use super::prose::{Draft, Item, Sort, Span, StandIn, slice};
use super::{DocumentError, Kind};
use crate::message::{Layout, Role};
use sentences::Utterance;
use std::time::Duration;
use write::{CueShare, CueWriter};

/// What a line starts with when another person speaks.
const DASHES: [char; 4] = ['-', '‐', '–', '—'];

/// The syntax of a subtitle file.
#[derive(Clone, Copy, PartialEq)]
pub enum SubtitleFormat {
    Srt,
    WebVtt,
    /// ASS, and the older SSA.
    SubStation,
}

/// A text that is shown for a time.
struct Cue {
    start: Duration,
    end: Duration,
    /// The style and the speaker, where the format names them apart from the text.
    voice: String,
    /// What is said. In a cue with no words, it is the empty span where they would stand.
    text: Span,
    /// The lines of `text` that are to be translated.
    lines: Vec<Span>,
}

/// A text in which each tag is an item of its own.
struct Tagged {
    items: Vec<Item>,
    /// Tags that are kept from the model, since they would cut words apart.
    hidden: Vec<Span>,
}

pub fn layout(text: &str, format: SubtitleFormat) -> Result<Layout, DocumentError> {
    let cues = format.cues(text)?;
    let mut draft = Draft::new(text, 0);
    for sentence in sentences::group(text, format, &cues) {
        let spans = sentences::spans_of_words(&sentence);
        if let (Some(first), Some(last)) = (spans.first(), spans.last()) {
            let span = first.start..last.end;
            draft.put(span.clone(), passage(text, format, &sentence, &spans, &span));
        }
    }
    Ok(draft.finish(text.len()))
}

/// Where the text of each cue stands. A translation has the same cues as its source, in the same
/// order, whereas its passages depend on its punctuation.
pub fn cues(text: &str, kind: Kind) -> Result<Vec<Span>, DocumentError> {
    let format = match kind {
        Kind::WebVtt => SubtitleFormat::WebVtt,
        Kind::SubStation => SubtitleFormat::SubStation,
        _ => SubtitleFormat::Srt,
    };
    let body = text.trim_start_matches('\u{feff}');
    let offset = text.len() - body.len();
    let cues = format.cues(body)?;
    Ok(cues.iter().map(|cue| offset + cue.text.start..offset + cue.text.end).collect())
}

/// The passage at `whole`, whose words stand at `spans`, one in each cue.
fn passage(
    text: &str,
    format: SubtitleFormat,
    sentence: &[Utterance],
    spans: &[Span],
    whole: &Span,
) -> Layout {
    let mut shares = Vec::new();
    let mut done = whole.start;
    for (utterance, span) in sentence.iter().zip(spans) {
        shares.push(CueShare {
            before: slice(text, &(done..span.start)).into(),
            words: format.shown(slice(text, span)),
            lines: utterance.lines.len(),
        });
        done = span.end;
    }
    let newline = sentence.iter().find_map(|utterance| utterance.newline()).unwrap_or_default();
    let joined = spans.iter().map(|span| slice(text, span)).collect::<Vec<_>>().join(" ");
    let tagged = format.tagged(&joined);
    let hidden_tags = write::hidden_tags(&joined, &tagged);
    let stand_in = StandIn { original: slice(text, whole), text: &joined, items: tagged.items };
    stand_in.layout(|_, spelling| CueWriter {
        format,
        spelling,
        shares,
        newline: newline.into(),
        hidden_tags,
        has_arrow: joined.contains(srt::ARROW),
    })
}

impl SubtitleFormat {
    fn cues(self, text: &str) -> Result<Vec<Cue>, DocumentError> {
        match self {
            Self::Srt | Self::WebVtt => srt::cues(text, self),
            Self::SubStation => substation::cues(text),
        }
    }

    fn tagged(self, text: &str) -> Tagged {
        match self {
            Self::Srt | Self::WebVtt => {
                Tagged { items: srt::items(text, self), hidden: Vec::new() }
            }
            Self::SubStation => substation::tagged(text),
        }
    }

    /// What a viewer reads of `text`, on one line.
    fn shown(self, text: &str) -> String {
        let mut shown = String::new();
        for item in self.tagged(text).items {
            let written = slice(text, &item.span);
            match item.sort {
                Sort::Text => shown += written,
                Sort::Space => shown.push(' '),
                Sort::Spelled(c) => shown.push(c),
                Sort::Token(Role::Break) if !written.starts_with(['<', '{']) => shown += written,
                _ => {}
            }
        }
        shown.trim().into()
    }
}

/// The dash or the `>>` before a speaker's first word, with the spaces around it.
fn speaker_mark(text: &str, start: usize, end: usize) -> Option<Item> {
    let written = slice(text, &(start..end));
    let words = written.trim_start_matches("&gt;");
    let words =
        words.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || DASHES.contains(&c));
    let length = written.len() - words.len();
    (length > 0).then(|| Item::new(start..start + length, Sort::Token(Role::Break)))
}

/// `1:02:03,400` or `02:03.4`. A time that cannot be read counts as zero: it only guides which
/// cues belong together.
fn time(written: &str) -> Duration {
    let mut seconds = 0.0;
    for field in written.trim().split(':') {
        seconds = seconds * 60.0 + field.replace(',', ".").parse().unwrap_or(0.0);
    }
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

/// `span` without the white space at its ends.
fn trimmed(text: &str, span: &Span) -> Span {
    let written = slice(text, span).trim_ascii_end();
    let end = span.start + written.len();
    end - written.trim_ascii_start().len()..end
}
