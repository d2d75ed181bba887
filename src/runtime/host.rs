//! The clock and the network, as the core sees them. Files go through `std::fs`.

use std::time::Duration;

pub type Request = http::Request<Vec<u8>>;
pub type Response = http::Response<Vec<u8>>;

pub trait Host {
    /// Monotonic time since an arbitrary start.
    fn now(&self) -> Duration;

    fn sleep(&self, duration: Duration);

    /// An empty set of requests, each of which may be answered with up to `max_answer_bytes`.
    fn flights(&self, max_answer_bytes: usize) -> Box<dyn Flights + '_>;
}

/// Requests in flight together.
pub trait Flights {
    fn start(&mut self, id: usize, request: Request);

    /// The next request to end, or `None` once `longest` has passed.
    fn wait(&mut self, longest: Duration) -> Option<(usize, Result<Response, TransportError>)>;

    fn abandon(&mut self);
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TransportError {
    #[error("the connection failed. Check that LibreTranslate is running at LIBRETRANSLATE_URL")]
    Unreachable,
    #[error("its host name did not resolve. Check LIBRETRANSLATE_URL")]
    UnknownHost,
    #[error(
        "the TLS handshake failed. Check that it serves HTTPS, with a certificate that this \
         machine trusts"
    )]
    Tls,
    #[error(
        "the host refused to send the request. On Spin, set the variable libretranslate_origin to \
         the scheme, host and port of libretranslate_url, with no path"
    )]
    Denied,
    #[error("the connection broke before the answer was complete. Check its log, then try again")]
    CutOff,
    #[error("its answer is larger than {0} bytes. Check that LIBRETRANSLATE_URL is LibreTranslate")]
    TooLarge(usize),
    #[error("the host reported {0}. Check LIBRETRANSLATE_URL, then try again")]
    Other(String),
}
