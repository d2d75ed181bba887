//! The guest's one way to the network, and the one place where its destination is checked.

use http::Uri;
use http_body_util::BodyExt;
use hyper::body::Body;
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::{self, Client, connect::HttpConnector};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use rustls::crypto::ring;
use rustls::{ClientConfig, RootCertStore};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use wasmtime_wasi_http::{Error, RequestOptions, WasiBody, WasiHttpHooks};

/// LibreTranslate under gunicorn closes a connection after two idle seconds. We let go first, so
/// that no request is sent into one that is closing.
const IDLE_TIMEOUT: Duration = Duration::from_millis(1500);
/// A shorter answer is gathered here, so that the guest is woken once for all of it.
const MAX_GATHERED_BYTES: u64 = 64 << 10;

type Pool = Client<HttpsConnector<HttpConnector>, WasiBody>;
type Done = Box<dyn Future<Output = Result<(), Error>> + Send>;

pub struct Egress {
    allowed: Option<Origin>,
    /// Made at the first request: loading the system's roots would slow every start.
    client: OnceLock<Option<Pool>>,
}

#[derive(PartialEq)]
struct Origin {
    is_https: bool,
    host: String,
    port: u16,
}

impl Origin {
    fn of(uri: &Uri) -> Option<Self> {
        let is_https =
            ["http", "https"].iter().position(|scheme| uri.scheme_str() == Some(scheme))? == 1;
        let authority = uri.authority().filter(|authority| !authority.as_str().contains('@'))?;
        let port = authority.port_u16().unwrap_or(if is_https { 443 } else { 80 });
        Some(Self { is_https, host: authority.host().to_ascii_lowercase(), port })
    }
}

impl Egress {
    pub fn new(origin: &str) -> Self {
        Self { allowed: origin.parse().ok().as_ref().and_then(Origin::of), client: OnceLock::new() }
    }

    fn send(&self, request: http::Request<WasiBody>) -> Result<legacy::ResponseFuture, Error> {
        let origin =
            Origin::of(request.uri()).filter(|origin| Some(origin) == self.allowed.as_ref());
        let is_https = origin.ok_or(Error::HttpRequestDenied)?.is_https;
        let client = self.client.get_or_init(|| client(is_https));
        Ok(client.as_ref().ok_or(Error::TlsCertificateError)?.request(request))
    }
}

#[allow(deprecated, reason = "the other provider, for its post-quantum keys, is a long C build")]
fn client(is_https: bool) -> Option<Pool> {
    let versions = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let tls = versions.with_safe_default_protocol_versions().ok()?;
    let tls = match is_https {
        true => tls.with_native_roots().ok()?,
        false => tls.with_root_certificates(RootCertStore::empty()),
    };
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    let connector = HttpsConnectorBuilder::new().with_tls_config(tls.with_no_client_auth());
    let mut pool = Client::builder(TokioExecutor::new());
    pool.pool_timer(TokioTimer::new()).pool_idle_timeout(IDLE_TIMEOUT);
    Some(pool.build(connector.https_or_http().enable_http1().wrap_connector(tcp)))
}

pub struct Gate(pub Arc<Egress>);

impl WasiHttpHooks for Gate {
    fn send_request(
        &mut self,
        request: http::Request<WasiBody>,
        _: Option<RequestOptions>,
        _: Done,
    ) -> Box<dyn Future<Output = Result<(http::Response<WasiBody>, Done), Error>> + Send> {
        // The guest keeps the deadline, and ends the request by dropping it.
        let response = self.0.send(request);
        Box::new(async move {
            let (head, body) = response?.await.map_err(|error| cause(&error))?.into_parts();
            let body = match body.size_hint().exact() {
                Some(..=MAX_GATHERED_BYTES) => {
                    body.collect().await?.map_err(Error::from).boxed_unsync()
                }
                _ => body.map_err(Error::from).boxed_unsync(),
            };
            Ok((http::Response::from_parts(head, body), Box::new(async { Ok(()) }) as Done))
        })
    }
}

fn cause(error: &legacy::Error) -> Error {
    let first = std::error::Error::source(error);
    match first.map(|cause| (cause.is::<std::io::Error>(), cause.to_string())) {
        _ if !error.is_connect() => Error::HttpProtocolError,
        // The TCP connector has an error type of its own, so a bare one comes from the handshake.
        Some((true, _)) => Error::TlsProtocolError,
        Some((_, words)) if words.contains("dns") => Error::DestinationNotFound,
        _ => Error::ConnectionRefused,
    }
}
