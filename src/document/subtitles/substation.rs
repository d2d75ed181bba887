//! Reads ASS and SSA. Only the last field of a `Dialogue:` line is text, in which `{...}` is a
//! block of override tags and `\N` ends a line.

use super::cue::{Cue, Tagged, speaker_mark, time, trimmed};
use crate::document::DocumentError;
use crate::document::prose::{Escapes, ItemKind, ProseItem, SourceText, Span, lines, slice, tail};
use crate::language::is_unspaced;

const LINE_END: &str = "\\N";
/// What players assume of a file with no `Format:` line.
const USUAL_FIELDS: &str = "Layer,Start,End,Style,Name,MarginL,MarginR,MarginV,Effect,Text";
/// Tags that place or fade the whole cue, wherever they stand in it.
const CUE_TAGS: [&str; 10] = ["a", "an", "clip", "fad", "fade", "iclip", "move", "org", "pos", "q"];
/// Tags that time the syllables of a song.
const KARAOKE_TAGS: [&str; 5] = ["K", "k", "kf", "ko", "kt"];

/// Which field of an event holds what.
struct EventFields {
    count: usize,
    start: Option<usize>,
    end: Option<usize>,
    style: Option<usize>,
    name: Option<usize>,
}

impl EventFields {
    fn read(names: &str) -> Self {
        let index = |name| names.split(',').position(|one| one.trim().eq_ignore_ascii_case(name));
        Self {
            count: names.split(',').count(),
            start: index("Start"),
            end: index("End"),
            style: index("Style"),
            name: index("Name"),
        }
    }
}

/// The cues of a file, which are its `Dialogue:` lines.
pub fn cues(text: &str) -> Result<Vec<Cue>, DocumentError> {
    let mut cues = Vec::new();
    let mut fields = EventFields::read(USUAL_FIELDS);
    let (mut has_events, mut is_in_events) = (false, false);
    for line in lines(text) {
        let line = trimmed(text, &line);
        let written = slice(text, &line);
        if written.starts_with('[') && written.ends_with(']') {
            is_in_events = written.eq_ignore_ascii_case("[Events]");
            has_events |= is_in_events;
        } else if is_in_events && let Some(names) = written.strip_prefix("Format:") {
            fields = EventFields::read(names);
        } else if is_in_events && let Some(values) = written.strip_prefix("Dialogue:") {
            cues.extend(cue(text, line.end - values.len()..line.end, &fields));
        }
    }
    if !has_events && !text.trim().is_empty() {
        return Err(DocumentError::NoEvents);
    }
    Ok(cues)
}

fn cue(text: &str, event: Span, fields: &EventFields) -> Option<Cue> {
    let values: Vec<_> = slice(text, &event).splitn(fields.count, ',').collect();
    let said = values.get(fields.count - 1)?;
    let value = |index: Option<usize>| index.and_then(|at| values.get(at)).map_or("", |v| v.trim());
    let span = event.end - said.len()..event.end;
    Some(Cue {
        start: time(value(fields.start)),
        end: time(value(fields.end)),
        voice: format!("{},{}", value(fields.style), value(fields.name)),
        lines: if is_drawing(said) { Vec::new() } else { lines_of(text, &span) },
        text: span,
    })
}

/// After `\p1`, the text is a shape's outline.
fn is_drawing(said: &str) -> bool {
    let starts_shape = |rest: &str| rest.starts_with(|c| ('1'..='9').contains(&c));
    blocks(said).any(|block| slice(said, &block).split("\\p").skip(1).any(starts_shape))
}

fn lines_of(text: &str, span: &Span) -> Vec<Span> {
    let said = slice(text, span);
    let mut lines = Vec::new();
    let (mut line_start, mut done) = (0, 0);
    for block in blocks(said).chain(std::iter::once(said.len()..said.len())) {
        for (offset, _) in slice(said, &(done..block.start)).match_indices(LINE_END) {
            lines.push(line_start..done + offset);
            line_start = done + offset + LINE_END.len();
        }
        done = block.end;
    }
    lines.push(line_start..said.len());
    let in_file = |line: Span| trimmed(text, &(span.start + line.start..span.start + line.end));
    lines.into_iter().map(in_file).filter(|line| !line.is_empty()).collect()
}

