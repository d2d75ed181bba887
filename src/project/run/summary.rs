//! What a run tells its caller.

use super::tally::{Flagged, Keys, MAX_LISTED_KEYS, PeoplesKeys, Tally, Unsent, first_of};
use crate::project::file_failure::FileFailure;
use crate::project::local::Status;
use crate::project::local::usage::{Budget, Usage};
use crate::runtime::{Failure, Warning};
use schemars::JsonSchema;
use serde::Serialize;

/// Keeps a result under the 25,000 tokens that clients take.
const MAX_RESULT_BYTES: usize = 59_000;

/// One locale, as its run has ended.
pub struct LocaleOutcome {
    pub locale: String,
    pub tally: Tally,
    pub remaining: usize,
    pub usage: Option<Usage>,
    pub error: Option<Failure>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    dry_run: bool,
    locales: Vec<LocaleSummary>,
    succeeded: Vec<String>,
    partial: Vec<String>,
    failed: Vec<String>,
    /// Entries that the call had no time for. Call again to go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<Budget>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleSummary {
    locale: String,
    status: Status,
    #[serde(flatten)]
    lists: Lists<Vec<String>>,
    needs_review: Vec<Flagged>,
    /// The full size of each list.
    counts: ListSizes,
    notices: Vec<Warning>,
    /// Files that could not be read or written. Each fails alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
    #[serde(flatten)]
    unused: Unused,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Warning>,
}

#[derive(Serialize, JsonSchema)]
struct Lists<T> {
    #[serde(flatten)]
    keys: Keys<T>,
    pruned: T,
    #[serde(flatten)]
    people: Option<PeoplesKeys<T>>,
    #[serde(flatten)]
    unsent: Option<Unsent<T>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ListSizes {
    #[serde(flatten)]
    lists: Lists<usize>,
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

/// How much of each list a summary shows.
#[derive(Clone, Copy)]
struct Detail {
    routine_keys: usize,
    /// Of what is replaced, protected and pruned.
    peoples_keys: usize,
    /// With a hundred locales, even empty lists, repeated notices and each one's usage are too much.
    is_bare: bool,
}

impl Summary {
    /// Without a `limit`, the lists are shortened until it fits a client, people's work last.
    pub(super) fn new(
        outcomes: &[LocaleOutcome],
        usage: Option<Usage>,
        budget: Option<Budget>,
        limit: Option<usize>,
    ) -> Self {
        let longest = outcomes.iter().map(LocaleOutcome::longest_peoples_list).max().unwrap_or(0);
        let peoples_keys = limit.unwrap_or(longest);
        let mut detail = Detail { routine_keys: MAX_LISTED_KEYS, peoples_keys, is_bare: false };
        loop {
            let summary = Self::in_detail(outcomes, usage, budget, detail);
            let size = || serde_json::to_string(&summary).map_or(0, |json| json.len());
            if limit.is_some() || detail.is_bare || size() <= MAX_RESULT_BYTES {
                return summary;
            }
            detail = detail.lessened();
        }
    }

    fn in_detail(
        outcomes: &[LocaleOutcome],
        usage: Option<Usage>,
        budget: Option<Budget>,
        detail: Detail,
    ) -> Self {
        let with = |status| {
            let matching = outcomes.iter().filter(|outcome| outcome.status() == status);
            matching.map(|outcome| outcome.locale.clone()).collect()
        };
        let mut locales: Vec<_> = outcomes.iter().map(|outcome| outcome.summary(detail)).collect();
        if let ([first, others @ ..], true) = (&mut locales[..], detail.is_bare) {
            for other in others {
                other.notices.retain(|notice| !first.notices.contains(notice));
            }
        }
        let remaining = outcomes.iter().map(|outcome| outcome.remaining).sum();
        Self {
            dry_run: usage.is_none(),
            locales,
            succeeded: with(Status::Succeeded),
            partial: with(Status::Partial),
            failed: with(Status::Failed),
            remaining: (remaining > 0).then_some(remaining),
            usage,
            budget,
        }
    }
}

impl Detail {
    fn lessened(self) -> Self {
        if self.routine_keys > 0 {
            Self { routine_keys: self.routine_keys / 2, ..self }
        } else if self.peoples_keys > 0 {
            Self { peoples_keys: self.peoples_keys / 2, ..self }
        } else {
            Self { is_bare: true, ..self }
        }
    }
}

impl LocaleOutcome {
    /// What is protected, pinned, rejected or only checked is no failure.
    pub fn status(&self) -> Status {
        let keys = &self.tally.keys;
        let lost = [&keys.integrity_mismatches, &keys.provider_failures, &keys.budget_withheld];
        let has_losses = lost.iter().any(|list| list.count > 0) || self.error.is_some();
        if has_losses && !self.tally.has_advanced() {
            Status::Failed
        } else if has_losses || self.remaining > 0 {
            Status::Partial
        } else {
            Status::Succeeded
        }
    }

    fn longest_peoples_list(&self) -> usize {
        let Tally { pruned, people, .. } = &self.tally;
        pruned.len().max(people.replaced.len()).max(people.protected.len())
    }

    fn summary(&self, detail: Detail) -> LocaleSummary {
        let tally = &self.tally;
        let names = |keys: &Vec<String>| first_of(keys, detail.peoples_keys);
        let shows_people = !detail.is_bare || self.longest_peoples_list() > 0;
        let lists = Lists {
            keys: tally.keys.map(|list| list.first(detail.routine_keys)),
            pruned: names(&tally.pruned),
            people: shows_people.then(|| tally.people.map(names)),
            unsent: tally.unsent.map(|list| list.first(detail.routine_keys)),
        };
        let sizes = Lists {
            keys: tally.keys.map(|list| list.count),
            pruned: tally.pruned.len(),
            people: shows_people.then(|| tally.people.map(Vec::len)),
            unsent: tally.unsent.map(|list| list.count),
        };
        LocaleSummary {
            locale: self.locale.clone(),
            status: self.status(),
            lists,
            needs_review: self.needs_review(detail),
            counts: ListSizes { lists: sizes, needs_review: tally.flagged.len() },
            notices: tally.notices.clone(),
            broken_files: tally.broken_files.iter().take(detail.routine_keys).cloned().collect(),
            unused: Unused::default(),
            remaining: (self.remaining > 0).then_some(self.remaining),
            usage: if detail.is_bare { None } else { self.usage },
            error: self.error.as_ref().map(|failure| Warning::new(failure.code, &failure.error)),
        }
    }

    fn needs_review(&self, detail: Detail) -> Vec<Flagged> {
        let mut flagged: Vec<_> = self.tally.flagged.iter().collect();
        flagged.sort_by(|one, other| one.by_key(other));
        flagged.into_iter().take(detail.routine_keys).cloned().collect()
    }
}
