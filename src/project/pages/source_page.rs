//! A source page: the identity of each paragraph, and what is sent for it.

use super::page::{Page, PageReader};
use super::sketch::Sketch;
use super::value;
use crate::document::{self, DocumentError, Kind, Span};
use crate::message::{Layout, Part, Passage, Piece};
use crate::project::lock::Digest;
use crate::runtime::Warning;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use unicode_segmentation::UnicodeSegmentation;

/// Enough of a paragraph to recognise it in a list of keys.
const MAX_KEY_WORDS: usize = 4;
const MAX_KEY_WORD_CHARS: usize = 12;
/// Stands before the number of a paragraph that its page has more than once.
const REPEAT_MARK: char = '~';

/// A source page, with a key for each of its paragraphs.
pub struct SourcePage {
    pub reader: PageReader,
    pub page: Page,
    /// One for each paragraph.
    pub identities: Vec<ParagraphId>,
    pub warnings: Vec<Warning>,
    positions: HashMap<String, usize>,
    passages: Vec<PlacedPassage>,
}

/// What a paragraph is known by.
pub struct ParagraphId {
    /// Made from the words, as in `install-the-app-3f2a9c1b`, so it does not depend on the place.
    pub key: String,
    /// Of all the words that its translation depends on. For a cue, that is its whole sentence.
    pub digest: Digest,
}

/// A passage, and where it stands in its page.
pub struct PlacedPassage {
    pub span: Span,
    pub passage: Passage,
}

impl PlacedPassage {
    pub fn all(layout: Layout) -> Vec<Self> {
        let (mut placed, mut start) = (Vec::new(), 0);
        for part in layout.parts {
            match part {
                Part::Copied(bytes) => start += bytes.len(),
                Part::Prose(passage) => {
                    let span = start..start + passage.original.len();
                    start = span.end;
                    placed.push(Self { span, passage });
                }
            }
        }
        placed
    }
}

/// A key without the number of its repeat.
pub fn stem(key: &str) -> &str {
    key.split(REPEAT_MARK).next().unwrap_or(key)
}

impl SourcePage {
    pub fn read(reader: PageReader, text: &str) -> Result<Self, DocumentError> {
        let document::ParsedDocument { layout, warnings } =
            reader.kind.read(text, &reader.options)?;
        let passages = PlacedPassage::all(layout);
        let page = if reader.kind == Kind::TextFile || reader.kind.has_cues() {
            reader.read(text.into())?
        } else {
            reader.cut(text.into(), passages.iter().map(|placed| placed.span.clone()).collect())
        };
        let (identities, positions) = (Vec::new(), HashMap::new());
        let mut source = Self { reader, page, identities, warnings, positions, passages };
        let mut repeats: HashMap<String, usize> = HashMap::new();
        for (index, paragraph) in source.page.paragraphs.iter().enumerate() {
            let digest = source.digest(index);
            let stem = key_stem(&paragraph.value, digest);
            let count = repeats.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
            let key = if *count == 1 { stem } else { format!("{stem}{REPEAT_MARK}{count}") };
            source.positions.insert(key.clone(), index);
            source.identities.push(ParagraphId { key, digest });
        }
        Ok(source)
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.positions.get(key).copied()
    }

    /// A key for a paragraph that the source has lost. If the page had the same words twice, the
    /// other paragraph has its key now, so it gets another.
    pub fn key_of_removed(&self, key: &str) -> String {
        if self.positions.contains_key(key) {
            format!("{key}{REPEAT_MARK}removed")
        } else {
            key.into()
        }
    }

    pub fn sketch(&self, index: usize) -> Sketch {
        Sketch::of(&self.page.paragraphs[index].value)
    }

