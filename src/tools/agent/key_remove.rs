//! The tool `key_remove`: remove a key.

use super::shared::KEY;
use crate::project::keys::{self, RemovedKey};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "key_remove",
    alias: None,
    title: "Remove a key",
    description: "Removes a key, with its plural forms, from the source and every target. Returns \
                  the texts that it removed.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: true },
    params: &[KEY],
    output: schema::of::<RemovedKey>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    key: &'a str,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { key } = arguments.parse()?;
    result(keys::remove(call, key)?)
}
