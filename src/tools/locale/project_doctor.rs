//! The tool `project_doctor`: check the set-up.

use super::project_snapshot::Snapshot;
use crate::project::Project;
use crate::project::check::doctor::{self, Checkup};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "project_doctor",
    alias: None,
    title: "Check the set-up",
    description: "Returns the project's locales and sets, and tries its config, glossary, files \
                  and LibreTranslate. Each finding says how to mend it. It also answers when the \
                  config is absent or wrong: project_init then writes one.",
    needs: Needs::Folder,
    effect: Effect::AsksUpstream,
    params: &[],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output<'a> {
    /// Whether every finding is.
    ok: bool,
    findings: Vec<Checkup>,
    /// Absent where the config cannot be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    project: Option<Snapshot<'a>>,
}

fn run(call: Call, _: &Arguments) -> Result<Value, Failure> {
    let project = Project::open(call.settings);
    let findings = match &project {
        Ok(project) => doctor::examine(project, call),
        Err(error) => vec![Checkup::bad("config", error), doctor::reachable(call)],
    };
    let ok = findings.iter().all(|finding| finding.ok);
    result(Output { ok, findings, project: project.as_ref().ok().map(Snapshot::of) })
}
