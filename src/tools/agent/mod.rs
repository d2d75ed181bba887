//! The tools with which an agent works on many entries a call, and on the keys themselves.

mod entries_list;
mod entries_write;
mod key_add;
mod key_remove;
mod key_rename;
mod listed_entry;
mod page;
mod query;
mod review_decide;

use super::{Kind, Param, Tool};
use crate::project::EntryRefusal;
use schemars::JsonSchema;
use serde::Serialize;

pub static TOOLS: &[Tool] = &[
    entries_list::TOOL,
    entries_write::TOOL,
    review_decide::TOOL,
    key_add::TOOL,
    key_rename::TOOL,
    key_remove::TOOL,
];

/// As much as an agent writes in one turn.
const MAX_BATCH: usize = 500;
/// As for `translation_edit_entry`.
const MAX_VALUE_CHARS: usize = 20_000;

const LOCALE: Param = Param::required("locale", Kind::Name, "A target locale.");
const KEY: Param = Param::required("key", Kind::Name, "As entries_list spells it.");

/// What became of a batch.
#[derive(Default, Serialize, JsonSchema)]
struct BatchResult {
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
    fn add(&mut self, key: &str, outcome: Result<(), EntryRefusal>) {
        match outcome {
            Ok(()) => self.accepted += 1,
            Err(refusal) => self.refuse(key, refusal.reason(), refusal.details()),
        }
    }

    fn refuse(&mut self, key: &str, reason: &'static str, details: Vec<String>) {
        self.refused.push(RefusedEntry { key: key.into(), reason, details });
    }
}
