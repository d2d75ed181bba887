//! The records of a target as a save will leave it.

use super::page_records;
use super::prepared::PreparedTarget;
use super::update::{ArchivedId, SaveScope, TextUpdate, Update};
use crate::project::lock::{Digest, KeyedRecord, Notes, Origin, Record, Records};
use crate::project::state::{Target, TargetValue};
use std::collections::{HashMap, HashSet};

/// The records of `target` once `prepared` is written. In a save of the whole locale, the keys that
/// have no update get the records that are true today. Otherwise they keep the `stored` ones.
pub fn after(
    target: &Target,
    stored: &[KeyedRecord],
    prepared: &PreparedTarget,
    scope: SaveScope,
) -> Vec<KeyedRecord> {
    let updates = prepared.updates.iter();
    let updated: HashMap<_, _> =
        updates.map(|update| (&*update.entry.key, record_of(update, target, prepared))).collect();
    if target.source.document.is_some() {
        return page_records::after(target, stored, prepared, updated);
    }
    if scope == SaveScope::Entries {
        return with_updates(target, stored, updated);
    }
    let mut records = Vec::new();
    for (key, current) in target.records() {
        let record = match updated.get(key) {
            Some(new) => new.as_ref(),
            None => current,
        };
        records.extend(record.map(|record| record.clone().under(key)));
    }
    records
}

/// The records while the files are being replaced: both the `stored` ones and those of `after`, so
/// that the old and the new value each find their own.
pub fn during(stored: &[KeyedRecord], after: &[KeyedRecord]) -> Vec<KeyedRecord> {
    let is_page = after.iter().any(|new| new.record.notes().page.is_some());
    let kept: HashSet<_> = after.iter().collect();
    if !is_page && stored.iter().all(|old| kept.contains(old)) {
        return after.to_vec();
    }
    let known: HashSet<_> = stored.iter().collect();
    let mut records = stored.to_vec();
    for KeyedRecord { key, record } in after.iter().filter(|new| !known.contains(new)) {
        let notes = Notes { is_pending: is_page, ..record.notes().clone() };
        records.push(record.clone().with_notes(notes).under(key));
    }
    records
}

/// Drops the records that `forgotten` names.
pub fn forget(records: &mut Records, forgotten: &[ArchivedId]) {
    let mut by_path: HashMap<&str, HashSet<(&str, Digest)>> = HashMap::new();
    for ArchivedId { path, key, source } in forgotten {
        by_path.entry(path).or_default().insert((key, *source));
    }
    for (path, ids) in by_path {
        let is_named = |old: &KeyedRecord| ids.contains(&(old.key.as_str(), old.record.source));
        let is_removed_paragraph = |old: &KeyedRecord| old.record.notes().removed.is_some();
        let mut kept = records.of(path).to_vec();
        if kept.iter().any(|old| is_named(old) && is_removed_paragraph(old)) {
            // A paragraph that came back has a new record under its old key, and that one stays.
            kept.retain(|old| !(is_named(old) && is_removed_paragraph(old)));
        } else {
            kept.retain(|old| !is_named(old));
        }
        records.set(path, kept);
    }
}

/// The record of `update`, completed with what its value is like when it is read back.
fn record_of(update: &Update, target: &Target, prepared: &PreparedTarget) -> Option<Record> {
    let mut record = update.record.clone()?;
    let read_back = prepared.read_back(update.file, &update.entry.key);
    let (TextUpdate::Set(_), Some(entry)) = (&update.text, read_back) else { return Some(record) };
    if !record.is_of_a_value() {
        return Some(record);
    }
    let value = TargetValue::new(target.source, entry.clone());
    record.value = Some(value.digest);
    // The forms of a gettext plural share one mark, so a form can get one that it did not ask for.
    let is_marked = value.has_review_mark() && record.origin == Origin::Machine;
    let notes = Notes { is_marked, ..record.notes().clone() };
    Some(record.with_notes(notes))
}

/// `stored` with the updated keys replaced, in the source's order.
fn with_updates(
    target: &Target,
    stored: &[KeyedRecord],
    updated: HashMap<&str, Option<Record>>,
) -> Vec<KeyedRecord> {
    let kept = stored.iter().filter(|old| !updated.contains_key(old.key.as_str()));
    let mut records: Vec<_> = kept.cloned().collect();
    records.extend(updated.into_iter().filter_map(|(key, record)| Some(record?.under(key))));
    records.sort_by_cached_key(|one| target.slots.position(&one.key).unwrap_or(usize::MAX));
    records
}
