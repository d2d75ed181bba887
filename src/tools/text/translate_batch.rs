use super::shared::{self, FORMAT, Format, GLOSSARY, SOURCE, Term};
use crate::runtime::{Call, Coded, Failure, Progress, Warning};
use crate::tools::{Arguments, Effect, Kind, Needs, Param, Tool, result, schema};
use crate::translate::{Job, Outcome, Translator, UpstreamError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cell::Cell;

/// More texts or languages would not fit in a result that clients take.
const MAX_TEXTS: usize = 200;
pub const MAX_TARGETS: usize = 20;

pub const TOOL: Tool = Tool {
    name: "translate_batch",
    alias: None,
    title: "Translate many texts",
    description: "Translates several texts of one language into several others, protected as in translate. \
        A target that fails has `error`, and the others go on. When time runs out, `remaining` says \
        from which index of `q` to call again.",
    needs: Needs::Nothing,
    effect: Effect::AsksUpstream,
    params: &[
        Param::optional("q", Kind::ProseList { max: MAX_TEXTS }, "The texts. Give this or `text`."),
        Param::optional("text", Kind::ProseList { max: MAX_TEXTS }, "Another name for `q`."),
        Param::required(
            "targets",
            Kind::Names { max: MAX_TARGETS },
            "The languages to translate to.",
        ),
        SOURCE,
        FORMAT,
        GLOSSARY,
    ],
    output: schema::of::<Output>,
    text_part: None,
    run,
};

#[derive(Deserialize)]
struct Input<'a> {
    q: Option<Vec<&'a str>>,
    text: Option<Vec<&'a str>>,
    targets: Vec<&'a str>,
    source: Option<&'a str>,
    #[serde(default)]
    format: Format,
    #[serde(default)]
    glossary: Vec<Term>,
}

#[derive(Serialize, JsonSchema)]
struct Output {
    results: Vec<TargetResult>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remaining: Vec<Remaining>,
}

#[derive(Serialize, JsonSchema)]
struct TargetResult {
    target: String,
    /// In the order of `q`, up to the first text that was not finished.
    translations: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Warning>,
}

#[derive(Serialize, JsonSchema)]
struct Remaining {
    target: String,
    from: usize,
}

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    let input: Input = arguments.parse()?;
    let texts = shared::q_or_text(input.q, input.text)?;
    let layouts = texts.iter().map(|text| input.format.kind().layout(text));
    let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
    let glossary = shared::glossary(input.glossary);

    let targets_done = Cell::new(0);
    let overall = |Progress { done, total }| {
        call.report(Progress {
            done: targets_done.get() * total + done,
            total: input.targets.len() * total,
        });
    };
    let mut translator =
        Translator::new(call.reporting_to(&overall)).unescaped(input.format.kind().is_plain());
    let mut source = shared::source(input.source).map(str::to_owned);
    let (mut output, mut errors) =
        (Output { results: Vec::new(), remaining: Vec::new() }, Vec::new());
    for target in &input.targets {
        let mut result = TargetResult {
            target: (*target).into(),
            translations: Vec::new(),
            warnings: Vec::new(),
            error: None,
        };
        let error = match errors.last().filter(|error: &&UpstreamError| error.ends_the_run()) {
            Some(error) => Some(error.clone()),
            None => {
                let job =
                    Job { source: source.as_deref(), target, glossary: &glossary, alternatives: 0 };
                let mut outcome = translator.translate(&job, &layouts);
                source = outcome.detected.take().map(|found| found.language).or(source);
                result.fill(&mut outcome);
                outcome.error
            }
        };
        if let Some(error) = error {
            if error.ends_the_run() {
                output.remaining.push(Remaining {
                    target: result.target.clone(),
                    from: result.translations.len(),
                });
            }
            let failed = Warning::new(error.code(), error.to_string());
            result.error = (!error.is_out_of_time()).then(|| failed.clone());
            result.warnings.push(failed);
            errors.push(error);
        }
        output.results.push(result);
        targets_done.set(targets_done.get() + 1);
    }
    let is_barren = output.results.iter().all(|result| result.translations.is_empty());
    match errors.into_iter().next() {
        Some(error) if is_barren && !error.is_out_of_time() => Err(error.into()),
        _ => result(output),
    }
}

impl TargetResult {
    fn fill(&mut self, outcome: &mut Outcome) {
        self.warnings.append(&mut outcome.warnings);
        for (index, translation) in
            outcome.translations.drain(..).map_while(|done| done).enumerate()
        {
            let placed = |Warning { code, message }| Warning {
                code,
                message: format!("q.{index}: {message}"),
            };
            self.warnings.extend(translation.warnings.into_iter().map(placed));
            self.translations.push(translation.text);
        }
    }
}
