//! The tool `key_rename`: rename a key.

use super::shared::KEY;
use crate::project::keys::{self, RenamedKey};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "key_rename",
    alias: None,
    title: "Rename a key",
    description: "Renames a key, with its plural forms, in the source and every target, or else in \
                  none. Change the code that uses it yourself.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: true },
    params: &[
        KEY,
        Param::required("newKey", ParamKind::Name, "An unused key in the same catalog."),
    ],
    output: schema::of::<RenamedKey>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Input<'a> {
    key: &'a str,
    new_key: &'a str,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { key, new_key } = arguments.parse()?;
    result(keys::rename(call, key, new_key)?)
}
