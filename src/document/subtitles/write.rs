//! Words written so that they stay inside their cues, on as many lines as they had.

use super::cue::{SubtitleFormat, Tagged};
use super::gaps::Gaps;
use super::spread;
use super::srt::ARROW;
use crate::document::prose::wrap::{self, Chunk};
use crate::document::prose::{ItemKind, ProseItem, SourceSpelling, slice, tail};
use crate::message::{Piece, Place};

/// No player needs more, and choosing each line's end looks at every gap.
const MAX_LINES: usize = 8;

/// Writes the translation of one sentence over the cues that its source spans.
pub struct CueWriter {
    pub format: SubtitleFormat,
    pub spelling: SourceSpelling,
    pub shares: Vec<CueShare>,
    pub newline: String,
    pub hidden_tags: Vec<HiddenTag>,
    /// Whether the source has a `-->` among its words, which SRT players put up with.
    pub has_arrow: bool,
}

/// The part of a sentence that one cue holds.
pub struct CueShare {
    /// The bytes since the share before it, with this cue's timing among them.
    pub before: String,
    pub words: String,
    pub lines: usize,
}

/// A tag that the model does not see. It comes back as far into the words as it stood.
pub struct HiddenTag {
    bytes: String,
    /// From 0 at the start of the words to 1 at their end.
    position: f64,
}

/// The hidden tags of `text`.
pub fn hidden_tags(text: &str, tagged: &Tagged) -> Vec<HiddenTag> {
    let is_words = |item: &&ProseItem| {
        matches!(item.kind, ItemKind::Text | ItemKind::Space | ItemKind::Spelled(_))
    };
    let mut words = tagged.items.iter().filter(is_words).peekable();
    let length: usize = words.clone().map(|item| item.span.len()).sum();
    let mut tags = Vec::new();
    let mut done = 0;
    for span in &tagged.hidden {
        while let Some(item) = words.next_if(|item| item.span.start < span.start) {
            done += item.span.len();
        }
        let position = done as f64 / length as f64;
        tags.push(HiddenTag { bytes: slice(text, span).into(), position });
    }
    tags
}

impl Place for CueWriter {
    fn write(&self, pieces: &[Piece]) -> Option<String> {
        let escape = |c, before: &str, rest: &str| self.escape(c, before, rest).map(str::to_owned);
        let chunks = Chunk::all(pieces, |words| self.spelling.write(words, escape));
        if !keeps_times_in_order(pieces) || opens_a_tag(&chunks) {
            return None;
        }
        let sources: Vec<_> = self.shares.iter().map(|share| share.words.as_str()).collect();
        let mut written = String::new();
        for (share, mut chunks) in
            self.shares.iter().zip(spread::over_cues(chunks, pieces, &sources))
        {
            balance(&mut chunks, share.lines.min(MAX_LINES));
            insert_hidden_tags(&mut chunks, &self.hidden_tags);
            let said = wrap::join(&chunks, &self.newline);
            let has_blank_line = said.is_empty() || said.lines().any(|line| line.trim().is_empty());
            if has_blank_line || (said.contains(ARROW) && !self.has_arrow) {
                return None;
            }
            written += &share.before;
            written += &said;
        }
        Some(written)
    }
}

impl CueWriter {
    /// Only WebVTT has escapes. Elsewhere a look-alike stands in for what would be markup.
    fn escape(&self, c: char, before: &str, rest: &str) -> Option<&'static str> {
        use SubtitleFormat::{Srt, SubStation, WebVtt};
        let after = tail(rest, c.len_utf8());
        match (self.format, c) {
            (WebVtt, '&') => Some("&amp;"),
            (WebVtt, '<') => Some("&lt;"),
            (WebVtt, '>') => Some("&gt;"),
            (Srt, '<') if !after.starts_with(' ') => Some("‹"),
            (Srt | SubStation, '>') if before.ends_with("--") => Some("›"),
            (SubStation, '\\') if after.is_empty() || after.starts_with(['N', 'n', 'h']) => {
                Some("∖")
            }
            (_, '{') if self.format == SubStation || !self.spelling.is_literal(c) => Some("("),
            (_, '}') if self.format == SubStation || !self.spelling.is_literal(c) => Some(")"),
            _ => None,
        }
    }
}

/// Whether a `<` that was harmless before a space now has a word after it.
fn opens_a_tag(chunks: &[Chunk]) -> bool {
    chunks.windows(2).any(|two| two[0].bytes.ends_with('<') && !two[1].bytes.starts_with(' '))
}

/// The times inside a WebVTT cue must rise.
fn keeps_times_in_order(pieces: &[Piece]) -> bool {
    let is_time = |token: &str| matches!(token.as_bytes(), [b'<', b'0'..=b'9', ..]);
    let times = pieces.iter().filter_map(|piece| match piece {
        Piece::Token { index, bytes, .. } if is_time(bytes) => Some(index),
        _ => None,
    });
    times.is_sorted()
}

/// Cuts `chunks` into `lines` lines of about the same length.
fn balance(chunks: &mut [Chunk], lines: usize) {
    let gaps = Gaps::of(chunks);
    let mut rest = gaps.all.as_slice();
    for line in (1..lines).rev() {
        let ideal = gaps.width / lines * line;
        let Some((index, gap)) = rest.iter().enumerate().min_by_key(|(_, gap)| gap.cost(ideal))
        else {
            break;
        };
        chunks[gap.chunk].bytes.replace_range(gap.at..gap.at + gap.length, "\n");
        rest = &rest[..index];
    }
}

fn insert_hidden_tags(chunks: &mut Vec<Chunk>, tags: &[HiddenTag]) {
    let length: usize = chunks.iter().filter(|chunk| chunk.is_words).map(|c| c.bytes.len()).sum();
    let mut tags = tags.iter().peekable();
    let mut done = 0;
    for chunk in chunks.iter_mut().filter(|chunk| chunk.is_words) {
        for c in std::mem::take(&mut chunk.bytes).chars() {
            let position = done as f64 / length as f64;
            while !chunk.bytes.ends_with('\\')
                && let Some(tag) = tags.next_if(|tag| tag.position <= position)
            {
                chunk.bytes += &tag.bytes;
            }
            chunk.bytes.push(c);
            done += c.len_utf8();
        }
    }
    chunks.extend(tags.map(|tag| Chunk { bytes: tag.bytes.clone(), is_words: false }));
}
