//! The guest's one way to the network, and the one place where its destination is checked.

mod answer_body;
mod cohort;
mod connector;
mod failure;
mod pool;
mod queue;
mod rate_limit;

use super::grants::{Grants, Limits};
use answer_body::AnswerBody;
use http::{HeaderName, HeaderValue, Request, Response, StatusCode, Uri};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Body;
use hyper_util::client::proxy::matcher::Intercept;
use libretranslate_mcp_component::libretranslate::{QUEUED_HEADER, UNITS_HEADER};
use pool::Pool;
use queue::{Queue, Sender, Turn};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use wasmtime_wasi_http::{
    DEFAULT_FORBIDDEN_HEADERS, Error, RequestOptions, WasiBody, WasiHttpHooks,
};

/// A shorter answer is gathered here, so that the guest is woken once for all of it.
const MAX_GATHERED_BYTES: usize = 64 << 10;
/// The list of languages is no work for the model, so it passes the queue, and `/ready` can answer
/// while every place there is taken. So many such requests may be in flight.
const MAX_FREE_REQUESTS: usize = 2;

type Done = Box<dyn Future<Output = Result<(), Error>> + Send>;

/// What all instances share of the network: the origin, the queue and the connections.
pub struct Egress {
    allowed: Option<Origin>,
    proxy: Option<Intercept>,
    request_time: Duration,
    queue: Arc<Queue>,
    free_requests: Semaphore,
    /// Made at the first request: loading the system's roots would slow every start.
    pool: OnceLock<Option<Pool>>,
}

#[derive(PartialEq)]
struct Origin {
    is_https: bool,
    host: String,
    port: u16,
}

impl Origin {
    fn of(uri: &Uri) -> Option<Self> {
        let is_https = match uri.scheme_str()? {
            "http" => false,
            "https" => true,
            _ => return None,
        };
        let authority = uri.authority().filter(|authority| !authority.as_str().contains('@'))?;
        let port = authority.port_u16().unwrap_or(if is_https { 443 } else { 80 });
        Some(Self { is_https, host: authority.host().to_ascii_lowercase(), port })
    }
}

impl Egress {
    pub fn new(grants: &Grants, limits: Limits) -> Self {
        Self {
            allowed: grants.origin.parse().ok().as_ref().and_then(Origin::of),
            proxy: grants.proxy.clone(),
            request_time: limits.request_time,
            queue: Queue::new(limits.requests_in_flight),
            free_requests: Semaphore::new(MAX_FREE_REQUESTS),
            pool: OnceLock::new(),
        }
    }

    async fn send(
        &self,
        mut request: Request<WasiBody>,
        sender: Arc<Sender>,
    ) -> Result<Response<WasiBody>, Error> {
        let pool = self.pool_for(request.uri())?;
        let units = request.headers_mut().remove(UNITS_HEADER).as_ref().and_then(number);
        let arrived = Instant::now();
        let (turn, _permit) = match units {
            Some(units @ 1..) => match self.queue.wait_for_turn(sender, units).await {
                Ok(turn) => (Some(turn), None),
                Err(repeated) => return Ok(repeated.map(whole)),
            },
            _ => (None, self.free_requests.acquire().await.ok()),
        };
        let queued_ms = u64::try_from(arrived.elapsed().as_millis()).unwrap_or(u64::MAX);
        let mut response = self.exchange(pool, request, turn).await?;
        if !response.status().is_success() {
            response.headers_mut().insert(QUEUED_HEADER, queued_ms.into());
        }
        Ok(response)
    }

    async fn exchange(
        &self,
        pool: &Pool,
        request: Request<WasiBody>,
        mut turn: Option<Turn>,
    ) -> Result<Response<WasiBody>, Error> {
        let deadline = Instant::now() + self.request_time;
        let answering = async {
            let (head, body) = pool.send(request).await?.into_parts();
            match &mut turn {
                Some(turn) if head.status == StatusCode::TOO_MANY_REQUESTS => {
                    let words = Limited::new(body, MAX_GATHERED_BYTES).collect().await;
                    let words = words.map(|words| words.to_bytes()).unwrap_or_default();
                    turn.note_slowdown(&head.headers, &words);
                    return Ok(Response::from_parts(head, whole(words)));
                }
                Some(turn) if head.status.is_success() => turn.note_success(),
                _ => {}
            }
            let body = match body.size_hint().exact() {
                Some(bytes) if bytes <= MAX_GATHERED_BYTES as u64 => {
                    whole(body.collect().await?.to_bytes())
                }
                _ => AnswerBody::new(body, deadline, turn).boxed_unsync(),
            };
            Ok(Response::from_parts(head, body))
        };
        timeout_at(deadline, answering).await.unwrap_or(Err(Error::ConnectionReadTimeout))
    }

    /// Denies a request to any origin but the granted one.
    fn pool_for(&self, address: &Uri) -> Result<&Pool, Error> {
        if self.allowed.is_none() || Origin::of(address) != self.allowed {
            return Err(Error::HttpRequestDenied);
        }
        let pool = self.pool.get_or_init(|| Pool::new(address.clone(), self.proxy.clone()));
        pool.as_ref().ok_or(Error::TlsCertificateError)
    }
}

fn number(value: &HeaderValue) -> Option<usize> {
    value.to_str().ok()?.parse().ok()
}

pub fn whole(bytes: bytes::Bytes) -> WasiBody {
    Full::new(bytes).map_err(|never| match never {}).boxed_unsync()
}

/// One instance's end of the egress.
pub struct Hooks {
    egress: Arc<Egress>,
    sender: Arc<Sender>,
}

impl Hooks {
    pub fn new(egress: Arc<Egress>) -> Self {
        Self { egress, sender: Sender::new(None) }
    }

    /// The queue is fair between calls, so each call is a new sender to it.
    pub fn begin_call(&mut self, deadline: Option<Instant>) {
        self.sender = Sender::new(deadline);
    }
}

impl WasiHttpHooks for Hooks {
    /// The default does the same, but allocates for each header.
    fn is_forbidden_header(&mut self, name: &HeaderName) -> bool {
        DEFAULT_FORBIDDEN_HEADERS.contains(name)
    }

    fn send_request(
        &mut self,
        request: Request<WasiBody>,
        _: Option<RequestOptions>,
        _: Done,
    ) -> Box<dyn Future<Output = Result<(Response<WasiBody>, Done), Error>> + Send> {
        // The guest keeps the call's deadline, and ends the request by dropping it.
        let (egress, sender) = (self.egress.clone(), self.sender.clone());
        Box::new(async move {
            let response = cohort::together(egress.send(request, sender)).await?;
            Ok((response, Box::new(async { Ok(()) }) as Done))
        })
    }
}
