//! What two sequences have in common.

use similar::{Algorithm, DiffOp};
use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

/// An item that both sequences hold, by its position in each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchedPair {
    pub old: usize,
    pub new: usize,
}

/// What lies between two matches. One side may be empty.
pub struct Stretch {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The items that stay in their order.
pub fn matches<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<MatchedPair> {
    // The time grows with the square of the differences, so items that only one side has are left
    // out.
    let (old_positions, new_positions) =
        (positions_of_shared(old, new), positions_of_shared(new, old));
    let old: Vec<_> = old_positions.iter().map(|&at| &old[at]).collect();
    let new: Vec<_> = new_positions.iter().map(|&at| &new[at]).collect();
    let mut found = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            found.extend((0..len).map(|step| MatchedPair {
                old: old_positions[old_index + step],
                new: new_positions[new_index + step],
            }));
        }
    }
    found
}

/// The stretches before, between and after `matches`, the empty ones too.
pub fn differences(matches: &[MatchedPair], old_length: usize, new_length: usize) -> Vec<Stretch> {
    let mut start = MatchedPair { old: 0, new: 0 };
    let mut stretches = Vec::new();
    for &end in matches.iter().chain([&MatchedPair { old: old_length, new: new_length }]) {
        stretches.push(Stretch { old: start.old..end.old, new: start.new..end.new });
        start = MatchedPair { old: end.old + 1, new: end.new + 1 };
    }
    stretches
}

fn positions_of_shared<T: Hash + Eq>(own: &[T], other: &[T]) -> Vec<usize> {
    let other: HashSet<_> = other.iter().collect();
    (0..own.len()).filter(|&at| other.contains(&own[at])).collect()
}
