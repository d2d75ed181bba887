//! MCP over stdio: each line is a call of its own, beside the others.

use super::busy_poll;
use super::lines::{self, Line};
use super::signals::Signals;
use crate::Error;
use crate::cli::Flags;
use crate::resident;
use crate::sandbox::Sandbox;
use crate::setup::Setup;
use libretranslate_mcp_component::mcp::{ErrorCode, error_json};
use libretranslate_mcp_component::runtime::log::{self, Level};
use libretranslate_mcp_component::runtime::settings::Caller;
use libretranslate_mcp_component::runtime::{Settings, VERSION};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::{Arc, Once};
use std::time::Duration;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{AbortHandle, Id, JoinSet};
use tokio::time::timeout;

/// Each running call has an instance. More wait their turn.
const MAX_RUNNING_CALLS: usize = 64;
/// Past this many unanswered lines, no more are read.
const MAX_OPEN_LINES: usize = 1024;
/// Once the client has left, how long to wait for the next call to end before giving up on the rest.
const PARTING_GRACE: Duration = Duration::from_secs(4);

/// What the host must know of a message. Whether it is valid is for the component to say.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    id: Value,
    method: String,
    params: Option<Params>,
}

#[derive(Deserialize)]
struct Params {
    #[serde(rename = "requestId")]
    cancelled: Option<Value>,
    #[serde(rename = "protocolVersion")]
    version: Option<Value>,
}

struct Session {
    sandbox: Arc<Sandbox>,
    settings: Arc<Settings>,
    output: mpsc::UnboundedSender<Vec<u8>>,
    turns: Arc<Semaphore>,
    calls: JoinSet<()>,
    requests: HashMap<Id, (Value, AbortHandle)>,
    /// What the client asked for in `initialize`. The component keeps no session to remember it in.
    version: Option<String>,
    first_tool_call: Once,
}

pub async fn run(flags: &Flags) -> Result<ExitCode, Error> {
    let setup = Setup::read(flags, Caller::Stdio)?;
    let mut signals = Signals::listen()?;
    let sandbox = setup.sandbox()?;
    log::write(
        &setup.settings,
        Level::Info,
        format_args!("{VERSION} on stdio; {}", setup.describe()),
    );
    let mut input = lines::Reader::new(setup.settings.max_body_bytes);
    let (output, mut written) = lines::write();
    let mut session = Session {
        sandbox,
        settings: Arc::new(setup.settings),
        output,
        turns: Arc::new(Semaphore::new(MAX_RUNNING_CALLS)),
        calls: JoinSet::new(),
        requests: HashMap::new(),
        version: None,
        first_tool_call: Once::new(),
    };
    let was_signalled = loop {
        tokio::select! {
            line = input.next(), if session.calls.len() < MAX_OPEN_LINES => match line {
                Some(line) => session.take(line),
                None => break false,
            },
            true = session.next_end() => {}
            () = signals.next() => break true,
            _ = &mut written => return Ok(ExitCode::SUCCESS),
            () = busy_poll::briefly(), if session.first_tool_call.is_completed() => {}
        }
    };
    let parting = async {
        while let Ok(true) = timeout(PARTING_GRACE, session.next_end()).await {}
        session.close().await;
        timeout(PARTING_GRACE, written).await
    };
    tokio::select! {
        _ = parting => Ok(ExitCode::SUCCESS),
        () = signals.next() => if was_signalled { Err(Error::Interrupted) } else { Ok(ExitCode::SUCCESS) },
    }
}

impl Session {
    fn take(&mut self, line: Line) {
        let message = match line {
            Line::Whole(message) if message.trim_ascii().is_empty() => return,
            Line::Whole(message) => message,
            Line::TooLong { start, end } => return self.refuse_long_line(&start, &end),
        };
        let Envelope { id, method, params } = serde_json::from_slice(&message).unwrap_or_default();
        if method == "notifications/cancelled" && id.is_null() {
            let cancelled = params.and_then(|params| params.cancelled);
            let calls = self.requests.values().filter(|(id, _)| Some(id) == cancelled.as_ref());
            return calls.for_each(|(_, call)| call.abort());
        }
        if method == "initialize" {
            self.version = params.and_then(|params| params.version?.as_str().map(str::to_owned));
        }
        if method == "tools/call" {
            self.first_tool_call.call_once(resident::release_startup_pages);
        }
        let (sandbox, settings, output) =
            (self.sandbox.clone(), self.settings.clone(), self.output.clone());
        let (turns, version, own_id) = (self.turns.clone(), self.version.clone(), id.clone());
        let call = self.calls.spawn(async move {
            // A ping must not wait behind slow translations.
            let _turn = if method == "tools/call" { turns.acquire().await.ok() } else { None };
            let notifications = output.clone();
            let notify = move |json| _ = notifications.send(json);
            match sandbox.answer(message, version, notify).await {
                Ok(Some(reply)) => _ = output.send(reply),
                Ok(None) => {}
                Err(fault) => {
                    log::write(&settings, Level::Error, format_args!("{fault}"));
                    _ = output.send(internal_error(&own_id, &fault.to_string()));
                }
            }
        });
        self.requests.insert(call.id(), (id, call));
    }

    fn refuse_long_line(&self, start: &[u8], end: &[u8]) {
        let limit = self.settings.max_body_bytes;
        let reason = format!(
            "The line is larger than MAX_BODY_BYTES ({limit}). Send less, or use translate_file."
        );
        log::write(
            &self.settings,
            Level::Warn,
            format_args!("refused a line of over {limit} bytes"),
        );
        let id = id_at_either_end(start, end);
        _ = self.output.send(error_json(&id, ErrorCode::INVALID_REQUEST, &reason).into());
    }

    /// Waits for a call to end. False at once if none is running.
    async fn next_end(&mut self) -> bool {
        let Some(ended) = self.calls.join_next_with_id().await else { return false };
        self.requests.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
        true
    }

    /// Stops the calls that still run, and tells their callers.
    async fn close(mut self) {
        self.calls.shutdown().await;
        for (id, _) in self.requests.values().filter(|(id, _)| !id.is_null()) {
            _ = self.output.send(internal_error(id, "The server stopped before this call ended."));
        }
    }
}

/// The reply to a request that the component could not answer itself.
fn internal_error(id: &Value, reason: &str) -> Vec<u8> {
    error_json(id, ErrorCode::INTERNAL_ERROR, reason).into()
}

/// Without its id, a client would wait out its timeout for an answer that it already has.
fn id_at_either_end(start: &[u8], end: &[u8]) -> Value {
    let id = |object: Vec<u8>| {
        Some(serde_json::from_slice::<Envelope>(&object).ok()?.id).filter(|id| !id.is_null())
    };
    let commas =
        |bytes: &[u8]| (0..bytes.len()).filter(|&at| bytes[at] == b',').collect::<Vec<_>>();
    let first = commas(start).into_iter().find_map(|at| id([&start[..at], b"}"].concat()));
    first
        .or_else(|| commas(end).into_iter().find_map(|at| id([b"{", &end[at + 1..]].concat())))
        .unwrap_or_default()
}
