use super::page::{CURSOR, LIMIT, Page, Pager};
use crate::project::Project;
use crate::project::run::Flagged;
use crate::project::run_status::{FuzzyHit, LocaleStatus, Review, RunStatus, Status};
use crate::project::usage::{Budget, Usage};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "review_queue",
    alias: Some("review.queue"),
    title: "List translations to review",
    description: "Lists the machine translations that deserve a look, with the reasons, and with \
                  previous where one replaced an earlier translation. An entry stays until it is \
                  edited or translated again: read it with key_value, then mend or approve it with \
                  translation_edit_entry. available is false before the first run.",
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
    queue: Option<Queue>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Queue {
    version: u32,
    generated_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<Budget>,
    locales: Vec<Locale>,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Locale {
    locale: String,
    status: Status,
    needs_review: Vec<Flagged>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuzzy_hits: Option<Vec<FuzzyHit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let mut pager = Pager::new(arguments)?;
    let queue = RunStatus::read_current(&Project::open(call.settings)?)?.map(|status| Queue {
        version: status.version,
        generated_at: status.generated_at,
        usage: status.usage,
        budget: status.budget,
        locales: status.locales.into_iter().map(|status| locale(status, &mut pager)).collect(),
        page: pager.finish(),
    });
    result(Output { available: queue.is_some(), queue })
}

fn locale(status: LocaleStatus, pager: &mut Pager) -> Locale {
    let flagged = |review: Review| Flagged {
        reasons: review.reasons(),
        key: review.key,
        previous: review.previous,
    };
    Locale {
        locale: status.locale,
        status: status.status,
        needs_review: pager.take(status.needs_review).into_iter().map(flagged).collect(),
        fuzzy_hits: status.fuzzy_hits,
        usage: status.usage,
    }
}
