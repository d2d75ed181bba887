//! Writes the response: one JSON document, or an event stream that ends with it.

use super::Connection;
use super::guards::Refusal;
use crate::mcp::{self, ErrorCode};
use http::{HeaderMap, HeaderValue, StatusCode, header};
use serde_json::Value;

pub const EVENT_STREAM: &str = "text/event-stream";

#[derive(PartialEq)]
enum State {
    Unsent,
    Streaming,
    ClientLeft,
}

pub struct Answer<'a> {
    connection: &'a mut dyn Connection,
    headers: HeaderMap,
    state: State,
}

impl<'a> Answer<'a> {
    pub fn new(connection: &'a mut dyn Connection) -> Self {
        Self { connection, headers: HeaderMap::new(), state: State::Unsent }
    }

    pub fn connection(&mut self) -> &mut dyn Connection {
        self.connection
    }

    pub fn client_left(&self) -> bool {
        self.state == State::ClientLeft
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

    pub fn refuse(&mut self, refusal: &Refusal) {
        match refusal {
            Refusal::Token => {
                self.set(header::WWW_AUTHENTICATE, "Bearer realm=\"libretranslate-mcp\"")
            }
            Refusal::Method { allow } => self.set(header::ALLOW, allow),
            _ => {}
        }
        let error = mcp::error_json(&Value::Null, ErrorCode::INVALID_REQUEST, &refusal.to_string());
        self.json(refusal.status(), &error);
    }

    pub fn empty(&mut self, status: StatusCode) {
        self.connection.begin(status, &self.headers);
    }

    pub fn json(&mut self, status: StatusCode, message: &str) {
        if self.state != State::Unsent {
            return self.event(Some(message));
        }
        self.set(header::CONTENT_TYPE, "application/json");
        self.headers.insert(header::CONTENT_LENGTH, message.len().into());
        self.connection.begin(status, &self.headers);
        self.write(message.as_bytes());
    }

    /// Makes the answer an event stream, and sends `message` on it.
    pub fn event(&mut self, message: Option<&str>) {
        if self.state == State::Unsent {
            self.set(header::CONTENT_TYPE, EVENT_STREAM);
            self.set(header::CACHE_CONTROL, "no-cache");
            self.set(header::HeaderName::from_static("x-accel-buffering"), "no");
            self.connection.begin(StatusCode::OK, &self.headers);
            self.state = State::Streaming;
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
            self.state = State::ClientLeft;
        }
    }
}
