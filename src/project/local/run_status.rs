//! What outlasts a run on this machine: its usage, and the keys that held it up. verbatra also
//! keeps its review queue here, as we did with version 1 of the lock.

use super::usage::{Budget, Usage};
use super::{IsHeld, timestamp};
use crate::project::edit::review::Reason;
use crate::project::lock::{Digest, KeyedRecord};
use crate::project::verbatra::utf16_order;
use crate::project::{Project, ProjectError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::SystemTime;

const VERSION: u32 = 1;
/// Room for a replaced translation of every key that verbatra's lock file can hold.
const MAX_STATUS_BYTES: usize = 96 << 20;

/// How badly each key has held up earlier runs. The next run takes the worst last.
pub type Penalties = BTreeMap<String, u32>;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RunStatus {
    pub version: u32,
    pub generated_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Budget>,
    pub locales: Vec<LocaleStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget_counting: Option<String>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LocaleStatus {
    pub locale: String,
    pub status: Status,
    pub(crate) needs_review: Vec<Review>,
    /// Only verbatra makes these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuzzy_hits: Option<Vec<FuzzyHit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    #[serde(rename = "setbacks", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) penalties: Penalties,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Succeeded,
    #[default]
    Partial,
    Failed,
}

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
pub struct Review {
    pub key: String,
    reasons: Vec<String>,
    /// Kept apart, because verbatra discards the whole file over a reason that it does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_reasons: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
    /// Of the value in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    value_hash: Option<String>,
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
        (status.version == VERSION).then_some(status)
    }

    pub(crate) fn queue(&self, locale: &str) -> &[Review] {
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

impl Review {
    pub fn new(KeyedRecord { key, record }: &KeyedRecord) -> Self {
        let is_verbatras = |code: &String| Reason::VERBATRAS.iter().any(|one| one.code() == code);
        let (reasons, more_reasons) =
            record.notes().reasons.iter().cloned().partition(is_verbatras);
        Self {
            key: key.clone(),
            reasons,
            more_reasons,
            previous: record.notes().previous.clone(),
            value_hash: record.value.map(|value| value.to_verbatra().as_str().into()),
        }
    }

    pub fn reasons(&self) -> Vec<String> {
        [&self.reasons[..], &self.more_reasons].concat()
    }

    pub fn value(&self) -> Option<Digest> {
        self.value_hash.as_deref().map(Digest::from_verbatra)
    }

    pub fn by_key(&self, other: &Self) -> Ordering {
        utf16_order(&self.key, &other.key)
    }
}
