//! Bodies, read and written without blocking, so that several can advance under one deadline.

use std::task::Poll;
use wasip2::http::types::{IncomingBody, OutgoingBody};
use wasip2::io::poll::Pollable;
use wasip2::io::streams::{InputStream, OutputStream, StreamError};

/// Large enough for most bodies to cross into the component in one call.
const READ_BYTES: u64 = 64 << 10;

pub enum ReadError {
    TooLarge,
    CutOff,
}

// Fields drop in order, and WASI traps if a stream outlives its body.
pub struct Reader {
    stream: InputStream,
    _body: IncomingBody,
    bytes: Vec<u8>,
    limit: usize,
}

impl Reader {
    pub fn new(body: Result<IncomingBody, ()>, limit: usize) -> Result<Self, ReadError> {
        let body = body.map_err(|()| ReadError::CutOff)?;
        let stream = body.stream().map_err(|()| ReadError::CutOff)?;
        Ok(Self { stream, _body: body, bytes: Vec::new(), limit })
    }

    /// Takes what has arrived, and gives the whole body at its end.
    pub fn advance(&mut self) -> Poll<Result<Vec<u8>, ReadError>> {
        Poll::Ready(loop {
            match self.stream.read(READ_BYTES) {
                Ok(chunk) if chunk.is_empty() => return Poll::Pending,
                Ok(chunk) if self.bytes.len() + chunk.len() > self.limit => {
                    break Err(ReadError::TooLarge);
                }
                Ok(chunk) if self.bytes.is_empty() => self.bytes = chunk,
                Ok(chunk) => self.bytes.extend(chunk),
                Err(StreamError::Closed) => break Ok(std::mem::take(&mut self.bytes)),
                Err(StreamError::LastOperationFailed(_)) => break Err(ReadError::CutOff),
            }
        })
    }

    pub fn ready(&self) -> Pollable {
        self.stream.subscribe()
    }
}

pub struct Writer {
    stream: OutputStream,
    body: OutgoingBody,
}

impl Writer {
    pub fn new(body: Result<OutgoingBody, ()>) -> Option<Self> {
        let body = body.ok()?;
        Some(Self { stream: body.write().ok()?, body })
    }

    /// Writes as much as the host takes now, and says how much that was.
    pub fn write(&self, bytes: &[u8]) -> Result<usize, StreamError> {
        let mut written = 0;
        while written < bytes.len() {
            let room = usize::try_from(self.stream.check_write()?).unwrap_or(usize::MAX);
            if room == 0 {
                break;
            }
            let end = bytes.len().min(written.saturating_add(room));
            self.stream.write(&bytes[written..end])?;
            written = end;
        }
        Ok(written)
    }

    pub fn ready(&self) -> Pollable {
        self.stream.subscribe()
    }

    pub fn finish(self) {
        drop(self.stream);
        // It fails when the other side has left, which reading from that side shows.
        let _ = OutgoingBody::finish(self.body, None);
    }
}
