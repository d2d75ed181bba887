//! `tools/call`: runs a tool, relays its progress, and words its result or failure.

use super::Notify;
use super::rpc::RpcError;
use crate::runtime::log::{self, Level};
use crate::runtime::redact::Redactor;
use crate::runtime::settings::Caller;
use crate::runtime::{Call, Progress};
use crate::tools;
use serde_json::{Map, Value, json};
use std::cell::Cell;

pub fn run(
    mut params: Map<String, Value>,
    notify: Option<Notify>,
    call: Call,
) -> Result<Value, RpcError> {
    let Some(Value::String(name)) = params.swap_remove("name") else {
        return Err(RpcError::InvalidParams("name must be a tool's name".into()));
    };
    let tool = tools::find(&name, call.settings).ok_or(RpcError::UnknownTool(name))?;
    let arguments = params.swap_remove("arguments").unwrap_or_default();

    let token = params.get("_meta").and_then(|meta| meta.get("progressToken"));
    let listener = notify.zip(token.filter(|token| token.is_string() || token.is_number()));
    if let Some((notify, _)) = listener {
        notify(None);
    }
    let reported = Cell::new(None);
    let relay = |Progress { done, total }| {
        // The protocol wants progress to rise with each notification.
        if let Some((notify, token)) = listener.filter(|_| Some(done) > reported.get()) {
            reported.set(Some(done));
            let params = json!({ "progressToken": token, "progress": done, "total": total });
            notify(Some(
                &json!({ "jsonrpc": "2.0", "method": "notifications/progress", "params": params }),
            ));
        }
    };

    let settings = call.settings;
    Ok(match tool.call(call.reporting_to(&relay), arguments) {
        Ok(result) => {
            log::write(settings, Level::Debug, format_args!("{} succeeded", tool.name));
            let content = text_content(tool.text_part.map_or(&result, |field| &result[field]));
            Value::from_iter([("content", content), ("structuredContent", result)])
        }
        Err(failure) => {
            // In the terminal the command itself prints the failure.
            if settings.caller != Caller::Terminal {
                log::write(
                    settings,
                    Level::Warn,
                    format_args!("{} failed: {}", tool.name, failure.code),
                );
            }
            let error = Redactor::new(settings).text(&failure.error);
            let content = text_content(&json!({ "error": error, "code": failure.code }));
            json!({ "content": content, "isError": true })
        }
    })
}

fn text_content(value: &Value) -> Value {
    let text = serde_json::to_string(value).unwrap_or_default();
    vec![Value::from_iter([("type", Value::from("text")), ("text", text.into())])].into()
}
