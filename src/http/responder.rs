//! Writes the response: one JSON document, or an event stream that ends with it.

use super::connection::Connection;
use super::error::HttpError;
use crate::runtime::Headers;
use http::StatusCode;

pub const EVENT_STREAM: &str = "text/event-stream";

#[derive(PartialEq)]
enum Phase {
    Unsent,
    Streaming,
    ClientLeft,
}

pub struct Responder<'a> {
    connection: &'a mut dyn Connection,
    headers: Headers,
    phase: Phase,
}

impl<'a> Responder<'a> {
    pub fn new(connection: &'a mut dyn Connection) -> Self {
        Self { connection, headers: Headers::default(), phase: Phase::Unsent }
    }

    pub fn connection(&mut self) -> &mut dyn Connection {
        self.connection
    }

    pub fn client_left(&self) -> bool {
        self.phase == Phase::ClientLeft
    }

    pub fn allow_origin(&mut self, origin: &str) {
        self.headers.add("access-control-allow-origin", origin);
        self.headers.add("access-control-expose-headers", "WWW-Authenticate, Retry-After");
        self.headers.add("vary", "Origin");
    }

    pub fn preflight(&mut self, asked_headers: Option<&str>) {
        let usual = "Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name";
        self.headers.add("access-control-allow-headers", asked_headers.unwrap_or(usual));
        self.headers.add("access-control-allow-methods", "GET, POST");
        self.begin(StatusCode::NO_CONTENT);
    }

    pub fn challenge(&mut self, challenge: String) {
        self.headers.add("www-authenticate", challenge);
    }

    pub fn error(&mut self, error: &HttpError) {
        if let HttpError::Method { allow } = error {
            self.headers.add("allow", *allow);
        }
        self.json(error.status(), &error.to_json());
    }

    pub fn empty(&mut self, status: StatusCode) {
        self.begin(status);
    }

    pub fn json(&mut self, status: StatusCode, message: &str) {
        if self.phase != Phase::Unsent {
            return self.event(Some(message));
        }
        self.headers.add("content-type", "application/json");
        self.headers.add("content-length", message.len().to_string());
        self.begin(status);
        self.write(message.as_bytes());
    }

    /// Makes the response an event stream, and sends `message` on it.
    pub fn event(&mut self, message: Option<&str>) {
        if self.phase == Phase::Unsent {
            self.headers.add("content-type", EVENT_STREAM);
            self.headers.add("cache-control", "no-cache");
            self.headers.add("x-accel-buffering", "no");
            self.begin(StatusCode::OK);
            self.phase = Phase::Streaming;
        }
        if let Some(message) = message {
            self.write(format!("event: message\ndata: {message}\n\n").as_bytes());
        }
    }

    fn begin(&mut self, status: StatusCode) {
        self.connection.begin(status, std::mem::take(&mut self.headers));
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.connection.write(bytes).is_err() {
            self.phase = Phase::ClientLeft;
        }
    }
}
