use super::{EntryName, KEY, LOCALE};
use crate::project::{Project, ProjectError};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "key_value",
    alias: Some("key.value"),
    title: "Read one entry",
    description: "Returns a key's source text, its translation in one locale if it has one, and \
                  the source's note for translators. For a plural form that only the target \
                  language has, source is the form that it is translated from.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LOCALE, KEY],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let EntryName { locale, key } = arguments.parse()?;
    let mut found = Project::open(call.settings)?.survey(Some(&[locale.into()]), |target, _| {
        target.slot(key).map(|slot| Output {
            source: slot.source().value.clone(),
            target: slot.translation().map(str::to_owned),
            description: slot.source().description.clone(),
        })
    })?;
    result(found.pop().flatten().ok_or_else(|| ProjectError::unknown_key(key))?)
}
