//! The hash of a source entry, as verbatra writes it to its lock file.

use super::placeholders::{Release, Scanner};
use super::utf16_order;
use crate::catalog::{Entry, Format};
use crate::project::hash::{Fnv, Hash, normalized};

/// The hash that verbatra writes today for a source entry of `format`.
pub fn source_hash(entry: &Entry, format: &dyn Format) -> Hash {
    hash_of_value(entry.hashed_value.as_ref().unwrap_or(&entry.value), entry, format)
}

/// As `source_hash`, with `value` in the place of the entry's own.
pub fn hash_of_value(value: &str, entry: &Entry, format: &dyn Format) -> Hash {
    hash_by(Scanner { format: format.id(), release: Release::Current }, value, entry)
}

/// Whether `locked` was made from `entry` as it is now, by any release of verbatra or of this
/// server. They differ in what they count as a placeholder, and in how they read a few values.
pub fn is_hash_of(locked: Hash, entry: &Entry, format: &dyn Format) -> bool {
    let mut readings = entry.hashed_value.iter().chain([&entry.value]);
    readings.any(|value| {
        [Release::Current, Release::Until0_11].into_iter().any(|release| {
            hash_by(Scanner { format: format.id(), release }, value, entry) == locked
        })
    })
}

/// FNV-1a over `[value, description, meaning, isPlural, [placeholders]]` as compact JSON.
fn hash_by(scanner: Scanner, value: &str, entry: &Entry) -> Hash {
    let found = scanner.placeholders(value);
    let mut placeholders: Vec<_> = found.iter().map(|token| normalized(token)).collect();
    placeholders.sort_by(|one, other| utf16_order(one, other));

    let mut hasher = Fnv::new();
    hasher.text("[");
    // verbatra does not read a string catalog's comments.
    let description =
        if scanner.format == "apple-xcstrings" { None } else { entry.description.as_deref() };
    for field in [Some(value), description, entry.meaning.as_deref()] {
        match field {
            Some(text) => hasher.json_string(&normalized(text)),
            None => hasher.text("null"),
        }
        hasher.text(",");
    }
    hasher.text(if entry.is_plural { "true,[" } else { "false,[" });
    for (index, token) in placeholders.iter().enumerate() {
        if index > 0 {
            hasher.text(",");
        }
        hasher.json_string(token);
    }
    hasher.text("]]");
    hasher.finish()
}
