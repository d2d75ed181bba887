//! The tool `locale_integrity`: find broken translations.

use super::page::{CURSOR, LIMIT, PageInfo, Pager};
use super::shared::{LOCALES, SETS};
use crate::project::check::{self, Problem};
use crate::project::{FileFailure, Project};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "locale_integrity",
    alias: Some("locale.integrity"),
    title: "Find broken translations",
    description: "Lists every translation that fails the integrity gate, whoever wrote it: lost or \
                  invented placeholders, changed markup, invalid ICU, runaway repetition or a \
                  blank value. Each comes with the reason and what differs. Mend them with \
                  translation_edit_entry.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LOCALES, SETS, LIMIT, CURSOR],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    locales: Vec<LocaleOutput>,
    #[serde(flatten)]
    page: PageInfo,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleOutput {
    locale: String,
    checked: usize,
    /// The locale's problems on all pages.
    broken: usize,
    problems: Vec<Problem>,
    /// Files that could not be read, whose entries are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken_files: Vec<FileFailure>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut pager = Pager::new(arguments)?;
    let locales =
        Project::open(call.settings)?.map_locales(&arguments.parse()?, |translations| {
            let counts = translations.counts();
            let problems: Vec<_> =
                translations.targets.iter().flat_map(check::problems_of).collect();
            LocaleOutput {
                locale: translations.locale.into(),
                checked: counts.up_to_date + counts.stale,
                broken: problems.len(),
                problems: pager.take(problems),
                broken_files: translations.failures.clone(),
            }
        })?;
    result(Output { locales, page: pager.finish() })
}
