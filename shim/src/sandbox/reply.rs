//! The body of a guest's response. It carries the guest along, so that a short call needs no task
//! of its own.

use super::cpu_time::Running;
use super::error::Fault;
use super::guest_log;
use bytes::Bytes;
use hyper::body::{Body, Frame};
use std::pin::Pin;
use std::task::{Context, Poll};
use tokio::sync::oneshot;
use wasmtime_wasi_http::WasiBody;
use wasmtime_wasi_http::p2::bindings::http::types::ErrorCode;

type Head = Result<http::Response<WasiBody>, ErrorCode>;
pub(super) type Respond = oneshot::Sender<Head>;

/// The guest runs on while this is read.
pub struct Reply {
    /// `None` once it has returned.
    guest: Option<Running>,
    body: WasiBody,
}

impl Reply {
    pub(super) async fn awaited(
        mut guest: Running,
        mut head: oneshot::Receiver<Head>,
    ) -> Result<http::Response<Self>, Fault> {
        let (guest, head) = tokio::select! {
            biased;
            ended = &mut guest => {
                ended?;
                (None, head.try_recv().ok())
            }
            // If no head can come any more, the guest's end will say why.
            Ok(head) = &mut head => (Some(guest), Some(head)),
        };
        let head = head.and_then(Result::ok).ok_or(Fault::NoAnswer)?;
        Ok(head.map(|body| Self { guest, body }))
    }
}

impl Body for Reply {
    type Data = Bytes;
    type Error = Fault;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Fault>>> {
        let may_have_logged = self.guest.is_some();
        if let Some(guest) = &mut self.guest
            && let Poll::Ready(ended) = guest.as_mut().poll(context)
        {
            self.guest = None;
            ended?;
        }
        let frame = Pin::new(&mut self.body).poll_frame(context);
        if may_have_logged {
            guest_log::flush();
        }
        frame.map_err(|_| Fault::NoAnswer)
    }
}
