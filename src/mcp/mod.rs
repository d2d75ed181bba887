//! The Model Context Protocol, without sessions: each message is answered from itself alone.

mod call_log;
mod error;
mod listing;
mod prompts;
mod reply;
mod request;
mod revision;
mod tool_call;
mod transport;

#[cfg(test)]
mod tests;

pub use reply::{Reply, error_json};
pub use rmcp::model::ErrorCode;
pub use transport::{Channel, Identity, Transport};

use crate::runtime::Call;
use error::RpcError;
use http::StatusCode;
use reply::Payload;
use request::{Message, Request};
use revision::Revision;
use rmcp::model::ServerResult;
use serde_json::Value;

/// The calls of a batch share one deadline, so a longer one could not finish.
const MAX_BATCH_MESSAGES: usize = 32;

/// Answers one body. Notifications get no reply.
pub fn answer(body: &[u8], transport: &Transport, call: Call) -> Option<Reply> {
    match request::parse(body) {
        Ok(Value::Array(batch)) => answer_batch(batch, transport, call),
        Ok(message) => answer_message(message, transport, call),
        Err(error) => Some(refuse(&Value::Null, error, call)),
    }
}

fn answer_batch(batch: Vec<Value>, transport: &Transport, call: Call) -> Option<Reply> {
    if !(1..=MAX_BATCH_MESSAGES).contains(&batch.len()) || !revision::takes_batches(transport) {
        let rule =
            format!("only protocol 2025-03-26 has batches, of 1 to {MAX_BATCH_MESSAGES} messages");
        return Some(refuse(&Value::Null, RpcError::InvalidRequest(rule), call));
    }
    let transport = Transport { notify: None, ..*transport };
    let replies = batch.into_iter().filter_map(|message| answer_message(message, &transport, call));
    let messages: Vec<_> = replies.map(|reply| reply.json).collect();
    if messages.is_empty() {
        return None;
    }
    Some(Reply { status: StatusCode::OK, json: format!("[{}]", messages.join(",")) })
}

fn answer_message(message: Value, transport: &Transport, call: Call) -> Option<Reply> {
    let mut request = match Message::from(message) {
        Message::Request(request) => request,
        Message::NeedsNoReply => return None,
        Message::Invalid { id, error } => return Some(refuse(&id, error, call)),
    };
    let id = request.id.take();
    Some(match Revision::of(&request, transport) {
        Ok(revision) => {
            let payload = dispatch(request, revision, transport, call);
            Reply::new(&id, payload, revision, call.settings)
        }
        Err(error) => refuse(&id, error, call),
    })
}

fn dispatch(
    request: Request,
    revision: Revision,
    transport: &Transport,
    call: Call,
) -> Result<Payload, RpcError> {
    let (settings, is_stateless) = (call.settings, revision.is_stateless());
    match request.method.as_str() {
        "tools/call" => tool_call::run(request, revision, transport, call).map(Payload::Tool),
        "prompts/get" => prompts::get(request, settings).map(Payload::Prompt),
        "tools/list" => listing::tools(&request, settings).map(Payload::fixed),
        "prompts/list" => listing::prompts(&request, settings).map(Payload::fixed),
        "server/discover" if is_stateless => Ok(Payload::fixed(listing::discover(settings))),
        "initialize" if !is_stateless => {
            listing::initialize(&request, settings).map(Payload::fixed)
        }
        "ping" if !is_stateless => Ok(Payload::fixed(ServerResult::empty(()))),
        _ => Err(RpcError::MethodNotFound(request.method)),
    }
}

/// The reply to a message whose revision is not known.
fn refuse(id: &Value, error: RpcError, call: Call) -> Reply {
    Reply::new(id, Err(error), Revision::ASSUMED, call.settings)
}
