//! The tool `project_check`: report coverage.

use super::shared::{LOCALES, SETS};
use crate::project::Project;
use crate::project::check::{self, CheckReport, DEFAULT_FAULTS, FindingKind};
use crate::runtime::{Call, Failure};
use crate::tools::{
    ArgumentError, Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema,
};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "project_check",
    alias: None,
    title: "Report coverage",
    description: "Counts each target locale's keys by state, and lists the values that fail the \
                  integrity gate. It stands behind the check command.",
    needs: Needs::Terminal,
    effect: Effect::ReadsFiles,
    params: &[
        LOCALES,
        SETS,
        Param::optional(
            "failOn",
            ParamKind::Names { max: MAX_FAULTS },
            "Any of missing, stale, broken and unreviewed. Default: the first three.",
        ),
    ],
    output: schema::of::<CheckReport>,
    text_part: None,
    run,
};

/// There are four, and a list may repeat itself.
const MAX_FAULTS: usize = 16;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Input {
    fail_on: Option<Value>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { fail_on } = arguments.parse()?;
    let fail_on: Vec<FindingKind> = match fail_on {
        Some(names) => serde_json::from_value(names)
            .map_err(|error| ArgumentError::new("failOn", error.to_string()))?,
        None => DEFAULT_FAULTS.into(),
    };
    result(check::check(&Project::open(call.settings)?, &arguments.parse()?, &fail_on)?)
}
