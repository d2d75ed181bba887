//! A page is written from its source, so what a person changed between its paragraphs must be
//! carried over: a translated comment in code, a field in the front matter, a heading's id. This is
//! a three-way merge by lines, of which the lock knows the common ancestor by its hashes.

use super::diff;
use super::note::LineHash;
use super::page::Page;
use std::collections::HashSet;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// This many lines on each side tell one place from another.
const CONTEXT_LINES: usize = 3;

/// A gap of the translation that is not as we wrote it.
pub struct EditedGap<'t> {
    pub text: &'t str,
    /// Where it starts in the translation.
    pub offset: usize,
    pub as_written: Vec<LineHash>,
    /// Where the paragraph before it now stands: the position of the gap that follows that one.
    pub after_previous: Option<usize>,
    /// The position of the gap before the paragraph that comes next.
    pub before_next: Option<usize>,
    /// Whether to keep the edits that add no words, such as another list mark.
    pub keeps_style: bool,
}

/// The source has changed or lost the lines in which a person wrote something.
pub struct Conflict {
    pub offset: usize,
}

/// The gaps of `fresh`, a page as we write it today, with the `edits` made in them.
pub fn carry_over(fresh: &Page, edits: &[EditedGap]) -> Result<Vec<String>, Conflict> {
    let gaps = fresh.gaps().map(Gap::new).collect();
    let known_words = fresh.gaps().flat_map(str::unicode_words).collect();
    let mut merge = Merge { gaps, known_words };
    for edited in edits {
        merge.carry_over(edited)?;
    }
    Ok(merge.gaps.into_iter().map(Gap::finish).collect())
}

struct Merge<'t> {
    gaps: Vec<Gap<'t>>,
    known_words: HashSet<&'t str>,
}

/// A gap of the fresh page.
struct Gap<'t> {
    lines: Vec<&'t str>,
    hashes: Vec<LineHash>,
    replacements: Vec<Replacement<'t>>,
}

struct Replacement<'t> {
    old: Range<usize>,
    new: Vec<&'t str>,
}

/// Where a person's lines go in the fresh page.
struct Spot {
    gap: usize,
    start: usize,
}

impl<'t> Merge<'t> {
    fn carry_over(&mut self, edited: &EditedGap<'t>) -> Result<(), Conflict> {
        let lines: Vec<_> = edited.text.split('\n').collect();
        let whole = Replacement { old: 0..edited.as_written.len(), new: lines.clone() };
        let is_wanted = |has_words: bool| has_words || edited.keeps_style;
        if let Some(gap) = edited.before_next.filter(|&gap| Some(gap) == edited.after_previous)
            && self.gaps[gap].hashes == edited.as_written
        {
            if is_wanted(self.has_new_words(&lines)) {
                self.gaps[gap].replace(whole);
            }
            return Ok(());
        }
        for hunk in hunks(&edited.as_written, &lines) {
            let has_words = self.has_new_words(&lines[hunk.new.clone()]);
            let spot = self.spot(edited, &hunk.old, has_words).filter(|_| is_wanted(has_words));
            let is_placed = spot.is_some_and(|Spot { gap, start }| {
                let new = lines[hunk.new.clone()].to_vec();
                self.gaps[gap].replace(Replacement { old: start..start + hunk.old.len(), new })
            });
            if has_words && !is_placed {
                let before: usize = lines[..hunk.new.start].iter().map(|line| line.len() + 1).sum();
                return Err(Conflict { offset: edited.offset + before });
            }
        }
        Ok(())
    }

    /// Words that the fresh page has between its paragraphs are not lost with an edit.
    fn has_new_words(&self, lines: &[&str]) -> bool {
        let mut words = lines.iter().flat_map(|line| line.unicode_words());
        words.any(|word| !self.known_words.contains(word))
    }

    /// Where the lines `old` of an edited gap stand now.
    fn spot(&self, edited: &EditedGap, old: &Range<usize>, has_words: bool) -> Option<Spot> {
        let written = &edited.as_written;
        // The first and the last line belong to the paragraphs beside them, and go with those.
        let edge = |gap: usize, start: usize| {
            let hashes = &self.gaps[gap].hashes;
            (hashes.len() > 1 && hashes[start] == written[old.start]).then_some(Spot { gap, start })
        };
        match (old.start == 0, old.end == written.len()) {
            (true, true) => None,
            (true, false) => edge(edited.after_previous?, 0),
            (false, true) => {
                let gap = edited.before_next?;
                edge(gap, self.gaps[gap].hashes.len() - 1)
            }
            (false, false) => self.inner_spot(edited, old, has_words),
        }
    }

