use super::page::{CURSOR, LIMIT, Page, Pager};
use super::{LOCALES, Selection};
use crate::project::{Problem, Project};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "locale_integrity",
    alias: None,
    title: "Find broken translations",
    description: "Lists every translation that fails the integrity gate, whoever wrote it: lost or \
                  invented placeholders, changed markup, invalid ICU, runaway repetition or a \
                  blank value. Each comes with the reason and what differs. Mend them with \
                  translation_edit_entry.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LOCALES, LIMIT, CURSOR],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    locales: Vec<Locale>,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, JsonSchema)]
struct Locale {
    locale: String,
    checked: usize,
    /// The locale's problems on all pages.
    broken: usize,
    problems: Vec<Problem>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Selection { locales } = arguments.parse()?;
    let mut pager = Pager::new(arguments)?;
    let locales = Project::open(call.settings)?.survey(locales.as_deref(), |target, _| {
        let (counts, problems) = (target.counts(), target.problems());
        Locale {
            locale: target.locale.into(),
            checked: counts.up_to_date + counts.stale,
            broken: problems.len(),
            problems: pager.take(problems),
        }
    })?;
    result(Output { locales, page: pager.finish() })
}
