//! Sends requests on connections that are kept open. hyper-util's client does that for any number of
//! origins and protocols, at a cost to each request that one origin does not need.

use super::connector::{Connector, connector, has_tls};
use super::failure;
use http::{Request, Response, Uri, header};
use hyper::body::Incoming;
use hyper::client::conn::http1::{self, SendRequest};
use hyper_util::client::proxy::matcher::Intercept;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::runtime::{self, Handle};
use tokio::time::timeout;
use tower_service::Service;
use wasmtime_wasi_http::{Error, WasiBody};

/// LibreTranslate under gunicorn closes a connection after two idle seconds. We let go first, so
/// that no request is sent into one that is closing.
const IDLE_TIMEOUT: Duration = Duration::from_millis(1500);

pub struct Pool {
    /// Only its scheme, host and port count.
    origin: Uri,
    connector: Connector,
    /// A proxy that reads the requests and sends them on. HTTPS passes through a tunnel instead.
    forwarding_proxy: Option<Intercept>,
    kept: Arc<Kept>,
}

/// The connections for the next requests. The one that answered last comes last.
#[derive(Default)]
struct Kept(Mutex<Vec<KeptConnection>>);

/// A connection whose last answer has begun. It is ready again once all of that has been read.
struct KeptConnection {
    sender: SendRequest<WasiBody>,
    answered: Instant,
    /// The runtime that reads and writes it. Any other would have to wake that one for each request.
    runtime: runtime::Id,
}

impl Pool {
    /// `None` if TLS is needed and the system has no roots.
    pub fn new(origin: Uri, proxy: Option<Intercept>) -> Option<Self> {
        let is_https = has_tls(&origin);
        let forwarding_proxy = if is_https { None } else { proxy.clone() };
        let connector = connector(is_https, proxy)?;
        Some(Self { origin, connector, forwarding_proxy, kept: Arc::default() })
    }

    pub async fn send(&self, mut request: Request<WasiBody>) -> Result<Response<Incoming>, Error> {
        self.address(&mut request);
        let runtime = Handle::current().id();
        loop {
            let kept = self.take_ready(runtime);
            let was_kept = kept.is_some();
            let mut sender = match kept {
                Some(sender) => sender,
                // It is boxed, so that the usual request does not carry the state of a handshake.
                None => Box::pin(self.connect()).await?,
            };
            match sender.try_send_request(request).await {
                Ok(response) => {
                    self.kept.fresh().push(KeptConnection {
                        sender,
                        answered: Instant::now(),
                        runtime,
                    });
                    return Ok(response);
                }
                // The request comes back only if the connection closed before any of it was sent.
                Err(mut error) => match error.take_message() {
                    Some(unsent) if was_kept => request = unsent,
                    _ => return Err(Error::HttpProtocolError),
                },
            }
        }
    }

    /// A proxy needs the whole address and its credentials. LibreTranslate gets only the path.
    fn address(&self, request: &mut Request<WasiBody>) {
        let Some(proxy) = &self.forwarding_proxy else {
            let path = request.uri().path_and_query().cloned();
            *request.uri_mut() = path.map(Uri::from).unwrap_or_default();
            return;
        };
        if let Some(credentials) = proxy.basic_auth() {
            request.headers_mut().insert(header::PROXY_AUTHORIZATION, credentials.clone());
        }
    }

    fn take_ready(&self, runtime: runtime::Id) -> Option<SendRequest<WasiBody>> {
        let mut kept = self.kept.fresh();
        let newest =
            kept.iter().rposition(|one| one.runtime == runtime && one.sender.is_ready())?;
        Some(kept.remove(newest).sender)
    }

    async fn connect(&self) -> Result<SendRequest<WasiBody>, Error> {
        let connecting = self.connector.clone().call(self.origin.clone());
        let stream = connecting.await.map_err(|error| failure::cause(&*error))?;
        let (sender, mut connection) = http1::handshake(stream).await?;
        let kept = self.kept.clone();
        tokio::spawn(async move {
            // Idle connections must close even if no further request comes.
            while timeout(IDLE_TIMEOUT, &mut connection).await.is_err() {
                drop(kept.fresh());
            }
        });
        Ok(sender)
    }
}

impl Kept {
    /// Lets go of those that are closed or too long idle, and gives the others.
    fn fresh(&self) -> MutexGuard<'_, Vec<KeptConnection>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|one| !one.sender.is_closed() && one.answered.elapsed() < IDLE_TIMEOUT);
        kept
    }
}
