//! The tool `entries_write`: write translations.

use super::shared::{BatchResult, KEY, LOCALE, MAX_BATCH, MAX_VALUE_CHARS};
use crate::project::{self, EntryValue};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "entries_write",
    alias: None,
    title: "Write translations",
    description: "Writes your translations to one locale. Each must keep its source's placeholders \
                  and markup; those that do not are listed in refused, and the rest are written. \
                  They count as a person's, and as reviewed.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: true },
    params: &[
        LOCALE,
        Param::required(
            "entries",
            ParamKind::Batch { fields: &[KEY, VALUE], max: MAX_BATCH },
            "The translations.",
        ),
    ],
    output: schema::of::<BatchResult>,
    text_part: None,
    run,
};

const VALUE: Param = Param::required(
    "value",
    ParamKind::Exact { max: MAX_VALUE_CHARS },
    "Without the file's own quoting.",
);

#[derive(Deserialize)]
struct Input<'a> {
    locale: &'a str,
    entries: Vec<Value>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locale, entries } = arguments.parse()?;
    let (mut batch, mut values) = (BatchResult::default(), Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        match new_value(entry) {
            Ok(value) => values.push(value),
            Err(problem) => {
                let details = vec![format!("entries.{index}: {problem}")];
                let key = entry["key"].as_str().unwrap_or_default();
                batch.refuse(key, "input", details);
            }
        }
    }
    for (value, outcome) in values.iter().zip(project::write_entries(call, locale, &values)?) {
        batch.add(value.key, outcome);
    }
    result(batch)
}

/// Other fields are passed over, since an agent may send back an entry as it was listed.
fn new_value(entry: &Value) -> Result<EntryValue<'_>, String> {
    match (entry["key"].as_str(), entry["value"].as_str()) {
        (None, _) => Err("expected an object whose key is a string".into()),
        (Some(key), Some(value)) if value.encode_utf16().count() <= MAX_VALUE_CHARS => {
            Ok(EntryValue { key, value })
        }
        _ => Err(format!("its value must be {}", VALUE.kind.expected())),
    }
}
