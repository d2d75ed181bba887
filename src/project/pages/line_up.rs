//! Finds out which paragraph of the source each paragraph of a translated page stands for.
//!
//! Paragraphs that nobody has touched are known by their hashes. Those between them were edited,
//! and must be as many, and of the same kinds, as the lock has there. If they are not, a person may
//! have brought the page up to date by hand, and they must be as today's source has them.

use super::diff::{self, Stretch};
use super::history::{self, Recorded};
use super::page::{Block, Page};
use super::source_page::SourcePage;
use std::collections::HashSet;
use std::ops::Range;

/// What one paragraph of a translation stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counterpart {
    /// `None` where the source has lost the paragraph.
    pub source: Option<usize>,
    /// `None` where the lock does not know it.
    pub recorded: Option<usize>,
}

/// A stretch of a translation that fits neither the lock nor the source.
pub struct Misalignment {
    /// The first paragraph of the translation that is in doubt.
    pub paragraph: usize,
    pub found: usize,
    pub expected: usize,
}

/// One counterpart for each paragraph of `target`.
pub fn line_up(
    source: &SourcePage,
    target: &Page,
    recorded: &[Recorded],
) -> Result<Vec<Counterpart>, Misalignment> {
    let successors = history::follow(recorded, source);
    let mut predecessors = vec![None; source.identities.len()];
    for (old, new) in successors.iter().enumerate() {
        if let Some(new) = *new {
            predecessors[new] = Some(old);
        }
    }
    let evidence = Evidence { source: &source.page, target, recorded, successors, predecessors };
    let whole = Stretch { old: 0..recorded.len(), new: 0..target.paragraphs.len() };
    let readings = [
        evidence.as_recorded(&whole),
        evidence.as_in_source(0..source.identities.len(), whole.new),
    ];
    match readings.into_iter().flatten().find(|reading| evidence.agrees_with_hashes(reading)) {
        Some(reading) => Ok(reading),
        None => evidence.by_untouched_paragraphs(),
    }
}

/// The three lists of paragraphs that are lined up: the source's, the page's and the lock's.
struct Evidence<'a> {
    source: &'a Page,
    target: &'a Page,
    recorded: &'a [Recorded<'a>],
    /// From the lock's paragraphs to the source's.
    successors: Vec<Option<usize>>,
    /// From the source's paragraphs to the lock's.
    predecessors: Vec<Option<usize>>,
}

impl Evidence<'_> {
    /// Pairs the paragraphs whose hashes the lock has, and then each stretch between two of them.
    fn by_untouched_paragraphs(&self) -> Result<Vec<Counterpart>, Misalignment> {
        let in_lock: Vec<_> = self.recorded.iter().map(|one| (one.value, one.note.block)).collect();
        let in_page: Vec<_> =
            self.target.paragraphs.iter().map(|one| (one.digest, one.block)).collect();
        let untouched = diff::matches(&in_lock, &in_page);
        let mut counterparts = Vec::new();
        for stretch in diff::differences(&untouched, in_lock.len(), in_page.len()) {
            let by_hand =
                || self.as_in_source(self.source_stretch(&stretch.old)?, stretch.new.clone());
            let found = self.as_recorded(&stretch).or_else(by_hand);
            counterparts.extend(found.ok_or_else(|| self.mismatch(&stretch))?);
            if stretch.old.end < in_lock.len() {
                counterparts.push(self.of_recorded(stretch.old.end));
            }
        }
        match self.first_repeat(&counterparts) {
            Some(paragraph) => Err(Misalignment { paragraph, found: 1, expected: 0 }),
            None => Ok(counterparts),
        }
    }

    fn of_recorded(&self, old: usize) -> Counterpart {
        Counterpart { source: self.successors[old], recorded: Some(old) }
    }

    /// Pairs a stretch of the page with the lock by position, if their kinds of block agree.
    fn as_recorded(&self, stretch: &Stretch) -> Option<Vec<Counterpart>> {
        let blocks = stretch.old.clone().map(|old| self.recorded[old].note.block);
        if !blocks.eq(blocks_of(self.target, stretch.new.clone())) {
            return None;
        }
        Some(stretch.old.clone().map(|old| self.of_recorded(old)).collect())
    }

    /// Pairs a stretch of the page with the source by position, if their kinds of block agree.
    fn as_in_source(&self, source: Range<usize>, target: Range<usize>) -> Option<Vec<Counterpart>> {
        if !blocks_of(self.source, source.clone()).eq(blocks_of(self.target, target)) {
            return None;
        }
        let counterpart = |new| Counterpart { source: Some(new), recorded: self.predecessors[new] };
        Some(source.map(counterpart).collect())
    }

    /// The source's paragraphs between the two that stand around `recorded` in the lock.
    fn source_stretch(&self, recorded: &Range<usize>) -> Option<Range<usize>> {
        let start = match recorded.start.checked_sub(1) {
            Some(before) => self.successors[before]? + 1,
            None => 0,
        };
        let end = match self.successors.get(recorded.end) {
            Some(&after) => after?,
            None => self.predecessors.len(),
        };
        if start <= end { Some(start..end) } else { None }
    }

    /// Pairing by position takes a paragraph that a person has moved for an edit of the one that
    /// stood there. This says whether `counterparts` are free of that mistake.
    fn agrees_with_hashes(&self, counterparts: &[Counterpart]) -> bool {
        let mut unaccounted: HashSet<_> = (0..self.recorded.len()).collect();
        let mut edited = HashSet::new();
        for (counterpart, paragraph) in counterparts.iter().zip(&self.target.paragraphs) {
            if let Some(old) = counterpart.recorded
                && self.recorded[old].value == paragraph.digest
            {
                unaccounted.remove(&old);
            } else {
                edited.insert(paragraph.digest);
            }
        }
        !unaccounted.iter().any(|&old| edited.contains(&self.recorded[old].value))
    }

    /// The first paragraph that stands for the same one of the source as an earlier one does.
    fn first_repeat(&self, counterparts: &[Counterpart]) -> Option<usize> {
        let mut is_seen = vec![false; self.predecessors.len()];
        let mut is_repeat = |new: usize| std::mem::replace(&mut is_seen[new], true);
        counterparts.iter().position(|counterpart| counterpart.source.is_some_and(&mut is_repeat))
    }

    fn mismatch(&self, stretch: &Stretch) -> Misalignment {
        let source = self.source_stretch(&stretch.old).unwrap_or_default();
        let expected = if source.is_empty() { stretch.old.len() } else { source.len() };
        let agreeing =
            blocks_of(self.source, source).zip(blocks_of(self.target, stretch.new.clone()));
        // Between two headings, the doubt starts after the last one that is in its place.
        let sound = agreeing.take_while(|(one, other)| one == other).map(|(block, _)| block);
        let headings = sound.enumerate().filter(|(_, block)| *block == Block::Heading);
        let skipped = headings.last().map_or(0, |(position, _)| position + 1);
        let (found, expected) = (stretch.new.len() - skipped, expected - skipped);
        Misalignment { paragraph: stretch.new.start + skipped, found, expected }
    }
}

fn blocks_of(page: &Page, paragraphs: Range<usize>) -> impl Iterator<Item = Block> {
    page.paragraphs[paragraphs].iter().map(|paragraph| paragraph.block)
}
