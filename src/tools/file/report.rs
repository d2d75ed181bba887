//! The result of a call.

use super::plan::Task;
use crate::runtime::{Failure, Warning};
use schemars::JsonSchema;
use serde::Serialize;

/// With their warnings, this many keep a result within what clients show to a model.
pub const MAX_LISTED_FILES: usize = 50;

#[derive(Serialize, JsonSchema)]
pub struct TranslatedFiles {
    /// The file or folder that was written, from the project folder. Of several targets, the first's.
    pub output: String,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub warnings: Vec<Warning>,
    /// For a folder or several targets: how many files are translated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<usize>,
    /// How many outputs were there already, and were left alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed: Option<usize>,
    /// How many files are left for another call with the same arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining: Option<usize>,
    /// What this call did with each file. A long list is cut, and failures come first.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub files: Vec<FileReport>,
}

#[derive(Serialize, JsonSchema)]
pub struct FileReport {
    pub path: String,
    pub target: String,
    pub output: String,
    pub status: FileStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Warning>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub warnings: Vec<Warning>,
}

/// In the order in which files are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileStatus {
    Failed,
    Written,
    Skipped,
}

impl FileReport {
    pub fn new(task: &Task, target: &str, status: FileStatus) -> Self {
        Self {
            path: task.source.to_string(),
            target: target.into(),
            output: task.output.to_string(),
            status,
            error: None,
            warnings: Vec::new(),
        }
    }

    pub fn failed(task: &Task, target: &str, failure: &Failure) -> Self {
        let error = Some(Warning::new(failure.code, &failure.error));
        Self { error, ..Self::new(task, target, FileStatus::Failed) }
    }
}

impl TranslatedFiles {
    /// The report on one file.
    pub fn new(output: String, warnings: Vec<Warning>) -> Self {
        let (written, skipped, failed, remaining) = (None, None, None, None);
        Self { output, warnings, written, skipped, failed, remaining, files: Vec::new() }
    }
}
