//! What the name of a config's file says about it.

use crate::folder::file_name;

/// The config that `init` writes.
pub const OWN_NAME: &str = "translations.config.json";
const CODE_EXTENSIONS: [&str; 6] = ["js", "cjs", "mjs", "ts", "cts", "mts"];

/// Whether a config at `path` would be a program.
pub fn is_code(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| CODE_EXTENSIONS.contains(&ending))
}

/// The NAME of a `translations.NAME.config.json`. Such configs share a folder, and each needs state
/// files of its own, since a run drops the records of keys that it does not know.
pub fn bundle_name(path: &str) -> Option<&str> {
    file_name(path).strip_prefix("translations.")?.strip_suffix(".config.json")
}

/// Whether `path` is named as our configs are, and not as verbatra's.
pub fn is_own_name(path: &str) -> bool {
    file_name(path) == OWN_NAME || bundle_name(path).is_some()
}
