//! The network and the monotonic clock, as the core sees them. Files and dates go through `std`.

use super::Headers;
use http::StatusCode;
use std::time::Duration;

/// A request to LibreTranslate. The host adds the origin.
pub struct Request {
    /// With the query, if there is one.
    pub path: String,
    pub headers: Headers,
    /// A request without one is a GET, and any other a POST.
    pub body: Option<Vec<u8>>,
}

/// LibreTranslate's whole response.
#[derive(Debug, Default)]
pub struct Response {
    pub status: StatusCode,
    pub headers: Headers,
    pub body: Vec<u8>,
}

/// WASI in the product, and a script in tests.
pub trait Host {
    /// Monotonic time since an arbitrary start.
    fn now(&self) -> Duration;

    /// Blocks this call, and no other.
    fn sleep(&self, duration: Duration);

    /// An empty set of requests, each of which may be answered with up to `max_answer_bytes`.
    fn request_set(&self, max_answer_bytes: usize) -> Box<dyn RequestSet + '_>;
}

/// Requests in flight together.
pub trait RequestSet {
    /// Sends `request`, which `wait` will report under `id`.
    fn start(&mut self, id: usize, request: Request);

    /// The next request to end, or `None` once `longest` has passed.
    fn wait(&mut self, longest: Duration) -> Option<Completed>;

    /// Drops all that are in flight.
    fn abandon(&mut self);
}

/// A request that has ended.
pub struct Completed {
    pub id: usize,
    pub outcome: Result<Response, TransportError>,
}

/// Why a request got no whole response. The words follow "did not answer: ".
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
    /// The host ended it, because it had taken all of `LIBRETRANSLATE_TIMEOUT_MS`.
    #[error("its time ran out")]
    TimedOut,
    #[error("its answer is larger than {0} bytes. Check that LIBRETRANSLATE_URL is LibreTranslate")]
    TooLarge(usize),
    /// In the words of the shim, which knows more than WASI's error codes can say.
    #[error("{0}")]
    Explained(String),
    #[error("the host reported {0}. Check LIBRETRANSLATE_URL, then try again")]
    Other(String),
}
