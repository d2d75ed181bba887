//! What a run tells its caller.

use super::tally::{Flagged, KeyLists, KeysOfPeople, MAX_LISTED_KEYS, Tally, Unsent, first_of};
use crate::project::file_failure::FileFailure;
use crate::project::local::Completion;
use crate::project::local::usage::{Budget, RunUsage};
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
    pub usage: Option<RunUsage>,
    pub error: Option<Failure>,
}

// The result of a run. A doc comment here would go into the tool's schema.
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
    usage: Option<RunUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<Budget>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleSummary {
    locale: String,
    status: Completion,
    #[serde(flatten)]
    lists: SummaryLists<Vec<String>>,
    needs_review: Vec<Flagged>,
    /// The full size of each list.
    counts: ListSizes,
    notices: Vec<Warning>,
    /// Files that could not be read or written. Each fails alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
    #[serde(flatten)]
    unused: VerbatraLists,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<RunUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Warning>,
}

#[derive(Serialize, JsonSchema)]
struct SummaryLists<T> {
    #[serde(flatten)]
    keys: KeyLists<T>,
    pruned: T,
    #[serde(flatten)]
    people: Option<KeysOfPeople<T>>,
    #[serde(flatten)]
    unsent: Option<Unsent<T>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ListSizes {
    #[serde(flatten)]
    lists: SummaryLists<usize>,
    needs_review: usize,
}

// Lists of verbatra's that its callers expect, and that no run here fills.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct VerbatraLists {
    fuzzy_hits: Vec<String>,
    unfilled: Vec<String>,
    malformed_rows: Vec<String>,
    duplicate_keys: Vec<String>,
}

/// How much of each list a summary shows.
#[derive(Clone, Copy)]
struct ListLengths {
    /// How many keys of each other list are named.
    routine_keys: usize,
    /// How many of the replaced, protected and pruned keys are named.
    keys_of_people: usize,
    /// Leaves out empty lists, repeated notices and each locale's usage, which with a hundred
    /// locales are too much.
    is_bare: bool,
}

impl Summary {
    /// The summary of `outcomes`. Without a `limit`, its lists are shortened until it fits a
    /// client, and those of people's work last.
    pub(super) fn new(
        outcomes: &[LocaleOutcome],
        usage: Option<RunUsage>,
        budget: Option<Budget>,
        limit: Option<usize>,
    ) -> Self {
        let longest = outcomes.iter().map(LocaleOutcome::longest_list_of_people).max().unwrap_or(0);
        let keys_of_people = limit.unwrap_or(longest);
        let mut detail =
            ListLengths { routine_keys: MAX_LISTED_KEYS, keys_of_people, is_bare: false };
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
        usage: Option<RunUsage>,
        budget: Option<Budget>,
        detail: ListLengths,
    ) -> Self {
        let with = |status| {
            let matching = outcomes.iter().filter(|outcome| outcome.status() == status);
            matching.map(|outcome| outcome.locale.clone()).collect()
        };
        let mut locales: Vec<_> = outcomes.iter().map(|outcome| outcome.summary(detail)).collect();
        if detail.is_bare
            && let [first, others @ ..] = &mut locales[..]
        {
            for other in others {
                other.notices.retain(|notice| !first.notices.contains(notice));
            }
        }
        let remaining = outcomes.iter().map(|outcome| outcome.remaining).sum();
        Self {
            dry_run: usage.is_none(),
            locales,
            succeeded: with(Completion::Succeeded),
            partial: with(Completion::Partial),
            failed: with(Completion::Failed),
            remaining: unless_zero(remaining),
            usage,
            budget,
        }
    }
}

fn unless_zero(count: usize) -> Option<usize> {
    if count == 0 { None } else { Some(count) }
}

impl ListLengths {
    fn lessened(self) -> Self {
        if self.routine_keys > 0 {
            Self { routine_keys: self.routine_keys / 2, ..self }
        } else if self.keys_of_people > 0 {
            Self { keys_of_people: self.keys_of_people / 2, ..self }
        } else {
            Self { is_bare: true, ..self }
        }
    }
}

impl LocaleOutcome {
    /// How the locale's run went. A key that is protected, pinned, rejected or only checked is no
    /// failure.
    pub fn status(&self) -> Completion {
        let keys = &self.tally.keys;
        let lost = [&keys.integrity_mismatches, &keys.provider_failures, &keys.budget_withheld];
        let has_losses = lost.iter().any(|list| list.count > 0) || self.error.is_some();
        if has_losses && !self.tally.has_advanced() {
            Completion::Failed
        } else if has_losses || self.remaining > 0 {
            Completion::Partial
        } else {
            Completion::Succeeded
        }
    }

    fn longest_list_of_people(&self) -> usize {
        let Tally { pruned, people, .. } = &self.tally;
        pruned.len().max(people.replaced.len()).max(people.protected.len())
    }

    fn summary(&self, detail: ListLengths) -> LocaleSummary {
        let tally = &self.tally;
        let names = |keys: &Vec<String>| first_of(keys, detail.keys_of_people);
        let shows_people = !detail.is_bare || self.longest_list_of_people() > 0;
        let lists = SummaryLists {
            keys: tally.keys.map(|list| list.first(detail.routine_keys)),
            pruned: names(&tally.pruned),
            people: if shows_people { Some(tally.people.map(names)) } else { None },
            unsent: tally.unsent.map(|list| list.first(detail.routine_keys)),
        };
        let sizes = SummaryLists {
            keys: tally.keys.map(|list| list.count),
            pruned: tally.pruned.len(),
            people: if shows_people { Some(tally.people.map(Vec::len)) } else { None },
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
            unused: VerbatraLists::default(),
            remaining: unless_zero(self.remaining),
            usage: if detail.is_bare { None } else { self.usage },
            error: self.error.as_ref().map(|failure| Warning::new(failure.code, &failure.error)),
        }
    }

    fn needs_review(&self, detail: ListLengths) -> Vec<Flagged> {
        let mut flagged: Vec<_> = self.tally.flagged.iter().collect();
        flagged.sort_by(|one, other| one.by_key(other));
        flagged.into_iter().take(detail.routine_keys).cloned().collect()
    }
}
