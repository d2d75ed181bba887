//! `tools/call`: runs a tool, and relays its progress.

use super::Notify;
use super::error::RpcError;
use super::request::Request;
use super::revision::Revision;
use crate::runtime::log::{self, Level};
use crate::runtime::settings::Caller;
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
    notify: Option<Notify>,
    call: Call,
) -> Result<ToolOutcome, RpcError> {
    let name = request.take_name()?;
    let tool = tools::find(&name, call.settings).ok_or(RpcError::UnknownTool(name))?;
    let token =
        request.meta("progressToken").and_then(|token| ProgressToken::deserialize(token).ok());
    let listener = notify.zip(token).map(|(notify, token)| Listener::open(notify, token, revision));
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
    log_outcome(&outcome, call.settings);
    Ok(outcome)
}

fn log_outcome(ToolOutcome { tool, result, .. }: &ToolOutcome, settings: &Settings) {
    match result {
        Ok(_) => log::write(settings, Level::Debug, format_args!("{} succeeded", tool.name)),
        // In the terminal the command itself prints the failure.
        Err(_) if settings.caller == Caller::Terminal => {}
        Err(Failure { code, .. }) => {
            log::write(settings, Level::Warn, format_args!("{} failed: {code}", tool.name));
        }
    }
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
