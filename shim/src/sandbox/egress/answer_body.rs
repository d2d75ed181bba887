//! The body of a long answer, which streams to the guest until the request's time is up.

use super::queue::Turn;
use bytes::Bytes;
use hyper::body::{Body, Frame, Incoming};
use std::pin::Pin;
use std::task::{Context, Poll};
use tokio::time::{Instant, Sleep, sleep_until};
use wasmtime_wasi_http::Error;

pub struct AnswerBody {
    body: Incoming,
    deadline: Pin<Box<Sleep>>,
    /// The request is in flight until all of its answer has come.
    _turn: Option<Turn>,
}

impl AnswerBody {
    pub fn new(body: Incoming, deadline: Instant, turn: Option<Turn>) -> Self {
        Self { body, deadline: Box::pin(sleep_until(deadline)), _turn: turn }
    }
}

impl Body for AnswerBody {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Error>>> {
        if self.deadline.as_mut().poll(context).is_ready() {
            return Poll::Ready(Some(Err(Error::ConnectionReadTimeout)));
        }
        Pin::new(&mut self.body).poll_frame(context).map_err(Error::from)
    }
}
