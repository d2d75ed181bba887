use super::{KEY, LOCALES, SETS};
use crate::gate::IntegrityReport;
use crate::project::{FileFailure, Project, ProjectError, Selection, Slot};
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
    locales: Vec<Locale>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Locale {
    locale: String,
    entries: Vec<IntegrityReport>,
    /// Files that could not be read, whose entries are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let (Input { key }, selection): (_, Selection) = (arguments.parse()?, arguments.parse()?);
    let (mut is_known, mut first_error) = (false, None);
    let locales = Project::open(call.settings)?.survey(&selection, |translations| {
        let slot =
            translations.find(key).map_err(|error| _ = first_error.get_or_insert(error)).ok();
        is_known |= slot.is_some();
        Locale {
            locale: translations.locale.into(),
            entries: slot.and_then(Slot::report).into_iter().collect(),
            broken_files: translations.failures.clone(),
        }
    })?;
    if !is_known {
        return Err(first_error.unwrap_or_else(|| ProjectError::unknown_key(key)).into());
    }
    result(Output { locales })
}
