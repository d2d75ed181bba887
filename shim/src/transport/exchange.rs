//! One JSON-RPC message to the component, and each message that it sends back.

use crate::sandbox::{Fault, Sandbox};
use bytes::Bytes;
use http::{HeaderValue, Method, Uri, header};
use http_body_util::{BodyExt, Full};
use libretranslate_mcp_component::mcp::{self, ErrorCode};
use serde_json::Value;
use std::sync::Arc;

const EVENT_STREAM: &str = "text/event-stream";

pub fn request(message: impl Into<Bytes>) -> http::Request<Full<Bytes>> {
    let mut request = http::Request::new(Full::new(message.into()));
    *request.method_mut() = Method::POST;
    *request.uri_mut() = Uri::from_static("http://localhost/mcp");
    request.headers_mut().insert(header::ACCEPT, HeaderValue::from_static(EVENT_STREAM));
    request
}

/// Gives `deliver` the notifications and then the reply, each as JSON on one line.
pub async fn run(
    sandbox: &Arc<Sandbox>,
    request: http::Request<Full<Bytes>>,
    mut deliver: impl FnMut(Vec<u8>),
) -> Result<(), Fault> {
    let (head, mut body) = sandbox.handle(request).await?.into_parts();
    let is_stream = head.headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == EVENT_STREAM);
    let mut unread = Vec::new();
    while let Some(frame) = body.frame().await {
        unread.extend_from_slice(&frame?.into_data().unwrap_or_default());
        while is_stream && let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
            if let Some(message) = unread[..end].strip_prefix(b"data: ") {
                deliver(message.to_vec());
            }
            unread.drain(..=end);
        }
    }
    if !unread.is_empty() {
        deliver(unread);
    }
    Ok(())
}

pub const INVALID_REQUEST: ErrorCode = ErrorCode::INVALID_REQUEST;
pub const INTERNAL_ERROR: ErrorCode = ErrorCode::INTERNAL_ERROR;

/// An error for a request that the component could not answer itself.
pub fn error(id: &Value, code: ErrorCode, message: &str) -> Vec<u8> {
    mcp::error_json(id, code, message).into()
}
