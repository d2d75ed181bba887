//! The tool `review_queue`: list translations to review.

use super::page::{CURSOR, LIMIT, PageInfo, Pager};
use crate::project::local::usage::{Budget, RunUsage};
use crate::project::local::{Completion, FuzzyHit, RunStatus};
use crate::project::run::Flagged;
use crate::project::{Project, Selection, Slot, Translations};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "review_queue",
    alias: Some("review.queue"),
    title: "List translations to review",
    description: "Lists the translations that deserve a look, with the reasons, and with previous \
                  where one replaced an earlier translation. An entry stays until it is approved, \
                  edited or translated again: read it with key_value, then mend or approve it with \
                  translation_edit_entry. available is false while there is no run and no entry.",
    needs: Needs::Folder,
    effect: Effect::ReadsFiles,
    params: &[LIMIT, CURSOR],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    available: bool,
    #[serde(flatten)]
    queue: Option<ReviewQueue>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ReviewQueue {
    version: u32,
    generated_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<RunUsage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<Budget>,
    locales: Vec<LocaleOutput>,
    #[serde(flatten)]
    page: PageInfo,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LocaleOutput {
    locale: String,
    status: Completion,
    needs_review: Vec<Flagged>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuzzy_hits: Option<Vec<FuzzyHit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<RunUsage>,
}

/// One locale's entries on this page.
struct Queued {
    locale: String,
    on_page: Vec<Flagged>,
    is_empty: bool,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut pager = Pager::new(arguments)?;
    let project = Project::open(call.settings)?;
    let queues = project.map_locales(&Selection::default(), |locale| queued(locale, &mut pager))?;
    let status = RunStatus::read(&project);
    if status.is_none() && queues.iter().all(|queue| queue.is_empty) {
        return result(Output { available: false, queue: None });
    }
    let mut status = status.unwrap_or_default();
    let mut locales = Vec::new();
    for Queued { locale, on_page, is_empty } in queues {
        let position = status.locales.iter().position(|status| status.locale == locale);
        if position.is_some() || !is_empty {
            let last_run = position.map(|at| status.locales.remove(at)).unwrap_or_default();
            locales.push(LocaleOutput {
                locale,
                status: last_run.status,
                needs_review: on_page,
                fuzzy_hits: last_run.fuzzy_hits,
                usage: last_run.usage,
            });
        }
    }
    let RunStatus { version, generated_at, usage, budget, .. } = status;
    let queue = ReviewQueue { version, generated_at, usage, budget, locales, page: pager.finish() };
    result(Output { available: true, queue: Some(queue) })
}

fn queued(translations: &Translations, pager: &mut Pager) -> Queued {
    let flagged = |slot: &Slot| Flagged {
        key: slot.qualified_key(),
        reasons: slot.reasons().into(),
        previous: slot.previous().map(Into::into),
    };
    let in_queue = translations.slots().filter(|slot| !slot.reasons().is_empty());
    let mut entries: Vec<_> = in_queue.map(flagged).collect();
    entries.sort_by(Flagged::by_key);
    let is_empty = entries.is_empty();
    Queued { locale: translations.locale.into(), on_page: pager.take(entries), is_empty }
}
