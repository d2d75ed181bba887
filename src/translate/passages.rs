//! Takes layouts down to sentences, and writes translated sentences back into them.

use super::access_key::AccessKey;
use super::cells::{self, Cell};
use super::entities::WordEntities;
use super::sentence::{Sentence, TranslatedSentence};
use super::{Examples, Glossary, punctuation, split};
use crate::language::{Language, is_full_width};
use crate::message::{Inline, Layout, Part, Passage, Piece, Role};
use std::collections::BTreeMap;
use std::ops::Range;

/// Takes the layouts of one job apart, and gathers their sentences.
pub struct Splitter<'a> {
    pub glossary: &'a Glossary,
    pub examples: Option<&'a Examples>,
    pub source: &'a Language,
    pub sentences: Vec<Sentence>,
}

/// A layout, with the sentences of each passage numbered.
pub struct SplitLayout<'l> {
    parts: Vec<SplitPart<'l>>,
    /// All its sentences, those inside tokens too.
    pub sentences: Range<usize>,
}

enum SplitPart<'l> {
    Copied(&'l str),
    Prose(Box<SplitPassage<'l>>),
}

struct SplitPassage<'l> {
    passage: &'l Passage,
    cells: Vec<Cell>,
    /// Whether the glossary has changed `cells`.
    has_terms: bool,
    access_key: Option<AccessKey>,
    entities: WordEntities,
    sentences: Vec<SentencePlace>,
    /// By the index of their `Inline`, the tokens that hold prose.
    nested: BTreeMap<usize, SplitLayout<'l>>,
}

struct SentencePlace {
    /// Among the job's sentences.
    number: usize,
    cells: Range<usize>,
}

impl Splitter<'_> {
    /// Takes `layout` apart, and adds its sentences to those of the job.
    pub fn split<'l>(&mut self, layout: &'l Layout) -> SplitLayout<'l> {
        let first = self.sentences.len();
        let parts = layout.parts.iter().map(|part| match part {
            Part::Copied(bytes) => SplitPart::Copied(bytes),
            Part::Prose(passage) => SplitPart::Prose(Box::new(self.split_passage(passage))),
        });
        let parts = parts.collect();
        SplitLayout { parts, sentences: first..self.sentences.len() }
    }

    fn split_passage<'l>(&mut self, passage: &'l Passage) -> SplitPassage<'l> {
        let inlines = &passage.inlines;
        let mut cells = cells::of(inlines);
        let entities = WordEntities::take(&mut cells, inlines);
        let access_key = AccessKey::take(&mut cells, inlines);
        let mut has_terms = false;
        if let Some(applied) = self.glossary.apply(&cells, inlines) {
            has_terms = !is_same_text(&applied, &cells);
            cells = applied;
        }
        let sentences = self.number_sentences(&cells, passage);
        let mut nested = BTreeMap::new();
        for (index, inline) in inlines.iter().enumerate() {
            if let Inline::Token(token) = inline
                && token.content.parts.iter().any(|part| matches!(part, Part::Prose(_)))
            {
                nested.insert(index, self.split(&token.content));
            }
        }
        SplitPassage { passage, cells, has_terms, access_key, entities, sentences, nested }
    }

    fn number_sentences(&mut self, cells: &[Cell], passage: &Passage) -> Vec<SentencePlace> {
        let reused = self.examples.and_then(|examples| examples.adapt_near_match(cells, passage));
        if let Some(translation) = reused {
            let mut sentence = Sentence::new(cells, &passage.inlines, self.source);
            sentence.translated = Some(TranslatedSentence::single(translation, Vec::new()));
            return vec![self.add(sentence, 0..cells.len())];
        }
        let ranges = split::sentences(cells, self.source).into_iter();
        ranges
            .map(|range| {
                let sentence = Sentence::new(&cells[range.clone()], &passage.inlines, self.source);
                self.add(sentence, range)
            })
            .collect()
    }

    fn add(&mut self, sentence: Sentence, cells: Range<usize>) -> SentencePlace {
        self.sentences.push(sentence);
        SentencePlace { number: self.sentences.len() - 1, cells }
    }
}