/// Where the blocks of override tags stand, braces included.
fn blocks(text: &str) -> impl Iterator<Item = Span> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = done + tail(text, done).find('{')?;
        done = start + tail(text, start).find('}')? + 1;
        Some(start..done)
    })
}

/// Cuts what is said in a cue into words and blocks of tags.
pub fn tagged(text: &str) -> Tagged {
    let source = SourceText::plain(text);
    let mut tagged = Tagged { items: Vec::new(), hidden: Vec::new() };
    let mut has_words = false;
    let mut done = 0;
    for block in blocks(text).chain(std::iter::once(text.len()..text.len())) {
        if !has_words && let Some(mark) = speaker_mark(text, done, block.start) {
            done = mark.span.end;
            tagged.items.push(mark);
        }
        has_words |= done < block.start;
        push_words(&source, done..block.start, &mut tagged.items);
        done = block.end;
        if has_words && block.end < text.len() && cuts_a_word(text, &block) {
            tagged.hidden.push(block);
        } else if !block.is_empty() {
            tagged.items.push(ProseItem::new(block, ItemKind::Aside));
        }
    }
    pair_blocks(text, &mut tagged.items);
    tagged
}

fn push_words(source: &SourceText, span: Span, items: &mut Vec<ProseItem>) {
    let mut done = span.start;
    for (offset, _) in slice(source.text, &span).match_indices('\\') {
        let at = span.start + offset;
        let kind = match source.text.as_bytes().get(at + 1) {
            Some(b'N' | b'n') => ItemKind::Space,
            Some(b'h') => ItemKind::Spelled('\u{a0}'),
            _ => continue,
        };
        items.extend(source.items(done..at, Escapes::None));
        done = at + 2;
        match items.last_mut() {
            Some(last) if last.kind == ItemKind::Space && kind == ItemKind::Space => {
                last.span.end = done
            }
            _ => items.push(ProseItem::new(at..done, kind)),
        }
    }
    items.extend(source.items(done..span.end, Escapes::None));
}

/// Karaoke times and colour gradients stand between syllables or letters.
fn cuts_a_word(text: &str, block: &Span) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !is_unspaced(c);
    let before = slice(text, &(0..block.start));
    let follows_letter = before.ends_with(is_letter) && !before.ends_with(LINE_END);
    tag_names(slice(text, block)).any(|name| KARAOKE_TAGS.contains(&name))
        || follows_letter && tail(text, block.end).starts_with(is_letter)
}

/// `{\i1\3c&HFF&}` has the tags `i` and `3c`.
fn tag_names(block: &str) -> impl Iterator<Item = &str> {
    block.split('\\').skip(1).map(|tag| {
        // The argument of these two is a name, which follows with nothing between.
        if let Some(name) = ["fn", "r"].into_iter().find(|name| tag.starts_with(name)) {
            return name;
        }
        let mut rest = tag.char_indices().skip(1);
        let end = rest.find(|(_, c)| !c.is_ascii_alphabetic()).map_or(tag.len(), |(at, _)| at);
        slice(tag, &(0..end))
    })
}

/// Override tags switch a style on and off, and do not nest. A block and the next one that sets
/// the same tags or resets all, as `{\i1}` and `{\i0}` do, move with the words between them.
fn pair_blocks(text: &str, items: &mut [ProseItem]) {
    let mut open: Option<(usize, Vec<&str>)> = None;
    for index in 0..items.len() {
        if items[index].kind != ItemKind::Aside {
            continue;
        }
        let mut names: Vec<_> = tag_names(slice(text, &items[index].span)).collect();
        names.sort_unstable();
        if names.iter().any(|name| CUE_TAGS.contains(name) || KARAOKE_TAGS.contains(name)) {
            continue;
        }
        match open.take() {
            Some((start, opened)) if opened == names || names == ["r"] => {
                items[start].kind = ItemKind::Start("style".into());
                items[index].kind = ItemKind::End("style".into());
            }
            _ if names.is_empty() => {}
            _ => open = Some((index, names)),
        }
    }
}
