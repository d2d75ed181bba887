//! The tool `status_check`: count what is untranslated.

use super::shared::{LOCALES, SETS};
use crate::project::{FileFailure, Project, StateCounts};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "status_check",
    alias: Some("status.check"),
    title: "Count what is untranslated",
    description: "Counts each target locale's keys that are missing, stale (the source changed \
                  since they were translated) and up to date.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LOCALES, SETS],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    in_sync: bool,
    locales: Vec<LocaleOutput>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleOutput {
    locale: String,
    #[serde(flatten)]
    counts: StateCounts,
    in_sync: bool,
    /// Files that could not be read, whose entries are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let project = Project::open(call.settings)?;
    let locales = project.map_locales(&arguments.parse()?, |translations| LocaleOutput {
        locale: translations.locale.into(),
        counts: translations.counts(),
        in_sync: translations.is_in_sync(),
        broken_files: translations.failures.clone(),
    })?;
    result(Output { in_sync: locales.iter().all(|locale| locale.in_sync), locales })
}
