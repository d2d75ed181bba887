//! What a run tells its caller.

use crate::project::ProjectError;
use crate::project::run_status::Status;
use crate::project::usage::{Budget, Traffic, Usage};
use crate::project::verbatra::utf16_order;
use crate::runtime::{Coded, Failure, Warning};
use schemars::JsonSchema;
use serde::Serialize;

/// Clients refuse long results.
const MAX_LISTED_KEYS: usize = 200;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    dry_run: bool,
    pub(super) locales: Vec<LocaleSummary>,
    succeeded: Vec<String>,
    partial: Vec<String>,
    failed: Vec<String>,
    /// Entries that the call had no time for. Call again to go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) budget: Option<Budget>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LocaleSummary {
    pub locale: String,
    pub status: Status,
    #[serde(flatten)]
    keys: Keys<Vec<String>>,
    needs_review: Vec<Flagged>,
    /// The full size of each list.
    counts: ListSizes,
    pub notices: Vec<Warning>,
    #[serde(flatten)]
    unused: Unused,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Warning>,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Keys<T> {
    pub translated: T,
    pub unchanged: T,
    pub orphaned: T,
    pub pruned: T,
    pub invalid_icu_source: T,
    pub cache_hits: T,
    pub integrity_mismatches: T,
    pub provider_failures: T,
    pub budget_withheld: T,
    pub generated: T,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ListSizes {
    #[serde(flatten)]
    keys: Keys<usize>,
    needs_review: usize,
}

// Lists of verbatra's that its callers expect, and that no run here fills.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Unused {
    fuzzy_hits: Vec<String>,
    unfilled: Vec<String>,
    malformed_rows: Vec<String>,
    duplicate_keys: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Flagged {
    pub key: String,
    pub reasons: Vec<String>,
    /// The translation that was replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
}

impl Summary {
    pub(super) fn new(
        locales: Vec<LocaleSummary>,
        dry_run: bool,
        traffic: Traffic,
        budget: Option<Budget>,
    ) -> Self {
        let with = |status| {
            let matching = locales.iter().filter(|locale| locale.status == status);
            matching.map(|locale| locale.locale.clone()).collect()
        };
        Self {
            dry_run,
            succeeded: with(Status::Succeeded),
            partial: with(Status::Partial),
            failed: with(Status::Failed),
            remaining: locales.iter().filter_map(|locale| locale.remaining).reduce(|a, b| a + b),
            usage: (!dry_run).then(|| traffic.usage()),
            budget: budget.filter(|_| !dry_run),
            locales,
        }
    }

    /// The translations are saved all the same, so this is no failure of the run.
    pub(super) fn note_unrecorded(&mut self, error: &ProjectError) {
        let message = format!("{}: {error}", error.code());
        for locale in &mut self.locales {
            locale.notices.push(Warning::new("RUN_STATUS_NOT_SAVED", &message));
        }
    }
}

impl LocaleSummary {
    pub fn new(
        locale: &str,
        mut keys: Keys<Vec<String>>,
        mut needs_review: Vec<Flagged>,
        remaining: usize,
        error: Option<Failure>,
    ) -> Self {
        let counts = ListSizes { keys: keys.cut(), needs_review: needs_review.len() };
        needs_review.sort_by(|one, other| utf16_order(&one.key, &other.key));
        needs_review.truncate(MAX_LISTED_KEYS);
        let sizes = &counts.keys;
        let lost = sizes.integrity_mismatches + sizes.provider_failures + sizes.budget_withheld;
        let status = match (lost > 0 || error.is_some(), sizes.translated + sizes.cache_hits) {
            (false, _) if remaining == 0 => Status::Succeeded,
            (true, 0) => Status::Failed,
            _ => Status::Partial,
        };
        Self {
            locale: locale.into(),
            status,
            keys,
            needs_review,
            counts,
            notices: Vec::new(),
            unused: Unused::default(),
            remaining: (remaining > 0).then_some(remaining),
            usage: None,
            error: error.map(|failure| Warning::new(failure.code, failure.error)),
        }
    }
}

impl Keys<Vec<String>> {
    /// Sorts and shortens each list, and gives its full size.
    fn cut(&mut self) -> Keys<usize> {
        let cut = |keys: &mut Vec<String>| {
            let size = keys.len();
            keys.sort_by(|one, other| utf16_order(one, other));
            keys.truncate(MAX_LISTED_KEYS);
            size
        };
        Keys {
            translated: cut(&mut self.translated),
            unchanged: cut(&mut self.unchanged),
            orphaned: cut(&mut self.orphaned),
            pruned: cut(&mut self.pruned),
            invalid_icu_source: cut(&mut self.invalid_icu_source),
            cache_hits: cut(&mut self.cache_hits),
            integrity_mismatches: cut(&mut self.integrity_mismatches),
            provider_failures: cut(&mut self.provider_failures),
            budget_withheld: cut(&mut self.budget_withheld),
            generated: cut(&mut self.generated),
        }
    }
}
