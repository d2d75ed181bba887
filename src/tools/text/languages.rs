//! The tool `languages`: list languages.

use crate::libretranslate::{Client, OfferedLanguage};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Tool, result, schema};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "languages",
    alias: None,
    title: "List languages",
    description: "Lists the languages of this LibreTranslate, each with the codes that it can be translated to.",
    needs: Needs::Nothing,
    effect: Effect::AsksUpstream,
    params: &[],
    output: schema::of::<Output>,
    text_part: Some("languages"),
    run,
};

#[derive(Serialize, JsonSchema)]
struct Output {
    count: usize,
    languages: Vec<OfferedLanguage>,
}

fn run(call: Call, _: &Arguments) -> Result<Value, Failure> {
    let languages = Client::new(call).languages()?.to_vec();
    result(Output { count: languages.len(), languages })
}
