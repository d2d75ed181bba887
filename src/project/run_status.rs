//! What outlasts a run: its usage, the review queue, and the keys that held it up.

use super::hash::Hash;
use super::lease::timestamp;
use super::review::Reason;
use super::save::IsHeld;
use super::usage::{Budget, Usage};
use super::verbatra::utf16_order;
use super::{Project, ProjectError, Slot, Target};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::SystemTime;

const VERSION: u32 = 1;
/// Room for a replaced translation of every key that the lock file can hold.
const MAX_STATUS_BYTES: usize = 96 << 20;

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
    pub needs_review: Vec<Review>,
    /// Only verbatra makes these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuzzy_hits: Option<Vec<FuzzyHit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// How badly each key has held up earlier runs. The next run takes the worst last.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) setbacks: BTreeMap<String, u32>,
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

    /// As `read`, less the entries whose values have since been changed in the catalog itself.
    pub fn read_current(project: &Project) -> Result<Option<Self>, ProjectError> {
        let Some(mut status) = Self::read(project) else { return Ok(None) };
        let targets = &project.config.target_locales;
        status.locales.retain(|status| targets.contains(&status.locale));
        let has_hashes = |status: &&LocaleStatus| {
            status.needs_review.iter().any(|review| review.value_hash.is_some())
        };
        let locales: Vec<_> =
            status.locales.iter().filter(has_hashes).map(|status| status.locale.clone()).collect();
        if !locales.is_empty() {
            project.survey(Some(&locales), |target, _| {
                status.locale(target.locale).needs_review.retain(|entry| entry.applies_to(target));
            })?;
        }
        status.locales.sort_by_key(|status| targets.iter().position(|one| *one == status.locale));
        Ok(Some(status))
    }

    pub(super) fn locale(&mut self, locale: &str) -> &mut LocaleStatus {
        let found = self.locales.iter().position(|status| status.locale == locale);
        let position = found.unwrap_or_else(|| {
            self.locales.push(LocaleStatus { locale: locale.into(), ..LocaleStatus::default() });
            self.locales.len() - 1
        });
        &mut self.locales[position]
    }

    pub(super) fn write_if(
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
    pub(super) fn new(key: &str, value: &str, reasons: &[Reason], previous: Option<&str>) -> Self {
        let all = reasons.iter().copied().chain(previous.map(|_| Reason::TranslationReplaced));
        let (known, more): (Vec<_>, Vec<_>) = all.partition(|reason| reason.is_verbatras());
        let codes = |reasons: Vec<Reason>| reasons.iter().map(|one| one.code().into()).collect();
        Self {
            key: key.into(),
            reasons: codes(known),
            more_reasons: codes(more),
            previous: previous.map(str::to_owned),
            value_hash: Some(Hash::of_texts(&[value]).as_str().into()),
        }
    }

    pub fn reasons(&self) -> Vec<String> {
        [&self.reasons[..], &self.more_reasons].concat()
    }

    pub(super) fn applies_to(&self, target: &Target) -> bool {
        let value = target.slot(&self.key).and_then(Slot::translation);
        let hash = value.map(|value| Hash::of_texts(&[value]));
        self.value_hash.as_deref().is_none_or(|queued| Some(Hash::written(queued)) == hash)
    }

    pub(super) fn by_key(&self, other: &Self) -> Ordering {
        utf16_order(&self.key, &other.key)
    }
}
