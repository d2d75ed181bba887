//! The tool `lock_state`: read the lock file's state.

use crate::project::{FileFailure, Project, Selection, StateCounts};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "lock_state",
    alias: Some("lock.state"),
    title: "Read the lock file's state",
    description: "Says whether the project has a lock file, which records the source text that \
                  each translation was made from, and counts its entries for each locale. Without \
                  one, no translation can be told to be stale.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    exists: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    locales: Option<Vec<LocaleOutput>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleOutput {
    locale: String,
    /// The locale's entries in the lock file.
    key_count: usize,
    #[serde(flatten)]
    counts: StateCounts,
    /// Files that could not be read, whose entries are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
}

fn run(call: Call, _: &Arguments) -> Result<Value, Failure> {
    let project = Project::open(call.settings)?;
    let Some(version) = project.lock_version()? else {
        return result(Output { exists: false, version: None, locales: None });
    };
    let locales = project.map_locales(&Selection::default(), |translations| LocaleOutput {
        locale: translations.locale.into(),
        key_count: translations.recorded_keys(),
        counts: translations.counts(),
        broken_files: translations.failures.clone(),
    })?;
    result(Output { exists: true, version: Some(version), locales: Some(locales) })
}
