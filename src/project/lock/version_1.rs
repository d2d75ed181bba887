//! Version 1 of the lock, which is also verbatra's: a source hash for each key of one catalog.
//! What else is known of a translation comes from the review queue and verbatra's provenance file.

use super::digest::Digest;
use super::record::{KeyedRecord, Notes, Origin, Record};
use crate::project::local::{QueuedReview, RunStatus};
use crate::project::locale::is_same_locale;
use crate::project::verbatra::{self, Author, Provenance, ProvenanceRecord};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// All that the files of version 1 say.
#[derive(Default)]
pub struct Version1 {
    /// By locale. The two sides of a conflict can give a key two hashes.
    hashes: BTreeMap<String, Vec<KeyHash>>,
    pub status: Option<RunStatus>,
    pub provenance: Option<Provenance>,
}

/// A key, and the hash of the source that it was translated from.
pub struct KeyHash {
    pub key: String,
    pub hash: Digest,
}

impl Version1 {
    /// Adds the hashes of `lock`, which may be one side of a conflict.
    pub fn add(&mut self, lock: &verbatra::LockFile) {
        for locale in lock.locales() {
            let entries = lock.entries(locale);
            let hashes = entries
                .map(|(key, hash)| KeyHash { key: key.into(), hash: Digest::from_verbatra(hash) });
            self.hashes.entry(locale.into()).or_default().extend(hashes);
        }
    }

    pub fn locales(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    /// The hashes of `locale`, however the file spells it.
    pub fn hashes<'a>(&'a self, locale: &'a str) -> impl Iterator<Item = &'a KeyHash> {
        let spellings = self.hashes.iter().filter(|(name, _)| is_same_locale(name, locale));
        spellings.flat_map(|(_, hashes)| hashes)
    }

    /// The records that version 2 would have. A key in the review queue gets a second one, which
    /// counts only while its value is the queued one.
    pub fn records(&self, locale: &str) -> Vec<KeyedRecord> {
        let queued = self.status.iter().flat_map(|status| status.queue(locale));
        let queue: BTreeMap<_, _> = queued.map(|review| (review.key.as_str(), review)).collect();
        let known = self.provenance.iter().flat_map(|provenance| provenance.records(locale));
        let mut provenance: BTreeMap<_, _> = known.collect();
        let mut hashes: Vec<_> = self.hashes(locale).map(|one| (&*one.key, one.hash)).collect();
        let hashed: HashSet<_> = hashes.iter().map(|(key, _)| *key).collect();
        provenance.retain(|key, known| hashed.contains(key) || !known.is_rejected());
        // A key that only the other two files know counts as current.
        let others: BTreeSet<_> = provenance.keys().chain(queue.keys()).copied().collect();
        let unhashed = others.into_iter().filter(|key| !hashed.contains(key));
        hashes.extend(unhashed.map(|key| (key, Digest::CURRENT_SOURCE)));

        let mut records = Vec::new();
        for (key, hash) in hashes {
            let record = match provenance.get(key) {
                Some(known) => record_by_provenance(known, hash),
                None => Record::new(hash, None, Origin::Unknown),
            };
            let may_be_by_machine = record.origin != Origin::Person && record.is_of_a_value();
            let queued = match queue.get(key) {
                Some(review) if may_be_by_machine => Some(record_by_queue(review, &record)),
                _ => None,
            };
            records.push(record.under(key));
            records.extend(queued.map(|record| record.under(key)));
        }
        records
    }
}

fn record_by_provenance(known: &ProvenanceRecord, source: Digest) -> Record {
    if known.is_rejected() {
        let notes = Notes { is_rejected: true, ..Notes::default() };
        return Record::new(source, None, Origin::Machine).with_notes(notes);
    }
    let locked = if source == Digest::CURRENT_SOURCE { None } else { Some(source.to_verbatra()) };
    let origin = match known.author() {
        _ if known.is_approved(locked) => Origin::Person,
        Author::Human | Author::Agent => Origin::Person,
        Author::Machine | Author::Memory => Origin::Machine,
        Author::Unknown => Origin::Unknown,
    };
    Record::new(source, Some(Digest::from_verbatra(known.value_hash())), origin)
}

fn record_by_queue(review: &QueuedReview, plain: &Record) -> Record {
    let notes = Notes {
        reasons: review.reasons(),
        previous: review.previous.clone(),
        is_previous_by_person: review.previous.is_some(),
        ..Notes::default()
    };
    let value = review.value_hash.as_deref().map(Digest::from_verbatra);
    Record::new(plain.source, value.or(plain.value), Origin::Machine).with_notes(notes)
}
