use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An error with a stable code for programs to match on.
pub trait Coded: std::error::Error {
    fn code(&self) -> &'static str;
}

/// A failed tool call, as its caller reads it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    pub error: String,
    pub code: &'static str,
}

impl<E: Coded> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { error: error.to_string(), code: error.code() }
    }
}

/// Something the caller should know about a result that is still usable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Warning {
    pub code: String,
    pub message: String,
}

impl Warning {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }
}

/// The start of someone else's text, on one line and at most `max_chars` long, to quote in a message.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty());
    let mut line = words.flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let mut start: String = line.by_ref().take(max_chars).collect();
    if line.next().is_some() {
        start.pop();
        start.push('…');
    }
    start
}
