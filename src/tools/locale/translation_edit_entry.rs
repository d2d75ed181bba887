//! The tool `translation_edit_entry`: write one translation.

use super::shared::{KEY, LOCALE};
use crate::project::{self, EntryResult};
use crate::runtime::{Call, Failure};
use crate::tools::{
    ArgumentError, Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema,
};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "translation_edit_entry",
    alias: Some("translation.editEntry"),
    title: "Write one translation",
    description: "Writes your translation of one key to a target locale's file, and changes no \
                  other byte there. The value must keep the source's placeholders and markup: \
                  otherwise nothing is written, and the result has accepted: false with the reason \
                  and details. An accepted entry is up to date and leaves the review queue, so to \
                  approve a value, write it again.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: true },
    params: &[
        LOCALE,
        KEY,
        Param::required(
            "value",
            ParamKind::Exact { max: MAX_VALUE },
            "The translation, as key_value would return it: without the file's own quoting.",
        ),
    ],
    output: schema::of::<EntryResult>,
    text_part: None,
    run,
};

/// verbatra's limit, in characters.
const MAX_VALUE: usize = 20_000;

#[derive(Deserialize)]
struct Input<'a> {
    locale: &'a str,
    key: &'a str,
    value: Option<&'a str>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locale, key, value } = arguments.parse()?;
    let value = value.ok_or_else(|| ArgumentError::new("value", "expected a string"))?;
    result(project::edit(call, locale, key, value)?)
}
