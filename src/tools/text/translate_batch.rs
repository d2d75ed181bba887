//! The tool `translate_batch`: translate many texts.

use super::shared::{self, FORMAT, GLOSSARY, SOURCE, TermArgument, TextFormat};
use crate::runtime::{Call, Coded, Failure, Progress, Warning};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use crate::translate::{Job, Translation, Translator, UpstreamError};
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
        Param::optional(
            "q",
            ParamKind::ProseList { max: MAX_TEXTS },
            "The texts. Give this or `text`.",
        ),
        Param::optional("text", ParamKind::ProseList { max: MAX_TEXTS }, "Another name for `q`."),
        Param::required(
            "targets",
            ParamKind::Names { max: MAX_TARGETS },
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
    format: TextFormat,
    #[serde(default)]
    glossary: Vec<TermArgument>,
}

#[derive(Default, Serialize, JsonSchema)]
struct Output {
    results: Vec<TargetResult>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remaining: Vec<Remaining>,
}

#[derive(Default, Serialize, JsonSchema)]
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
    let glossary = shared::glossary(&input.glossary);

    let targets_done = Cell::new(0);
    let report_overall = |Progress { done, total }| {
        let done = targets_done.get() * total + done;
        call.report(Progress { done, total: input.targets.len() * total });
    };
    let mut translator = Translator::new(call.reporting_to(&report_overall));
    translator.set_plain_text(input.format.kind().is_plain());
    let mut source = shared::source(input.source).map(str::to_owned);
    let mut output = Output::default();
    let mut first_error: Option<UpstreamError> = None;
    // After an error such as the deadline, the other targets are not even tried.
    let mut fatal_error: Option<UpstreamError> = None;
    for &target in &input.targets {
        let mut result = TargetResult { target: target.into(), ..TargetResult::default() };
        let mut error = fatal_error.clone();
        if error.is_none() {
            let job =
                Job { source: source.as_deref(), target, glossary: &glossary, alternatives: 0 };
            let outcome = translator.translate(&job, &layouts);
            source = outcome.detected.map(|found| found.language).or(source);
            result.warnings = outcome.warnings;
            result.add_finished(outcome.translations);
            error = outcome.error;
        }
        if let Some(error) = error {
            result.add_error(&error);
            if error.ends_the_run() {
                let from = result.translations.len();
                output.remaining.push(Remaining { target: target.into(), from });
                fatal_error = Some(error.clone());
            }
            first_error.get_or_insert(error);
        }
        output.results.push(result);
        targets_done.set(targets_done.get() + 1);
    }
    let has_nothing = output.results.iter().all(|result| result.translations.is_empty());
    match first_error {
        Some(error) if has_nothing && !error.is_out_of_time() => Err(error.into()),
        _ => result(output),
    }
}

impl TargetResult {
    /// Takes the translations up to the first that was not finished.
    fn add_finished(&mut self, translations: Vec<Option<Translation>>) {
        for (index, translation) in translations.into_iter().enumerate() {
            let Some(translation) = translation else { break };
            for Warning { code, message } in translation.warnings {
                self.warnings.push(Warning { code, message: format!("q.{index}: {message}") });
            }
            self.translations.push(translation.text);
        }
    }

    /// Running out of time is only a warning, since the next call goes on from there.
    fn add_error(&mut self, error: &UpstreamError) {
        let warning = Warning::new(error.code(), error.to_string());
        if !error.is_out_of_time() {
            self.error = Some(warning.clone());
        }
        self.warnings.push(warning);
    }
}