    /// What to send for the paragraph `index`. Its translation is the paragraph's value.
    pub fn layout(&self, index: usize) -> Option<Layout> {
        let (kind, paragraph) = (self.reader.kind, self.page.paragraphs.get(index)?);
        if kind == Kind::TextFile {
            return kind.layout(&paragraph.value).ok();
        }
        if kind.has_cues() {
            return Some(self.cue_layout(index));
        }
        let placed = self.passages_in(&paragraph.span).first()?;
        let margin = value::margin(&self.page.text, paragraph.span.start).to_owned();
        let to_value = move |written: &str| Some(value::read(kind, written, &margin));
        Some(Layout { parts: vec![rewritten(&placed.passage, &paragraph.value, to_value)] })
    }

    /// Whether the paragraph `index` is a cue whose first words belong to an earlier cue's
    /// sentence.
    pub fn continues_sentence(&self, index: usize) -> bool {
        let span = &self.page.paragraphs[index].span;
        let first = self.passages_in(span).first();
        self.reader.kind.has_cues() && first.is_some_and(|placed| placed.span.start < span.start)
    }

    /// The passages that overlap `span`.
    pub fn passages_in(&self, span: &Span) -> &[PlacedPassage] {
        let first = self.passages.partition_point(|placed| placed.span.end <= span.start);
        let end = self.passages.partition_point(|placed| placed.span.start < span.end);
        self.passages.get(first..end).unwrap_or_default()
    }

    /// The positions of the paragraphs that overlap `span`.
    fn paragraphs_in(&self, span: &Span) -> Range<usize> {
        let all = &self.page.paragraphs;
        let first = all.partition_point(|paragraph| paragraph.span.end <= span.start);
        first..all.partition_point(|paragraph| paragraph.span.start < span.end)
    }

    fn digest(&self, index: usize) -> Digest {
        let paragraph = &self.page.paragraphs[index];
        if !self.reader.kind.has_cues() {
            return paragraph.digest;
        }
        let mut words = paragraph.value.clone();
        for sentence in self.passages_in(&paragraph.span) {
            for other in self.paragraphs_in(&sentence.span).filter(|&other| other != index) {
                words.extend([" ", &self.page.paragraphs[other].value]);
            }
        }
        value::digest(&words)
    }

    /// A sentence is translated whole, also when it spans several cues. Each cue takes its share.
    fn cue_layout(&self, index: usize) -> Layout {
        let cue = &self.page.paragraphs[index].span;
        let (mut layout, mut done) = (Layout::default(), cue.start);
        for PlacedPassage { span, passage } in self.passages_in(cue) {
            let own = span.start.max(cue.start)..span.end.min(cue.end);
            layout.copy(self.page.slice(&(done..own.start)));
            done = own.end;
            let cues = self.paragraphs_in(span);
            let timings = |gaps: Range<usize>| gaps.map(|gap| self.page.gap(gap).to_owned());
            let earlier: Vec<_> = timings(cues.start + 1..index + 1).collect();
            let next = timings(index + 1..cues.end).next();
            let share = move |written: &str| {
                let mut rest = written;
                for timing in &earlier {
                    (_, rest) = rest.split_once(timing.as_str())?;
                }
                match &next {
                    Some(timing) => Some(rest.split_once(timing.as_str())?.0.into()),
                    None => Some(rest.into()),
                }
            };
            layout.parts.push(rewritten(passage, self.page.slice(&own), share));
        }
        layout.copy(self.page.slice(&(done..cue.end)));
        layout
    }
}

/// `passage`, standing for `original`, with all that it writes passed through `rewrite`.
fn rewritten(
    passage: &Passage,
    original: &str,
    rewrite: impl Fn(&str) -> Option<String> + 'static,
) -> Part {
    let inner = Rc::clone(&passage.place);
    let place = Rc::new(move |pieces: &[Piece]| rewrite(&inner.write(pieces)?));
    Part::Prose(Passage { original: original.into(), place, ..passage.clone() })
}

fn key_stem(value: &str, digest: Digest) -> String {
    let mut key = String::new();
    for word in value.unicode_words().take(MAX_KEY_WORDS) {
        let letters = word.chars().filter(|c| c.is_alphanumeric()).take(MAX_KEY_WORD_CHARS);
        key.extend(letters.flat_map(char::to_lowercase).chain(['-']));
    }
    format!("{key}{:08x}", digest.bits() as u32)
}
