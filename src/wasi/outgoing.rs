//! Requests to LibreTranslate, several at a time.

use super::body::{ReadError, Reader, Writer};
use super::{SETTINGS, from_fields, nanos, timer, to_fields};
use crate::runtime::host::{Flights, Request, Response, TransportError};
use std::task::{Poll, ready};
use std::time::Duration;
use wasip2::http::outgoing_handler;
use wasip2::http::types::{
    ErrorCode, FutureIncomingResponse, Method, OutgoingRequest, RequestOptions, Scheme,
};
use wasip2::io::poll::{Pollable, poll};

/// How long Spin and wasmtime wait for an answer unless they are told otherwise.
const HOSTS_OWN_TIMEOUT: Duration = Duration::from_secs(600);

pub struct Requests {
    flights: Vec<(usize, Result<Flight, TransportError>)>,
    max_answer_bytes: usize,
}

impl Requests {
    pub fn new(max_answer_bytes: usize) -> Self {
        Self { flights: Vec::new(), max_answer_bytes }
    }

    fn take_ended(&mut self) -> Option<(usize, Result<Response, TransportError>)> {
        let (index, outcome) =
            self.flights.iter_mut().enumerate().find_map(|(index, (_, flight))| match flight {
                Ok(flight) => match flight.advance(self.max_answer_bytes) {
                    Poll::Ready(outcome) => Some((index, outcome)),
                    Poll::Pending => None,
                },
                Err(error) => Some((index, Err(error.clone()))),
            })?;
        Some((self.flights.remove(index).0, outcome))
    }
}

impl Flights for Requests {
    fn abandon(&mut self) {
        self.flights.clear();
    }

    fn start(&mut self, id: usize, request: Request) {
        self.flights.push((id, Flight::start(request)));
    }

    fn wait(&mut self, longest: Duration) -> Option<(usize, Result<Response, TransportError>)> {
        let deadline = timer(longest);
        loop {
            if let Some(ended) = self.take_ended() {
                return Some(ended);
            }
            let flights = self.flights.iter().filter_map(|(_, flight)| flight.as_ref().ok());
            let events: Vec<_> = flights.flat_map(Flight::events).collect();
            if poll(&[&deadline].into_iter().chain(&events).collect::<Vec<_>>()).contains(&0) {
                return None;
            }
        }
    }
}

struct Flight {
    /// The body, and how much of it has gone.
    upload: Option<(Writer, Vec<u8>, usize)>,
    download: Option<(Response, Reader)>,
    answer: FutureIncomingResponse,
}

impl Flight {
    fn start(request: Request) -> Result<Self, TransportError> {
        let (head, body) = request.into_parts();
        let invalid = |()| TransportError::Other("an invalid address".into());
        let outgoing = OutgoingRequest::new(to_fields(&head.headers));
        let method = if head.method == http::Method::POST { Method::Post } else { Method::Get };
        let scheme =
            if head.uri.scheme_str() == Some("https") { Scheme::Https } else { Scheme::Http };
        outgoing.set_method(&method).map_err(invalid)?;
        outgoing.set_scheme(Some(&scheme)).map_err(invalid)?;
        outgoing.set_authority(head.uri.authority().map(|a| a.as_str())).map_err(invalid)?;
        outgoing.set_path_with_query(Some(head.uri.path())).map_err(invalid)?;
        let writer = if body.is_empty() { None } else { Writer::new(outgoing.body()) };

        let answer =
            outgoing_handler::handle(outgoing, longer_timeouts()).map_err(transport_error)?;
        Ok(Self { upload: writer.map(|writer| (writer, body, 0)), download: None, answer })
    }

    fn advance(&mut self, limit: usize) -> Poll<Result<Response, TransportError>> {
        let read_error = |error| match error {
            ReadError::TooLarge => TransportError::TooLarge(limit),
            ReadError::CutOff => TransportError::CutOff,
        };
        // When a write fails, the answer says why.
        if let Some((writer, body, sent)) = self.upload.take()
            && let Ok(written) = writer.write(&body[sent..])
        {
            match sent + written < body.len() {
                true => self.upload = Some((writer, body, sent + written)),
                false => writer.finish(),
            }
        }
        let (response, reader) = match &mut self.download {
            Some(download) => download,
            download => {
                let Some(answer) = self.answer.get() else { return Poll::Pending };
                let answer =
                    answer.map_err(|()| TransportError::CutOff)?.map_err(transport_error)?;
                let mut response = Response::default();
                *response.status_mut() =
                    answer.status().try_into().map_err(|_| TransportError::CutOff)?;
                // Only a refusal's headers matter: Location and Retry-After.
                if !response.status().is_success() {
                    *response.headers_mut() = from_fields(&answer.headers());
                }
                download
                    .insert((response, Reader::new(answer.consume(), limit).map_err(read_error)?))
            }
        };
        *response.body_mut() = ready!(reader.advance()).map_err(read_error)?;
        Poll::Ready(Ok(std::mem::take(response)))
    }

    /// What lets this flight advance.
    fn events(&self) -> impl Iterator<Item = Pollable> {
        let answer = match &self.download {
            Some((_, reader)) => reader.ready(),
            None => self.answer.subscribe(),
        };
        self.upload.iter().map(|(writer, ..)| writer.ready()).chain([answer])
    }
}

/// The client keeps the deadline, so the host's own must only not come first.
fn longer_timeouts() -> Option<RequestOptions> {
    let timeout = SETTINGS.as_ref().ok()?.upstream_timeout;
    (timeout > HOSTS_OWN_TIMEOUT).then(|| {
        let options = RequestOptions::new();
        // A host that has no such timeouts needs none lifted.
        let _ = options.set_first_byte_timeout(Some(nanos(timeout)));
        let _ = options.set_between_bytes_timeout(Some(nanos(timeout)));
        options
    })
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
        other => TransportError::Other(format!("{other:?}")),
    }
}
