use super::{EntryName, KEY, LOCALE};
use crate::project::{self, Verdict};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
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
    effect: Effect::AsksUpstreamAndWrites { destructive: false },
    params: &[LOCALE, KEY],
    output: schema::of::<Verdict>,
    text_part: None,
    run,
};

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let EntryName { locale, key } = arguments.parse()?;
    result(project::retranslate(call, locale, key)?)
}
