//! Hides each protected span behind a marker such as `X0X`, and puts the spans back into the
//! model's answer. An answer is taken only if every marker came back once and the tags still nest.

use super::cells::{self, Cell};
use super::protected;
use crate::language::{Language, is_cased, is_unspaced, is_word_character};
use crate::message::Role;
use std::ops::Range;

/// No model keeps more markers than this in one sentence.
const MAX_MARKERS: usize = 24;

/// A way to write markers: a number, perhaps between two letters.
pub struct MarkerStyle {
    /// Empty for a bare number.
    pub letter: &'static str,
    /// The number of the first marker.
    pub first: usize,
    /// What is added for each further marker.
    pub step: usize,
    /// Whether a plural's count is shown as a sample number, so that the model words the sentence
    /// for it.
    pub shows_counts: bool,
}

impl MarkerStyle {
    /// The marker for the span at `index`. LibreTranslate answers in capitals if the text has no
    /// small letter, so among words that have none the marker brings its own, as `X0x`.
    fn marker(&self, index: usize, span: &[Cell], has_small_letters: bool) -> String {
        let mut words = span.iter().filter(|cell| !cell.is_tag());
        let sample = words.next().and_then(|cell| cell.token()?.sample);
        if let Some(sample) = sample
            && self.shows_counts
            && words.next().is_none()
        {
            return sample.to_string();
        }
        let (letter, number) = (self.letter, self.first + index * self.step);
        if has_small_letters {
            format!("{letter}{number}{letter}")
        } else {
            format!("{letter}{number}{}", letter.to_ascii_lowercase())
        }
    }
}

struct MaskedSpan {
    cells: Range<usize>,
    marker: String,
}

/// A marker as it stands in an answer.
struct FoundMarker<'m> {
    bytes: Range<usize>,
    span: &'m MaskedSpan,
}

/// The first or the last cell of a protected span, and its neighbour in the source.
#[derive(Clone, Copy)]
struct SpanEdge {
    inner: Cell,
    /// The cell that touched it from outside the span, if there was one.
    outer: Option<Cell>,
}

/// A sentence with a marker in the place of each protected span.
pub struct Masked<'c> {
    cells: &'c [Cell],
    spans: Vec<MaskedSpan>,
    style: &'static MarkerStyle,
    pub text: String,
}

impl<'c> Masked<'c> {
    /// `None` when it needs too many markers, or already holds something that reads as one.
    pub fn new(cells: &'c [Cell], style: &'static MarkerStyle, source: &Language) -> Option<Self> {
        let ranges = protected::find(cells, source);
        if ranges.len() > MAX_MARKERS {
            return None;
        }
        let has_small_letters = has_small_letters(cells, &ranges);
        let mark = |(index, range): (usize, Range<usize>)| MaskedSpan {
            marker: style.marker(index, &cells[range.clone()], has_small_letters),
            cells: range,
        };
        let spans = ranges.into_iter().enumerate().map(mark).collect();
        let mut masked = Self { cells, spans, style, text: String::new() };
        masked.text = masked.write();
        if masked.has_markers() && masked.find_markers(&masked.text).is_none() {
            return None;
        }
        Some(masked)
    }

    pub fn has_markers(&self) -> bool {
        !self.spans.is_empty()
    }

    fn start_of(&self, span: &MaskedSpan) -> SpanEdge {
        let start = span.cells.start;
        SpanEdge { inner: self.cells[start], outer: self.cells[..start].last().copied() }
    }

    fn end_of(&self, span: &MaskedSpan) -> SpanEdge {
        let end = span.cells.end;
        SpanEdge { inner: self.cells[end - 1], outer: self.cells.get(end).copied() }
    }

    fn write(&self) -> String {
        let mut text = String::with_capacity(self.cells.len());
        let mut copied = 0;
        for span in &self.spans {
            text += &cells::text(&self.cells[copied..span.cells.start]);
            if self.start_of(span).needs_padding(Role::Close) {
                text.push(' ');
            }
            text += &span.marker;
            if self.end_of(span).needs_padding(Role::Open) {
                text.push(' ');
            }
            copied = span.cells.end;
        }
        text + &cells::text(&self.cells[copied..])
    }

