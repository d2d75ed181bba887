//! The tool `key_add`: add a key.

use super::shared::MAX_VALUE_CHARS;
use crate::project::keys::{self, AddedKey};
use crate::runtime::{Call, Failure};
use crate::tools::{
    ArgumentError, Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema,
};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "key_add",
    alias: None,
    title: "Add a key",
    description: "Adds a key to the source catalog. It is then missing in every target locale.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: false },
    params: &[
        Param::required("key", ParamKind::Name, "With several catalogs, source/path#key."),
        Param::required("value", ParamKind::Exact { max: MAX_VALUE_CHARS }, "The source text."),
        Param::optional("description", ParamKind::Name, "A note for translators."),
    ],
    output: schema::of::<AddedKey>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    key: &'a str,
    value: Option<&'a str>,
    description: Option<&'a str>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { key, value, description } = arguments.parse()?;
    let value = value.ok_or_else(|| ArgumentError::new("value", "expected a string"))?;
    result(keys::add(call, key, value, description)?)
}
