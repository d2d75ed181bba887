//! Writes records to verbatra's files: hashes to its lock, reasons to its run status, and origins
//! to its provenance file.

use super::digest::Digest;
use super::record::{KeyedRecord, Origin, Record};
use crate::folder::Inside;
use crate::project::local::{IsHeld, QueuedReview, RunStatus};
use crate::project::verbatra::{
    Author, LockChanges, LockText, Provenance, ProvenanceRecord, VerbatraHash, utf16_order,
};
use crate::project::{Project, ProjectError};
use std::collections::{HashMap, HashSet};

/// A key whose record a save has set.
pub struct Authored<'a> {
    pub key: &'a str,
    /// Whether a caller gave its text, which verbatra counts as an agent's.
    pub is_edit: bool,
}

/// Writes each key's source hash to verbatra's lock. While a save is under way a key has two
/// records, and that lock has room for one. It gets the old one, so that a kill leaves a stale
/// entry stale.
pub fn write_hashes(
    project: &Project,
    locale: &str,
    records: &[KeyedRecord],
    is_held: IsHeld,
) -> Result<bool, ProjectError> {
    let mut wanted: HashMap<&str, VerbatraHash> = HashMap::new();
    for stored in records.iter().filter(|stored| stored.record.source != Digest::CURRENT_SOURCE) {
        wanted.entry(&stored.key).or_insert(stored.record.source.to_verbatra());
    }
    let file = &project.state_files.lock;
    let text = LockText::read(file)?;
    let mut lock = text.parse()?;
    let mut gone = Vec::new();
    for (key, hash) in lock.entries(locale) {
        match wanted.get(key) {
            Some(new) if Digest::from(*new) == Digest::from_verbatra(hash) => {
                wanted.remove(key);
            }
            Some(_) => {}
            None => gone.push(key.to_owned()),
        }
    }
    let mut changes: LockChanges =
        wanted.into_iter().map(|(key, hash)| (key, Some(hash))).collect();
    changes.extend(gone.iter().map(|key| (key.as_str(), None)));
    if changes.is_empty() {
        return Ok(true);
    }
    lock.change(locale, &changes);
    file.discard_temporary_files();
    file.write_if(&lock.bytes(file)?, || Ok(is_held()? && text.is_as_read()?))
}

/// Writes the review queue to the run status. Of a key's two records it takes the new one, so that
/// `previous` is on disk before that translation is replaced.
pub fn write_queue(
    project: &Project,
    locale: &str,
    records: &[KeyedRecord],
    is_held: IsHeld,
) -> Result<bool, ProjectError> {
    let queued = records.iter().filter(|stored| !stored.record.notes().reasons.is_empty());
    let by_key: HashMap<_, _> = queued.map(|stored| (&stored.key, queued_review(stored))).collect();
    let mut reviews: Vec<_> = by_key.into_values().collect();
    reviews.sort_by(|one, other| utf16_order(&one.key, &other.key));
    let mut status = RunStatus::read(project).unwrap_or_default();
    if status.queue(locale) == reviews {
        return Ok(true);
    }
    status.locale(locale).needs_review = reviews;
    status.write_if(project, is_held)
}

fn queued_review(KeyedRecord { key, record }: &KeyedRecord) -> QueuedReview {
    let value_hash = record.value.map(|value| value.to_verbatra().as_str().into());
    QueuedReview::new(key, &record.notes().reasons, record.notes().previous.clone(), value_hash)
}

/// Writes who wrote the `authored` keys. The others keep their old records, by which verbatra can
/// tell that someone has changed them in the file.
pub fn write_provenance(
    file: &Inside,
    locale: &str,
    records: &[KeyedRecord],
    authored: &[Authored],
    is_held: IsHeld,
) -> Result<bool, ProjectError> {
    if authored.is_empty() {
        return Ok(true);
    }
    let mut provenance = Provenance::read(file)?;
    let keys: HashSet<_> = authored.iter().map(|authored| authored.key).collect();
    let records = records.iter().filter(|stored| keys.contains(stored.key.as_str()));
    let by_key: HashMap<_, _> = records.map(|one| (one.key.as_str(), &one.record)).collect();
    let mut has_changed = false;
    for Authored { key, is_edit } in authored {
        let known = provenance.record(locale, key);
        let new =
            by_key.get(key).and_then(|record| provenance_of(record, known.cloned(), *is_edit));
        has_changed |= new.as_ref() != known;
        provenance.set(locale, key, new);
    }
    if !has_changed {
        return Ok(true);
    }
    file.discard_temporary_files();
    file.write_if(&provenance.bytes()?, || Ok(is_held()? && provenance.is_as_read(file)?))
}

fn provenance_of(
    record: &Record,
    known: Option<ProvenanceRecord>,
    is_edit: bool,
) -> Option<ProvenanceRecord> {
    if record.notes().is_rejected {
        return known.map(ProvenanceRecord::rejected);
    }
    let value = record.value?;
    let known = known.filter(|known| Digest::from_verbatra(known.value_hash()) == value);
    let author = match (record.origin, known) {
        (Origin::Person, Some(known)) => return Some(known.approved(record.source.to_verbatra())),
        (Origin::Person, None) if is_edit => Author::Agent,
        (Origin::Person, None) => Author::Human,
        (Origin::Machine | Origin::Nobody, _) => Author::Machine,
        (Origin::Unknown, _) => return None,
    };
    Some(ProvenanceRecord::new(author, value.to_verbatra()))
}
