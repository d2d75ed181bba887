//! The Model Context Protocol, without sessions: each message is answered from itself alone.

mod era;
mod rpc;
mod tool_call;

use crate::runtime::log::{self, Level};
use crate::runtime::{Call, NAME, VERSION};
use crate::tools;
use era::Era;
use http::{HeaderMap, StatusCode};
use rpc::{Message, Request, RpcError};
use serde_json::{Value, json};

/// The tool list changes only when the server restarts with other settings.
const CACHE_TTL_MS: u64 = 300_000;
/// The calls of a batch share one deadline, so a longer one could not finish.
const MAX_BATCH_MESSAGES: usize = 32;

const INSTRUCTIONS: &str = "Translates with a private LibreTranslate instance. Placeholders, \
    markup, code and URLs are protected, so pass text as it is, with format set for HTML or \
    Markdown. Read the warnings in each result.";

/// What the protocol needs to know of the way a message came.
pub struct Transport<'a> {
    /// Absent on stdio, which has no headers to check.
    pub headers: Option<&'a HeaderMap>,
    /// Present when the client takes notifications ahead of the reply.
    pub notify: Option<Notify<'a>>,
}

/// Opens the stream of notifications, and sends one if given.
pub type Notify<'a> = &'a dyn Fn(Option<&Value>);

pub struct Reply {
    pub status: StatusCode,
    pub message: Value,
}

/// The JSON-RPC error for a request that was refused before its message was read.
pub fn refusal(reason: &str) -> Value {
    RpcError::Refused(reason.into()).to_message(Value::Null)
}

/// Answers one body. Notifications get no reply.
pub fn reply(body: &[u8], transport: &Transport, call: Call) -> Option<Reply> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    match serde_json::from_slice(body) {
        Ok(Value::Array(batch)) => reply_to_batch(batch, transport, call),
        Ok(message) => reply_to_message(message, transport, call),
        Err(error) => Some(failed(Value::Null, &RpcError::Parse(error), Era::Handshake, call)),
    }
}

/// Protocol 2025-03-26 alone has batches.
fn reply_to_batch(batch: Vec<Value>, transport: &Transport, call: Call) -> Option<Reply> {
    if !(1..=MAX_BATCH_MESSAGES).contains(&batch.len()) || !era::takes_batches(transport.headers) {
        let rule =
            format!("only protocol 2025-03-26 has batches, of 1 to {MAX_BATCH_MESSAGES} messages");
        return Some(failed(Value::Null, &RpcError::InvalidRequest(rule), Era::Handshake, call));
    }
    let transport = Transport { headers: transport.headers, notify: None };
    let replies =
        batch.into_iter().filter_map(|message| reply_to_message(message, &transport, call));
    let messages: Vec<_> = replies.map(|reply| reply.message).collect();
    (!messages.is_empty()).then(|| Reply { status: StatusCode::OK, message: messages.into() })
}

fn reply_to_message(message: Value, transport: &Transport, call: Call) -> Option<Reply> {
    let mut request = match Message::from(message) {
        Message::Request(request) => request,
        Message::NeedsNoReply => return None,
        Message::Invalid { id, error } => return Some(failed(id, &error, Era::Handshake, call)),
    };
    let id = request.id.take();
    let era = match Era::of(&request, transport.headers) {
        Ok(era) => era,
        Err(error) => return Some(failed(id, &error, Era::Stateless, call)),
    };
    Some(match dispatch(request, era, transport, call) {
        Ok(mut result) => {
            if era == Era::Stateless {
                result["resultType"] = "complete".into();
                result["_meta"] = json!({ "io.modelcontextprotocol/serverInfo": server_info() });
            }
            Reply { status: StatusCode::OK, message: rpc::success(id, result) }
        }
        Err(error) => failed(id, &error, era, call),
    })
}

fn dispatch(
    request: Request,
    era: Era,
    transport: &Transport,
    call: Call,
) -> Result<Value, RpcError> {
    match (request.method.as_str(), era) {
        ("tools/call", _) => tool_call::run(request.params, transport.notify, call),
        ("tools/list", _) => {
            if request.params.get("cursor").is_some_and(|cursor| !cursor.is_null()) {
                return Err(RpcError::InvalidParams(
                    "the tool list has one page, and no cursor".into(),
                ));
            }
            let tools: Vec<_> = tools::listed(call.settings).map(tools::Tool::describe).collect();
            let list = Value::from_iter([("tools", tools)]);
            Ok(if era == Era::Stateless { cacheable(list) } else { list })
        }
        ("server/discover", Era::Stateless) => Ok(cacheable(json!({
            "supportedVersions": era::VERSIONS,
            "capabilities": { "tools": {} },
            "instructions": INSTRUCTIONS,
        }))),
        ("initialize", Era::Handshake) => Ok(json!({
            "protocolVersion": era::negotiate(request.params.get("protocolVersion"))?,
            "capabilities": { "tools": {} },
            "serverInfo": server_info(),
            "instructions": INSTRUCTIONS,
        })),
        ("ping", Era::Handshake) => Ok(json!({})),
        _ => Err(RpcError::MethodNotFound(request.method)),
    }
}

fn server_info() -> Value {
    json!({ "name": NAME, "title": "LibreTranslate", "version": VERSION })
}

fn cacheable(mut result: Value) -> Value {
    result["ttlMs"] = CACHE_TTL_MS.into();
    result["cacheScope"] = "private".into();
    result
}

fn failed(id: Value, error: &RpcError, era: Era, call: Call) -> Reply {
    log::write(
        call.settings,
        Level::Warn,
        format_args!("refused with JSON-RPC error {}", error.code()),
    );
    let mut message = error.to_message(id);
    crate::runtime::redact::Redactor::new(call.settings).value(&mut message["error"]);
    Reply { status: error.status(era), message }
}
