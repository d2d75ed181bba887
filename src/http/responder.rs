//! Writes the response: one JSON document, or an event stream that ends with it.

use super::connection::Connection;
use super::error::HttpError;
use crate::mcp::{self, ErrorCode};
use http::{HeaderMap, HeaderValue, StatusCode, header};
use serde_json::Value;

pub const EVENT_STREAM: &str = "text/event-stream";

#[derive(PartialEq)]
enum Phase {
    Unsent,
    Streaming,
    ClientLeft,
}

pub struct Responder<'a> {
    connection: &'a mut dyn Connection,
    headers: HeaderMap,
    phase: Phase,
}

impl<'a> Responder<'a> {
    pub fn new(connection: &'a mut dyn Connection) -> Self {
        Self { connection, headers: HeaderMap::new(), phase: Phase::Unsent }
    }

    pub fn connection(&mut self) -> &mut dyn Connection {
        self.connection
    }

    pub fn client_left(&self) -> bool {
        self.phase == Phase::ClientLeft
    }

    pub fn allow_origin(&mut self, origin: &HeaderValue) {
        self.headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
        self.set(header::ACCESS_CONTROL_EXPOSE_HEADERS, "WWW-Authenticate, Retry-After");
        self.set(header::VARY, "Origin");
    }

    pub fn preflight(&mut self, asked_headers: Option<&HeaderValue>) {
        let usual = "Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name";
        let allowed = asked_headers.cloned().unwrap_or(HeaderValue::from_static(usual));
        self.headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, allowed);
        self.set(header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST");
        self.connection.begin(StatusCode::NO_CONTENT, &self.headers);
    }

    pub fn challenge(&mut self, challenge: String) {
        // The settings in it are checked to be plain ASCII.
        if let Ok(challenge) = challenge.try_into() {
            self.headers.insert(header::WWW_AUTHENTICATE, challenge);
        }
    }

    pub fn error(&mut self, error: &HttpError) {
        if let HttpError::Method { allow } = error {
            self.set(header::ALLOW, allow);
        }
        let json = mcp::error_json(&Value::Null, ErrorCode::INVALID_REQUEST, &error.to_string());
        self.json(error.status(), &json);
    }

    pub fn empty(&mut self, status: StatusCode) {
        self.connection.begin(status, &self.headers);
    }

    pub fn json(&mut self, status: StatusCode, message: &str) {
        if self.phase != Phase::Unsent {
            return self.event(Some(message));
        }
        self.set(header::CONTENT_TYPE, "application/json");
        self.headers.insert(header::CONTENT_LENGTH, message.len().into());
        self.connection.begin(status, &self.headers);
        self.write(message.as_bytes());
    }

    /// Makes the response an event stream, and sends `message` on it.
    pub fn event(&mut self, message: Option<&str>) {
        if self.phase == Phase::Unsent {
            self.set(header::CONTENT_TYPE, EVENT_STREAM);
            self.set(header::CACHE_CONTROL, "no-cache");
            self.set(header::HeaderName::from_static("x-accel-buffering"), "no");
            self.connection.begin(StatusCode::OK, &self.headers);
            self.phase = Phase::Streaming;
        }
        if let Some(message) = message {
            self.write(format!("event: message\ndata: {message}\n\n").as_bytes());
        }
    }

    fn set(&mut self, name: header::HeaderName, value: &'static str) {
        self.headers.insert(name, HeaderValue::from_static(value));
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.connection.write(bytes).is_err() {
            self.phase = Phase::ClientLeft;
        }
    }
}
