use super::page::{CURSOR, LIMIT, Page, Pager};
use super::{LOCALES, SETS};
use crate::project::{FileFailure, Project, State};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "status_diff",
    alias: Some("status.diff"),
    title: "List the keys that need work",
    description: "Lists each target locale's keys that are missing, changed (the source changed \
                  since they were translated) or orphaned (no longer in the source), with the \
                  plural forms that its language needs. A page holds 200 keys over all lists; \
                  counts gives each list's full size. Read an entry with key_value, and fill it \
                  with translation_edit_entry.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LOCALES, SETS, LIMIT, CURSOR],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    has_pending_changes: bool,
    locales: Vec<Locale>,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Locale {
    locale: String,
    #[serde(flatten)]
    keys: Lists<Vec<String>>,
    has_pending_changes: bool,
    counts: Lists<usize>,
    /// Files that could not be read, whose entries are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
}

#[derive(Serialize, JsonSchema)]
struct Lists<T> {
    missing: T,
    changed: T,
    orphaned: T,
}

impl<T> From<[T; 3]> for Lists<T> {
    fn from([missing, changed, orphaned]: [T; 3]) -> Self {
        Self { missing, changed, orphaned }
    }
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut pager = Pager::new(arguments)?;
    let locales = Project::open(call.settings)?.survey(&arguments.parse()?, |translations| {
        let lists = [
            translations.keys_in(State::Missing),
            translations.keys_in(State::Stale),
            translations.orphaned_keys(),
        ];
        Locale {
            locale: translations.locale.into(),
            has_pending_changes: !translations.is_in_sync(),
            broken_files: translations.failures.clone(),
            counts: lists.each_ref().map(Vec::len).into(),
            keys: lists.map(|keys| pager.take(keys)).into(),
        }
    })?;
    let has_pending_changes = locales.iter().any(|locale| locale.has_pending_changes);
    result(Output { has_pending_changes, locales, page: pager.finish() })
}
