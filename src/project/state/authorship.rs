//! Who wrote a value, and from which source words.
//!
//! People edit catalogs without telling us, so the lock is always a little behind. This module
//! compares what the lock last saw with what the file holds now, and gives the record that is true
//! today. Wherever it cannot tell, the value is a person's, since that is never thrown away.

use super::source::{Source, SourceEntry};
use crate::catalog::{Entry, Mark};
use crate::project::ReviewReason;
use crate::project::lock::{Digest, Notes, Origin, Record};
use crate::project::verbatra::VerbatraHash;

/// What a target's file holds for a key.
#[derive(Clone)]
pub struct TargetValue {
    pub text: String,
    pub digest: Digest,
    pub mark: Option<Mark>,
    pub offset: usize,
}

/// What the files hold for a key today, to be compared with its records.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    pub source: &'a Source<'a>,
    pub source_entry: Option<&'a SourceEntry>,
    pub value: Option<&'a TargetValue>,
}

/// How well a record describes a value. A key can have several records after a merge or a kill, and
/// the greatest `Fit` wins. The fields are compared in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    value: ValueFit,
    is_by_person: bool,
    has_current_source: bool,
    is_accepted: bool,
    knows_of_rewording: bool,
    /// Whether it is probably the newer one. Machine text gains review reasons after it is written,
    /// and a person's loses them on approval.
    is_later: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ValueFit {
    Other,
    NotRecorded,
    Same,
}

impl TargetValue {
    /// The value of `entry`, which is of one of the targets of `source`.
    pub fn new(source: &Source, entry: Entry) -> Self {
        let text = entry.unfinished_text.unwrap_or(entry.value);
        let mark = if text.is_empty() { None } else { entry.mark };
        Self { digest: source.digest_of_value(&text), text, mark, offset: entry.offset }
    }

    /// Whether its mark keeps an app from showing it.
    pub fn is_unfinished(&self) -> bool {
        self.mark.is_some_and(Mark::hides_text)
    }

    /// Whether it has the format's mark for review, such as `fuzzy`.
    pub fn has_review_mark(&self) -> bool {
        self.mark.is_some_and(Mark::asks_for_review)
    }

    /// Whether `digest` is of this value. Version 1 of the run status hashed values in a way of its
    /// own.
    fn has_digest(&self, digest: Digest) -> bool {
        digest == self.digest
            || (digest.is_verbatra_hash() && digest == VerbatraHash::of_texts(&[&self.text]).into())
    }
}

impl Observed<'_> {
    /// Whether `record` describes the value better than `rival`, another record of its key.
    pub fn prefers(self, record: &Record, rival: &Record) -> bool {
        self.fit(record) > self.fit(rival)
    }

    /// Whether the value is the one that `record` last saw, as far as that can be told.
    pub fn is_described_by(self, record: &Record) -> bool {
        self.value_fit(record) != ValueFit::Other
    }

    fn fit(self, record: &Record) -> Fit {
        let is_by_person = record.origin == Origin::Person;
        Fit {
            value: self.value_fit(record),
            is_by_person: is_by_person && self.is_described_by(record),
            has_current_source: self.has_source_of(record),
            is_accepted: record.notes().is_accepted,
            knows_of_rewording: record.notes().reworded_to.is_some(),
            is_later: record.notes().reasons.is_empty() == is_by_person,
        }
    }

    fn value_fit(self, record: &Record) -> ValueFit {
        let is_rejection = record.notes().is_rejected;
        match (self.value, record.value) {
            (None, _) if is_rejection => ValueFit::Same,
            (Some(value), Some(seen)) if value.has_digest(seen) => ValueFit::Same,
            (Some(_), None) if !is_rejection => ValueFit::NotRecorded,
            _ => ValueFit::Other,
        }
    }

    /// Whether `record` was made from the source text that the key has now.
    pub fn has_source_of(self, record: &Record) -> bool {
        self.source_entry
            .is_some_and(|source_entry| self.source.is_digest_of(record.source, source_entry))
    }

    /// The record that is true today, given the one that the lock has.
    pub fn current_record(self, stored: Option<Record>) -> Option<Record> {
        let Some(mut stored) = stored else { return self.first_record() };
        if let Some(source_entry) = self.source_entry
            && self.has_source_of(&stored)
        {
            stored.source = source_entry.digest;
            if stored.notes().reworded_to.is_some() {
                let notes = Notes { reworded_to: None, ..stored.notes().clone() };
                stored = stored.with_notes(notes);
            }
        }
        let Some(value) = self.value else {
            return if stored.notes().is_rejected { Some(stored) } else { None };
        };
        let is_mark_cleared = stored.notes().is_marked && !value.has_review_mark();
        if is_mark_cleared || self.is_confirmed_copy(&stored) || !self.is_described_by(&stored) {
            return Some(self.record_of_edit(&stored, value));
        }
        stored.value = Some(value.digest);
        Some(stored)
    }

    /// Whether an unfinished copy of the source has lost its mark, as when a translator confirms
    /// that "Status" stays "Status". Its digest is the same, but it is now that person's value.
    fn is_confirmed_copy(self, stored: &Record) -> bool {
        let (Origin::Nobody, Some(source_entry), Some(value)) =
            (stored.origin, self.source_entry, self.value)
        else {
            return false;
        };
        let can_have_marks = self.source.document.is_none();
        can_have_marks
            && stored.source == source_entry.digest
            && !value.is_unfinished()
            && value.text == source_entry.entry.value
    }

    /// The record of a value that the lock has never seen.
    fn first_record(self) -> Option<Record> {
        let (source_entry, value) = (self.source_entry?, self.value?);
        let origin = match self.author_of(value) {
            // verbatra protects only what it knows a person to have written.
            Origin::Person if self.source.project.uses_verbatra_files() => Origin::Unknown,
            origin => origin,
        };
        Some(Record::new(source_entry.digest, Some(value.digest), origin))
    }

    /// The record of a value that someone changed or approved in the file itself.
    fn record_of_edit(self, stored: &Record, value: &TargetValue) -> Record {
        let is_marked = stored.notes().is_marked && value.has_review_mark();
        let mut notes = Notes { is_marked, ..Notes::default() };
        let source = match self.source_entry {
            // By verbatra's rules, an edit in the file leaves a stale entry stale.
            Some(source_entry) if !self.source.project.uses_verbatra_files() => source_entry.digest,
            _ => stored.last_source(),
        };
        let was_translated = stored.origin != Origin::Nobody && !stored.notes().is_rejected;
        if source != stored.source && was_translated && !value.is_unfinished() {
            notes.reasons.push(ReviewReason::ChangedWithSource);
        }
        Record::new(source, Some(value.digest), self.author_of(value)).with_notes(notes)
    }

    /// A value that we did not write is a person's, unless it is an unfinished copy of the source,
    /// as tools make them.
    fn author_of(self, value: &TargetValue) -> Origin {
        let is_copy =
            || self.source_entry.is_some_and(|source_entry| source_entry.entry.value == value.text);
        if value.is_unfinished() && is_copy() { Origin::Nobody } else { Origin::Person }
    }
}
