//! The hash of a source entry, as verbatra writes it to its lock file.

use super::fnv::{Fnv, VerbatraHash, normalized};
use super::placeholders::{PlaceholderScanner, Release};
use super::utf16_order;
use crate::catalog::{Entry, Format};

/// The hash that verbatra writes today for a source entry of `format`.
pub fn source_hash(entry: &Entry, format: &dyn Format) -> VerbatraHash {
    hash_of_value(entry.hashed_value.as_ref().unwrap_or(&entry.value), entry, format)
}

/// As `source_hash`, with `value` in the place of the entry's own.
pub fn hash_of_value(value: &str, entry: &Entry, format: &dyn Format) -> VerbatraHash {
    hash_by(PlaceholderScanner { format: format.id(), release: Release::Current }, value, entry)
}

/// Whether `locked` was made from `entry` as it is now, by any release of verbatra or of this
/// server. They differ in what they count as a placeholder, and in how they read a few values.
pub fn is_hash_of(locked: VerbatraHash, entry: &Entry, format: &dyn Format) -> bool {
    let mut readings = entry.hashed_value.iter().chain([&entry.value]);
    readings.any(|value| {
        [Release::Current, Release::Until0_11].into_iter().any(|release| {
            hash_by(PlaceholderScanner { format: format.id(), release }, value, entry) == locked
        })
    })
}

/// FNV-1a over `[value, description, meaning, isPlural, [placeholders]]` as compact JSON.
fn hash_by(scanner: PlaceholderScanner, value: &str, entry: &Entry) -> VerbatraHash {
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
