//! An entry as `entries_list` shows it.

use crate::catalog::Entry;
use crate::project::memory::Memory;
use crate::project::{Origin, Slot, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

// A doc comment on a variant would turn the schema's plain `enum` into a `oneOf`.
/// Why an entry needs work.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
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
    state: Option<Condition>,
    /// Who wrote the target: machine, person or unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<String>,
    /// What is wrong with a broken target.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    details: Vec<String>,
    /// The translation that the machine replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    previous: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    similar: Vec<Example>,
}

#[derive(Serialize, JsonSchema)]
struct Example {
    source: String,
    target: String,
}

impl Condition {
    pub const NAMES: &[&str] = &["missing", "stale", "broken", "unreviewed"];
    const MOST_PRESSING_FIRST: [Self; 4] =
        [Self::Missing, Self::Broken, Self::Stale, Self::Unreviewed];

    /// Whether a search for `wanted` lists `slot`. None lists a plural form that is not used.
    pub fn selects(wanted: Option<Self>, slot: &Slot) -> bool {
        wanted.map_or(slot.state() != State::Unused, |wanted| wanted.holds_for(slot))
    }

    fn holds_for(self, slot: &Slot) -> bool {
        match self {
            Self::Missing => slot.state() == State::Missing,
            Self::Broken => slot.finding().is_some(),
            Self::Stale => slot.state() == State::Stale,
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
    pub fn of_slot(slot: &Slot, searched: Option<Condition>, memory: Option<&Memory>) -> Self {
        let pressing =
            || Condition::MOST_PRESSING_FIRST.into_iter().find(|one| one.holds_for(slot));
        let mut entry = Self {
            target: slot.text().map(str::to_owned),
            state: searched.or_else(pressing),
            origin: slot.origin().map(Origin::as_str),
            reasons: slot.reasons().to_vec(),
            previous: slot.previous().map(str::to_owned),
            ..Self::of_source(slot.spelled_key(), slot.source())
        };
        if let Some(finding) = slot.finding() {
            entry.reasons.insert(0, finding.reason.code().into());
            entry.details = finding.details;
        }
        if let Some(memory) = memory {
            for pair in memory.similar(&entry.source, slot.translation()) {
                entry
                    .similar
                    .push(Example { source: pair.source.into(), target: pair.target.into() });
            }
        }
        entry
    }
}
