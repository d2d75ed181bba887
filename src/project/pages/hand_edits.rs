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

/// A gap is the text between two paragraphs. This one is not as we wrote it.
pub struct EditedGap<'t> {
    pub text: &'t str,
    /// Where it starts in the translation.
    pub offset: usize,
    /// Its lines as we last wrote them.
    pub as_written: Vec<LineHash>,
    /// In the fresh page, the gap after the paragraph that precedes this one, if that is still
    /// there.
    pub after_previous: Option<usize>,
    /// In the fresh page, the gap before the paragraph that follows this one, if that is still
    /// there.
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
    let gaps = fresh.gaps().map(MergedGap::new).collect();
    let known_words = fresh.gaps().flat_map(str::unicode_words).collect();
    let mut merge = Merge { gaps, known_words };
    for edited in edits {
        merge.carry_over(edited)?;
    }
    Ok(merge.gaps.into_iter().map(MergedGap::finish).collect())
}

struct Merge<'t> {
    gaps: Vec<MergedGap<'t>>,
    known_words: HashSet<&'t str>,
}

/// A gap of the fresh page.
struct MergedGap<'t> {
    lines: Vec<&'t str>,
    hashes: Vec<LineHash>,
    replacements: Vec<Replacement<'t>>,
}

struct Replacement<'t> {
    old: Range<usize>,
    new: Vec<&'t str>,
}

/// Where a person's lines go in the fresh page.
struct LinePosition {
    gap: usize,
    start: usize,
}

impl<'t> Merge<'t> {
    fn carry_over(&mut self, edited: &EditedGap<'t>) -> Result<(), Conflict> {
        let lines: Vec<_> = edited.text.split('\n').collect();
        let whole = Replacement { old: 0..edited.as_written.len(), new: lines.clone() };
        let is_wanted = |has_words: bool| has_words || edited.keeps_style;
        // Where the source has not touched the gap, the person's version replaces all of it.
        if let Some(gap) = edited.before_next
            && edited.after_previous == Some(gap)
            && self.gaps[gap].hashes == edited.as_written
        {
            if is_wanted(self.has_new_words(&lines)) {
                self.gaps[gap].replace(whole);
            }
            return Ok(());
        }
        for hunk in hunks(&edited.as_written, &lines) {
            let has_words = self.has_new_words(&lines[hunk.new.clone()]);
            if !is_wanted(has_words) {
                continue;
            }
            let mut is_placed = false;
            if let Some(LinePosition { gap, start }) = self.locate(edited, &hunk.old, has_words) {
                let (old, new) = (start..start + hunk.old.len(), lines[hunk.new.clone()].to_vec());
                is_placed = self.gaps[gap].replace(Replacement { old, new });
            }
            if has_words && !is_placed {
                let before: usize = lines[..hunk.new.start].iter().map(|line| line.len() + 1).sum();
                return Err(Conflict { offset: edited.offset + before });
            }
        }
        Ok(())
    }

    /// Whether `lines` hold a word that no gap of the fresh page has, and that would be lost with
    /// them.
    fn has_new_words(&self, lines: &[&str]) -> bool {
        let mut words = lines.iter().flat_map(|line| line.unicode_words());
        words.any(|word| !self.known_words.contains(word))
    }

    /// Where the lines `old` of an edited gap stand now.
    fn locate(
        &self,
        edited: &EditedGap,
        old: &Range<usize>,
        has_words: bool,
    ) -> Option<LinePosition> {
        let written = &edited.as_written;
        // The first and the last line belong to the paragraphs beside them, and go with those.
        let edge = |gap: usize, start: usize| {
            let hashes = &self.gaps[gap].hashes;
            let is_same_line = hashes.len() > 1 && hashes[start] == written[old.start];
            if is_same_line { Some(LinePosition { gap, start }) } else { None }
        };
        let (is_first, is_last) = (old.start == 0, old.end == written.len());
        if is_first && is_last {
            None
        } else if is_first {
            edge(edited.after_previous?, 0)
        } else if is_last {
            let gap = edited.before_next?;
            edge(gap, self.gaps[gap].hashes.len() - 1)
        } else {
            self.locate_inside(edited, old, has_words)
        }
    }

    /// Looks for the lines `old` by the lines around them: in the gaps beside the same paragraphs,
    /// where one line must agree, and then anywhere in the page, where two must.
    fn locate_inside(
        &self,
        edited: &EditedGap,
        old: &Range<usize>,
        has_words: bool,
    ) -> Option<LinePosition> {
        let written = &edited.as_written;
        let best = |gaps: &mut dyn Iterator<Item = usize>, min_context: usize| {
            let positions = gaps.flat_map(|gap| {
                self.gaps[gap]
                    .starts_of(&written[old.clone()])
                    .map(move |start| LinePosition { gap, start })
            });
            let context = |position: &LinePosition| {
                self.gaps[position.gap].context(position.start, written, old)
            };
            let positions = positions.filter(|position| context(position) >= min_context);
            positions.min_by_key(|position| {
                (std::cmp::Reverse(context(position)), position.start.abs_diff(old.start))
            })
        };
        let near = || edited.before_next.into_iter().chain(edited.after_previous);
        if let Some(position) = best(&mut near(), 1).or_else(|| best(&mut (0..self.gaps.len()), 2))
        {
            return Some(position);
        }
        // With no context at all, a place is guessed only to save a person's words, and only if the
        // lines that they replaced can be recognised, or the gap had no others.
        let is_recognisable = written[old.clone()].iter().any(|line| !line.is_blank());
        let was_blank = written[1..written.len() - 1].iter().all(|line| line.is_blank());
        if has_words && (is_recognisable || was_blank) { best(&mut near(), 0) } else { None }
    }
}

impl<'t> MergedGap<'t> {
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

    /// Notes `replacement` unless another overlaps it, and says whether it did.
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
fn hunks(written: &[LineHash], lines: &[&str]) -> Vec<diff::Stretch> {
    let hashes: Vec<_> = lines.iter().map(|line| LineHash::of(line)).collect();
    let ([_, old_inner @ .., _], [_, new_inner @ .., _]) = (written, &hashes[..]) else {
        return vec![diff::Stretch { old: 0..written.len(), new: 0..lines.len() }];
    };
    let matches = diff::matches(old_inner, new_inner);
    let shifted = |range: Range<usize>| range.start + 1..range.end + 1;
    let mut hunks = vec![diff::Stretch { old: 0..1, new: 0..1 }];
    for inner in diff::differences(&matches, old_inner.len(), new_inner.len()) {
        hunks.push(diff::Stretch { old: shifted(inner.old), new: shifted(inner.new) });
    }
    hunks.push(diff::Stretch {
        old: written.len() - 1..written.len(),
        new: lines.len() - 1..lines.len(),
    });
    hunks.retain(|hunk| written[hunk.old.clone()] != hashes[hunk.new.clone()]);
    hunks
}
