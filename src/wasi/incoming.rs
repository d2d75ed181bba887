//! The request that the component is serving.

use super::body::{ReadError, Reader, Writer};
use super::clock::timer;
use crate::http::{BodyError, ClientLeft, Connection, Head};
use crate::runtime::Headers;
use std::task::Poll;
use std::time::Duration;
use wasip2::http::types::{Fields, IncomingRequest, Method, OutgoingResponse, ResponseOutparam};
use wasip2::io::poll::poll;

/// A client that takes none of its answer for this long must not hold an instance.
const WRITE_STALL: Duration = Duration::from_secs(30);

pub fn head(request: &IncomingRequest) -> Head {
    let method = match request.method() {
        Method::Get => Some(http::Method::GET),
        Method::Head => Some(http::Method::HEAD),
        Method::Post => Some(http::Method::POST),
        Method::Options => Some(http::Method::OPTIONS),
        _ => None,
    };
    let mut path = request.path_with_query().unwrap_or_default();
    path.truncate(path.find('?').unwrap_or(path.len()));
    Head { method, path, headers: Headers(request.headers().entries()) }
}

/// The request, and the response while it is being written.
pub struct Exchange {
    request: IncomingRequest,
    response: Option<ResponseOutparam>,
    writer: Option<Writer>,
}

impl Exchange {
    pub fn new(request: IncomingRequest, response: ResponseOutparam) -> Self {
        Self { request, response: Some(response), writer: None }
    }

    pub fn finish(self) {
        if let Some(writer) = self.writer {
            writer.finish();
        }
    }
}

impl Connection for Exchange {
    fn read_body(&mut self, limit: usize, within: Duration) -> Result<Vec<u8>, BodyError> {
        let mut reader = Reader::new(self.request.consume(), limit)?;
        let mut deadline = None;
        loop {
            if let Poll::Ready(body) = reader.advance() {
                return Ok(body?);
            }
            let deadline = deadline.get_or_insert_with(|| timer(within));
            if poll(&[deadline, &reader.ready()]).contains(&0) {
                return Err(BodyError::TooSlow);
            }
        }
    }

    fn begin(&mut self, status: http::StatusCode, headers: Headers) {
        let Some(outparam) = self.response.take() else { return };
        let fields = Fields::from_list(&headers.0).unwrap_or_else(|_| Fields::new());
        let response = OutgoingResponse::new(fields);
        if status != http::StatusCode::OK {
            // Every `StatusCode` is valid.
            let _ = response.set_status_code(status.as_u16());
        }
        self.writer = Writer::new(response.body());
        ResponseOutparam::set(outparam, Ok(response));
    }

    fn write(&mut self, mut bytes: &[u8]) -> Result<(), ClientLeft> {
        let writer = self.writer.take().ok_or(ClientLeft)?;
        loop {
            bytes = &bytes[writer.write(bytes).map_err(|_| ClientLeft)?..];
            if bytes.is_empty() {
                self.writer = Some(writer);
                return Ok(());
            }
            if poll(&[&timer(WRITE_STALL), &writer.ready()]).contains(&0) {
                return Err(ClientLeft);
            }
        }
    }
}

impl From<ReadError> for BodyError {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::TooLarge => Self::TooLarge,
            ReadError::CutOff => Self::CutOff,
        }
    }
}
