//! What has become of each recorded paragraph in the source: it stayed, moved, was reworded or
//! went.

use super::diff::{self, MatchedPair, Stretch};
use super::note::Note;
use super::sketch::Sketch;
use super::source_page::{SourcePage, stem};
use crate::project::lock::Digest;
use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

/// Paragraphs that share this percentage of their words are one, wherever they stand.
const MIN_LIKENESS_ANYWHERE: usize = 50;
/// In the same place, less will do.
const MIN_LIKENESS_IN_PLACE: usize = 20;
/// Every removed paragraph is compared with every added one. Past this, the page was rewritten.
const MAX_COMPARISONS: usize = 1_000_000;

/// A paragraph of the translation, as the lock last saw it.
pub struct Recorded<'r> {
    pub key: &'r str,
    pub value: Digest,
    pub note: Note,
}

/// For each recorded paragraph, its position in today's source. The surest pairs are made first:
/// the same words in their order, the same words elsewhere, like words, and last the same place.
pub fn follow(recorded: &[Recorded], source: &SourcePage) -> Vec<Option<usize>> {
    let old: Vec<_> = recorded.iter().map(|paragraph| stem(paragraph.key)).collect();
    let new: Vec<_> = source.identities.iter().map(|identity| stem(&identity.key)).collect();
    let mut pairs = Pairs {
        recorded,
        source,
        successors: vec![None; old.len()],
        is_taken: vec![false; new.len()],
    };
    let in_order = diff::matches(&old, &new);
    for &pair in &in_order {
        pairs.join(pair);
    }
    pairs.join_moved(&old, &new);

    let whole = Stretch { old: 0..old.len(), new: 0..new.len() };
    let places = diff::differences(&in_order, old.len(), new.len());
    for place in &places {
        pairs.join_alike(place, MIN_LIKENESS_ANYWHERE);
    }
    pairs.join_alike(&whole, MIN_LIKENESS_ANYWHERE);
    for place in &places {
        pairs.join_alike(place, MIN_LIKENESS_IN_PLACE);
        pairs.join_replaced(place);
    }
    pairs.successors
}

/// The recorded paragraphs ("old") that have been paired with the source's ("new") so far.
struct Pairs<'a> {
    recorded: &'a [Recorded<'a>],
    source: &'a SourcePage,
    successors: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairs<'_> {
    fn join(&mut self, MatchedPair { old, new }: MatchedPair) {
        if self.successors[old].is_none() && !self.is_taken[new] {
            self.successors[old] = Some(new);
            self.is_taken[new] = true;
        }
    }

    fn unpaired_old(&self, place: &Stretch) -> Vec<usize> {
        place.old.clone().filter(|&old| self.successors[old].is_none()).collect()
    }

    fn unpaired_new(&self, place: &Stretch) -> Vec<usize> {
        place.new.clone().filter(|&new| !self.is_taken[new]).collect()
    }

    fn is_same_block(&self, MatchedPair { old, new }: MatchedPair) -> bool {
        self.recorded[old].note.block == self.source.page.paragraphs[new].block
    }

    fn join_moved(&mut self, old_stems: &[&str], new_stems: &[&str]) {
        let mut free: HashMap<&str, VecDeque<usize>> = HashMap::new();
        for (new, stem) in new_stems.iter().enumerate().filter(|(new, _)| !self.is_taken[*new]) {
            free.entry(stem).or_default().push_back(new);
        }
        for (old, stem) in old_stems.iter().enumerate() {
            if self.successors[old].is_none()
                && let Some(new) = free.get_mut(stem).and_then(VecDeque::pop_front)
            {
                self.join(MatchedPair { old, new });
            }
        }
    }

    /// Pairs the most alike first.
    fn join_alike(&mut self, place: &Stretch, min_likeness: usize) {
        let (removed, added) = (self.unpaired_old(place), self.unpaired_new(place));
        if removed.is_empty() || removed.len().saturating_mul(added.len()) > MAX_COMPARISONS {
            return;
        }
        let sketches: Vec<Sketch> = added.iter().map(|&new| self.source.sketch(new)).collect();
        let mut candidates = Vec::new();
        for &old in &removed {
            for (&new, sketch) in added.iter().zip(&sketches) {
                let likeness = self.recorded[old].note.sketch.likeness(sketch);
                if likeness >= min_likeness && self.is_same_block(MatchedPair { old, new }) {
                    candidates.push((likeness, MatchedPair { old, new }));
                }
            }
        }
        candidates.sort_by_key(|&(likeness, _)| Reverse(likeness));
        for (_, pair) in candidates {
            self.join(pair);
        }
    }

    /// Where as many paragraphs came as went, each replaced the one that stood in its place.
    fn join_replaced(&mut self, place: &Stretch) {
        let (removed, added) = (self.unpaired_old(place), self.unpaired_new(place));
        let pairs = removed.iter().zip(&added).map(|(&old, &new)| MatchedPair { old, new });
        if removed.len() == added.len() && pairs.clone().all(|pair| self.is_same_block(pair)) {
            for pair in pairs {
                self.join(pair);
            }
        }
    }
}
