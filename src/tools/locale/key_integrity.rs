//! The tool `key_integrity`: check one key's translations.

use super::shared::{KEY, LOCALES, SETS};
use crate::gate::IntegrityReport;
use crate::project::{FileFailure, Project, ProjectError, Selection};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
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
    params: &[KEY, LOCALES, SETS],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    key: &'a str,
}

#[derive(Serialize, JsonSchema)]
struct Output {
    locales: Vec<LocaleOutput>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleOutput {
    locale: String,
    entries: Vec<IntegrityReport>,
    /// Files that could not be read, whose entries are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { key } = arguments.parse()?;
    let selection: Selection = arguments.parse()?;
    // A plural form may exist in only some locales, so the key is unknown only if none has it.
    let mut is_known = false;
    let mut first_error = None;
    let locales = Project::open(call.settings)?.map_locales(&selection, |translations| {
        let mut entries = Vec::new();
        match translations.find(key) {
            Ok(slot) => {
                is_known = true;
                entries.extend(slot.report());
            }
            Err(error) => {
                first_error.get_or_insert(error);
            }
        }
        LocaleOutput {
            locale: translations.locale.into(),
            entries,
            broken_files: translations.failures.clone(),
        }
    })?;
    if !is_known {
        return Err(first_error.unwrap_or_else(|| ProjectError::unknown_key(key)).into());
    }
    result(Output { locales })
}
