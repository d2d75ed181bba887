//! `tools/call`: runs a tool, and relays its progress.

use super::call_log::CallLog;
use super::error::RpcError;
use super::request::Request;
use super::revision::Revision;
use super::transport::{Notify, Transport};
use crate::runtime::{Call, Failure, Progress, Settings};
use crate::tools::{self, Arguments, Tool};
use rmcp::model::{
    JsonRpcNotification, JsonRpcVersion2_0, ProgressNotification, ProgressNotificationParam,
    ProgressToken,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::Cell;

/// How a call of a tool ended, before redaction.
pub struct ToolOutcome {
    pub tool: &'static Tool,
    /// Absent when they were refused.
    pub arguments: Option<Arguments>,
    pub result: Result<Value, Failure>,
}

pub fn run(
    mut request: Request,
    revision: Revision,
    transport: &Transport,
    call: Call,
) -> Result<ToolOutcome, RpcError> {
    let name = request.take_name()?;
    let tool = tools::find(&name, call.settings).ok_or(RpcError::UnknownTool(name))?;
    let started = call.host.now();
    let log = |failure| {
        let duration = call.host.now().saturating_sub(started);
        CallLog { tool: tool.name, identity: transport.identity, duration, failure }
            .write(call.settings);
    };
    if let Some(scope) = needed_scope(tool, call.settings)
        && transport.identity.lacks(scope)
    {
        log(Some("INSUFFICIENT_SCOPE"));
        return Err(RpcError::InsufficientScope { tool: tool.name, scope: scope.into() });
    }
    let token =
        request.meta("progressToken").and_then(|token| ProgressToken::deserialize(token).ok());
    let listener =
        transport.notify.zip(token).map(|(notify, token)| Listener::open(notify, token, revision));
    let relay = |progress| {
        if let Some(listener) = &listener {
            listener.tell(tool, progress);
        }
    };
    let outcome = match Arguments::check(tool.params, request.take_arguments()) {
        Ok(arguments) => {
            let result = tool.invoke(call.reporting_to(&relay), &arguments);
            ToolOutcome { tool, arguments: Some(arguments), result }
        }
        Err(error) => ToolOutcome { tool, arguments: None, result: Err(error.into()) },
    };
    log(outcome.result.as_ref().err().map(|failure| failure.code));
    Ok(outcome)
}

fn needed_scope<'s>(tool: &Tool, settings: &'s Settings) -> Option<&'s str> {
    if !tool.effect.writes() {
        return None;
    }
    settings.oauth.as_ref()?.write_scope.as_deref()
}

/// A client that asked to hear how far its call is.
struct Listener<'a> {
    notify: Notify<'a>,
    token: ProgressToken,
    revision: Revision,
    last_done: Cell<Option<usize>>,
}

impl<'a> Listener<'a> {
    fn open(notify: Notify<'a>, token: ProgressToken, revision: Revision) -> Self {
        notify(None);
        Self { notify, token, revision, last_done: Cell::new(None) }
    }

    /// The notification holds only numbers and our own words, and so nothing to redact.
    fn tell(&self, tool: &Tool, Progress { done, total }: Progress) {
        // The protocol wants progress to rise with each notification.
        if Some(done) <= self.last_done.get() {
            return;
        }
        self.last_done.set(Some(done));
        let mut params = ProgressNotificationParam::new(self.token.clone(), done as f64);
        if self.revision.has_progress_messages() {
            let percent = (done as u64 * 100).checked_div(total as u64).unwrap_or(100);
            params.message = Some(format!("{}: {percent}% done", tool.title));
        }
        let notification = ProgressNotification::new(params);
        let mut message = json!(JsonRpcNotification { jsonrpc: JsonRpcVersion2_0, notification });
        // rmcp would write 3.0, which a client that reads these counts as integers refuses.
        message["params"]["progress"] = done.into();
        message["params"]["total"] = total.into();
        (self.notify)(Some(&message.to_string()));
    }
}
