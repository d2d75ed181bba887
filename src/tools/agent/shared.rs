//! The arguments and the result that several of these tools have.

use crate::project::EntryRefusal;
use crate::tools::{Param, ParamKind};
use schemars::JsonSchema;
use serde::Serialize;

/// As much as an agent writes in one turn.
pub const MAX_BATCH: usize = 500;
/// As for `translation_edit_entry`.
pub const MAX_VALUE_CHARS: usize = 20_000;

pub const LOCALE: Param = Param::required("locale", ParamKind::Name, "A target locale.");
pub const KEY: Param = Param::required("key", ParamKind::Name, "As entries_list spells it.");

/// What became of a batch.
#[derive(Default, Serialize, JsonSchema)]
pub struct BatchResult {
    /// How many entries were taken.
    accepted: usize,
    refused: Vec<RefusedEntry>,
}

#[derive(Serialize, JsonSchema)]
struct RefusedEntry {
    key: String,
    reason: &'static str,
    details: Vec<String>,
}

impl BatchResult {
    /// Counts the outcome for one key.
    pub fn add(&mut self, key: &str, outcome: Result<(), EntryRefusal>) {
        match outcome {
            Ok(()) => self.accepted += 1,
            Err(refusal) => self.refuse(key, refusal.reason(), refusal.details()),
        }
    }

    /// Lists a key that was not changed.
    pub fn refuse(&mut self, key: &str, reason: &'static str, details: Vec<String>) {
        self.refused.push(RefusedEntry { key: key.into(), reason, details });
    }
}
