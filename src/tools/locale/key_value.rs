//! The tool `key_value`: read one entry.

use super::shared::{KEY, LOCALE};
use crate::project::{Project, Sources};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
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

#[derive(Deserialize)]
struct Input<'a> {
    locale: &'a str,
    key: &'a str,
}

#[derive(Serialize, JsonSchema)]
struct Output {
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locale, key } = arguments.parse()?;
    let project = Project::open(call.settings)?;
    let sources = Sources::read_for(&project, &[key])?;
    let translations = sources.translations(locale)?;
    let slot = translations.find(key)?;
    result(Output {
        source: slot.source_entry().value.clone(),
        target: slot.text().map(str::to_owned),
        description: slot.source_entry().description.clone(),
    })
}
