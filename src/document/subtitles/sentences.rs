//! Finds the lines that make a sentence together, within a cue and across cues.

use super::cue::{Cue, DASHES, SubtitleFormat};
use crate::document::prose::{ItemKind, ProseItem, Span, ends_sentence, slice};
use crate::language::is_unspaced;
use std::time::Duration;

/// After a longer silence, a cue with a capital starts anew although no full stop came before it.
const MAX_PAUSE: Duration = Duration::from_secs(3);
/// A speaker may hesitate for this long before a cue that starts in lower case.
const MAX_HESITATION: Duration = Duration::from_secs(10);
/// Longer than nearly all spoken sentences. Past it, the words would drift from their times.
const MAX_SENTENCE_BYTES: usize = 600;
/// Captions with no punctuation are cut at about the length of an ordinary sentence.
const MAX_UNPUNCTUATED_BYTES: usize = 160;
/// It bounds the work of laying a translation back, which looks at every gap for every cue.
const MAX_CUES: usize = 64;
/// A file has punctuation if one cue in this many holds the end of a sentence.
const CUES_PER_STOP: usize = 10;
const TITLES: [&str; 6] = ["Dr.", "Mr.", "Mrs.", "Ms.", "Prof.", "St."];
const ELLIPSES: [&str; 2] = ["...", "…"];

/// The lines of one cue that one speaker says in one go.
pub struct Utterance<'t> {
    text: &'t str,
    cue: &'t Cue,
    pub lines: &'t [Span],
    /// What a viewer reads.
    shown: String,
    /// Without the tags that hold all of it. `None` if the words must stay in this cue.
    bare: Option<Span>,
}

/// Each sentence as the utterances that it spans.
pub fn group<'t>(
    text: &'t str,
    format: SubtitleFormat,
    cues: &'t [Cue],
) -> Vec<Vec<Utterance<'t>>> {
    let with_stops = cues.iter().filter(|cue| has_stop(&format.shown(slice(text, &cue.text))));
    let is_punctuated = with_stops.count() * CUES_PER_STOP >= cues.len();
    let max_bytes = if is_punctuated { MAX_SENTENCE_BYTES } else { MAX_UNPUNCTUATED_BYTES };

    let mut sentences: Vec<Vec<Utterance>> = Vec::new();
    let mut bytes_since_stop = 0;
    for cue in cues {
        let same_utterance = |line: &Span, next: &Span| continues_in_cue(text, format, line, next);
        for (index, lines) in cue.lines.chunk_by(same_utterance).enumerate() {
            let next = Utterance::new(text, format, cue, lines);
            let (length, ends_one) = (next.shown.len(), has_stop(&next.shown));
            let has_room = index == 0 && bytes_since_stop + length <= max_bytes;
            if has_room
                && let Some(sentence) = sentences.last_mut()
                && sentence.len() < MAX_CUES
                && sentence.last().is_some_and(|last| last.leads_to(&next, is_punctuated))
            {
                sentence.push(next);
            } else {
                bytes_since_stop = 0;
                sentences.push(vec![next]);
            }
            bytes_since_stop = if ends_one { 0 } else { bytes_since_stop + length };
        }
    }
    sentences
}

/// Where the words of `sentence` stand in each of its cues. What lies between stays in its place:
/// timings, the tags around a whole cue, and the dots that lead from one cue to the next.
pub fn spans_of_words(sentence: &[Utterance]) -> Vec<Span> {
    if let [only] = sentence {
        return vec![only.span()];
    }
    let mut spans: Vec<Span> = Vec::new();
    for utterance in sentence {
        let mut span = utterance.bare.clone().unwrap_or_else(|| utterance.span());
        let words = slice(utterance.text, &span);
        if let Some(previous) = spans.last_mut()
            && let Some(rest) = ELLIPSES.iter().find_map(|dots| words.strip_prefix(dots))
        {
            span.start = span.end - rest.trim_start().len();
            let before = slice(utterance.text, previous).trim_end_matches(['.', '…']);
            previous.end = previous.start + before.trim_end().len();
        }
        spans.push(span);
    }
    spans
}

impl<'t> Utterance<'t> {
    fn new(text: &'t str, format: SubtitleFormat, cue: &'t Cue, lines: &'t [Span]) -> Self {
        let mut utterance = Self { text, cue, lines, shown: String::new(), bare: None };
        let span = utterance.span();
        let written = slice(text, &span);
        utterance.shown = format.shown(written);
        let tagged = format.tagged(written);
        let has_words = utterance.shown.contains(char::is_alphanumeric);
        if has_words && tagged.hidden.is_empty() && written.len() <= MAX_SENTENCE_BYTES {
            let bare = without_outer_tags(&tagged.items);
            utterance.bare = bare.map(|bare| span.start + bare.start..span.start + bare.end);
        }
        utterance
    }

