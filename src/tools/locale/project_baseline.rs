//! The tool `project_baseline`: record a baseline.

use super::shared::{LOCALES, SETS};
use crate::project::Project;
use crate::project::init::baseline::{self, Baseline};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "project_baseline",
    alias: None,
    title: "Record a baseline",
    description: "Records each translation that the lock lacks as a person's, and as current. It \
                  stands behind the baseline command.",
    needs: Needs::Terminal,
    effect: Effect::WritesFiles { destructive: false },
    params: &[LOCALES, SETS],
    output: schema::of::<Baseline>,
    text_part: None,
    run,
};

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    result(baseline::record(&Project::open(call.settings)?, call, &arguments.parse()?)?)
}
