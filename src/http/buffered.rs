//! A request whose body is at hand, and whose response is gathered and sent whole.

use super::connection::{BodyError, ClientLeft, Connection};
use crate::runtime::Headers;
use http::StatusCode;
use std::time::Duration;

/// The request's body, and the response as far as it has been written.
#[derive(Default)]
pub struct BufferedConnection {
    request_body: Vec<u8>,
    pub status: StatusCode,
    pub headers: Headers,
    pub body: Vec<u8>,
}

impl BufferedConnection {
    pub fn new(request_body: Vec<u8>) -> Self {
        Self { request_body, ..Self::default() }
    }
}

impl Connection for BufferedConnection {
    fn read_body(&mut self, limit: usize, _: Duration) -> Result<Vec<u8>, BodyError> {
        if self.request_body.len() > limit {
            return Err(BodyError::TooLarge);
        }
        Ok(std::mem::take(&mut self.request_body))
    }

    fn begin(&mut self, status: StatusCode, headers: Headers) {
        (self.status, self.headers) = (status, headers);
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), ClientLeft> {
        self.body.extend_from_slice(bytes);
        Ok(())
    }
}
