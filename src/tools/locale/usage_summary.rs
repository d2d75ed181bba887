//! The tool `usage_summary`: show the last run's usage.

use crate::project::Project;
use crate::project::local::RunStatus;
use crate::project::local::usage::{Budget, BudgetState, RunUsage};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "usage_summary",
    alias: Some("usage.summary"),
    title: "Show the last run's usage",
    description: "Returns what the last translation_translate_pending call sent to LibreTranslate, \
                  and how that stands against the config's maxTokens. Tokens are estimated at four \
                  characters each. available is false before the first run.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    available: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    generated_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<RunUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<BudgetStanding>,
}

#[derive(Serialize, JsonSchema)]
struct BudgetStanding {
    #[serde(flatten)]
    budget: Budget,
    standing: BudgetState,
}

fn run(call: Call, _: &Arguments) -> Result<Value, Failure> {
    let Some(status) = RunStatus::read(&Project::open(call.settings)?) else {
        return result(Output::default());
    };
    result(Output {
        available: true,
        generated_at: Some(status.generated_at),
        usage: status.usage,
        budget: status.budget.map(|budget| BudgetStanding { standing: budget.standing(), budget }),
    })
}
