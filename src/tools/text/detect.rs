//! The tool `detect`: detect languages.

use super::shared::q_or_text;
use crate::libretranslate::{Client, Detection};
use crate::runtime::{Call, Failure, Warning};
use crate::tools::{
    ArgumentError, Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Each costs a request.
const MAX_TEXTS: usize = 20;

pub const TOOL: Tool = Tool {
    name: "detect",
    alias: None,
    title: "Detect languages",
    description: "Detects the language of each text, in order, among the languages of this LibreTranslate. \
        A few words are often misjudged.",
    needs: Needs::Nothing,
    effect: Effect::AsksUpstream,
    params: &[
        Param::optional(
            "q",
            ParamKind::ProseList { max: MAX_TEXTS },
            "The texts. Give this or `text`.",
        ),
        Param::optional("text", ParamKind::Prose, "One text, in place of `q`."),
    ],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    #[serde(borrow)]
    q: Option<Vec<&'a str>>,
    text: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    /// Of the first text.
    language: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<f64>,
    input_count: usize,
    detections: Vec<Detection>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let input: Input = arguments.parse()?;
    let texts =
        q_or_text(input.q, input.text.filter(|text| !text.is_empty()).map(|text| vec![text]))?;
    if let Some(index) = texts.iter().position(|text| text.trim().is_empty()) {
        return Err(
            ArgumentError::new(&format!("q.{index}"), "a blank text has no language").into()
        );
    }
    let detections = Client::new(call).detect(&texts)?;
    let mut warnings = Vec::new();
    for (index, (text, detection)) in texts.iter().zip(&detections).enumerate() {
        warnings.extend(detection.doubt(text, &format!("q.{index}")));
    }
    result(Output {
        language: detections.first().map(|first| first.language.clone()).unwrap_or_default(),
        confidence: detections.first().and_then(|first| first.confidence),
        input_count: texts.len(),
        warnings,
        detections,
    })
}
