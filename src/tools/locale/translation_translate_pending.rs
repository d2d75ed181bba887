use super::LOCALES;
use crate::project::run::{self, Summary};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Kind, Needs, Param, Tool, result, schema};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "translation_translate_pending",
    alias: Some("translation.translatePending"),
    title: "Translate what is pending",
    description: "Has LibreTranslate translate every missing and stale key, and writes each result \
                  that passes the integrity gate. It saves as it goes. When the result has \
                  remaining, time ran out: call it again to go on. Each key list is cut to 200, \
                  and counts gives the full sizes. Afterwards, read review_queue, and write the \
                  keys in integrityMismatches and providerFailures yourself.",
    needs: Needs::FolderAndSpend,
    effect: Effect::AsksUpstreamAndWrites { destructive: false },
    params: &[
        LOCALES,
        Param::optional(
            "dryRun",
            Kind::Switch,
            "Lists what a run would do. Sends and writes nothing.",
        ),
    ],
    output: schema::of::<Summary>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Input {
    locales: Option<Vec<String>>,
    #[serde(default)]
    dry_run: bool,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locales, dry_run } = arguments.parse()?;
    result(run::translate_pending(call, locales.as_deref(), dry_run)?)
}
