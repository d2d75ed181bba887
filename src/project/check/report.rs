//! What `check` answers.

use crate::project::file_failure::FileFailure;
use crate::project::state::StateCounts;
use crate::runtime::Warning;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// What can fail a check.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    Missing,
    Stale,
    Broken,
    Unreviewed,
}

/// What fails a check unless the caller names others.
pub const DEFAULT_FAULTS: [FindingKind; 3] =
    [FindingKind::Missing, FindingKind::Stale, FindingKind::Broken];

// The result of `check`. The doc comments in this file go into the tool's schema.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CheckReport {
    /// Nothing is missing, stale or broken.
    pub(super) in_sync: bool,
    /// Nothing was found of the kinds in failOn.
    pub(super) passed: bool,
    pub(super) fail_on: Vec<FindingKind>,
    /// Summed over the sets.
    pub(super) locales: Vec<LocaleReport>,
    pub(super) sets: Vec<SetReport>,
    /// Hints that fail nothing.
    pub(super) notices: Vec<Warning>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct LocaleReport {
    #[serde(flatten)]
    pub(super) coverage: Coverage,
    /// False where the locale has translations and the lock knows none of them.
    pub(super) has_baseline: bool,
    /// Values that are only copies of their source.
    pub(super) copies: usize,
    pub(super) problems: Vec<Problem>,
    /// The first of the entries that are missing, stale or unreviewed, for the kinds in failOn.
    pub(super) findings: Vec<Finding>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SetReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    pub(super) locales: Vec<Coverage>,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(super) struct Coverage {
    pub(super) locale: String,
    pub(super) total: usize,
    #[serde(flatten)]
    pub(super) counts: StateCounts,
    /// Values that fail the gate, which are also counted as stale or up to date, and files that
    /// cannot be read.
    pub(super) broken: usize,
    pub(super) orphaned: usize,
    pub(super) unreviewed: usize,
}

/// A value that fails the gate, or with an empty key a file that cannot be read.
#[derive(Serialize, JsonSchema)]
pub struct Problem {
    pub(super) key: String,
    pub(super) reason: &'static str,
    pub(super) details: Vec<String>,
    #[serde(flatten)]
    pub(super) location: FileLine,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Finding {
    pub(super) state: FindingKind,
    pub(super) key: String,
    #[serde(flatten)]
    pub(super) location: FileLine,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct FileLine {
    pub(super) file: String,
    pub(super) line: usize,
}

impl Problem {
    pub(super) fn of_file(failure: &FileFailure) -> Self {
        let location = FileLine { file: failure.file.clone(), line: failure.line.unwrap_or(1) };
        Self {
            key: String::new(),
            reason: "file",
            details: vec![failure.message.clone()],
            location,
        }
    }
}

impl Coverage {
    pub(super) fn count(&self, fault: FindingKind) -> usize {
        match fault {
            FindingKind::Missing => self.counts.missing,
            FindingKind::Stale => self.counts.stale,
            FindingKind::Broken => self.broken,
            FindingKind::Unreviewed => self.unreviewed,
        }
    }
}

impl AddAssign<&Self> for Coverage {
    fn add_assign(&mut self, more: &Self) {
        self.total += more.total;
        self.counts += more.counts;
        self.broken += more.broken;
        self.orphaned += more.orphaned;
        self.unreviewed += more.unreviewed;
    }
}
