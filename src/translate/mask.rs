//! Puts a marker in the place of each token, and takes an answer back only if all return sound.

use super::cells::{self, Cell};
use crate::message::Role;
use crate::message::protect::is_unspaced;
use std::ops::Range;

/// Up to this many letters that touch a token are a unit or a prefix, as in `{n}px` or `v{major}`.
const MAX_AFFIX_LETTERS: usize = 3;
/// No model keeps more markers than this in one sentence.
const MAX_SLOTS: usize = 24;

/// A way to write markers: a number between two affixes.
pub struct Markers {
    pub prefix: &'static str,
    pub suffix: &'static str,
    pub first: usize,
    pub step: usize,
    /// Whether a count shows as its sample number.
    pub shows_counts: bool,
}

impl Markers {
    fn of(&self, index: usize, slot: &[Cell]) -> String {
        let mut words =
            slot.iter().filter(|cell| !matches!(cell.role(), Some(Role::Open | Role::Close)));
        match (words.next(), words.next()) {
            (Some(Cell::Token(_, _, Some(sample))), None) if self.shows_counts => {
                sample.to_string()
            }
            _ => format!("{}{}{}", self.prefix, self.first + index * self.step, self.suffix),
        }
    }
}

/// A sentence with markers for its slots.
pub struct Masked<'c> {
    cells: &'c [Cell],
    slots: Vec<(Range<usize>, String)>,
    style: &'static Markers,
    pub text: String,
}

/// The runs of `cells` that each get one marker: tokens and terms, with what clings to them.
pub fn slots(cells: &[Cell]) -> Vec<Range<usize>> {
    let mut slots: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    while let Some(next) = cells[at..].iter().position(|cell| cell.char().is_none()) {
        let token = at + next;
        let is_word = cells[token].role() == Some(Role::Word);
        let before = if is_word { affix(cells[at..token].iter().rev(), "$+") } else { 0 };
        let after = if is_word { affix(cells[token + 1..].iter(), "%+°") } else { 0 };
        let gap = &cells[at..token - before];
        let joins = gap.iter().all(|cell| cell.is_space()) && gap.len() <= 1
            || gap.len() <= 2 && gap.iter().all(|cell| cell.is(|c| "./:-=+&?%x".contains(c)));
        at = token + 1 + after;
        match slots.last_mut() {
            Some(last) if joins => last.end = at,
            _ => slots.push(token - before..at),
        }
    }
    slots
}

/// How many of the cells that lead away from a token belong to it.
fn affix<'c>(cells: impl Iterator<Item = &'c Cell>, signs: &str) -> usize {
    let (mut len, mut letters, mut linked) = (0, 0, false);
    for (at, c) in cells.map_while(|cell| cell.char()).enumerate() {
        match c {
            _ if c.is_ascii_digit() || signs.contains(c) => len = at + 1,
            _ if c.is_ascii_alphabetic() && letters < MAX_AFFIX_LETTERS && !linked => {
                (len, letters) = (at + 1, letters + 1);
            }
            _ if c.is_alphabetic() && !is_unspaced(c) && !linked => return 0,
            '.' | ':' | '/' if at == len => linked = true,
            _ => break,
        }
    }
    len
}

