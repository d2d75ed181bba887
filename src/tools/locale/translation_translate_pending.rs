//! The tool `translation_translate_pending`: translate what is pending.

use super::page::MAX_LIMIT;
use super::shared::{LOCALES, SETS};
use crate::project::run::{self, RunOptions, Summary};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "translation_translate_pending",
    alias: Some("translation.translatePending"),
    title: "Translate what is pending",
    description: "Has LibreTranslate translate the missing and stale keys, and writes what passes \
                  the integrity gate. When the result has remaining, time ran out: call it again. \
                  counts gives each list's full size. Write the keys in protected, \
                  integrityMismatches and providerFailures yourself.",
    needs: Needs::FolderAndSpend,
    effect: Effect::AsksUpstreamAndWrites { destructive: true },
    params: &[
        LOCALES,
        SETS,
        Param::optional(
            "keys",
            ParamKind::Names { max: MAX_KEYS },
            "Only these keys. Default: all.",
        ),
        Param::optional("missingOnly", ParamKind::Switch, "Leaves stale keys as they are."),
        Param::optional(
            "limit",
            ParamKind::Number { min: 1, max: MAX_LIMIT },
            "The most replaced, protected and pruned keys to name.",
        ),
        Param::optional(
            "dryRun",
            ParamKind::Switch,
            "Lists what a run would do. Sends and writes nothing.",
        ),
    ],
    output: schema::of::<Summary>,
    text_part: None,
    run,
};

/// More than a request can hold.
const MAX_KEYS: usize = 100_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Input {
    keys: Option<Vec<String>>,
    #[serde(default)]
    missing_only: bool,
    #[serde(default)]
    dry_run: bool,
    limit: Option<usize>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { keys, missing_only, dry_run, limit } = arguments.parse()?;
    let selection = arguments.parse()?;
    let options = RunOptions { selection, keys, missing_only, is_dry: dry_run, limit };
    result(run::translate_pending(call, &options)?)
}
