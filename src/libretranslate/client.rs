//! Sends one call's requests: several at once, within the deadlines, at the instance's pace, and
//! again after a passing fault.

use super::error::UpstreamError;
use super::language_codes::OfferedLanguage;
use super::limits::Limits;
use super::pace::{MAX_PAUSE, Pace};
use super::rejection::Rejection;
use super::request::{ApiRequest, QUEUED_HEADER};
use super::retry::Retries;
use crate::runtime::Call;
use crate::runtime::host::{Completed, RequestSet, Response, TransportError};
use serde::Serialize;
use std::collections::VecDeque;
use std::time::Duration;

/// Far above any answer to the batches that we send, alternatives included.
const MAX_ANSWER_BYTES: usize = 8 << 20;
/// How often a waiting call asks whether it should go on.
const HEARTBEAT: Duration = Duration::from_millis(500);

/// What was sent to be translated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Usage {
    pub characters: usize,
    pub requests: usize,
}

struct InFlight {
    id: usize,
    route: String,
    units: usize,
    started: Duration,
}

/// A request that has ended, with the body of a 200 or else its error.
pub(super) struct Ended {
    pub id: usize,
    pub took: Duration,
    pub body: Result<Vec<u8>, UpstreamError>,
}

/// One call's connection to LibreTranslate. It remembers what the instance has shown of itself.
pub struct Client<'a> {
    pub(super) call: Call<'a>,
    pub(super) pace: Pace,
    pub(super) limits: Limits,
    pub(super) languages: Option<Vec<OfferedLanguage>>,
    pub(super) usage: Usage,
    retries: Retries,
    requests: Box<dyn RequestSet + 'a>,
    /// Oldest first.
    in_flight: VecDeque<InFlight>,
    next_id: usize,
    /// The last 429, which is reported when the pause after it is too long to wait out.
    slowed_by: Option<UpstreamError>,
}

impl<'a> Client<'a> {
    /// A client that knows nothing of the instance yet. It sends nothing until it is asked.
    pub fn new(call: Call<'a>) -> Self {
        Self::with_answer_limit(call, MAX_ANSWER_BYTES)
    }

    pub(super) fn with_answer_limit(call: Call<'a>, max_answer_bytes: usize) -> Self {
        Self {
            call,
            pace: Pace::default(),
            limits: Limits::default(),
            languages: None,
            usage: Usage::default(),
            retries: Retries::default(),
            requests: call.host.request_set(max_answer_bytes),
            in_flight: VecDeque::new(),
            next_id: 0,
            slowed_by: None,
        }
    }

    /// What this client has had translated so far.
    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// The first request goes alone, so that a wrong key or code costs one rejection and not four.
    /// So does any while the instance is in trouble.
    pub(super) fn has_room(&self) -> bool {
        if !self.limits.is_proven || self.pace.is_limited() || self.retries.is_retrying() {
            return self.in_flight.is_empty();
        }
        self.in_flight.len() < self.call.settings.upstream_concurrency
    }

    /// Sends one request alone, and again after a 429 or a passing fault.
    pub(super) fn send(&mut self, request: &ApiRequest) -> Result<Vec<u8>, UpstreamError> {
        loop {
            self.start(request)?;
            match self.next_ended()?.body {
                Ok(body) => return Ok(body),
                Err(error) => self.prepare_retry(error)?,
            }
        }
    }

    /// Waits, or sets the pace, so that a failed request can be sent again. An error that another
    /// try would not mend comes back.
    pub(super) fn prepare_retry(&mut self, error: UpstreamError) -> Result<(), UpstreamError> {
        if let Some(&Rejection::SlowDown(slowdown)) = error.rejection() {
            if !self.pace.strike(self.call.host.now(), slowdown) {
                return Err(error);
            }
            self.slowed_by = Some(error);
            return Ok(());
        }
        if error.is_passing()
            && let Some(pause) = self.retries.pause_after_fault(error.retry_after())
            && self.wait_until(self.call.host.now().saturating_add(pause))
        {
            return Ok(());
        }
        Err(error)
    }

