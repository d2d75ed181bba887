//! A guest's standard output or error, as a function that takes each write.

use bytes::Bytes;
use tokio::io::AsyncWrite;
use wasmtime_wasi::cli::{IsTerminal, StdoutStream};
use wasmtime_wasi::p2::{OutputStream, Pollable, StreamResult};

/// What wasmtime's own streams take in one write.
const MAX_WRITE_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Sink<F>(pub F);

impl<F> IsTerminal for Sink<F> {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl<F: Fn(&[u8]) + Clone + Send + 'static> StdoutStream for Sink<F> {
    fn p2_stream(&self) -> Box<dyn OutputStream> {
        Box::new(self.clone())
    }

    /// Only WASI 0.3 asks for this, and the sandbox does not link that.
    fn async_stream(&self) -> Box<dyn AsyncWrite + Send + Sync> {
        Box::new(tokio::io::sink())
    }
}

#[async_trait::async_trait]
impl<F: Send + 'static> Pollable for Sink<F> {
    async fn ready(&mut self) {}
}

impl<F: Fn(&[u8]) + Send + 'static> OutputStream for Sink<F> {
    fn check_write(&mut self) -> StreamResult<usize> {
        Ok(MAX_WRITE_BYTES)
    }

    fn write(&mut self, bytes: Bytes) -> StreamResult<()> {
        (self.0)(&bytes);
        Ok(())
    }

    fn flush(&mut self) -> StreamResult<()> {
        Ok(())
    }
}
