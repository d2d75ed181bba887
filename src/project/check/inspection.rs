//! All that `check` learns from the keys of one target. A large project has a million keys, so they
//! are visited only once.

use super::report::{Coverage, FileLine, Problem};
use crate::project::state::{Slot, StateCounts, Target};
use crate::project::verbatra::utf16_order;
use memchr::arch::all::is_equal;

/// Fewer letters are often the same in two languages, as in "OK".
const MIN_COPIED_LETTERS: usize = 4;

/// The findings in one target.
#[derive(Default)]
pub struct Inspection<'t> {
    counts: StateCounts,
    unreviewed: usize,
    pub problems: Vec<Problem>,
    /// The values that are only copies of their source.
    pub copies: Vec<&'t Slot<'t>>,
}

impl<'t> Inspection<'t> {
    pub fn of(target: &'t Target) -> Self {
        let mut found = Self::default();
        for slot in target.slots() {
            found.counts.add(slot.state());
            found.unreviewed += usize::from(slot.is_unreviewed());
            if let Some(refusal) = slot.finding() {
                found.problems.push(Problem {
                    key: slot.qualified_key(),
                    reason: refusal.reason.code(),
                    details: refusal.details,
                    location: locate(target, slot),
                });
            }
            if is_copy(slot) {
                found.copies.push(slot);
            }
        }
        found
    }

    pub(super) fn coverage(&self, target: &Target) -> Coverage {
        let counts = self.counts.with_page_of(target);
        Coverage {
            locale: String::new(),
            total: counts.up_to_date + counts.missing + counts.stale,
            counts,
            broken: self.problems.len(),
            orphaned: target.orphans().count(),
            unreviewed: self.unreviewed,
        }
    }
}

/// Every value of `target` that fails the gate, in the order of the keys.
pub fn problems_of(target: &Target) -> Vec<Problem> {
    let mut problems = Inspection::of(target).problems;
    problems.sort_by(|one, other| utf16_order(&one.key, &other.key));
    problems
}

/// Where its value stands, or else its source.
pub(super) fn locate(target: &Target, slot: &Slot) -> FileLine {
    let (file, offset) = match &slot.value {
        Some(value) => (&target.files[slot.file], value.offset),
        None => (&target.source.files[slot.translated_from.file], slot.source_entry().offset),
    };
    FileLine { file: file.path.to_string(), line: file.line_of(offset) }
}

fn is_copy(slot: &Slot) -> bool {
    let source = slot.source_entry();
    slot.translation().is_some_and(|text| is_equal(text.as_bytes(), source.value.as_bytes()))
        && !source.is_not_prose
        && source.value.chars().filter(|c| c.is_alphabetic()).count() >= MIN_COPIED_LETTERS
}
