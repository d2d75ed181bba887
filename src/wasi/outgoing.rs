//! Requests to LibreTranslate, several at a time.

use super::body::{ReadError, Reader, Writer};
use super::clock::{nanos, now, timer};
use crate::runtime::host::{Completed, Request, RequestSet, Response, TransportError};
use crate::runtime::{Headers, Settings};
use std::task::{Poll, ready};
use std::time::Duration;
use wasip2::http::outgoing_handler;
use wasip2::http::types::{
    ErrorCode, Fields, FutureIncomingResponse, Method, OutgoingRequest, RequestOptions, Scheme,
};
use wasip2::io::poll::{Pollable, poll};

/// How long Spin and wasmtime wait for an answer unless they are told otherwise.
const HOSTS_OWN_TIMEOUT: Duration = Duration::from_secs(600);

/// Where all requests go, and how long each may take.
#[derive(Clone, Copy, Default)]
pub struct Upstream {
    origin: &'static str,
    timeout: Duration,
}

impl Upstream {
    pub fn of(settings: &'static Settings) -> Self {
        Self { origin: settings.url.origin(), timeout: settings.upstream_timeout }
    }
}

pub struct Requests {
    upstream: Upstream,
    started: Vec<Started>,
    max_answer_bytes: usize,
}

struct Started {
    id: usize,
    /// An error if the host would not send it.
    transfer: Result<Transfer, TransportError>,
}

impl Requests {
    pub fn new(upstream: Upstream, max_answer_bytes: usize) -> Self {
        Self { upstream, started: Vec::new(), max_answer_bytes }
    }

    fn take_completed(&mut self) -> Option<Completed> {
        for index in 0..self.started.len() {
            let progress = match &mut self.started[index].transfer {
                Ok(transfer) => transfer.advance(self.max_answer_bytes),
                Err(error) => Poll::Ready(Err(error.clone())),
            };
            if let Poll::Ready(outcome) = progress {
                return Some(Completed { id: self.started.remove(index).id, outcome });
            }
        }
        None
    }
}

impl RequestSet for Requests {
    fn abandon(&mut self) {
        self.started.clear();
    }

    fn start(&mut self, id: usize, request: Request) {
        self.started.push(Started { id, transfer: Transfer::start(request, self.upstream) });
    }

    fn wait(&mut self, longest: Duration) -> Option<Completed> {
        let deadline = timer(longest);
        loop {
            if let Some(completed) = self.take_completed() {
                return Some(completed);
            }
            let transfers =
                self.started.iter().filter_map(|started| started.transfer.as_ref().ok());
            let events: Vec<_> = transfers.flat_map(Transfer::events).collect();
            if poll(&[&deadline].into_iter().chain(&events).collect::<Vec<_>>()).contains(&0) {
                return None;
            }
        }
    }
}

/// One request on its way out, and its response on its way in.
struct Transfer {
    upload: Option<Upload>,
    download: Option<Download>,
    answer: FutureIncomingResponse,
    /// No host ends it for its time before this.
    due: Duration,
}

struct Upload {
    writer: Writer,
    body: Vec<u8>,
    sent: usize,
}

struct Download {
    /// Its body is empty until the reader has all of it.
    response: Response,
    reader: Reader,
}

impl Transfer {
    fn start(request: Request, upstream: Upstream) -> Result<Self, TransportError> {
        let invalid = || TransportError::Other("an invalid request".into());
        let (scheme, authority) = match upstream.origin.strip_prefix("https://") {
            Some(authority) => (Scheme::Https, Some(authority)),
            None => (Scheme::Http, upstream.origin.strip_prefix("http://")),
        };
        let method = if request.body.is_some() { Method::Post } else { Method::Get };
        let outgoing =
            OutgoingRequest::new(Fields::from_list(&request.headers.0).map_err(|_| invalid())?);
        outgoing.set_method(&method).map_err(|()| invalid())?;
        outgoing.set_scheme(Some(&scheme)).map_err(|()| invalid())?;
        outgoing.set_authority(authority).map_err(|()| invalid())?;
        outgoing.set_path_with_query(Some(&request.path)).map_err(|()| invalid())?;
        let upload = request
            .body
            .and_then(|body| Some(Upload { writer: Writer::new(outgoing.body())?, body, sent: 0 }));
        let due = now() + upstream.timeout;
        let answer = outgoing_handler::handle(outgoing, longer_timeouts(upstream.timeout))
            .map_err(transport_error)?;
        Ok(Self { upload, download: None, answer, due })
    }

