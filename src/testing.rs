//! A scripted LibreTranslate on a clock that only moves when the core waits.

use crate::runtime::host::{Completed, Host, Request, RequestSet, Response, TransportError};
use crate::runtime::{Call, Failure, Settings};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::time::Duration;

/// The log is quiet unless `variables` say otherwise, since the test runner cannot capture it.
pub fn settings(variables: &[(&str, &str)]) -> Settings {
    let variables = [variables, &[("LOG_LEVEL", "error")]].concat();
    let lookup = |asked: &str| Some(variables.iter().find(|(name, _)| *name == asked)?.1.into());
    Settings::read(lookup).unwrap()
}

pub type Outcome = Result<Response, TransportError>;

pub fn answer(status: u16, body: Value) -> Outcome {
    let (status, body) = (status.try_into().unwrap(), body.to_string().into());
    Ok(Response { status, body, ..Response::default() })
}

/// One request as the upstream saw it. A body that is not JSON shows as a string.
#[derive(Clone, Debug)]
pub struct Seen {
    pub path: String,
    pub body: Value,
    pub at: Duration,
}

impl Seen {
    pub fn texts(&self) -> Vec<&str> {
        let q = &self.body["q"];
        q.as_array()
            .map_or(std::slice::from_ref(q), Vec::as_slice)
            .iter()
            .filter_map(Value::as_str)
            .collect()
    }

    /// What LibreTranslate would answer, with `model` for its model.
    pub fn answered_by(&self, model: impl Fn(&str) -> String) -> Outcome {
        let english = json!({ "language": "en", "confidence": 90.0 });
        let codes = ["ar", "de", "en", "fr", "pl", "pt", "ru", "zh-Hans"];
        let texts: Vec<_> = self.texts().into_iter().map(model).collect();
        let mut body = match self.path.as_str() {
            "/languages" => {
                codes.map(|code| json!({ "code": code, "name": code, "targets": codes })).into()
            }
            "/detect" => json!([english]),
            _ if self.body["q"].is_array() => json!({ "translatedText": texts }),
            _ => json!({ "translatedText": texts[0] }),
        };
        if self.body["source"] == "auto" {
            body["detectedLanguage"] = english;
        }
        answer(200, body)
    }
}

pub struct FakeHost {
    script: Box<dyn Fn(&Seen) -> Outcome>,
    latency: Duration,
    clock: Cell<Duration>,
    pub seen: RefCell<Vec<Seen>>,
}

impl FakeHost {
    pub fn new(script: impl Fn(&Seen) -> Outcome + 'static) -> Self {
        Self {
            script: Box::new(script),
            latency: Duration::ZERO,
            clock: Cell::default(),
            seen: RefCell::default(),
        }
    }

    pub fn translating(model: impl Fn(&str) -> String + 'static) -> Self {
        Self::new(move |seen| seen.answered_by(&model))
    }

    pub fn echoing() -> Self {
        Self::translating(str::to_owned)
    }

    pub fn with_latency(self, latency: Duration) -> Self {
        Self { latency, ..self }
    }

    /// Every text that was sent to be translated, in order.
    pub fn texts_sent(&self) -> Vec<String> {
        let seen = self.seen.borrow();
        seen.iter()
            .filter(|seen| seen.path == "/translate")
            .flat_map(Seen::texts)
            .map(str::to_owned)
            .collect()
    }

    pub fn call_tool(
        &self,
        settings: &Settings,
        name: &str,
        arguments: Value,
    ) -> Result<Value, Failure> {
        crate::tools::find(name, settings).unwrap().call(Call::new(self, settings), arguments)
    }
}

impl Host for FakeHost {
    fn now(&self) -> Duration {
        self.clock.get()
    }

    fn sleep(&self, duration: Duration) {
        self.clock.set(self.now() + duration);
    }

    fn request_set(&self, _max_answer_bytes: usize) -> Box<dyn RequestSet + '_> {
        Box::new(FakeRequests { host: self, pending: Vec::new() })
    }
}

struct FakeRequests<'a> {
    host: &'a FakeHost,
    pending: Vec<(usize, Duration, Outcome)>,
}

impl RequestSet for FakeRequests<'_> {
    fn abandon(&mut self) {
        self.pending.clear();
    }

    fn start(&mut self, id: usize, request: Request) {
        let bytes = request.body.unwrap_or_default();
        let body = serde_json::from_slice(&bytes);
        let body = body.unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        let seen = Seen {
            path: request.path.split('?').next().unwrap().into(),
            body,
            at: self.host.now(),
        };
        self.pending.push((id, seen.at + self.host.latency, (self.host.script)(&seen)));
        self.host.seen.borrow_mut().push(seen);
    }

    fn wait(&mut self, longest: Duration) -> Option<Completed> {
        let next = self.pending.first().map(|(_, due, _)| due.saturating_sub(self.host.now()));
        let Some(next) = next.filter(|next| *next <= longest) else {
            self.host.sleep(longest);
            return None;
        };
        self.host.sleep(next);
        let (id, _, outcome) = self.pending.remove(0);
        Some(Completed { id, outcome })
    }
}