    /// The answer with its spans put back. `None` unless each marker came back once, among words,
    /// and the tags still nest.
    pub fn restore(&self, answer: &str) -> Option<Vec<Cell>> {
        if self.spans.is_empty() {
            return Some(cells::from_text(answer));
        }
        let found = self.find_markers(answer)?;
        let letters = |text: &str| text.matches(char::is_alphabetic).count();
        let in_markers: usize = found.iter().map(|one| letters(&answer[one.bytes.clone()])).sum();
        if letters(answer) == in_markers {
            return None;
        }
        let mut restored = Vec::with_capacity(answer.len());
        let mut copied = 0;
        let mut previous = None;
        for FoundMarker { bytes, span } in found {
            restored.extend(self.between(previous, &answer[copied..bytes.start], Some(span))?);
            restored.extend(&self.cells[span.cells.clone()]);
            copied = bytes.end;
            previous = Some(span);
        }
        restored.extend(self.between(previous, &answer[copied..], None)?);
        if nesting(&restored) == nesting(self.cells) { Some(restored) } else { None }
    }

    /// The markers in `text`, if all are there once and no other is.
    fn find_markers(&self, text: &str) -> Option<Vec<FoundMarker<'_>>> {
        let mut found: Vec<FoundMarker> = Vec::new();
        let mut at = 0;
        while let Some(digits) = next_number(text, at) {
            at = digits.end;
            let bytes = self.with_letters(text, digits.clone());
            let written = &text[bytes.clone()];
            let is_written = |span: &&MaskedSpan| span.marker.eq_ignore_ascii_case(written);
            let Some(span) = self.spans.iter().find(is_written) else {
                if bytes != digits || self.is_invented_number(written) {
                    return None;
                }
                continue;
            };
            let overlaps = found.last().is_some_and(|last| last.bytes.end > bytes.start);
            if overlaps || found.iter().any(|earlier| earlier.span.cells == span.cells) {
                return None;
            }
            found.push(FoundMarker { bytes, span });
        }
        if found.len() == self.spans.len() { Some(found) } else { None }
    }

    /// `digits` with the style's letter on both sides, if `text` has it there.
    fn with_letters(&self, text: &str, digits: Range<usize>) -> Range<usize> {
        let letter = self.style.letter;
        let is_letter_at = |at: usize| {
            text.get(at..at + letter.len()).is_some_and(|own| own.eq_ignore_ascii_case(letter))
        };
        match digits.start.checked_sub(letter.len()) {
            Some(start) if is_letter_at(start) && is_letter_at(digits.end) => {
                start..digits.end + letter.len()
            }
            _ => digits,
        }
    }

    /// A bare number is part of the text, unless it is new and looks like one of our markers.
    fn is_invented_number(&self, number: &str) -> bool {
        self.style.letter.is_empty()
            && self.spans.iter().any(|span| span.marker.len() == number.len())
            && !self.text.contains(number)
    }

    /// The model's text between two markers. `None` where it shows that a marker was damaged, or
    /// that a link lost its words.
    fn between(
        &self,
        left: Option<&MaskedSpan>,
        text: &str,
        right: Option<&MaskedSpan>,
    ) -> Option<Vec<Cell>> {
        if let (Some(left), Some(right)) = (left, right)
            && self.held_words(left, right)
            && !text.contains(char::is_alphanumeric)
        {
            return None;
        }
        let left = left.map(|span| self.end_of(span));
        let right = right.map(|span| self.start_of(span));
        // The model doubled part of a marker.
        let is_stutter = |c: char| self.style.letter.contains(c);
        if (left.is_some() && text.starts_with(is_stutter))
            || (right.is_some() && text.ends_with(is_stutter))
        {
            return None;
        }
        Some(spaced_between(left, text, right))
    }

    /// Whether the two spans open and close an element, such as a link, that had words in it.
    fn held_words(&self, left: &MaskedSpan, right: &MaskedSpan) -> bool {
        self.end_of(left).inner.role() == Some(Role::Open)
            && self.start_of(right).inner.role() == Some(Role::Close)
            && self.cells.get(left.cells.end..right.cells.start).is_some_and(cells::has_words)
    }
}