    fn advance(&mut self, limit: usize) -> Poll<Result<Response, TransportError>> {
        let due = self.due;
        let read_error = |error| match error {
            ReadError::TooLarge => TransportError::TooLarge(limit),
            // wasmtime does not say why a body broke off.
            ReadError::CutOff if now() >= due => TransportError::TimedOut,
            ReadError::CutOff => TransportError::CutOff,
        };
        self.advance_upload();
        let download = match &mut self.download {
            Some(download) => download,
            download => {
                let Some(answer) = self.answer.get() else { return Poll::Pending };
                let answer =
                    answer.map_err(|()| TransportError::CutOff)?.map_err(transport_error)?;
                let status = answer.status().try_into().map_err(|_| TransportError::CutOff)?;
                let mut response = Response { status, ..Response::default() };
                // Only a rejection's headers matter: Location and Retry-After.
                if !response.status.is_success() {
                    response.headers = Headers(answer.headers().entries());
                }
                let reader = Reader::new(answer.consume(), limit).map_err(read_error)?;
                download.insert(Download { response, reader })
            }
        };
        download.response.body = ready!(download.reader.advance()).map_err(read_error)?;
        Poll::Ready(Ok(std::mem::take(&mut download.response)))
    }

    fn advance_upload(&mut self) {
        let Some(mut upload) = self.upload.take() else { return };
        // When a write fails, the response says why.
        let Ok(written) = upload.writer.write(&upload.body[upload.sent..]) else { return };
        upload.sent += written;
        if upload.sent < upload.body.len() {
            self.upload = Some(upload);
        } else {
            upload.writer.finish();
        }
    }

    /// What lets this transfer advance.
    fn events(&self) -> impl Iterator<Item = Pollable> {
        let answer = match &self.download {
            Some(download) => download.reader.ready(),
            None => self.answer.subscribe(),
        };
        self.upload.iter().map(|upload| upload.writer.ready()).chain([answer])
    }
}

/// The client keeps the deadline, so the host's own must only not come first.
fn longer_timeouts(timeout: Duration) -> Option<RequestOptions> {
    if timeout <= HOSTS_OWN_TIMEOUT {
        return None;
    }
    let options = RequestOptions::new();
    // A host that has no such timeouts needs none lifted.
    let _ = options.set_first_byte_timeout(Some(nanos(timeout)));
    let _ = options.set_between_bytes_timeout(Some(nanos(timeout)));
    Some(options)
}

fn transport_error(code: ErrorCode) -> TransportError {
    use ErrorCode::*;
    match code {
        ConnectionRefused
        | ConnectionTimeout
        | DestinationUnavailable
        | DestinationIpUnroutable => TransportError::Unreachable,
        DnsError(_) | DnsTimeout | DestinationNotFound => TransportError::UnknownHost,
        TlsProtocolError | TlsCertificateError | TlsAlertReceived(_) => TransportError::Tls,
        HttpRequestDenied | DestinationIpProhibited => TransportError::Denied,
        HttpProtocolError | ConnectionTerminated | HttpResponseIncomplete => TransportError::CutOff,
        ConnectionReadTimeout => TransportError::TimedOut,
        InternalError(Some(words)) => TransportError::Explained(words),
        other => TransportError::Other(format!("{other:?}")),
    }
}
