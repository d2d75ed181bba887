use super::{BatchResult, LOCALE, MAX_BATCH};
use crate::project::{self, Decision};
use crate::runtime::{Call, Failure};
use crate::tools::{ArgumentError, Arguments, Effect, Kind, Needs, Param, Tool, result, schema};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "review_decide",
    alias: None,
    title: "Approve or reject translations",
    description: "Approves translations as they stand, which makes them a person's and current, or \
                  rejects machine text, which removes it until the source changes. A person's \
                  value cannot be rejected.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: true },
    params: &[
        LOCALE,
        Param::required("keys", Kind::Names { max: MAX_BATCH }, "As entries_list spells them."),
        Param::required("decision", Kind::Choice(&["approve", "reject"]), "For all the keys."),
        Param::optional(
            "acceptFinding",
            Kind::Switch,
            "With approve: the value no longer counts as broken.",
        ),
    ],
    output: schema::of::<BatchResult>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Input<'a> {
    locale: &'a str,
    keys: Vec<String>,
    decision: Choice,
    #[serde(default)]
    accept_finding: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Choice {
    Approve,
    Reject,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locale, keys, decision, accept_finding } = arguments.parse()?;
    let decision = match decision {
        Choice::Approve => Decision::Approve { accepts_finding: accept_finding },
        Choice::Reject if accept_finding => {
            return Err(ArgumentError::new("acceptFinding", "it goes only with approve").into());
        }
        Choice::Reject => Decision::Reject,
    };
    let mut batch = BatchResult::default();
    for (key, outcome) in keys.iter().zip(project::decide(call, locale, &keys, decision)?) {
        batch.add(key, outcome);
    }
    result(batch)
}
