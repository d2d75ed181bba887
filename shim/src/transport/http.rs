//! `serve`: each HTTP request goes to the component as it is.

use super::signals::Signals;
use super::socket::Socket;
use super::threads::ConnectionThreads;
use crate::Error;
use crate::cli::Flags;
use crate::sandbox::{Fault, Sandbox};
use crate::setup::{self, KeyChange, KeyFile, Setup};
use bytes::Bytes;
use http::{HeaderValue, Request, Response, StatusCode, header};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use libretranslate_mcp_component::mcp::{ErrorCode, error_json};
use libretranslate_mcp_component::runtime::log::{self, Level};
use libretranslate_mcp_component::runtime::oauth::{JWKS, JWKS_FILE};
use libretranslate_mcp_component::runtime::settings::Caller;
use libretranslate_mcp_component::runtime::{Settings, VERSION};
use serde_json::Value;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

const DEFAULT_HOST: &str = "127.0.0.1";
const DEFAULT_PORT: u16 = 8787;
/// Each call holds an instance and a few sockets. More would only queue at LibreTranslate.
const MAX_CALLS_IN_FLIGHT: usize = 256;
const RETRY_AFTER_SECONDS: u16 = 1;
/// For a request's head to arrive, on a new connection or an idle one.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// Far above real heads, and below what the component's host side takes.
const MAX_HEAD_BYTES: usize = 64 << 10;
/// After a signal, running calls get their own time limit and this much to send their answers.
const PARTING_GRACE: Duration = Duration::from_secs(10);
/// When accepting fails, files have usually run out. A moment frees some.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

type Body = UnsyncBoxBody<Bytes, Fault>;

struct Server {
    sandbox: Arc<Sandbox>,
    settings: Settings,
    places: Arc<Semaphore>,
    key_file: Option<Mutex<KeyFile>>,
}

pub async fn run(flags: &Flags) -> Result<ExitCode, Error> {
    let setup = Setup::read(flags, Caller::Http)?;
    let mut signals = Signals::listen()?;
    let sandbox = setup.sandbox()?;
    sandbox.move_long_calls_to(Handle::current());
    let mut threads = ConnectionThreads::start().map_err(Error::io("start a thread"))?;
    let (listener, address) = listen().await?;
    let settings = &setup.settings;
    log::write(
        settings,
        Level::Info,
        format_args!("{VERSION} on http://{address}/mcp; {}", setup.describe()),
    );
    if !address.ip().is_loopback() && settings.auth_token.is_none() && settings.oauth.is_none() {
        log::write(
            settings,
            Level::Warn,
            format_args!("listening beyond loopback with no token. Set AUTH_TOKEN or OAUTH_ISSUER"),
        );
    }

    let patience = settings.call_timeout.map_or(Duration::MAX, |limit| limit + PARTING_GRACE);
    let places = Arc::new(Semaphore::new(MAX_CALLS_IN_FLIGHT));
    let key_file = setup.key_file.map(Mutex::new);
    let server = Arc::new(Server { sandbox, settings: setup.settings, places, key_file });
    let connections = GracefulShutdown::new();
    loop {
        let stream = tokio::select! {
            accepted = listener.accept() => accepted,
            () = signals.next() => break,
        };
        let Ok(stream) = stream.and_then(|(stream, _)| stream.into_std()) else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        threads.spawn(server.clone().converse(stream, connections.watcher()));
    }
    drop(listener);
    tokio::select! {
        _ = tokio::time::timeout(patience, connections.shutdown()) => Ok(ExitCode::SUCCESS),
        () = signals.next() => Err(Error::Interrupted),
    }
}

async fn listen() -> Result<(TcpListener, SocketAddr), Error> {
    let given = setup::environment();
    let host = given.text("HOST").unwrap_or(DEFAULT_HOST.into());
    let port = given
        .parsed("PORT", "a whole number from 0 to 65535", |port| port.parse().ok())?
        .unwrap_or(DEFAULT_PORT);
    let listener = TcpListener::bind((host.trim_matches(['[', ']']), port)).await;
    let bound =
        listener.and_then(|listener| listener.local_addr().map(|address| (listener, address)));
    bound.map_err(|cause| {
        Error::Usage(format!("Cannot listen on HOST {host} and PORT {port}: {cause}."))
    })
}

impl Server {
    /// Answers the requests of one connection, on the thread that polls this.
    async fn converse(self: Arc<Self>, stream: std::net::TcpStream, shutdown: Watcher) {
        let Ok(stream) = TcpStream::from_std(stream) else { return };
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIMEOUT)
            .max_buf_size(MAX_HEAD_BYTES);
        let service = service_fn(move |request| self.clone().answer(request));
        // A connection that breaks is the client's affair.
        _ = shutdown.watch(http.serve_connection(TokioIo::new(Socket::new(stream)), service)).await;
    }

    async fn answer(
        self: Arc<Self>,
        mut request: Request<Incoming>,
    ) -> Result<Response<Body>, Infallible> {
        let place = self.places.clone().try_acquire_owned().ok();
        if place.is_none() && request.uri().path() != "/health" {
            let reason =
                format!("{MAX_CALLS_IN_FLIGHT} calls are in flight. Try again in a moment.");
            return Ok(self.busy(&reason));
        }
        self.renew_keys();
        // `wasi:http` wants an authority. The component reads none, and HTTP/1.0 sends none.
        request.headers_mut().insert(header::HOST, HeaderValue::from_static("localhost"));
        Ok(match self.sandbox.handle(request).await {
            Ok(response) => response.map(|body| {
                let logged = move |fault| {
                    // The body holds the call's place until it has been sent.
                    let _ = &place;
                    log::write(&self.settings, Level::Error, format_args!("{fault}"));
                    fault
                };
                body.map_err(logged).boxed_unsync()
            }),
            Err(fault @ Fault::Busy) => self.busy(&fault.to_string()),
            Err(fault) => self.failed(StatusCode::INTERNAL_SERVER_ERROR, &fault.to_string()),
        })
    }

    fn renew_keys(&self) {
        let Some(key_file) = &self.key_file else { return };
        match key_file.lock().unwrap_or_else(PoisonError::into_inner).look() {
            KeyChange::None => {}
            KeyChange::NewKeys(keys) => {
                self.sandbox.set_variable(JWKS, keys);
                log::write(&self.settings, Level::Info, format_args!("read {JWKS_FILE} again"));
            }
            KeyChange::Unusable => {
                let line = format_args!("{JWKS_FILE} holds no key set now, so the last keys stay");
                log::write(&self.settings, Level::Warn, line);
            }
        }
    }

    fn busy(&self, reason: &str) -> Response<Body> {
        let mut response = self.failed(StatusCode::SERVICE_UNAVAILABLE, reason);
        response.headers_mut().insert(header::RETRY_AFTER, RETRY_AFTER_SECONDS.into());
        response
    }

    fn failed(&self, status: StatusCode, reason: &str) -> Response<Body> {
        log::write(&self.settings, Level::Warn, format_args!("refused with {status}: {reason}"));
        let body = Full::from(error_json(&Value::Null, ErrorCode::INTERNAL_ERROR, reason));
        let mut response = Response::new(body.map_err(|never| match never {}).boxed_unsync());
        *response.status_mut() = status;
        response
            .headers_mut()
            .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        response
    }
}