    /// Says at once that it cannot, if `time` is past the call's deadline or too far off.
    fn wait_until(&self, time: Duration) -> bool {
        loop {
            let pause = time.saturating_sub(self.call.host.now());
            if pause.is_zero() {
                return true;
            }
            if pause >= self.call.time_left().min(MAX_PAUSE) {
                return false;
            }
            self.call.host.sleep(pause.min(HEARTBEAT));
        }
    }

    /// Starts `request` as soon as the pace allows, and gives its id.
    pub(super) fn start(&mut self, request: &ApiRequest) -> Result<usize, UpstreamError> {
        self.time_left(&request.route)?;
        if let Some(slowed_by) = &self.slowed_by
            && request.units > 0
            && !self.wait_until(self.pace.next_start(request.units))
        {
            return Err(slowed_by.clone());
        }
        let id = self.next_id;
        self.next_id += 1;
        let started = self.call.host.now();
        self.requests.start(id, request.to_http(self.call.settings));
        let route = request.route.clone();
        self.in_flight.push_back(InFlight { id, route, units: request.units, started });
        Ok(id)
    }

    /// The next request to end. When time runs out, all in flight are abandoned.
    pub(super) fn next_ended(&mut self) -> Result<Ended, UpstreamError> {
        let ended = self.wait();
        if ended.is_err() {
            self.abandon();
        }
        ended
    }

    pub(super) fn abandon(&mut self) {
        self.in_flight.clear();
        self.requests.abandon();
    }

    fn wait(&mut self) -> Result<Ended, UpstreamError> {
        loop {
            let longest = self.patience()?.min(HEARTBEAT);
            let Some(Completed { id, outcome }) = self.requests.wait(longest) else { continue };
            let index = self.in_flight.iter().position(|request| request.id == id);
            if let Some(request) = index.and_then(|index| self.in_flight.remove(index)) {
                return self.end(&request, outcome);
            }
        }
    }

    /// How long the oldest request may still take.
    fn patience(&self) -> Result<Duration, UpstreamError> {
        let Some(oldest) = self.in_flight.front() else { return self.time_left("") };
        // The shim may hold a request in its queue, so it times the request itself.
        if self.call.settings.is_in_shim {
            return self.time_left(&oldest.route);
        }
        let due = oldest.started + self.call.settings.upstream_timeout;
        let patience = due.saturating_sub(self.call.host.now());
        if patience.is_zero() {
            return Err(UpstreamError::timeout(&oldest.route, self.call.settings));
        }
        Ok(patience.min(self.time_left(&oldest.route)?))
    }

    fn end(
        &mut self,
        request: &InFlight,
        outcome: Result<Response, TransportError>,
    ) -> Result<Ended, UpstreamError> {
        let settings = self.call.settings;
        let now = self.call.host.now();
        let took = now.saturating_sub(request.started);
        let body = match outcome {
            Ok(response) if response.status.is_success() => {
                self.pace.spend(now, request.units);
                self.retries.note_success();
                self.limits.is_proven |= request.units > 0;
                Ok(response.body)
            }
            Ok(response) => {
                let queued = response.headers.get(QUEUED_HEADER).and_then(|ms| ms.parse().ok());
                let took = took.saturating_sub(Duration::from_millis(queued.unwrap_or(0)));
                Err(UpstreamError::rejected(&request.route, &response, took, settings))
            }
            Err(TransportError::TimedOut) => {
                return Err(UpstreamError::timeout(&request.route, settings));
            }
            Err(cause) => Err(UpstreamError::transport(&request.route, cause, settings)),
        };
        Ok(Ended { id: request.id, took, body })
    }

    fn time_left(&self, route: &str) -> Result<Duration, UpstreamError> {
        let left = self.call.time_left();
        if left.is_zero() {
            return Err(UpstreamError::OutOfTime(self.call.settings.url.endpoint(route)));
        }
        Ok(left)
    }
}
