//! An entry as `entries_list` shows it.

use super::similar::SimilarityIndex;
use crate::catalog::Entry;
use crate::project::{MemoryEntry, Origin, ReviewReason, Slot, SlotState};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

// A doc comment on a variant would turn the schema's plain `enum` into a `oneOf`.
/// Why an entry needs work.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum WorkNeeded {
    Missing,
    Broken,
    Stale,
    Unreviewed,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct ListedEntry {
    /// Present when several locales are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<String>,
    key: String,
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    /// Absent when the entry needs no work.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<WorkNeeded>,
    /// Who wrote the target: machine, person or unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<String>")]
    reasons: Vec<ListedReason>,
    /// What is wrong with a broken target.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    details: Vec<String>,
    /// The translation that the machine replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    previous: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    similar: Vec<SimilarEntry>,
}

/// A result has the gate's code and the review reasons in one list.
#[derive(Serialize)]
#[serde(untagged)]
enum ListedReason {
    Gate(&'static str),
    Review(ReviewReason),
}

#[derive(Serialize, JsonSchema)]
struct SimilarEntry {
    source: String,
    target: String,
}

impl WorkNeeded {
    pub const NAMES: &[&str] = &["missing", "stale", "broken", "unreviewed"];
    const MOST_PRESSING_FIRST: [Self; 4] =
        [Self::Missing, Self::Broken, Self::Stale, Self::Unreviewed];

    /// Whether a search for `wanted` lists `slot`. None lists a plural form that is not used.
    pub fn selects(wanted: Option<Self>, slot: &Slot) -> bool {
        wanted.map_or(slot.state() != SlotState::Unused, |wanted| wanted.holds_for(slot))
    }

    fn holds_for(self, slot: &Slot) -> bool {
        match self {
            Self::Missing => slot.state() == SlotState::Missing,
            Self::Broken => slot.finding().is_some(),
            Self::Stale => slot.state() == SlotState::Stale,
            // A person's value has reasons where it changed together with its source.
            Self::Unreviewed => {
                slot.is_unreviewed() || (slot.translation().is_some() && !slot.reasons().is_empty())
            }
        }
    }
}

impl ListedEntry {
    pub fn of_source(key: String, entry: &Entry) -> Self {
        Self {
            key,
            source: entry.value.clone(),
            description: entry.description.clone(),
            ..Self::default()
        }
    }

    /// Its state is the one that was `searched` for, or else the most pressing.
    pub fn of_slot(
        slot: &Slot,
        searched: Option<WorkNeeded>,
        memory: Option<&SimilarityIndex>,
    ) -> Self {
        let pressing =
            || WorkNeeded::MOST_PRESSING_FIRST.into_iter().find(|one| one.holds_for(slot));
        let mut entry = Self {
            target: slot.text().map(str::to_owned),
            state: searched.or_else(pressing),
            origin: slot.origin().map(Origin::as_str),
            reasons: slot.reasons().iter().cloned().map(ListedReason::Review).collect(),
            previous: slot.previous().map(str::to_owned),
            ..Self::of_source(slot.qualified_key(), slot.source_entry())
        };
        if let Some(finding) = slot.finding() {
            entry.reasons.insert(0, ListedReason::Gate(finding.reason.code()));
            entry.details = finding.details;
        }
        if let Some(memory) = memory {
            for MemoryEntry { source, target } in memory.similar(&entry.source, slot.translation())
            {
                entry.similar.push(SimilarEntry { source: source.into(), target: target.into() });
            }
        }
        entry
    }
}
