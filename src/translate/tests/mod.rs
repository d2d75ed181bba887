mod echoes;
mod examples;
mod instance;
mod properties;
mod scripts;
mod wording;

use crate::runtime::Failure;
use crate::runtime::host::TransportError;
use crate::testing::{FakeHost, Seen, answer, settings};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::time::Duration;

fn call(host: &FakeHost, tool: &str, arguments: Value) -> Result<Value, Failure> {
    host.call_tool(&settings(&[]), tool, arguments)
}

fn translate(host: &FakeHost, q: &str) -> Value {
    call(host, "translate", json!({ "q": q, "source": "en", "target": "fr" })).unwrap()
}

fn codes(result: &Value) -> Vec<&str> {
    result["warnings"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|w| w["code"].as_str().unwrap())
        .collect()
}

/// A model that turns each `e` into `é`, and keeps its markers.
fn accents(text: &str) -> String {
    text.replace('e', "é")
}

/// A model that knows the answers to a few texts, best first, and echoes all others.
fn phrase_book(phrases: &'static [(&str, &[&str])]) -> FakeHost {
    FakeHost::new(move |seen| {
        let asked = seen.body["alternatives"].as_u64().unwrap_or(0) as usize;
        let answers = seen.texts().into_iter().map(|text| {
            match phrases.iter().find(|(source, _)| *source == text) {
                Some((_, answers)) => answers.iter().copied().take(1 + asked).collect(),
                None => vec![text],
            }
        });
        let (best, others): (Vec<_>, Vec<_>) =
            answers.map(|all: Vec<&str>| (all[0], all[1..].to_vec())).unzip();
        answer(200, json!({ "translatedText": best, "alternatives": others }))
    })
}

fn sentences(count: usize) -> String {
    (0..count).map(|n| format!("Here comes sentence number {n} of the text. ")).collect()
}
