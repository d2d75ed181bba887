//! The body of a guest's response. It carries the guest along, which needs no task of its own.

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
type Guest = Pin<Box<dyn Future<Output = Result<(), Fault>> + Send>>;

/// The guest runs on while this is read.
pub struct Reply {
    /// `None` once it has returned.
    guest: Option<Guest>,
    body: WasiBody,
}

impl Reply {
    pub(super) async fn awaited(
        guest: Guest,
        mut head: oneshot::Receiver<Head>,
    ) -> Result<http::Response<Self>, Fault> {
        let mut guest = Some(guest);
        let head = poll_fn(|context| {
            advance(&mut guest, context)?;
            // Only the guest sends it, so there is nothing else to be woken for.
            match head.try_recv() {
                Ok(head) => Poll::Ready(head.map_err(|_| Fault::NoAnswer)),
                Err(_) if guest.is_some() => Poll::Pending,
                Err(_) => Poll::Ready(Err(Fault::NoAnswer)),
            }
        });
        let head = head.await?;
        Ok(head.map(|body| Self { guest, body }))
    }
}

fn advance(guest: &mut Option<Guest>, context: &mut Context) -> Result<(), Fault> {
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
