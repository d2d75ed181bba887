//! Finds the records of values that someone moved together with their source.
//!
//! A developer who renames a key in every file leaves a value that the lock has never seen under
//! that key, and a record that describes nothing. Were the two not paired, machine text would pass
//! for a person's, and a stale translation for a current one.

use super::slot::Slot;
use super::target::Target;
use crate::project::lock::{Digest, KeyedRecord, Records};
use std::collections::{HashMap, HashSet};

/// Gives each value that its own key's records do not describe the record that it left behind.
/// `abandoned` are the paths in `records` that belong to no catalog any more.
pub fn recognise(targets: &mut [Target], records: &Records, abandoned: impl Fn() -> Vec<String>) {
    let slots = targets.iter().flat_map(|target| &target.slots.all);
    let wanted: HashSet<_> = slots.filter_map(undescribed_value).collect();
    if wanted.is_empty() {
        return;
    }
    let left_behind = left_behind_by_value(targets, records, &abandoned(), &wanted);
    for slot in targets.iter_mut().flat_map(|target| &mut target.slots.all) {
        let candidates = undescribed_value(slot).and_then(|value| left_behind.get(&value));
        if let Some(found) = candidates.and_then(|candidates| best_for(slot, candidates)) {
            slot.record = Some(found.record.clone());
        }
    }
}

/// The records that describe nothing under their own key, and that are of a `wanted` value.
fn left_behind_by_value<'r>(
    targets: &[Target],
    records: &'r Records,
    abandoned: &[String],
    wanted: &HashSet<Digest>,
) -> HashMap<Digest, Vec<&'r KeyedRecord>> {
    let mut left_behind: HashMap<_, Vec<_>> = HashMap::new();
    let wanted_value =
        |stored: &KeyedRecord| stored.record.value.filter(|value| wanted.contains(value));
    for target in targets {
        for stored in records.of(&target.path) {
            if let Some(value) = wanted_value(stored)
                && is_left_behind(target, stored)
            {
                left_behind.entry(value).or_default().push(stored);
            }
        }
    }
    for stored in abandoned.iter().flat_map(|path| records.of(path)) {
        if let Some(value) = wanted_value(stored) {
            left_behind.entry(value).or_default().push(stored);
        }
    }
    left_behind
}

/// The digest of the slot's value, unless the slot's record describes that value.
fn undescribed_value(slot: &Slot) -> Option<Digest> {
    let value = slot.value.as_ref()?;
    let is_described = slot.record.as_ref().is_some_and(|one| slot.observed().is_described_by(one));
    if is_described { None } else { Some(value.digest) }
}

/// Whether its key has neither its source nor its value any more.
fn is_left_behind(target: &Target, stored: &KeyedRecord) -> bool {
    if let Some(orphan) = target.orphans.get(&stored.key) {
        return Some(orphan.value.digest) != stored.record.value;
    }
    target.slots.position(&stored.key).is_none_or(|position| {
        let observed = target.slots.all[position].observed();
        !observed.has_source_of(&stored.record) && !observed.is_described_by(&stored.record)
    })
}

/// The record among `candidates` that the slot's value was moved away from. Equal values alone
/// prove little, so the source or the key must be the same too. The exception is unfinished text,
/// which `msgmerge` carries over to a reworded message.
fn best_for<'r>(slot: &Slot, candidates: &[&'r KeyedRecord]) -> Option<&'r KeyedRecord> {
    let observed = slot.observed();
    let is_unfinished = slot.value.as_ref().is_some_and(|value| value.is_unfinished());
    let fitting = candidates.iter().copied().filter(|stored| {
        is_unfinished
            || stored.key == slot.key
            || observed.has_source_of(&stored.record)
            || stored.record.last_source() == slot.tracked.digest
    });
    fitting.max_by_key(|stored| (stored.key == slot.key, stored.record.origin.may_be_a_person()))
}