impl SpanEdge {
    /// Whether the model needs a space between the marker and its neighbour to read them as two
    /// words. `facing` is the role of a tag that has its content on this side.
    fn needs_padding(self, facing: Role) -> bool {
        self.outer.is_some_and(|outer| {
            !outer.is_space()
                && (self.inner.role() == Some(facing) || outer.is(char::is_alphanumeric))
        })
    }

    /// Whether the translation's character `next` must touch this edge, because its neighbour in
    /// the source did. `facing` is as for `needs_padding`.
    fn touches(self, facing: Role, next: Option<char>) -> bool {
        let Some(outer) = self.outer else { return false };
        if outer.is_space() {
            return false;
        }
        // Words of scripts without case touch a token by their grammar, which is not the target's.
        self.inner.role() == Some(facing)
            || outer.is(|c| is_cased(c) || c.is_ascii_digit())
            || (outer.is(is_unspaced) && next.is_some_and(is_unspaced))
    }
}

/// `text` with the white space at its ends put right. The model saw markers with spaces around
/// them, where the source may have had a tag or a placeholder that touches its words.
fn spaced_between(left: Option<SpanEdge>, mut text: &str, right: Option<SpanEdge>) -> Vec<Cell> {
    let first = text.trim_start().chars().next();
    let last = text.trim_end().chars().next_back();
    let touches_left = left.is_some_and(|edge| edge.touches(Role::Open, first));
    let touches_right = right.is_some_and(|edge| edge.touches(Role::Close, last));
    if touches_left {
        text = text.trim_start();
    }
    if touches_right {
        text = text.trim_end();
    }
    // The model took the tag's marker for a word, and made a compound with it.
    if let Some(edge) = left
        && edge.inner.role() == Some(Role::Open)
        && edge.outer != Some(Cell::Char('-'))
    {
        text = text.strip_prefix('-').unwrap_or(text);
    }
    let mut cells = cells::from_text(text);
    if left.is_some() && !touches_left && text.starts_with(is_spaced_letter) {
        cells.insert(0, Cell::Char(' '));
    }
    if right.is_some() && !touches_right && text.ends_with(is_spaced_letter) {
        cells.push(Cell::Char(' '));
    }
    cells
}

/// Whether `c` is part of a word, in a script that puts spaces between words.
pub fn is_spaced_letter(c: char) -> bool {
    is_word_character(c) && !is_unspaced(c)
}

/// Whether the text that the model sees, outside `spans`, has a small letter.
fn has_small_letters(cells: &[Cell], spans: &[Range<usize>]) -> bool {
    let is_shown = |at: usize| !spans.iter().any(|span| span.contains(&at));
    (0..cells.len()).any(|at| cells[at].is(char::is_lowercase) && is_shown(at))
}

fn next_number(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from + text[from..].find(|c: char| c.is_ascii_digit())?;
    let len = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    Some(start..start + len)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NestedToken {
    index: u32,
    parent: Parent,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Parent {
    /// The index of the tag that it is inside.
    Tag(u32),
    /// It is inside no tag that opens in this sentence. The number counts the tags before it that
    /// close what an earlier sentence opened.
    AfterClosingTags(usize),
}

/// Each token with the tag that holds it. A translation may reorder tokens as long as this list
/// stays the same.
fn nesting(cells: &[Cell]) -> Vec<NestedToken> {
    let mut tokens = Vec::new();
    let mut open = Vec::new();
    let mut closed_outside = 0;
    for token in cells.iter().filter_map(|cell| cell.token()) {
        let parent = match open.last() {
            Some(&index) => Parent::Tag(index),
            None => Parent::AfterClosingTags(closed_outside),
        };
        tokens.push(NestedToken { index: token.index, parent });
        if token.role == Role::Open {
            open.push(token.index);
        } else if token.role == Role::Close && open.pop().is_none() {
            closed_outside += 1;
        }
    }
    tokens.sort_unstable();
    tokens
}
