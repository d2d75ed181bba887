//! The tool `translate`: translate text.

use super::shared::{
    self, FLAVOR, FORMAT, FRONT_MATTER, GLOSSARY, MarkdownArguments, SOURCE, TARGET, TermArgument,
    TextFormat,
};
use crate::runtime::{Call, Failure, Warning};
use crate::tools::{
    ArgumentError, Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema,
};
use crate::translate::{Detection, Job, Translator};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Each one is another beam for the model to search.
const MAX_ALTERNATIVES: u64 = 10;
/// What users of `@libretranslate/mcp`, who write `text` for `q`, have always had.
const OFFICIAL_ALTERNATIVES: usize = 3;

pub const TOOL: Tool = Tool {
    name: "translate",
    alias: None,
    title: "Translate text",
    description: "Translates plain text, HTML or Markdown with a private LibreTranslate. Placeholders, \
        ICU plurals, tags, code, URLs, paths and white space come back unchanged, so pass the text as it \
        is. Read `warnings`. For a long document, use translate_file.",
    needs: Needs::Nothing,
    effect: Effect::AsksUpstream,
    params: &[
        Param::optional("q", ParamKind::Prose, "The text to translate. Give this or `text`."),
        Param::optional("text", ParamKind::Prose, "Another name for `q`."),
        TARGET,
        SOURCE,
        FORMAT,
        Param::optional(
            "alternatives",
            ParamKind::Number { min: 0, max: MAX_ALTERNATIVES },
            "Other translations, of plain text only. Default: 0 with `q`, 3 with `text`.",
        ),
        GLOSSARY,
        Param::optional(
            "raw",
            ParamKind::Switch,
            "Sends the text untouched, with no protection and no glossary.",
        ),
        FLAVOR,
        FRONT_MATTER,
    ],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    q: Option<&'a str>,
    text: Option<&'a str>,
    target: &'a str,
    source: Option<&'a str>,
    format: Option<TextFormat>,
    alternatives: Option<usize>,
    #[serde(default)]
    glossary: Vec<TermArgument>,
    #[serde(default)]
    raw: bool,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    translated_text: String,
    source: String,
    target: String,
    format: TextFormat,
    #[serde(skip_serializing_if = "Option::is_none")]
    detected_language: Option<Detection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alternatives: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alternatives_requested: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alternatives_returned: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let input: Input = arguments.parse()?;
    let text = shared::q_or_text(input.q, input.text)?;
    let markdown: MarkdownArguments = arguments.parse()?;
    let usual_format = if markdown.are_given() { TextFormat::Markdown } else { TextFormat::Text };
    let format = input.format.unwrap_or(usual_format);
    let alternatives = alternatives_to_ask_for(&input, text, format)?;
    let glossary = shared::glossary(&input.glossary);
    let source = shared::source(input.source);
    let job = Job { source, target: input.target, glossary: &glossary, alternatives };

    let mut translator = Translator::new(call);
    translator.set_plain_text(format.kind().is_plain());
    let outcome = if input.raw {
        translator.translate_raw(&job, text, format == TextFormat::Html)
    } else {
        let page = format.kind().read(text, &markdown.options())?;
        let mut outcome = translator.translate(&job, &[page.layout]);
        outcome.warnings.extend(page.warnings);
        outcome
    };
    let source = if source.is_some() { outcome.source.clone() } else { "auto".into() };
    let (target, detected_language) = (outcome.target.clone(), outcome.detected.clone());
    let (translation, mut warnings) = outcome.into_whole()?;
    warnings.extend(format.kind().warning(text, &translation.text));
    warnings.extend(unmet_arguments(&input, translation.alternatives.len()));

    let mut output = Output {
        translated_text: translation.text,
        source,
        target,
        format,
        detected_language,
        warnings,
        ..Output::default()
    };
    if alternatives > 0 {
        output.alternatives_requested = Some(alternatives);
        output.alternatives_returned = Some(translation.alternatives.len());
        output.alternatives = Some(translation.alternatives);
    }
    result(output)
}

fn alternatives_to_ask_for(
    input: &Input,
    text: &str,
    format: TextFormat,
) -> Result<usize, ArgumentError> {
    match (input.alternatives, format) {
        (None, TextFormat::Text) if input.q != Some(text) => Ok(OFFICIAL_ALTERNATIVES),
        (Some(1..), TextFormat::Html | TextFormat::Markdown) => {
            let problem = "only plain text has alternatives. Leave them out for html and markdown";
            Err(ArgumentError::new("alternatives", problem))
        }
        (asked, _) => Ok(asked.unwrap_or(0)),
    }
}

/// Warnings about what the caller asked for and did not get. `returned` counts the alternatives.
fn unmet_arguments(input: &Input, returned: usize) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if let Some(asked) = input.alternatives
        && returned < asked
    {
        let message = format!(
            "{returned} of the {asked} alternatives asked for came back sound and distinct."
        );
        warnings.push(Warning::new("FEWER_ALTERNATIVES", message));
    }
    if input.raw && !input.glossary.is_empty() {
        let message = "With raw, the glossary is not applied.";
        warnings.push(Warning::new("GLOSSARY_NOT_APPLIED", message));
    }
    warnings
}
