//! The text that `entries_list` searches for.

use crate::project::Source;
use unicode_normalization::UnicodeNormalization;

/// A text that is found whatever its case.
pub struct SearchText {
    folded: String,
}

impl SearchText {
    /// The empty text matches every entry.
    pub fn new(text: &str) -> Self {
        Self { folded: folded(text) }
    }

    /// Whether the key or one of `texts` holds it. The path in a spelled key counts only for a
    /// query with `#`, since `en` would otherwise match every key of `en.json`.
    pub fn matches(&self, source: &Source, key: &str, texts: &[&str]) -> bool {
        let is_in = |text: &str| folded(text).contains(&self.folded);
        self.folded.is_empty()
            || is_in(key)
            || texts.iter().any(|text| is_in(text))
            || (self.folded.contains('#') && is_in(&source.qualified(key)))
    }
}

/// Going by way of upper case makes `ß` equal `ss`, `ς` equal `σ`, and `ı` equal `i`.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let undotted = text.nfc().map(|c| if c == 'İ' { 'I' } else { c });
    undotted.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
