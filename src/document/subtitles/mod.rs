//! SRT, WebVTT, ASS and SSA. A passage is what one speaker says until a sentence ends with a line,
//! which may be several cues later. Its translation is laid back over the same cues.

mod cue;
mod gaps;
mod read;
mod sentences;
mod spread;
mod srt;
mod substation;
mod write;

pub use cue::SubtitleFormat;

use super::prose::{LayoutBuilder, Span, StandIn, slice};
use super::{DocumentError, Kind};
use crate::message::Layout;
use sentences::Utterance;
use write::{CueShare, CueWriter};

/// Lays out subtitles, with one passage for each sentence.
pub fn layout(text: &str, format: SubtitleFormat) -> Result<Layout, DocumentError> {
    let cues = format.cues(text)?;
    let mut builder = LayoutBuilder::new(text, 0);
    for sentence in sentences::group(text, format, &cues) {
        let spans = sentences::spans_of_words(&sentence);
        if let (Some(first), Some(last)) = (spans.first(), spans.last()) {
            let span = first.start..last.end;
            builder.put(span.clone(), passage(text, format, &sentence, &spans, &span));
        }
    }
    Ok(builder.finish(text.len()))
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
