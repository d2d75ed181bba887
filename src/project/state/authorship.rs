//! Who wrote a value, and from which source words.
//!
//! People edit catalogs without telling us, so the lock is always a little behind. This module
//! compares what the lock last saw with what the file holds now, and gives the record that is true
//! today. Wherever it cannot tell, the value is a person's, since that is never thrown away.

use super::source::{Source, SourceEntry};
use crate::catalog::{Entry, Mark};
use crate::project::hash::Hash;
use crate::project::lock::{Digest, Notes, Origin, Record};

/// The review reason of a value that changed in the file while its source changed too.
pub const CHANGED_WITH_SOURCE: &str = "CHANGED_WITH_SOURCE";

/// What a target's file holds for a key.
#[derive(Clone)]
pub struct TargetValue {
    pub text: String,
    pub digest: Digest,
    pub mark: Option<Mark>,
    pub offset: usize,
}

/// A value, and the source entry that it translates unless it is an orphan.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    pub source: &'a Source<'a>,
    pub words: Option<&'a SourceEntry>,
    pub value: Option<&'a TargetValue>,
}

/// How well a record describes a value. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    value: ValueFit,
    is_a_persons: bool,
    has_current_source: bool,
    is_accepted: bool,
    knows_of_rewording: bool,
    /// Review reasons come to machine text after it is written, and leave a person's on approval.
    is_later: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ValueFit {
    Other,
    NotRecorded,
    Same,
}

impl TargetValue {
    pub fn new(source: &Source, entry: Entry) -> Self {
        let text = entry.unfinished_text.unwrap_or(entry.value);
        let mark = if text.is_empty() { None } else { entry.mark };
        Self { digest: source.digest_of_value(&text), text, mark, offset: entry.offset }
    }

    /// Whether its mark keeps an app from showing it.
    pub fn is_unfinished(&self) -> bool {
        self.mark.is_some_and(Mark::hides_text)
    }

    pub fn has_review_mark(&self) -> bool {
        self.mark.is_some_and(Mark::asks_for_review)
    }

    /// Version 1 of the run status hashed values in a way of its own.
    fn has_digest(&self, digest: Digest) -> bool {
        digest == self.digest
            || (digest.is_verbatras() && digest == Hash::of_texts(&[&self.text]).into())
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
        let is_a_persons = record.origin == Origin::Person;
        Fit {
            value: self.value_fit(record),
            is_a_persons: is_a_persons && self.is_described_by(record),
            has_current_source: self.has_source_of(record),
            is_accepted: record.notes().is_accepted,
            knows_of_rewording: record.notes().reworded_to.is_some(),
            is_later: record.notes().reasons.is_empty() == is_a_persons,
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

    pub fn has_source_of(self, record: &Record) -> bool {
        self.words.is_some_and(|words| self.source.is_digest_of(record.source, words))
    }

    /// The record that is true today, given the one that the lock has.
    pub fn current_record(self, stored: Option<Record>) -> Option<Record> {
        let Some(mut stored) = stored else { return self.first_record() };
        if let Some(words) = self.words
            && self.has_source_of(&stored)
        {
            stored.source = words.digest;
            if stored.notes().reworded_to.is_some() {
                let notes = Notes { reworded_to: None, ..stored.notes().clone() };
                stored = stored.with_notes(notes);
            }
        }
        let Some(value) = self.value else {
            return stored.notes().is_rejected.then_some(stored);
        };
        let is_mark_cleared = stored.notes().is_marked && !value.has_review_mark();
        if is_mark_cleared || !self.is_described_by(&stored) {
            return Some(self.record_of_edit(&stored, value));
        }
        stored.value = Some(value.digest);
        Some(stored)
    }

    /// For a value that the lock has never seen.
    fn first_record(self) -> Option<Record> {
        let (words, value) = (self.words?, self.value?);
        let origin = match self.author_of(value) {
            // verbatra protects only what it knows a person to have written.
            Origin::Person if self.source.project.paths.is_verbatras => Origin::Unknown,
            origin => origin,
        };
        Some(Record::new(words.digest, Some(value.digest), origin))
    }

    /// For a value that someone changed or approved in the file itself.
    fn record_of_edit(self, stored: &Record, value: &TargetValue) -> Record {
        let is_marked = stored.notes().is_marked && value.has_review_mark();
        let mut notes = Notes { is_marked, ..Notes::default() };
        let source = match self.words {
            // By verbatra's rules, an edit in the file leaves a stale entry stale.
            Some(words) if !self.source.project.paths.is_verbatras => words.digest,
            _ => stored.last_words(),
        };
        let was_translated = stored.origin != Origin::Nobody && !stored.notes().is_rejected;
        if source != stored.source && was_translated && !value.is_unfinished() {
            notes.reasons.push(CHANGED_WITH_SOURCE.into());
        }
        Record::new(source, Some(value.digest), self.author_of(value)).with_notes(notes)
    }

    fn author_of(self, value: &TargetValue) -> Origin {
        let is_copy = || self.words.is_some_and(|words| words.entry.value == value.text);
        if value.is_unfinished() && is_copy() { Origin::Nobody } else { Origin::Person }
    }
}
