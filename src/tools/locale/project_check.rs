use super::{LOCALES, Selection};
use crate::project::{Counts, Problem, Project};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "project_check",
    alias: None,
    title: "Report coverage",
    description: "Counts each target locale's keys by state, and lists the values that fail the \
                  integrity gate. It stands behind the check command.",
    needs: Needs::Terminal,
    effect: Effect::ReadsFiles,
    params: &[LOCALES],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    /// Nothing is missing, stale or broken.
    in_sync: bool,
    locales: Vec<Locale>,
}

#[derive(Serialize, JsonSchema)]
struct Locale {
    locale: String,
    total: usize,
    #[serde(flatten)]
    counts: Counts,
    /// These are also counted as stale or up to date.
    broken: usize,
    orphaned: usize,
    problems: Vec<Problem>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Selection { locales } = arguments.parse()?;
    let locales = Project::open(call.settings)?.survey(locales.as_deref(), |target, _| {
        let (counts, problems) = (target.counts(), target.problems());
        Locale {
            locale: target.locale.into(),
            total: counts.up_to_date + counts.missing + counts.stale,
            counts,
            broken: problems.len(),
            orphaned: target.orphaned_keys().len(),
            problems,
        }
    })?;
    let in_sync = locales.iter().all(|locale| locale.counts.is_in_sync() && locale.broken == 0);
    result(Output { in_sync, locales })
}
