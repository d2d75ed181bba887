use super::shared::{
    self, FLAVOR, FORMAT, FRONT_MATTER, Format, GLOSSARY, MarkdownArguments, SOURCE, TARGET, Term,
};
use crate::runtime::{Call, Failure, Warning};
use crate::tools::{ArgumentError, Arguments, Effect, Kind, Needs, Param, Tool, result, schema};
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
        Param::optional("q", Kind::Prose, "The text to translate. Give this or `text`."),
        Param::optional("text", Kind::Prose, "Another name for `q`."),
        TARGET,
        SOURCE,
        FORMAT,
        Param::optional(
            "alternatives",
            Kind::Number { min: 0, max: MAX_ALTERNATIVES },
            "Other translations, of plain text only. Default: 0 with `q`, 3 with `text`.",
        ),
        GLOSSARY,
        Param::optional(
            "raw",
            Kind::Switch,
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
    format: Option<Format>,
    alternatives: Option<usize>,
    #[serde(default)]
    glossary: Vec<Term>,
    #[serde(default)]
    raw: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    translated_text: String,
    source: String,
    target: String,
    format: Format,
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
    let usual_format = if markdown.are_given() { Format::Markdown } else { Format::Text };
    let format = input.format.unwrap_or(usual_format);
    let alternatives = match (input.alternatives, format) {
        (None, Format::Text) if input.q != Some(text) => OFFICIAL_ALTERNATIVES,
        (Some(1..), Format::Html | Format::Markdown) => {
            let problem = "only plain text has alternatives. Leave them out for html and markdown";
            return Err(ArgumentError::new("alternatives", problem).into());
        }
        (asked, _) => asked.unwrap_or(0),
    };
    let ignores_glossary = input.raw && !input.glossary.is_empty();
    let glossary = shared::glossary(input.glossary);
    let job = Job {
        source: shared::source(input.source),
        target: input.target,
        glossary: &glossary,
        alternatives,
    };

    let mut translator = Translator::new(call).unescaped(format.kind().is_plain());
    let outcome = if input.raw {
        translator.translate_raw(&job, text, format == Format::Html)
    } else {
        let page = format.kind().read(text, &markdown.options())?;
        let mut outcome = translator.translate(&job, &[page.layout]);
        outcome.warnings.extend(page.warnings);
        outcome
    };
    let source = job.source.map_or("auto", |_| &outcome.source).to_owned();
    let (target, detected_language) = (outcome.target.clone(), outcome.detected.clone());
    let (translation, mut warnings) = outcome.into_whole()?;

    warnings.extend(format.kind().warning(text, &translation.text));

    let returned = translation.alternatives.len();
    if input.alternatives.is_some_and(|asked| returned < asked) {
        let message = format!(
            "{returned} of the {alternatives} alternatives asked for came back sound and distinct."
        );
        warnings.push(Warning::new("FEWER_ALTERNATIVES", message));
    }
    if ignores_glossary {
        warnings
            .push(Warning::new("GLOSSARY_NOT_APPLIED", "With raw, the glossary is not applied."));
    }
    let if_asked = |count| (alternatives > 0).then_some(count);
    result(Output {
        translated_text: translation.text,
        source,
        target,
        format,
        detected_language,
        alternatives: (alternatives > 0).then_some(translation.alternatives),
        alternatives_requested: if_asked(alternatives),
        alternatives_returned: if_asked(returned),
        warnings,
    })
}
