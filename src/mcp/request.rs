//! Reads JSON-RPC messages. rmcp's parser would refuse a whole message for one loose field, and
//! could then not say which request it was.

use super::error::RpcError;
use serde_json::{Map, Value};

const ESCAPE_LEN: usize = r"\u0000".len();

pub struct Request {
    pub id: Value,
    pub method: String,
    pub params: Map<String, Value>,
}

pub enum Message {
    Request(Request),
    /// A notification, or a response to a request that we never sent.
    NeedsNoReply,
    /// Its `id` is null if it had none that can be answered.
    Invalid {
        id: Value,
        error: RpcError,
    },
}

/// Parses a body. Half a surrogate pair, which JavaScript leaves where it cuts a string inside an
/// emoji, is valid JSON but no character, and becomes U+FFFD.
pub fn parse(body: &[u8]) -> Result<Value, RpcError> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    serde_json::from_slice(body)
        .or_else(|_| serde_json::from_slice(&without_lone_surrogates(body)))
        .map_err(RpcError::Parse)
}

fn without_lone_surrogates(body: &[u8]) -> Vec<u8> {
    let (mut mended, mut at) = (body.to_vec(), 0);
    while at < body.len() {
        at += match (escaped_unit(body, at), escaped_unit(body, at + ESCAPE_LEN)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 2 * ESCAPE_LEN,
            (Some(0xD800..=0xDFFF), _) => {
                mended[at..at + ESCAPE_LEN].copy_from_slice(br"\ufffd");
                ESCAPE_LEN
            }
            // An escaped backslash starts no escape of its own.
            _ if body[at] == b'\\' => 2,
            _ => 1,
        };
    }
    mended
}

/// The UTF-16 unit of a `\uXXXX` escape at `at`.
fn escaped_unit(body: &[u8], at: usize) -> Option<u16> {
    let digits = body.get(at..at + ESCAPE_LEN)?.strip_prefix(br"\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

impl Request {
    /// A field of the request's `_meta`.
    pub fn meta(&self, key: &str) -> Option<&Value> {
        self.params.get("_meta")?.get(key)
    }

    /// Takes the name of the tool or prompt that the request is for.
    pub fn take_name(&mut self) -> Result<String, RpcError> {
        match self.params.swap_remove("name") {
            Some(Value::String(name)) => Ok(name),
            _ => Err(RpcError::InvalidParams("name must be a string".into())),
        }
    }

    pub fn take_arguments(&mut self) -> Value {
        self.params.swap_remove("arguments").unwrap_or_default()
    }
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
