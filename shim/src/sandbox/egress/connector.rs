//! Opens the connections to LibreTranslate: directly or through a proxy, with or without TLS.

use http::Uri;
use http::uri::Scheme;
use hyper::rt::{Read, ReadBufCursor, Write};
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder, MaybeHttpsStream};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::proxy::Tunnel;
use hyper_util::client::legacy::connect::{Connected, Connection, HttpConnector};
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use rustls::crypto::ring;
use rustls::{ClientConfig, RootCertStore};
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;
use tokio::net::TcpStream;
use tower_service::Service;
use wasmtime_wasi_http::WasiBody;

/// LibreTranslate under gunicorn closes a connection after two idle seconds. We let go first, so
/// that no request is sent into one that is closing.
const IDLE_TIMEOUT: Duration = Duration::from_millis(1500);

pub type Pool = Client<HttpsConnector<FirstHop>, WasiBody>;
type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// `None` if TLS is needed and the system has no roots.
pub fn pool(is_https: bool, proxy: Option<Intercept>) -> Option<Pool> {
    let proxy_is_https = proxy.as_ref().is_some_and(|proxy| has_tls(proxy.uri()));
    let tls = tls_config(is_https || proxy_is_https)?;
    let builder =
        || HttpsConnectorBuilder::new().with_tls_config(tls.clone()).https_or_http().enable_http1();
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    let first_hop = FirstHop { connector: builder().wrap_connector(tcp), proxy };
    let mut pool = Client::builder(TokioExecutor::new());
    pool.pool_timer(TokioTimer::new()).pool_idle_timeout(IDLE_TIMEOUT);
    Some(pool.build(builder().wrap_connector(first_hop)))
}

#[allow(deprecated, reason = "the other provider, for its post-quantum keys, is a long C build")]
fn tls_config(needs_roots: bool) -> Option<ClientConfig> {
    let versions = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let tls = versions.with_safe_default_protocol_versions().ok()?;
    let tls = if needs_roots {
        tls.with_native_roots().ok()?
    } else {
        tls.with_root_certificates(RootCertStore::empty())
    };
    Some(tls.with_no_client_auth())
}

fn has_tls(uri: &Uri) -> bool {
    uri.scheme() == Some(&Scheme::HTTPS)
}

/// Gives a stream that leads to the origin. TLS with the origin is laid over it afterwards.
#[derive(Clone)]
pub struct FirstHop {
    connector: HttpsConnector<HttpConnector>,
    proxy: Option<Intercept>,
}

impl FirstHop {
    async fn connect(mut self, origin: Uri) -> Result<Stream, AnyError> {
        let Some(proxy) = self.proxy else {
            let inner = self.connector.call(without_tls(&origin)?).await?;
            return Ok(Stream { inner, is_forwarded: false });
        };
        if !has_tls(&origin) {
            let inner = self.connector.call(proxy.uri().clone()).await?;
            return Ok(Stream { inner, is_forwarded: true });
        }
        let mut tunnel = Tunnel::new(proxy.uri().clone(), self.connector);
        if let Some(credentials) = proxy.basic_auth() {
            tunnel = tunnel.with_auth(credentials.clone());
        }
        Ok(Stream { inner: tunnel.call(origin).await?, is_forwarded: false })
    }
}

/// The same host and port, for a bare TCP connection.
fn without_tls(origin: &Uri) -> Result<Uri, AnyError> {
    let port = origin.port_u16().unwrap_or(if has_tls(origin) { 443 } else { 80 });
    Ok(format!("http://{}:{port}", origin.host().unwrap_or_default()).parse()?)
}

impl Service<Uri> for FirstHop {
    type Response = Stream;
    type Error = AnyError;
    type Future = Pin<Box<dyn Future<Output = Result<Stream, AnyError>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), AnyError>> {
        self.connector.poll_ready(context)
    }

    fn call(&mut self, origin: Uri) -> Self::Future {
        Box::pin(self.clone().connect(origin))
    }
}

pub struct Stream {
    inner: MaybeHttpsStream<TokioIo<TcpStream>>,
    /// A proxy reads the requests and sends them on, so each must name its whole address.
    is_forwarded: bool,
}

impl Connection for Stream {
    fn connected(&self) -> Connected {
        self.inner.connected().proxy(self.is_forwarded)
    }
}

impl Read for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: ReadBufCursor,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_read(context, buffer)
    }
}

impl Write for Stream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.inner).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_shutdown(context)
    }
}
