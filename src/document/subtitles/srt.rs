//! Reads SRT, and WebVTT, which grew out of it.

use super::cue::{Cue, SubtitleFormat, speaker_mark, time, trimmed};
use crate::document::DocumentError;
use crate::document::prose::{Escapes, ItemKind, ProseItem, SourceText, Span, lines, slice, tail};
use crate::message::Role;

pub const ARROW: &str = "-->";
/// Longer than any real tag, so that the search for a tag's end is bounded.
const MAX_TAG_BYTES: usize = 200;

/// The cues of a file. It fails where a file has text, but no timing.
pub fn cues(text: &str, format: SubtitleFormat) -> Result<Vec<Cue>, DocumentError> {
    let mut cues: Vec<Cue> = Vec::new();
    let mut is_in_cue = false;
    let mut lines = lines(text).peekable();
    while let Some(line) = lines.next() {
        let written = slice(text, &line).trim();
        let is_number = written.bytes().all(|byte| byte.is_ascii_digit())
            && lines.peek().is_some_and(|next| empty_cue(text, next).is_some());
        if let Some(cue) = empty_cue(text, &line) {
            cues.push(cue);
            is_in_cue = true;
        } else if line.is_empty() && format == SubtitleFormat::WebVtt {
            // In SRT, players show a stray line after a blank one as part of the cue.
            is_in_cue = false;
        } else if is_in_cue
            && !written.is_empty()
            && !is_number
            && let Some(cue) = cues.last_mut()
        {
            let line = trimmed(text, &line);
            cue.text = cue.lines.first().unwrap_or(&line).start..line.end;
            cue.lines.push(line);
        }
    }
    if cues.is_empty() && !text.trim().is_empty() && !text.starts_with("WEBVTT") {
        return Err(DocumentError::NoCues);
    }
    Ok(cues)
}

/// The cue that `line` starts, if it is a timing.
fn empty_cue(text: &str, line: &Span) -> Option<Cue> {
    let (start, rest) = slice(text, line).split_once(ARROW)?;
    let is_time = start.contains(':')
        && start.trim().bytes().all(|byte| byte.is_ascii_digit() || b":,.".contains(&byte));
    if !is_time {
        return None;
    }
    Some(Cue {
        start: time(start),
        end: time(rest.split_whitespace().next().unwrap_or_default()),
        voice: String::new(),
        text: line.end..line.end,
        lines: Vec::new(),
    })
}

/// Cuts what is said in a cue into words and tags.
pub fn items(text: &str, format: SubtitleFormat) -> Vec<ProseItem> {
    let escapes = if format == SubtitleFormat::WebVtt { Escapes::Entities } else { Escapes::None };
    let source = SourceText::plain(text);
    let mut items = Vec::new();
    let mut done = 0;
    let mut has_words = false;
    loop {
        let tag = next_tag(text, done);
        let end = tag.as_ref().map_or(text.len(), |tag| tag.start);
        if !has_words && let Some(mark) = speaker_mark(text, done, end) {
            done = mark.span.end;
            items.push(mark);
        }
        has_words |= done < end;
        items.extend(source.items(done..end, escapes));
        let Some(tag) = tag else { return items };
        done = tag.end;
        items.push(ProseItem::new(tag.clone(), kind_of(slice(text, &tag))));
    }
}

/// The first of `<i>`, `<v Ann>`, `<00:01.000>` and `{\an8}` after the offset `from`.
fn next_tag(text: &str, from: usize) -> Option<Span> {
    tail(text, from).match_indices(['<', '{']).find_map(|(offset, opener)| {
        let start = from + offset;
        let inside = tail(text, start + 1);
        let (is_tag, closer) = match opener {
            "<" => (inside.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/'), b'>'),
            _ => (inside.starts_with('\\') || tail(inside, 1).starts_with(':'), b'}'),
        };
        if !is_tag {
            return None;
        }
        let mut line = inside.bytes().take(MAX_TAG_BYTES).take_while(|b| !b"\r\n".contains(b));
        let length = line.position(|byte| byte == closer)?;
        Some(start..start + length + 2)
    })
}

fn kind_of(tag: &str) -> ItemKind {
    let name = tag.trim_start_matches(['<', '/']).split(['>', ' ', '.']).next().unwrap_or_default();
    let name = name.to_ascii_lowercase().into();
    match tag.as_bytes() {
        [b'<', b'/', ..] => ItemKind::End(name),
        [b'<', b'0'..=b'9', ..] => ItemKind::Aside,
        [b'<', ..] => ItemKind::Start(name),
        _ => ItemKind::Token(Role::Break),
    }
}
