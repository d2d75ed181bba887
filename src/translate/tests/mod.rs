mod instance;
mod properties;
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

fn sentences(count: usize) -> String {
    (0..count).map(|n| format!("Here comes sentence number {n} of the text. ")).collect()
}