impl<'c> Masked<'c> {
    /// `None` when it needs too many markers, or already holds something that reads as one.
    pub fn new(cells: &'c [Cell], style: &'static Markers) -> Option<Self> {
        let slots = Some(slots(cells)).filter(|slots| slots.len() <= MAX_SLOTS)?;
        let marked =
            |(index, slot): (_, Range<usize>)| (slot.clone(), style.of(index, &cells[slot]));
        let slots: Vec<_> = slots.into_iter().enumerate().map(marked).collect();
        let (mut text, mut copied) = (String::with_capacity(cells.len()), 0);
        for (slot, marker) in &slots {
            text += &cells::text(&cells[copied..slot.start]);
            let pads = |inner: Role, edge: Cell, outside: Option<&Cell>| {
                outside.is_some_and(|cell| {
                    !cell.is_space()
                        && (edge.role() == Some(inner) || cell.is(char::is_alphanumeric))
                })
            };
            let (first, last) = (cells[slot.start], cells[slot.end - 1]);
            text.extend(pads(Role::Close, first, cells[..slot.start].last()).then_some(' '));
            text += marker;
            text.extend(pads(Role::Open, last, cells.get(slot.end)).then_some(' '));
            copied = slot.end;
        }
        text += &cells::text(&cells[copied..]);
        let masked = Self { cells, slots, style, text };
        (masked.slots.is_empty() || masked.find(&masked.text).is_some()).then_some(masked)
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The answer with its slots filled, if each marker came back once, among words, and the tags
    /// still nest.
    pub fn restore(&self, answer: &str) -> Option<Vec<Cell>> {
        if self.slots.is_empty() {
            let mut restored = Vec::with_capacity(answer.len());
            restored.extend(answer.chars().map(Cell::Char));
            return Some(restored);
        }
        let found = self.find(answer)?;
        let in_markers = found.iter().map(|(marker, _)| letters(&answer[marker.clone()]));
        if letters(answer) == in_markers.sum::<usize>() {
            return None;
        }
        let (mut restored, mut copied, mut previous) = (Vec::with_capacity(answer.len()), 0, None);
        for (marker, slot) in found {
            self.push_between(&mut restored, previous, &answer[copied..marker.start], Some(slot))?;
            restored.extend(&self.cells[slot.clone()]);
            (copied, previous) = (marker.end, Some(slot));
        }
        self.push_between(&mut restored, previous, &answer[copied..], None)?;
        (ancestry(&restored) == ancestry(self.cells)).then_some(restored)
    }

    /// Each marker's place in `text` and its slot, if all are there once and no other is.
    fn find(&self, text: &str) -> Option<Vec<(Range<usize>, &Range<usize>)>> {
        let Markers { prefix, suffix, .. } = *self.style;
        let (mut found, mut seen, mut at) = (Vec::new(), vec![false; self.slots.len()], 0);
        let is_at = |at: usize, affix: &str| {
            text.get(at..at + affix.len()).is_some_and(|t| t.eq_ignore_ascii_case(affix))
        };
        while let Some(next) = text[at..].find(|c: char| c.is_ascii_digit()) {
            let digits = at + next;
            at = text[digits..]
                .find(|c: char| !c.is_ascii_digit())
                .map_or(text.len(), |len| digits + len);
            let start = digits.checked_sub(prefix.len()).filter(|&start| is_at(start, prefix));
            let range = start
                .filter(|_| is_at(at, suffix))
                .map_or(digits..at, |start| start..at + suffix.len());
            let written = &text[range.clone()];
            let Some(index) =
                self.slots.iter().position(|(_, marker)| marker.eq_ignore_ascii_case(written))
            else {
                // A bare number is part of the text, unless it is new and looks like ours.
                let is_invented = prefix.is_empty()
                    && self.slots.iter().any(|(_, marker)| marker.len() == written.len())
                    && !self.text.contains(written);
                match range == (digits..at) && !is_invented {
                    true => continue,
                    false => return None,
                }
            };
            let overlaps =
                found.last().is_some_and(|(last, _): &(Range<usize>, _)| last.end > range.start);
            if overlaps || std::mem::replace(&mut seen[index], true) {
                return None;
            }
            found.push((range, &self.slots[index].0));
        }
        (found.len() == self.slots.len()).then_some(found)
    }

    /// Adds the model's text between two slots, spaced as those slots need it.
    fn push_between(
        &self,
        restored: &mut Vec<Cell>,
        left: Option<&Range<usize>>,
        mut text: &str,
        right: Option<&Range<usize>>,
    ) -> Option<()> {
        // A pair that held words, such as a link, must still hold some.
        if let (Some(left), Some(right)) = (left, right)
            && self.cells[left.end - 1].role() == Some(Role::Open)
            && self.cells[right.start].role() == Some(Role::Close)
            && self.cells.get(left.end..right.start).is_some_and(cells::has_words)
            && !text.contains(char::is_alphanumeric)
        {
            return None;
        }
        let left = left.map(|slot| (self.cells[slot.end - 1], self.cells.get(slot.end)));
        let right = right.map(|slot| (self.cells[slot.start], self.cells[..slot.start].last()));
        // The model doubled part of a marker.
        let is_stutter = |c: char| self.style.prefix.contains(c);
        if (left.is_some() && text.starts_with(is_stutter))
            || (right.is_some() && text.ends_with(is_stutter))
        {
            return None;
        }
        let is_spaced_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
        let hugs = |side: Option<(Cell, Option<&Cell>)>, inner: Role, next: Option<char>| {
            let Some((edge, Some(outside))) = side else { return false };
            let both = |test: fn(char) -> bool| outside.is(test) && next.is_some_and(test);
            let touched = both(is_unspaced) || outside.is(is_spaced_letter);
            !outside.is_space() && (edge.role() == Some(inner) || touched)
        };
        let hugs_left = hugs(left, Role::Open, text.trim_start().chars().next());
        let hugs_right = hugs(right, Role::Close, text.trim_end().chars().next_back());
        text = if hugs_left { text.trim_start() } else { text };
        text = if hugs_right { text.trim_end() } else { text };
        // The model took the tag's marker for a word, and made a compound with it.
        if left.is_some_and(|(edge, next)| {
            edge.role() == Some(Role::Open) && next != Some(&Cell::Char('-'))
        }) {
            text = text.strip_prefix('-').unwrap_or(text);
        }
        let space = |needed: bool| needed.then_some(Cell::Char(' '));
        restored.extend(space(left.is_some() && !hugs_left && text.starts_with(is_spaced_letter)));
        restored.extend(text.chars().map(Cell::Char));
        restored.extend(space(right.is_some() && !hugs_right && text.ends_with(is_spaced_letter)));
        Some(())
    }
}

fn letters(text: &str) -> usize {
    text.matches(char::is_alphabetic).count()
}

/// For each token, what holds it: an opening token, or else the number of loose closing ones
/// before it. Two orders of the same tokens nest alike when these agree.
fn ancestry(cells: &[Cell]) -> Vec<(u32, Result<u32, usize>)> {
    let (mut holders, mut open, mut loose) = (Vec::new(), Vec::new(), 0);
    for cell in cells {
        let Cell::Token(index, role, _) = *cell else { continue };
        holders.push((index, open.last().copied().ok_or(loose)));
        match role {
            Role::Open => open.push(index),
            Role::Close if open.pop().is_none() => loose += 1,
            _ => {}
        }
    }
    holders.sort_unstable();
    holders
}
