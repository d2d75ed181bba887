//! SRT and WebVTT. What one speaker says in one cue is a passage; all else is copied.

mod write;

use super::DocumentError;
use super::prose::{Draft, Escapes, Item, Sort, Source, Span, ends_sentence, lines, slice, tail};
use crate::message::{Layout, Role};
use write::Utterance;

const ARROW: &str = "-->";
/// Longer than any real tag, so that the search for a tag's end is bounded.
const MAX_TAG_BYTES: usize = 200;
const DASHES: [char; 4] = ['-', '‐', '–', '—'];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Srt,
    WebVtt,
}

pub fn layout(text: &str, dialect: Dialect) -> Result<Layout, DocumentError> {
    let all: Vec<_> = lines(text).collect();
    let line = |index: usize| all.get(index).map_or("", |line| slice(text, line));
    let mut spoken: Vec<Option<Span>> = Vec::with_capacity(all.len());
    let (mut has_cues, mut is_in_cue) = (false, false);
    for (index, span) in all.iter().enumerate() {
        let written = line(index).trim();
        let is_number = written.bytes().all(|byte| byte.is_ascii_digit());
        if is_timing(written) {
            (has_cues, is_in_cue) = (true, true);
        } else if line(index).is_empty() && dialect == Dialect::WebVtt {
            // In SRT, players show a stray line after a blank one as part of the cue.
            is_in_cue = false;
        } else if is_in_cue && !written.is_empty() && !(is_number && is_timing(line(index + 1))) {
            spoken.push(Some(span.clone()));
            continue;
        }
        spoken.push(None);
    }
    if !has_cues && !text.trim().is_empty() && !text.starts_with("WEBVTT") {
        return Err(DocumentError::NoCues);
    }

    let source = Source::plain(text);
    let mut draft = Draft::new(text, 0);
    let runs_on = |a: &Option<Span>, b: &Option<Span>| {
        a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| runs_on(slice(text, a), slice(text, b)))
    };
    for lines in spoken.chunk_by(runs_on) {
        let (Some(Some(first)), Some(Some(last))) = (lines.first(), lines.last()) else { continue };
        let span = first.start..last.end;
        let has_arrow = slice(text, &span).contains(ARROW);
        let lines = lines.len();
        draft.passage(items(&source, span, dialect), Role::Break, |_, spelling| Utterance {
            dialect,
            spelling,
            lines,
            has_arrow,
        });
    }
    Ok(draft.finish(text.len()))
}

fn is_timing(line: &str) -> bool {
    let is_time = |text: &str| {
        text.contains(':')
            && text.bytes().all(|byte| byte.is_ascii_digit() || b":,.".contains(&byte))
    };
    line.split_once(ARROW).is_some_and(|(start, _)| is_time(start.trim()))
}

/// Whether `next` goes on with the sentence of `line`.
fn runs_on(line: &str, next: &str) -> bool {
    let (line, words) = (without_tags(line), without_tags(next));
    let (line, words) = (line.trim(), words.trim());
    let is_sound = |text: &str| text.starts_with(['[', '(']) && text.ends_with([']', ')']);
    let speaker = words.split_once(':').map(|(name, _)| name);
    let is_name =
        |name: &str| name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    !(next.contains("<v ")
        || next.contains("<v.")
        || words.starts_with(DASHES)
        || [">>", "&gt;&gt;", "♪", "♫"].iter().any(|mark| words.starts_with(mark))
        || speaker.is_some_and(is_name)
        || is_sound(line)
        || is_sound(words)
        || ends_sentence(line) && !words.starts_with(char::is_lowercase))
}

fn without_tags(line: &str) -> String {
    let mut done = 0;
    let spans = tags(line).chain(std::iter::once(line.len()..line.len()));
    spans.map(|tag| slice(line, &(std::mem::replace(&mut done, tag.end)..tag.start))).collect()
}

/// `<i>`, `<v Ann>`, `<00:01.000>` and `{\an8}`.
fn tags(text: &str) -> impl Iterator<Item = Span> {
    let mut done = 0;
    text.match_indices(['<', '{']).filter_map(move |(start, opener)| {
        let inside = tail(text, start + 1);
        let (opens, closer) = match opener {
            "<" => (inside.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/'), b'>'),
            _ => (inside.starts_with('\\') || tail(inside, 1).starts_with(':'), b'}'),
        };
        let mut rest = inside.bytes().take(MAX_TAG_BYTES).take_while(|b| !b"\r\n".contains(b));
        let length = (opens && start >= done).then(|| rest.position(|byte| byte == closer))??;
        done = start + length + 2;
        Some(start..done)
    })
}

fn items(source: &Source, span: Span, dialect: Dialect) -> Vec<Item> {
    let escapes = if dialect == Dialect::WebVtt { Escapes::Entities } else { Escapes::None };
    let written = slice(source.text, &span);
    let mut items = Vec::new();
    let mut done = span.start;
    let mut has_words = false;
    for tag in tags(written).map(Some).chain([None]) {
        let tag = tag.map(|tag| span.start + tag.start..span.start + tag.end);
        let end = tag.as_ref().map_or(span.end, |tag| tag.start);
        if !has_words {
            let words = after_speaker_mark(slice(source.text, &(done..end)));
            let mark = std::mem::replace(&mut done, end - words.len())..done;
            items.extend((!mark.is_empty()).then(|| Item::new(mark, Sort::Token(Role::Break))));
            has_words = !words.is_empty();
        }
        items.extend(source.items(done..end, escapes));
        if let Some(tag) = tag {
            done = tag.end;
            items.push(Item::new(tag.clone(), sort(slice(source.text, &tag))));
        }
    }
    items
}

fn after_speaker_mark(words: &str) -> &str {
    let words = words.trim_start_matches("&gt;");
    words.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || DASHES.contains(&c))
}

fn sort(tag: &str) -> Sort {
    let name = tag.trim_start_matches(['<', '/']).split(['>', ' ', '.']).next().unwrap_or_default();
    let name = name.to_ascii_lowercase().into();
    match tag.as_bytes() {
        [b'<', b'/', ..] => Sort::End(name),
        [b'<', b'0'..=b'9', ..] => Sort::Aside,
        [b'<', ..] => Sort::Start(name),
        _ => Sort::Token(Role::Break),
    }
}
