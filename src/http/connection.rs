//! One HTTP request, as the core sees it on any host.

use crate::runtime::Headers;
use http::{Method, StatusCode};
use std::time::Duration;

/// All of a request but its body.
pub struct Head {
    /// `None` for a method that no route takes.
    pub method: Option<Method>,
    pub path: String,
    pub headers: Headers,
}

/// The client's end of one request.
pub trait Connection {
    /// The whole body, if it has at most `limit` bytes and arrives `within` the time.
    fn read_body(&mut self, limit: usize, within: Duration) -> Result<Vec<u8>, BodyError>;
    /// Sends the head of the response. It is called once.
    fn begin(&mut self, status: StatusCode, headers: Headers);
    /// Sends a part of the response's body.
    fn write(&mut self, bytes: &[u8]) -> Result<(), ClientLeft>;
}

/// Why a request's body was not read.
pub enum BodyError {
    TooLarge,
    TooSlow,
    CutOff,
}

/// The client has closed the connection, or reads nothing.
pub struct ClientLeft;
