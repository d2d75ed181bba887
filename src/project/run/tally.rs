//! What became of each key of one locale in a run.

use crate::project::ReviewReason;
use crate::project::file_failure::FileFailure;
use crate::project::verbatra::utf16_order;
use crate::runtime::Warning;
use schemars::JsonSchema;
use serde::Serialize;
use std::cmp::Ordering;

/// Clients refuse long results.
pub const MAX_LISTED_KEYS: usize = 200;

/// The keys of one locale, by what a run did with them.
#[derive(Default)]
pub struct Tally {
    pub keys: KeyLists<KeyList>,
    /// All of them are kept, where a `KeyList` has only the first.
    pub pruned: Vec<String>,
    pub people: KeysOfPeople<Vec<String>>,
    pub unsent: Unsent<KeyList>,
    pub flagged: Vec<Flagged>,
    pub broken_files: Vec<FileFailure>,
    pub notices: Vec<Warning>,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeyLists<T> {
    pub translated: T,
    pub unchanged: T,
    pub orphaned: T,
    pub invalid_icu_source: T,
    pub cache_hits: T,
    pub integrity_mismatches: T,
    pub provider_failures: T,
    pub budget_withheld: T,
    pub generated: T,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct KeysOfPeople<T> {
    /// People's values that were overwritten. needsReview has each as previous.
    pub replaced: T,
    /// People's values that were kept, though stale, unfinished or orphaned.
    pub protected: T,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Unsent<T> {
    /// Keys whose translation followed them from their old key.
    pub moved: T,
    pub pinned: T,
    pub rejected: T,
    pub check_only: T,
}

/// An entry that deserves a look.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Flagged {
    pub key: String,
    #[schemars(with = "Vec<String>")]
    pub reasons: Vec<ReviewReason>,
    /// The translation that was replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
}

/// Counts keys, and keeps only those that sort first. A large project has a million unchanged.
#[derive(Default)]
pub struct KeyList {
    pub count: usize,
    first: Vec<String>,
}

impl Flagged {
    /// The order in which results list keys.
    pub fn by_key(&self, other: &Self) -> Ordering {
        utf16_order(&self.key, &other.key)
    }
}

impl KeyList {
    pub fn push(&mut self, key: String) {
        self.count += 1;
        self.first.push(key);
        if self.first.len() > 4 * MAX_LISTED_KEYS {
            self.first = first_of(&self.first, MAX_LISTED_KEYS);
        }
    }

    /// The `most` keys that sort first.
    pub fn first(&self, most: usize) -> Vec<String> {
        first_of(&self.first, most)
    }
}

impl Extend<String> for KeyList {
    fn extend<I: IntoIterator<Item = String>>(&mut self, keys: I) {
        for key in keys {
            self.push(key);
        }
    }
}

/// The `most` keys that sort first, in order.
pub fn first_of(keys: &[String], most: usize) -> Vec<String> {
    let mut keys: Vec<_> = keys.iter().collect();
    keys.sort_by(|one, other| utf16_order(one, other));
    keys.into_iter().take(most).cloned().collect()
}

impl Tally {
    /// Keeps the first notice of each code.
    pub fn notice(&mut self, notice: Warning) {
        if self.notices.iter().all(|earlier| earlier.code != notice.code) {
            self.notices.push(notice);
        }
    }

    /// Lists a file that could not be read or written, once.
    pub fn note_broken(&mut self, failure: FileFailure) {
        if self.broken_files.iter().all(|earlier| earlier.message != failure.message) {
            self.broken_files.push(failure);
        }
    }

    /// Whether any value was written for a pending key.
    pub fn has_advanced(&self) -> bool {
        self.keys.translated.count + self.keys.cache_hits.count > 0
    }
}

impl<T> KeyLists<T> {
    pub fn map<U>(&self, map: impl Fn(&T) -> U) -> KeyLists<U> {
        KeyLists {
            translated: map(&self.translated),
            unchanged: map(&self.unchanged),
            orphaned: map(&self.orphaned),
            invalid_icu_source: map(&self.invalid_icu_source),
            cache_hits: map(&self.cache_hits),
            integrity_mismatches: map(&self.integrity_mismatches),
            provider_failures: map(&self.provider_failures),
            budget_withheld: map(&self.budget_withheld),
            generated: map(&self.generated),
        }
    }
}

impl<T> KeysOfPeople<T> {
    pub fn map<U>(&self, map: impl Fn(&T) -> U) -> KeysOfPeople<U> {
        KeysOfPeople { replaced: map(&self.replaced), protected: map(&self.protected) }
    }
}

impl Unsent<KeyList> {
    /// `None` where all of them are empty, as they mostly are.
    pub fn map<U>(&self, map: impl Fn(&KeyList) -> U) -> Option<Unsent<U>> {
        let Self { moved, pinned, rejected, check_only } = self;
        if moved.count + pinned.count + rejected.count + check_only.count == 0 {
            return None;
        }
        Some(Unsent {
            moved: map(moved),
            pinned: map(pinned),
            rejected: map(rejected),
            check_only: map(check_only),
        })
    }
}
