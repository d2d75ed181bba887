use super::{KEY, LOCALES};
use crate::gate::Report;
use crate::project::{Project, ProjectError, Slot};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "key_integrity",
    alias: Some("key.integrity"),
    title: "Check one key's translations",
    description: "Compares one key's translation in each target locale with its source: which \
                  placeholders are missing or extra, whether the markup matches and whether the \
                  ICU message is valid. A locale that has no translation of the key has no \
                  entries.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[KEY, LOCALES],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    key: &'a str,
    locales: Option<Vec<String>>,
}

#[derive(Serialize, JsonSchema)]
struct Output {
    locales: Vec<Locale>,
}

#[derive(Serialize, JsonSchema)]
struct Locale {
    locale: String,
    entries: Vec<Report>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { key, locales } = arguments.parse()?;
    let mut is_known = false;
    let locales = Project::open(call.settings)?.survey(locales.as_deref(), |target, _| {
        let slot = target.slot(key);
        is_known |= slot.is_some();
        let entries = slot.and_then(Slot::report).into_iter().collect();
        Locale { locale: target.locale.into(), entries }
    })?;
    if !is_known {
        return Err(ProjectError::unknown_key(key).into());
    }
    result(Output { locales })
}