    /// What stands between its lines, if it has several.
    pub fn newline(&self) -> Option<&'t str> {
        let [first, second, ..] = self.lines else { return None };
        Some(slice(self.text, &(first.end..second.start)).trim_matches([' ', '\t']))
    }

    fn span(&self) -> Span {
        let start = self.lines.first().map_or(0, |line| line.start);
        start..self.lines.last().map_or(start, |line| line.end)
    }

    /// Whether `next`, in a later cue, goes on with this one's sentence.
    fn leads_to(&self, next: &Self, is_punctuated: bool) -> bool {
        let voice = voice_tag(slice(self.text, &next.span()));
        let is_same_speaker = self.cue.voice == next.cue.voice
            && (voice.is_none() || voice == voice_tag(slice(self.text, &self.span())))
            && !changes_speaker(&self.shown, &next.shown);
        let can_share = self.bare.is_some() && next.bare.is_some();
        if !is_same_speaker || !can_share || next.cue.start <= self.cue.start {
            return false;
        }
        let pause = next.cue.start.saturating_sub(self.cue.end);
        let next_words = next.shown.trim_start_matches(['.', '…', ' ']);
        let is_lower_case = next_words.starts_with(char::is_lowercase);
        if ELLIPSES.iter().any(|dots| self.shown.ends_with(dots)) {
            let is_taken_up = is_lower_case || next_words.len() < next.shown.len();
            return is_taken_up && pause <= MAX_HESITATION;
        }
        if ends_sentence(&self.shown) {
            return self.shown.rsplit(' ').next().is_some_and(|word| TITLES.contains(&word));
        }
        if is_lower_case {
            return pause <= MAX_HESITATION;
        }
        let is_caption = is_title(&self.shown) && next.shown.contains(char::is_lowercase);
        let ends_clause = self.shown.ends_with([',', '，', '、', '،']);
        pause <= MAX_PAUSE && (ends_clause || is_punctuated && !is_caption)
    }
}

/// Whether the line at `next` goes on with the sentence of the line before it.
fn continues_in_cue(text: &str, format: SubtitleFormat, line: &Span, next: &Span) -> bool {
    let between = slice(text, &(line.end..next.start)).trim_matches([' ', '\t']);
    let (line, next) = (slice(text, line), slice(text, next));
    let is_restyled =
        format == SubtitleFormat::SubStation && next.starts_with('{') && !line.ends_with('}');
    let (shown, next_shown) = (format.shown(line), format.shown(next));
    ["\n", "\r\n", "\r", "\\N"].contains(&between)
        && !is_restyled
        && voice_tag(next).is_none()
        && !changes_speaker(&shown, &next_shown)
        && (!ends_sentence(&shown) || next_shown.starts_with(char::is_lowercase))
}

/// Whether `next` is said by someone else, or is a sound, a song or the same in a second language.
fn changes_speaker(line: &str, next: &str) -> bool {
    let is_sound = |text: &str| text.starts_with(['[', '(']) && text.ends_with([']', ')']);
    let is_name =
        |name: &str| name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    next.starts_with(DASHES)
        || [">>", "&gt;&gt;", "♪", "♫"].iter().any(|mark| next.starts_with(mark))
        || line.ends_with(['♪', '♫'])
        || next.split_once(':').is_some_and(|(name, _)| is_name(name))
        || is_sound(line)
        || is_sound(next)
        || line.contains(is_unspaced) != next.contains(is_unspaced)
}

/// WebVTT's `<v Ann>`, without its brackets.
fn voice_tag(written: &str) -> Option<&str> {
    let mut tags = written.split('<').skip(1).filter_map(|rest| rest.split('>').next());
    tags.find(|tag| tag.starts_with("v ") || tag.starts_with("v."))
}

fn has_stop(shown: &str) -> bool {
    shown.split_inclusive([' ', '。', '！', '？']).any(ends_sentence)
}

/// Whether no word starts in lower case, as in `Chapter One` and `PARIS 1944`.
fn is_title(shown: &str) -> bool {
    shown.contains(char::is_uppercase)
        && !shown.split(' ').any(|word| word.starts_with(char::is_lowercase))
}

/// The span of `items` without the tags at its ends, but for those that pair with a tag among the
/// words. `None` if a tag among the words has no partner.
fn without_outer_tags(items: &[ProseItem]) -> Option<Span> {
    let is_words = |item: &ProseItem| matches!(item.kind, ItemKind::Text | ItemKind::Spelled(_));
    let words = items.iter().position(is_words)?..=items.iter().rposition(is_words)?;
    let (mut first, mut last) = (*words.start(), *words.end());
    let mut is_paired = vec![false; items.len()];
    let mut open = Vec::new();
    for (index, item) in items.iter().enumerate() {
        match &item.kind {
            ItemKind::Start(name) => open.push((index, name)),
            ItemKind::End(name) => {
                let Some((start, _)) = open.pop_if(|(_, opened)| *opened == name) else { continue };
                (is_paired[start], is_paired[index]) = (true, true);
                if words.contains(&start) || words.contains(&index) {
                    (first, last) = (first.min(start), last.max(index));
                }
            }
            _ => {}
        }
    }
    let can_move = |index: usize| {
        is_paired[index] || is_words(&items[index]) || items[index].kind == ItemKind::Space
    };
    if !(first..=last).all(can_move) {
        return None;
    }
    Some(items[first].span.start..items[last].span.end)
}
