//! The records of a page as a save will leave it. Its paragraphs have no keys in the file, so the
//! records are all made anew each time, in the order of the page.

use super::prepared::PreparedTarget;
use crate::project::lock::{Digest, KeyedRecord, Notes, Origin, Record};
use crate::project::state::{END_OF_PAGE, PageNotes, Target};
use std::collections::HashMap;

/// A record, and where its paragraph stands in a page that is not written anew.
struct PlacedRecord {
    offset: Option<usize>,
    record: KeyedRecord,
}

/// The records of a page in its order, then that of its end, and then those of removed paragraphs.
/// `updated` has the new record of each key that the save changes.
pub fn after(
    target: &Target,
    stored: &[KeyedRecord],
    prepared: &PreparedTarget,
    mut updated: HashMap<&str, Option<Record>>,
) -> Vec<KeyedRecord> {
    let is_rewritten = prepared.page_notes.is_some();
    let notes = prepared.page_notes.as_ref().unwrap_or(&target.page_notes);
    let mut placed = Vec::new();
    for slot in &target.slots.all {
        let mut record = updated.remove(&*slot.key).unwrap_or_else(|| slot.record.clone());
        let mut offset = slot.value.as_ref().map(|value| value.offset);
        if let Some(entry) = prepared.read_back(0, &slot.key) {
            record = Some(record_of_written(record, slot.tracked.digest, target, &entry.value));
            offset = None;
        }
        if let Some(record) = record {
            placed.push(PlacedRecord { offset, record: with_page_note(record, &slot.key, notes) });
        }
    }
    let mut removed: Vec<_> =
        stored.iter().filter(|old| old.record.notes().removed.is_some()).cloned().collect();
    for (key, orphan) in &target.orphans {
        let record = updated.remove(key.as_str()).unwrap_or_else(|| orphan.record.clone());
        let Some(record) = record else { continue };
        if !is_rewritten {
            let record = with_page_note(record, key, notes);
            placed.push(PlacedRecord { offset: Some(orphan.value.offset), record });
        } else if record.origin.may_be_a_person() {
            let notes = Notes { removed: Some(orphan.value.text.clone()), ..Notes::default() };
            removed
                .push(Record::new(record.source, None, record.origin).with_notes(notes).under(key));
        }
    }
    // A page that is not rewritten keeps its own order, which may no longer be the source's.
    placed.sort_by_key(|placed| placed.offset);
    let mut records: Vec<_> = placed.into_iter().map(|placed| placed.record).collect();
    if notes.contains_key(END_OF_PAGE) {
        let end = Record::new(Digest::default(), None, Origin::Nobody);
        records.push(with_page_note(end, END_OF_PAGE, notes));
    }
    records.extend(removed);
    records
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
