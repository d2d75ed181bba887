//! Opens the connections to LibreTranslate: directly or through a proxy, with or without TLS.

use http::Uri;
use http::uri::Scheme;
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder, MaybeHttpsStream};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::Tunnel;
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::TokioIo;
use rustls::crypto::ring;
use rustls::{ClientConfig, RootCertStore};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use tokio::net::TcpStream;
use tower_service::Service;

pub type Connector = HttpsConnector<FirstHop>;
type Stream = MaybeHttpsStream<TokioIo<TcpStream>>;
type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// `None` if TLS is needed and the system has no roots.
pub fn connector(is_https: bool, proxy: Option<Intercept>) -> Option<Connector> {
    let proxy_is_https = proxy.as_ref().is_some_and(|proxy| has_tls(proxy.uri()));
    let tls = tls_config(is_https || proxy_is_https)?;
    let builder =
        || HttpsConnectorBuilder::new().with_tls_config(tls.clone()).https_or_http().enable_http1();
    let mut direct = HttpConnector::new();
    direct.enforce_http(false);
    direct.set_nodelay(true);
    let to_proxy = builder().wrap_connector(direct.clone());
    Some(builder().wrap_connector(FirstHop { direct, to_proxy, proxy }))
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

pub fn has_tls(uri: &Uri) -> bool {
    uri.scheme() == Some(&Scheme::HTTPS)
}

/// Gives a stream that leads to the origin. TLS with the origin is laid over it afterwards.
#[derive(Clone)]
pub struct FirstHop {
    direct: HttpConnector,
    to_proxy: HttpsConnector<HttpConnector>,
    proxy: Option<Intercept>,
}

impl FirstHop {
    async fn connect(mut self, origin: Uri) -> Result<Stream, AnyError> {
        let Some(proxy) = self.proxy else {
            return Ok(MaybeHttpsStream::Http(self.direct.call(origin).await?));
        };
        if !has_tls(&origin) {
            return self.to_proxy.call(proxy.uri().clone()).await;
        }
        let mut tunnel = Tunnel::new(proxy.uri().clone(), self.to_proxy);
        if let Some(credentials) = proxy.basic_auth() {
            tunnel = tunnel.with_auth(credentials.clone());
        }
        Ok(tunnel.call(origin).await?)
    }
}

impl Service<Uri> for FirstHop {
    type Response = Stream;
    type Error = AnyError;
    type Future = Pin<Box<dyn Future<Output = Result<Stream, AnyError>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), AnyError>> {
        self.to_proxy.poll_ready(context)
    }

    fn call(&mut self, origin: Uri) -> Self::Future {
        Box::pin(self.clone().connect(origin))
    }
}
