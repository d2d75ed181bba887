//! The tool `translation_retranslate_entry`: translate one entry again.

use super::shared::{KEY, LOCALE};
use crate::project::{self, EntryResult};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use serde::Deserialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "translation_retranslate_entry",
    alias: Some("translation.retranslateEntry"),
    title: "Translate one entry again",
    description: "Has LibreTranslate translate one key afresh, with the glossary as it is now, and \
                  writes the result over the locale's value if it passes the integrity gate. It \
                  ignores the budget. The same text gives the same translation, so use it after \
                  the source or the glossary changed.",
    needs: Needs::FolderAndSpend,
    effect: Effect::AsksUpstreamAndWrites { destructive: true },
    params: &[
        LOCALE,
        KEY,
        Param::optional(
            "force",
            ParamKind::Switch,
            "Also replaces a person's value that humanEdits protects, or retries a rejected one.",
        ),
    ],
    output: schema::of::<EntryResult>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    locale: &'a str,
    key: &'a str,
    #[serde(default)]
    force: bool,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let Input { locale, key, force } = arguments.parse()?;
    result(project::retranslate(call, locale, key, force)?)
}
