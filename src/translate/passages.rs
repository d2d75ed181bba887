//! Takes layouts down to sentences, and writes translated sentences back into them.

use super::cells::{self, Cell};
use super::ladder::Sentence;
use super::{Flaw, Glossary, split};
use crate::message::{Inline, Layout, Part, Passage, Piece};
use std::ops::Range;

/// A layout, with the sentences of each passage numbered.
pub struct Plan<'l> {
    parts: Vec<Planned<'l>>,
    /// All its sentences, those inside tokens too.
    pub sentences: Range<usize>,
}

enum Planned<'l> {
    Copied(&'l str),
    Prose(Prose<'l>),
}

struct Prose<'l> {
    passage: &'l Passage,
    cells: Vec<Cell>,
    /// Whether the glossary has changed `cells`.
    has_terms: bool,
    /// Each sentence's number and its range in `cells`.
    sentences: Vec<(usize, Range<usize>)>,
    /// By the index of their `Inline`, the tokens that hold prose.
    nested: Vec<(usize, Plan<'l>)>,
}

impl<'l> Plan<'l> {
    pub fn new(layout: &'l Layout, glossary: &Glossary, all: &mut Vec<Sentence>) -> Self {
        let first = all.len();
        let parts = layout.parts.iter().map(|part| match part {
            Part::Copied(bytes) => Planned::Copied(bytes),
            Part::Prose(passage) => Planned::Prose(Prose::new(passage, glossary, all)),
        });
        let parts = parts.collect();
        Self { parts, sentences: first..all.len() }
    }

    /// The layout's bytes with each sentence's `version`, or its best where it has fewer. A passage
    /// that its place refuses keeps its old bytes, and its sentences are added to `refused`.
    pub fn write(&self, all: &[Sentence], version: usize, refused: &mut Vec<usize>) -> String {
        let mut bytes = String::new();
        for part in &self.parts {
            match part {
                Planned::Copied(copied) => bytes += copied,
                Planned::Prose(prose) => match prose.write(all, version, refused) {
                    Some(written) => bytes += &written,
                    None => bytes += &prose.passage.original,
                },
            }
        }
        bytes
    }
}

impl<'l> Prose<'l> {
    fn new(passage: &'l Passage, glossary: &Glossary, all: &mut Vec<Sentence>) -> Self {
        let plain = cells::of(&passage.inlines);
        let applied = glossary.apply(&plain, &passage.inlines);
        let has_terms = applied.as_ref().is_some_and(|applied| !same_text(applied, &plain));
        let cells = applied.unwrap_or(plain);
        let number = |range: Range<usize>| {
            all.push(Sentence::new(&cells[range.clone()], &passage.inlines));
            (all.len() - 1, range)
        };
        let sentences = split::sentences(&cells).into_iter().map(number).collect();
        let nested =
            passage.inlines.iter().enumerate().filter_map(|(index, inline)| match inline {
                Inline::Token(token)
                    if token.content.parts.iter().any(|part| matches!(part, Part::Prose(_))) =>
                {
                    Some((index, Plan::new(&token.content, glossary, all)))
                }
                _ => None,
            });
        Self { passage, cells, has_terms, sentences, nested: nested.collect() }
    }

    /// `None` keeps the passage as it was.
    fn write(&self, all: &[Sentence], version: usize, refused: &mut Vec<usize>) -> Option<String> {
        let (mut cells, mut copied) = (Vec::<Cell>::with_capacity(self.cells.len()), 0);
        for (number, range) in &self.sentences {
            let versions =
                all[*number].settled.as_ref().map_or(&[][..], |settled| &settled.versions);
            if let Some(translated) = versions.get(version).or(versions.first()) {
                cells.extend(self.cells[copied..range.start].iter().chain(translated));
                copied = range.end;
            }
        }
        cells.extend(&self.cells[copied..]);

        let (mut pieces, mut is_changed) = (Vec::new(), self.has_terms || cells != self.cells);
        for run in cells.chunk_by(|one, next| one.role().or(next.role()).is_none()) {
            match run[0] {
                Cell::Char(_) | Cell::Kept(_) => {
                    let mut text = String::with_capacity(run.len());
                    text.extend(run.iter().filter_map(|cell| unkept(cell).char()));
                    pieces.push(Piece::Text(text));
                }
                Cell::Token(index, role, _) => {
                    let index = index as usize;
                    let Some(Inline::Token(token)) = self.passage.inlines.get(index) else {
                        continue;
                    };
                    let mut bytes = token.content.original();
                    if let Ok(at) = self.nested.binary_search_by_key(&index, |(index, _)| *index) {
                        let written = self.nested[at].1.write(all, version, refused);
                        is_changed |= written != bytes;
                        bytes = written;
                    }
                    pieces.push(Piece::Token { index, role, bytes });
                }
            }
        }
        let written = is_changed.then(|| self.passage.place.write(&pieces))?;
        if written.is_none() {
            refused.extend(self.sentences.iter().map(|(number, _)| number));
        }
        written
    }
}

fn unkept(cell: &Cell) -> Cell {
    if let Cell::Kept(c) = *cell { Cell::Char(c) } else { *cell }
}

fn same_text(applied: &[Cell], plain: &[Cell]) -> bool {
    applied.iter().map(unkept).eq(plain.iter().copied())
}

/// Each flaw among `numbers`, with how many sentences have it and the words of the first.
pub fn flaws(
    all: &[Sentence],
    numbers: Range<usize>,
    refused: &[usize],
) -> Vec<(Flaw, usize, String)> {
    let mut found: Vec<(Flaw, usize, String)> = Vec::new();
    let is_alone = numbers.len() == 1;
    for number in numbers {
        let sentence = &all[number];
        let flaws = match &sentence.settled {
            Some(settled) if refused.binary_search(&number).is_err() => &settled.flaws[..],
            _ => &[Flaw::Untranslated],
        };
        for &flaw in flaws {
            let words = cells::text(&sentence.cells);
            // In a longer text, some single words are rightly the same in both languages.
            if flaw == Flaw::Untranslated
                && !is_alone
                && !words.trim().contains(' ')
                && words.is_ascii()
            {
                continue;
            }
            match found.iter_mut().find(|(known, ..)| *known == flaw) {
                Some((_, count, _)) => *count += 1,
                None => found.push((flaw, 1, words)),
            }
        }
    }
    found
}
