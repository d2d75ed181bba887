//! The names of verbatra's files, all at the top of a project.

use crate::folder::file_name;

/// For each translation, the hash of its source.
pub const LOCK: &str = "verbatra.lock.json";
/// For each translation, who wrote it. Since 0.12.
pub const PROVENANCE: &str = "verbatra.provenance.json";
/// The most characters by key. Since 0.13.
pub const LIMITS: &str = "verbatra.limits.json";
/// The folder of the run status and the write locks, which stays out of git.
pub const LOCAL_FOLDER: &str = ".verbatra-local";
/// It holds a config only if it has a `verbatra` property.
pub const PACKAGE: &str = "package.json";
/// The configs that are plain data, in the order in which verbatra looks for them.
pub const DATA_CONFIGS: [&str; 5] =
    [PACKAGE, ".verbatrarc", ".verbatrarc.json", ".verbatrarc.yaml", ".verbatrarc.yml"];
/// The configs that are code, which cannot run in the sandbox.
pub const CODE_CONFIGS: [&str; 6] = [
    ".verbatrarc.js",
    ".verbatrarc.cjs",
    ".verbatrarc.ts",
    "verbatra.config.js",
    "verbatra.config.cjs",
    "verbatra.config.ts",
];

/// Whether the config at `path` is named as verbatra's are.
pub fn is_config_name(path: &str) -> bool {
    file_name(path).contains("verbatra") || is_package(path)
}

/// Whether `path` is a `package.json`.
pub fn is_package(path: &str) -> bool {
    file_name(path) == PACKAGE
}