/// Writes layouts from their translated sentences. It takes one `version` of each sentence, or its
/// best where it has fewer.
pub struct Joiner<'a> {
    sentences: &'a [Sentence],
    version: usize,
    target: &'a Language,
    /// The sentences of the passages that could not be written, and so keep their old bytes.
    pub unwritable: Vec<usize>,
}

impl<'a> Joiner<'a> {
    pub fn new(sentences: &'a [Sentence], version: usize, target: &'a Language) -> Self {
        Self { sentences, version, target, unwritable: Vec::new() }
    }

    /// The bytes of `layout`. A sentence that is not finished stays in the source language.
    pub fn join(&mut self, layout: &SplitLayout) -> String {
        let mut bytes = String::new();
        for part in &layout.parts {
            match part {
                SplitPart::Copied(copied) => bytes += copied,
                SplitPart::Prose(split) => match self.write_passage(split) {
                    Some(written) => bytes += &written,
                    None => bytes += &split.passage.original,
                },
            }
        }
        bytes
    }

    /// `None` keeps the passage as it was.
    fn write_passage(&mut self, split: &SplitPassage) -> Option<String> {
        let mut cells = self.translated_cells(split);
        let mut is_changed = split.has_terms;
        if !is_same_text(&cells, &split.cells) {
            is_changed = true;
            cells = punctuation::localise(cells, self.target);
        }
        let mut nested = BTreeMap::new();
        for (&index, layout) in &split.nested {
            let written = self.join(layout);
            if let Some(Inline::Token(token)) = split.passage.inlines.get(index) {
                is_changed |= written != token.content.original();
            }
            nested.insert(index, written);
        }
        if !is_changed {
            return None;
        }
        if let Some(key) = &split.access_key {
            key.put_back(&mut cells);
        }
        split.entities.put_back(&mut cells);
        let written = split.passage.place.write(&pieces(&cells, &split.passage.inlines, nested));
        if written.is_none() {
            self.unwritable.extend(split.sentences.iter().map(|place| place.number));
        }
        written
    }

    fn translated_cells(&self, split: &SplitPassage) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Vec::with_capacity(split.cells.len());
        let mut copied = 0;
        for place in &split.sentences {
            let Some(translation) = self.version_of(place.number) else { continue };
            cells.extend(&split.cells[copied..place.cells.start]);
            cells.extend(translation);
            copied = place.cells.end;
            let ends_full_width =
                |cells: &[Cell]| cells.last().is_some_and(|last| last.is(is_full_width));
            if ends_full_width(&split.cells[..copied]) && !ends_full_width(translation) {
                copied += add_space_after_sentence(&mut cells, &split.cells[copied..]);
            }
        }
        cells.extend(&split.cells[copied..]);
        cells
    }

    fn version_of(&self, number: usize) -> Option<&'a Vec<Cell>> {
        let versions = &self.sentences[number].translated.as_ref()?.versions;
        versions.get(self.version).or(versions.first())
    }
}

/// No space follows a Chinese full stop, but its translation needs one before `rest`. That goes
/// after any closing tags, so they are copied too. Returns how many there were.
fn add_space_after_sentence(cells: &mut Vec<Cell>, rest: &[Cell]) -> usize {
    let tags = rest.iter().take_while(|cell| cell.role() == Some(Role::Close)).count();
    cells.extend(&rest[..tags]);
    if rest.get(tags).is_some_and(|next| !next.is_blank() && next.role() != Some(Role::Break)) {
        cells.push(Cell::Char(' '));
    }
    tags
}

/// `cells` in the form that a passage's `Place` writes. `nested` has the new bytes of the tokens
/// that hold prose.
fn pieces(cells: &[Cell], inlines: &[Inline], mut nested: BTreeMap<usize, String>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for run in cells.split_inclusive(|cell| cell.token().is_some()) {
        let (text, token) = match run {
            [text @ .., Cell::Token(token)] => (text, Some(*token)),
            text => (text, None),
        };
        if !text.is_empty() {
            pieces.push(Piece::Text(cells::written_text(text)));
        }
        let Some(token) = token else { continue };
        let index = token.index as usize;
        if let Some(bytes) = nested.remove(&index).or_else(|| Cell::Token(token).bytes_in(inlines))
        {
            pieces.push(Piece::Token { index, role: token.role, bytes });
        }
    }
    pieces
}

fn is_same_text(one: &[Cell], other: &[Cell]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.kept() == b.kept())
}
