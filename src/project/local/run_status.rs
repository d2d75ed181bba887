//! What outlasts a run on this machine: its usage, and the keys that held it up. verbatra also
//! keeps its review queue here, as we did with version 1 of the lock.

use super::usage::{Budget, RunUsage};
use super::{IsHeld, timestamp};
use crate::project::{Project, ProjectError, ReviewReason};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::SystemTime;

const VERSION: u32 = 1;
/// Room for a replaced translation of every key that verbatra's lock file can hold.
const MAX_STATUS_BYTES: usize = 96 << 20;

/// How badly each key has held up earlier runs. The next run takes the worst last.
pub type Penalties = BTreeMap<String, u32>;

/// The file's contents, in verbatra's format.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RunStatus {
    pub version: u32,
    pub generated_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<RunUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Budget>,
    pub locales: Vec<LocaleStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget_counting: Option<String>,
}

/// What the last run left for one locale.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LocaleStatus {
    pub locale: String,
    pub status: Completion,
    pub(crate) needs_review: Vec<QueuedReview>,
    /// Only verbatra makes these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuzzy_hits: Option<Vec<FuzzyHit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<RunUsage>,
    #[serde(rename = "setbacks", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) penalties: Penalties,
}

// How much of its work a run did for one locale.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Completion {
    Succeeded,
    #[default]
    Partial,
    Failed,
}

// A translation that verbatra reused for a source that was only similar.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FuzzyHit {
    key: String,
    previous_source: String,
    similarity: f64,
}

/// An entry of the review queue.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QueuedReview {
    pub key: String,
    reasons: Vec<ReviewReason>,
    /// Kept apart, because verbatra discards the whole file over a reason that it does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_reasons: Vec<ReviewReason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
    /// verbatra's hash of the value in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_hash: Option<String>,
}

impl Default for RunStatus {
    fn default() -> Self {
        Self {
            version: VERSION,
            generated_at: timestamp(SystemTime::now()),
            usage: None,
            budget: None,
            locales: Vec::new(),
            budget_counting: Some("reconciled".into()),
        }
    }
}

impl RunStatus {
    /// `None` where there is no usable file. It holds nothing that a project depends on.
    pub fn read(project: &Project) -> Option<Self> {
        let text = project.run_status_file().ok()?.read_text(MAX_STATUS_BYTES).ok()??.text;
        let mut status: Self = serde_json::from_str(&text).ok()?;
        // Before verbatra estimated tokens, it wrote zero for those that it could not count.
        let is_counted = status.budget_counting.is_some();
        status.budget = status.budget.filter(|budget| budget.supported || is_counted);
        if status.version == VERSION { Some(status) } else { None }
    }

    /// The locale's review queue, in a project whose lock does not hold that.
    pub(crate) fn queue(&self, locale: &str) -> &[QueuedReview] {
        let found = self.locales.iter().find(|status| status.locale == locale);
        found.map_or(&[], |status| &status.needs_review)
    }

    /// The locale's part, which is added if it is not there.
    pub(crate) fn locale(&mut self, locale: &str) -> &mut LocaleStatus {
        let found = self.locales.iter().position(|status| status.locale == locale);
        let position = found.unwrap_or_else(|| {
            self.locales.push(LocaleStatus { locale: locale.into(), ..LocaleStatus::default() });
            self.locales.len() - 1
        });
        &mut self.locales[position]
    }

    /// Replaces the file, unless its write lock has been lost. Returns whether it did.
    pub(crate) fn write_if(
        &self,
        project: &Project,
        is_held: IsHeld,
    ) -> Result<bool, ProjectError> {
        let mut bytes = serde_json::to_vec_pretty(self).unwrap_or_default();
        bytes.push(b'\n');
        project.run_status_file()?.write_if(&bytes, is_held)
    }
}

impl QueuedReview {
    /// `value_hash` is verbatra's hash of the value in doubt.
    pub fn new(
        key: &str,
        reasons: &[ReviewReason],
        previous: Option<String>,
        value_hash: Option<String>,
    ) -> Self {
        let (reasons, more_reasons) =
            reasons.iter().cloned().partition(ReviewReason::is_known_to_verbatra);
        Self { key: key.into(), reasons, more_reasons, previous, value_hash }
    }

    /// All its reasons, verbatra's first.
    pub fn reasons(&self) -> Vec<ReviewReason> {
        [&self.reasons[..], &self.more_reasons].concat()
    }
}
