//! The tool `review_decide`: approve or reject translations.

use super::shared::{BatchResult, LOCALE, MAX_BATCH};
use crate::project::{self, Decision};
use crate::runtime::{Call, Failure};
use crate::tools::{
    ArgumentError, Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema,
};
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
        Param::required(
            "keys",
            ParamKind::Names { max: MAX_BATCH },
            "As entries_list spells them.",
        ),
        Param::required("decision", ParamKind::Choice(&["approve", "reject"]), "For all the keys."),
        Param::optional(
            "acceptFinding",
            ParamKind::Switch,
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
    decision: DecisionArgument,
    #[serde(default)]
    accept_finding: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum DecisionArgument {
    Approve,
    Reject,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locale, keys, decision, accept_finding } = arguments.parse()?;
    let decision = match decision {
        DecisionArgument::Approve => Decision::Approve { accepts_finding: accept_finding },
        DecisionArgument::Reject if accept_finding => {
            return Err(ArgumentError::new("acceptFinding", "it goes only with approve").into());
        }
        DecisionArgument::Reject => Decision::Reject,
    };
    let mut batch = BatchResult::default();
    for (key, outcome) in keys.iter().zip(project::decide(call, locale, &keys, decision)?) {
        batch.add(key, outcome);
    }
    result(batch)
}
