//! The records of a target as a save will leave it.

use super::draft::TargetDraft;
use super::update::{ArchivedId, TextUpdate, Update};
use crate::project::lock::{Digest, KeyedRecord, Notes, Origin, Record, Records};
use crate::project::state::{END_OF_PAGE, PageNotes, Target, TargetValue};
use std::collections::{HashMap, HashSet};

/// The records after `draft`. With `settles`, the keys that it does not update get the records that
/// are true today, and without it they keep the `stored` ones. A page always settles, because its
/// records must line up with its paragraphs.
pub fn after(
    target: &Target,
    stored: &[KeyedRecord],
    draft: &TargetDraft,
    settles: bool,
) -> Vec<KeyedRecord> {
    let updates = draft.updates.iter();
    let updated: HashMap<_, _> =
        updates.map(|update| (&*update.entry.key, record_of(update, target, draft))).collect();
    if target.source.document.is_some() {
        return of_page(target, stored, draft, updated);
    }
    if !settles {
        return with_updates(target, stored, updated);
    }
    let current = target.records().filter_map(|(key, record)| {
        Some(updated.get(key).map_or(record, Option::as_ref)?.clone().under(key))
    });
    current.collect()
}

/// The records while the files are being replaced: the `stored` ones, and those of `after` too.
pub fn during(stored: &[KeyedRecord], after: &[KeyedRecord]) -> Vec<KeyedRecord> {
    let is_page = after.iter().any(|new| new.record.notes().page.is_some());
    let kept: HashSet<_> = after.iter().collect();
    if !is_page && stored.iter().all(|old| kept.contains(old)) {
        return after.to_vec();
    }
    let known: HashSet<_> = stored.iter().collect();
    let added =
        after.iter().filter(|new| !known.contains(new)).map(|KeyedRecord { key, record }| {
            record
                .clone()
                .with_notes(Notes { is_pending: is_page, ..record.notes().clone() })
                .under(key)
        });
    stored.iter().cloned().chain(added).collect()
}

pub fn forget(records: &mut Records, forgotten: &[ArchivedId]) {
    let mut by_path: HashMap<&str, HashSet<(&str, Digest)>> = HashMap::new();
    for ArchivedId { path, key, source } in forgotten {
        by_path.entry(path).or_default().insert((key, *source));
    }
    for (path, gone) in by_path {
        let is_forgotten =
            |old: &KeyedRecord| gone.contains(&(old.key.as_str(), old.record.source));
        let mut forgotten = records.of(path).iter().filter(|old| is_forgotten(old));
        let has_removed = forgotten.any(|old| old.record.notes().removed.is_some());
        let is_kept = |old: &&KeyedRecord| {
            // A paragraph that came back has its old key again.
            let is_back = has_removed && old.record.notes().removed.is_none();
            is_back || !is_forgotten(old)
        };
        records.set(path, records.of(path).iter().filter(is_kept).cloned().collect());
    }
}

fn record_of(update: &Update, target: &Target, draft: &TargetDraft) -> Option<Record> {
    let mut record = update.record.clone()?;
    let read_back = draft.read_back(update.file, &update.entry.key);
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

fn of_page(
    target: &Target,
    stored: &[KeyedRecord],
    draft: &TargetDraft,
    mut updated: HashMap<&str, Option<Record>>,
) -> Vec<KeyedRecord> {
    let is_rewritten = draft.page_notes.is_some();
    let notes = draft.page_notes.as_ref().unwrap_or(&target.page_notes);
    let mut placed = Vec::new();
    for slot in &target.slots.all {
        let mut record = updated.remove(&*slot.key).unwrap_or_else(|| slot.record.clone());
        let mut offset = slot.value.as_ref().map(|value| value.offset);
        if let Some(entry) = draft.read_back(0, &slot.key) {
            record = Some(record_of_written(record, slot.tracked.digest, target, &entry.value));
            offset = None;
        }
        placed.extend(record.map(|record| (offset, with_page_note(record, &slot.key, notes))));
    }
    let mut removed: Vec<_> =
        stored.iter().filter(|old| old.record.notes().removed.is_some()).cloned().collect();
    for (key, orphan) in &target.orphans {
        let record = updated.remove(key.as_str()).unwrap_or_else(|| orphan.record.clone());
        let Some(record) = record else { continue };
        if !is_rewritten {
            placed.push((Some(orphan.value.offset), with_page_note(record, key, notes)));
        } else if record.origin.may_be_a_person() {
            let notes = Notes { removed: Some(orphan.value.text.clone()), ..Notes::default() };
            removed
                .push(Record::new(record.source, None, record.origin).with_notes(notes).under(key));
        }
    }
    // A page that is not rewritten keeps its own order, which may no longer be the source's.
    placed.sort_by_key(|(offset, _)| *offset);
    let end = Record::new(Digest::default(), None, Origin::Nobody);
    let end = notes.contains_key(END_OF_PAGE).then(|| with_page_note(end, END_OF_PAGE, notes));
    placed.into_iter().map(|(_, record)| record).chain(end).chain(removed).collect()
}

/// A paragraph that has no translation stands in the page in the source's words, and is nobody's.
fn record_of_written(
    record: Option<Record>,
    source: Digest,
    target: &Target,
    text: &str,
) -> Record {
    let mut record = match record {
        Some(record) if record.notes().is_rejected || record.origin != Origin::Nobody => record,
        _ => Record::new(source, None, Origin::Nobody),
    };
    if record.notes().is_rejected {
        record.origin = Origin::Nobody;
    }
    record.value = Some(target.source.digest_of_value(text));
    record
}

fn with_page_note(record: Record, key: &str, page_notes: &PageNotes) -> KeyedRecord {
    let page = page_notes.get(key).cloned();
    let notes = Notes { page, is_pending: false, ..record.notes().clone() };
    record.with_notes(notes).under(key)
}
