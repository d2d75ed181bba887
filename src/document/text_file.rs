//! Plain text in which paragraphs may be wrapped at a column, as in a licence or an e-mail.

use super::prose::wrap::{self, Chunk};
use super::prose::{
    Escapes, LayoutBuilder, SourceSpelling, SourceText, Span, ends_sentence, lines, slice,
};
use crate::message::{Layout, Piece, Place, Role, plain_text_layout};
use std::ops::RangeInclusive;

/// The columns that text is wrapped at. Lines outside them each stand alone.
const WIDTHS: RangeInclusive<usize> = 40..=120;
/// How far short of the column a line may end, beyond the length of the next word. Wrapping by
/// hand is ragged.
const SLACK: usize = 12;

/// Lays out plain text. Lines that were wrapped are one passage, and any other stands alone.
pub fn layout(text: &str) -> Layout {
    let source = SourceText::plain(text);
    let mut builder = LayoutBuilder::new(text, 0);
    let mut done = 0;
    let all: Vec<_> = lines(text).collect();
    let has_words = |line: &Span| slice(text, line).contains(char::is_alphanumeric);
    for paragraph in all.chunk_by(|a, b| has_words(a) && has_words(b)) {
        let width = paragraph.iter().map(|line| columns(slice(text, line))).max().unwrap_or(0);
        for wrapped in paragraph.chunk_by(|a, b| runs_on(slice(text, a), slice(text, b), width)) {
            let [first, .., last] = wrapped else { continue };
            if !is_prose(wrapped.iter().map(|line| slice(text, line))) {
                continue;
            }
            let start = first.end - after_bullet(slice(text, first)).len();
            builder.put(done..first.start, plain_text_layout(slice(text, &(done..first.start))));
            let items = source.items(start..last.end, Escapes::None);
            builder.passage(items, Role::Word, |_, spelling| wrapping_writer(spelling));
            done = last.end;
        }
    }
    builder.put(done..text.len(), plain_text_layout(slice(text, &(done..text.len()))));
    builder.finish(text.len())
}

fn wrapping_writer(spelling: SourceSpelling) -> impl Place {
    move |pieces: &[Piece]| {
        let chunks = Chunk::all(pieces, |words| spelling.write(words, |_, _, _| None));
        Some(wrap::filled(chunks, spelling.wrap.as_ref()))
    }
}

fn columns(line: &str) -> usize {
    line.trim_end().chars().count()
}

/// Whether `line` ended only because the next word did not fit.
fn runs_on(line: &str, next: &str, width: usize) -> bool {
    let word = next.split_whitespace().next().unwrap_or_default();
    WIDTHS.contains(&width)
        && columns(line) + columns(word) + SLACK >= width
        && !(ends_sentence(line) && columns(line) + columns(word) < width)
        && after_bullet(next) == next.trim_start()
        && [line, next].iter().all(|line| !is_tabular(line))
}

/// A list of titles, names or messages has full lines too, but no sentence runs through it.
fn is_prose<'t>(mut lines: impl DoubleEndedIterator<Item = &'t str>) -> bool {
    let is_closed = |line: &str| ends_sentence(line) || line.trim_end().ends_with([':', ';']);
    lines.next_back().is_some_and(is_closed) && !lines.all(is_closed)
}

fn is_tabular(line: &str) -> bool {
    let words = after_bullet(line).trim_end();
    words.contains('\t') || words.contains("   ") || words.starts_with(['|', '>', '#'])
}

fn after_bullet(line: &str) -> &str {
    let line = line.trim_start();
    let Some((first, rest)) = line.split_once([' ', '\t']) else { return line };
    let number = first.trim_start_matches('(').strip_suffix(['.', ')']);
    let is_number = number.is_some_and(|n| n.len() == 1 || n.bytes().all(|b| b.is_ascii_digit()));
    if is_number || ["-", "*", "+", "•"].contains(&first) { rest.trim_start() } else { line }
}
