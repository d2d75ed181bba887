//! What the lock knows of one translation.

use super::digest::Digest;
use crate::project::ReviewReason;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// Who wrote a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Machine,
    Person,
    Unknown,
    // Text that only stands in for a translation, such as a copy of the source. No result shows it.
    #[schemars(skip)]
    Nobody,
}

/// What the lock knows of one translation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// The digest of the source text that the translation was made from.
    pub source: Digest,
    /// The digest of the value as it was last seen. Version 1 of the lock did not know it.
    pub value: Option<Digest>,
    pub origin: Origin,
    /// They are boxed, since most records have none and a large project has a million records.
    notes: Option<Box<Notes>>,
}

/// The facts that only a few translations have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Notes {
    /// Why the value is in the review queue.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<ReviewReason>,
    /// The translation that this one replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
    /// Whether a person wrote `previous`. It is then kept through any number of machine
    /// translations.
    #[serde(rename = "previousByPerson", skip_serializing_if = "Not::not")]
    pub is_previous_by_person: bool,
    /// The format's review mark on the value is ours.
    #[serde(rename = "marked", skip_serializing_if = "Not::not")]
    pub is_marked: bool,
    /// Someone accepted what the gate finds wrong with the value.
    #[serde(rename = "accepted", skip_serializing_if = "Not::not")]
    pub is_accepted: bool,
    /// Someone removed the machine's text for this source.
    #[serde(rename = "rejected", skip_serializing_if = "Not::not")]
    pub is_rejected: bool,
    /// For a stale translation that is protected: the digest of its key's source at the last run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reworded_to: Option<Digest>,
    /// A person's paragraph that left its page, because the source lost it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<String>,
    /// What helps to line a page up with its source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// Whether the record of this paragraph was written ahead of its page. After a kill, the page
    /// may never have followed.
    #[serde(rename = "pending", skip_serializing_if = "Not::not")]
    pub is_pending: bool,
}

/// A record under its key. After a merge or a kill, a key can have several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyedRecord {
    pub key: String,
    pub record: Record,
}

static NO_NOTES: Notes = Notes {
    reasons: Vec::new(),
    previous: None,
    is_previous_by_person: false,
    is_marked: false,
    is_accepted: false,
    is_rejected: false,
    reworded_to: None,
    removed: None,
    page: None,
    is_pending: false,
};

impl Origin {
    /// Its name in the lock and in results.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Machine => "machine",
            Self::Person => "person",
            Self::Unknown => "unknown",
            Self::Nobody => "nobody",
        }
    }

    /// The origin that `as_str` writes as `name`.
    pub(crate) fn parse(name: &str) -> Option<Self> {
        match name.as_bytes() {
            b"machine" => Some(Self::Machine),
            b"person" => Some(Self::Person),
            b"unknown" => Some(Self::Unknown),
            b"nobody" => Some(Self::Nobody),
            _ => None,
        }
    }

    /// Whether the value must be treated as a person's work.
    pub(crate) fn may_be_a_person(self) -> bool {
        matches!(self, Self::Person | Self::Unknown)
    }
}

impl Record {
    /// A record with no notes.
    pub fn new(source: Digest, value: Option<Digest>, origin: Origin) -> Self {
        Self { source, value, origin, notes: None }
    }

    /// The same record, with `notes` in the place of its own.
    #[must_use]
    pub fn with_notes(self, notes: Notes) -> Self {
        let notes = if notes == NO_NOTES { None } else { Some(Box::new(notes)) };
        Self { notes, ..self }
    }

    /// Its notes, which are mostly empty.
    pub fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(&NO_NOTES)
    }

    /// The digest of the source that its key had when it was last seen. By that, a renamed key is
    /// found again.
    pub fn last_source(&self) -> Digest {
        self.notes().reworded_to.unwrap_or(self.source)
    }

    /// False for a rejection and a removed paragraph, which are of text that no file holds.
    pub fn is_of_a_value(&self) -> bool {
        !self.notes().is_rejected && self.notes().removed.is_none()
    }

    /// Whether any of its notes is set.
    pub fn has_notes(&self) -> bool {
        self.notes.is_some()
    }

    /// This record as that of `key`.
    pub fn under(self, key: &str) -> KeyedRecord {
        KeyedRecord { key: key.into(), record: self }
    }
}
