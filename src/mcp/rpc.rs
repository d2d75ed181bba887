//! JSON-RPC 2.0 messages and errors.

use super::era::{Era, VERSIONS};
use crate::runtime::excerpt;
use http::StatusCode;
use serde_json::{Map, Value, json};

/// Enough of a caller's wrong name to recognise it.
const MAX_QUOTED_CHARS: usize = 80;

pub struct Request {
    pub id: Value,
    pub method: String,
    pub params: Map<String, Value>,
}

pub enum Message {
    Request(Request),
    /// A notification, or a response to a request that we never sent.
    NeedsNoReply,
    Invalid {
        id: Value,
        error: RpcError,
    },
}

impl From<Value> for Message {
    fn from(message: Value) -> Self {
        let invalid =
            |id, rule: &str| Self::Invalid { id, error: RpcError::InvalidRequest(rule.into()) };
        let Value::Object(mut fields) = message else {
            return invalid(Value::Null, "a message must be a JSON object");
        };
        let is_response = !fields.contains_key("method")
            && (fields.contains_key("result") || fields.contains_key("error"));
        let id = match fields.swap_remove("id") {
            _ if is_response => return Self::NeedsNoReply,
            Some(id) if id.is_string() || id.is_number() => Some(id),
            Some(_) => return invalid(Value::Null, "id must be a string or a number"),
            None => None,
        };
        if fields.get("jsonrpc").and_then(Value::as_str) != Some("2.0") {
            return invalid(id.into(), "jsonrpc must be \"2.0\"");
        }
        let Some(Value::String(method)) = fields.swap_remove("method") else {
            return invalid(id.into(), "method must be a string");
        };
        let Some(id) = id else { return Self::NeedsNoReply };
        match fields.swap_remove("params") {
            Some(Value::Object(params)) => Self::Request(Request { id, method, params }),
            None | Some(Value::Null) => Self::Request(Request { id, method, params: Map::new() }),
            Some(_) => Self::Invalid {
                id,
                error: RpcError::InvalidParams("params must be an object".into()),
            },
        }
    }
}

pub fn success(id: Value, result: Value) -> Value {
    Value::from_iter([("jsonrpc", "2.0".into()), ("id", id), ("result", result)])
}

#[derive(Debug, thiserror::Error)]
pub enum RpcError {
    #[error("Parse error: {0}")]
    Parse(serde_json::Error),
    #[error("Invalid request: {0}")]
    InvalidRequest(String),
    #[error("{0}")]
    Refused(String),
    #[error("Method not found: {}", excerpt(.0, MAX_QUOTED_CHARS))]
    MethodNotFound(String),
    #[error("Invalid params: {0}")]
    InvalidParams(String),
    #[error("Unknown tool: {}. tools/list gives the tools that this server offers", excerpt(.0, MAX_QUOTED_CHARS))]
    UnknownTool(String),
    #[error("Invalid params: _meta must hold {0}")]
    MissingMeta(&'static str),
    #[error("Header mismatch: {0} is missing or differs from the body")]
    HeaderMismatch(&'static str),
    #[error("Unsupported protocol version")]
    UnsupportedVersion(String),
}

impl RpcError {
    pub fn code(&self) -> i32 {
        match self {
            Self::Parse(_) => -32700,
            Self::InvalidRequest(_) | Self::Refused(_) => -32600,
            Self::MethodNotFound(_) => -32601,
            Self::InvalidParams(_) | Self::UnknownTool(_) | Self::MissingMeta(_) => -32602,
            Self::HeaderMismatch(_) => -32020,
            Self::UnsupportedVersion(_) => -32022,
        }
    }

    pub fn status(&self, era: Era) -> StatusCode {
        match self {
            // To a client of the handshake era, a 404 would mean that its session has ended.
            Self::MethodNotFound(_) if era == Era::Stateless => StatusCode::NOT_FOUND,
            Self::MethodNotFound(_) | Self::InvalidParams(_) | Self::UnknownTool(_) => {
                StatusCode::OK
            }
            _ => StatusCode::BAD_REQUEST,
        }
    }

    pub fn to_message(&self, id: Value) -> Value {
        let mut error = json!({ "code": self.code(), "message": self.to_string() });
        if let Self::UnsupportedVersion(requested) = self {
            let requested = excerpt(requested, MAX_QUOTED_CHARS);
            error["data"] = json!({ "supported": VERSIONS, "requested": requested });
        }
        json!({ "jsonrpc": "2.0", "id": id, "error": error })
    }
}