    fn inner_spot(&self, edited: &EditedGap, old: &Range<usize>, has_words: bool) -> Option<Spot> {
        let written = &edited.as_written;
        let best = |gaps: &mut dyn Iterator<Item = usize>, min_context: usize| {
            let spots = gaps.flat_map(|gap| {
                self.gaps[gap]
                    .starts_of(&written[old.clone()])
                    .map(move |start| Spot { gap, start })
            });
            let context = |spot: &Spot| self.gaps[spot.gap].context(spot.start, written, old);
            let spots = spots.filter(|spot| context(spot) >= min_context);
            spots.min_by_key(|spot| {
                (std::cmp::Reverse(context(spot)), spot.start.abs_diff(old.start))
            })
        };
        let near = || edited.before_next.into_iter().chain(edited.after_previous);
        let is_telling = written[old.clone()].iter().any(|line| !line.is_blank());
        let stands_alone = written[1..written.len() - 1].iter().all(|line| line.is_blank());
        best(&mut near(), 1).or_else(|| best(&mut (0..self.gaps.len()), 2)).or_else(|| {
            (has_words && (is_telling || stands_alone)).then(|| best(&mut near(), 0))?
        })
    }
}

impl<'t> Gap<'t> {
    fn new(text: &'t str) -> Self {
        let lines = text.split('\n').collect();
        Self { lines, hashes: LineHash::all(text), replacements: Vec::new() }
    }

    /// Where `lines` stand between the first line and the last.
    fn starts_of(&self, lines: &[LineHash]) -> impl Iterator<Item = usize> {
        let starts = 1..self.hashes.len().saturating_sub(lines.len());
        starts.filter(move |&start| self.hashes[start..].starts_with(lines))
    }

    /// How many of the lines around `old` in `written` also stand around `start` here.
    fn context(&self, start: usize, written: &[LineHash], old: &Range<usize>) -> usize {
        let before = self.hashes[..start].iter().rev().zip(written[..old.start].iter().rev());
        let after = self.hashes[start + old.len()..].iter().zip(&written[old.end..]);
        let agree = |(one, other): &(&LineHash, &LineHash)| one == other;
        let before = before.take(CONTEXT_LINES).take_while(agree);
        let after = after.take(CONTEXT_LINES).take_while(agree);
        before.chain(after).filter(|(line, _)| !line.is_blank()).count()
    }

    /// Says whether the lines were still free.
    fn replace(&mut self, replacement: Replacement<'t>) -> bool {
        let overlaps = |other: &Replacement| {
            other.old.start < replacement.old.end && replacement.old.start < other.old.end
        };
        let is_free = !self.replacements.iter().any(overlaps);
        if is_free {
            self.replacements.push(replacement);
        }
        is_free
    }

    fn finish(mut self) -> String {
        self.replacements.sort_by_key(|replacement| (replacement.old.start, replacement.old.end));
        for Replacement { old, new } in self.replacements.into_iter().rev() {
            self.lines.splice(old, new);
        }
        self.lines.join("\n")
    }
}

/// The edits that turn `written` into `lines`. The first and the last line are edits of their own.
fn hunks(written: &[LineHash], lines: &[&str]) -> Vec<diff::Difference> {
    let hashes: Vec<_> = lines.iter().map(|line| LineHash::of(line)).collect();
    let ([_, old_inner @ .., _], [_, new_inner @ .., _]) = (written, &hashes[..]) else {
        return vec![diff::Difference { old: 0..written.len(), new: 0..lines.len() }];
    };
    let matches = diff::matches(old_inner, new_inner);
    let shifted = |range: Range<usize>| range.start + 1..range.end + 1;
    let mut hunks = vec![diff::Difference { old: 0..1, new: 0..1 }];
    for inner in diff::differences(&matches, old_inner.len(), new_inner.len()) {
        hunks.push(diff::Difference { old: shifted(inner.old), new: shifted(inner.new) });
    }
    hunks.push(diff::Difference {
        old: written.len() - 1..written.len(),
        new: lines.len() - 1..lines.len(),
    });
    hunks.retain(|hunk| written[hunk.old.clone()] != hashes[hunk.new.clone()]);
    hunks
}
