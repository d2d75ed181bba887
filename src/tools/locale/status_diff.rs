//! The tool `status_diff`: list the keys that need work.

use super::page::{CURSOR, LIMIT, PageInfo, Pager};
use super::shared::{LOCALES, SETS};
use crate::project::{FileFailure, Project, SlotState};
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
    locales: Vec<LocaleOutput>,
    #[serde(flatten)]
    page: PageInfo,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleOutput {
    locale: String,
    #[serde(flatten)]
    keys: DiffLists<Vec<String>>,
    has_pending_changes: bool,
    counts: DiffLists<usize>,
    /// Files that could not be read, whose entries are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
}

#[derive(Serialize, JsonSchema)]
struct DiffLists<T> {
    missing: T,
    changed: T,
    orphaned: T,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut pager = Pager::new(arguments)?;
    let locales =
        Project::open(call.settings)?.map_locales(&arguments.parse()?, |translations| {
            let missing = translations.keys_in(SlotState::Missing);
            let changed = translations.keys_in(SlotState::Stale);
            let orphaned = translations.orphaned_keys();
            LocaleOutput {
                locale: translations.locale.into(),
                has_pending_changes: !translations.is_in_sync(),
                broken_files: translations.failures.clone(),
                counts: DiffLists {
                    missing: missing.len(),
                    changed: changed.len(),
                    orphaned: orphaned.len(),
                },
                keys: DiffLists {
                    missing: pager.take(missing),
                    changed: pager.take(changed),
                    orphaned: pager.take(orphaned),
                },
            }
        })?;
    let has_pending_changes = locales.iter().any(|locale| locale.has_pending_changes);
    result(Output { has_pending_changes, locales, page: pager.finish() })
}
