use super::{LOCALES, Selection};
use crate::project::{Counts, Project};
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
                  since they were translated) and up to date. Use status_diff for the keys \
                  themselves, and locale_integrity for broken values.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LOCALES],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    in_sync: bool,
    locales: Vec<Locale>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Locale {
    locale: String,
    #[serde(flatten)]
    counts: Counts,
    in_sync: bool,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Selection { locales } = arguments.parse()?;
    let locales = Project::open(call.settings)?.survey(locales.as_deref(), |target, _| {
        let counts = target.counts();
        Locale { locale: target.locale.into(), counts, in_sync: counts.is_in_sync() }
    })?;
    result(Output { in_sync: locales.iter().all(|locale| locale.in_sync), locales })
}
