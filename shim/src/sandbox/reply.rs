//! The body of a guest's response. It carries the guest along, so that a short call needs no task of its own.

use super::cpu_time::Running;
use super::error::Fault;
use bytes::Bytes;
use hyper::body::{Body, Frame};
use std::future::poll_fn;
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
        guest: Running,
        mut head: oneshot::Receiver<Head>,
    ) -> Result<http::Response<Self>, Fault> {
        let mut guest = Some(guest);
        let mut is_head_lost = false;
        let head = poll_fn(|context| {
            advance(&mut guest, context)?;
            if !is_head_lost && let Poll::Ready(sent) = Pin::new(&mut head).poll(context) {
                match sent {
                    Ok(head) => return Poll::Ready(head.map_err(|_| Fault::NoAnswer)),
                    // The guest's own end will say why.
                    Err(_) => is_head_lost = true,
                }
            }
            if guest.is_some() { Poll::Pending } else { Poll::Ready(Err(Fault::NoAnswer)) }
        });
        let head = head.await?;
        Ok(head.map(|body| Self { guest, body }))
    }
}

fn advance(guest: &mut Option<Running>, context: &mut Context) -> Result<(), Fault> {
    if let Some(Poll::Ready(ended)) = guest.as_mut().map(|guest| guest.as_mut().poll(context)) {
        *guest = None;
        ended?;
    }
    Ok(())
}

impl Body for Reply {
    type Data = Bytes;
    type Error = Fault;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Fault>>> {
        advance(&mut self.guest, context)?;
        Pin::new(&mut self.body).poll_frame(context).map_err(|_| Fault::NoAnswer)
    }
}
