//! Requests in flight, under the deadlines and the pace.

use super::error::{Refusal, UpstreamError};
use super::languages::OfferedLanguage;
use super::pace::Pace;
use super::texts::{Limits, Usage};
use crate::runtime::Call;
use crate::runtime::host::{Flights, Request};
use http::{HeaderValue, Method, header};
use serde_json::Value;
use std::collections::VecDeque;
use std::time::Duration;

/// As many as LibreTranslate has threads by default. More would only queue there.
const MAX_IN_FLIGHT: usize = 4;
/// Far above any answer to the batches that we send, alternatives included.
const MAX_ANSWER_BYTES: usize = 8 << 20;
/// How often a waiting call asks whether it should go on.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// A limit per minute is worth waiting for. One per hour is reported.
const MAX_PAUSE: Duration = Duration::from_secs(125);

pub(super) struct Ask {
    pub route: String,
    /// With its content type. A request without one is a GET.
    pub body: Option<(HeaderValue, Vec<u8>)>,
    /// What it costs of the rate limit.
    pub units: usize,
}

struct Open {
    id: usize,
    route: String,
    units: usize,
    started: Duration,
}

pub(super) struct Ended {
    pub id: usize,
    pub took: Duration,
    pub body: Result<Vec<u8>, UpstreamError>,
}

/// One call's line to LibreTranslate. It remembers what the instance has shown of itself.
pub struct Client<'a> {
    pub(super) call: Call<'a>,
    pub(super) pace: Pace,
    pub(super) limits: Limits,
    pub(super) languages: Option<Vec<OfferedLanguage>>,
    pub(super) usage: Usage,
    flights: Box<dyn Flights + 'a>,
    open: VecDeque<Open>,
    next_id: usize,
    /// The last 429, which stands for a pause too long to wait out.
    slowed_by: Option<UpstreamError>,
}

impl<'a> Client<'a> {
    pub fn new(call: Call<'a>) -> Self {
        Self::taking(call, MAX_ANSWER_BYTES)
    }

    pub(super) fn taking(call: Call<'a>, max_answer_bytes: usize) -> Self {
        Self {
            call,
            pace: Pace::default(),
            limits: Limits::default(),
            languages: None,
            usage: Usage::default(),
            flights: call.host.flights(max_answer_bytes),
            open: VecDeque::new(),
            next_id: 0,
            slowed_by: None,
        }
    }

    pub fn usage(&self) -> Usage {
        self.usage
    }

    pub(super) fn json(&self, route: &str, mut body: Value, units: usize) -> Ask {
        if let Some(key) = &self.call.settings.api_key {
            body["api_key"] = key.as_str().into();
        }
        let bytes = serde_json::to_vec(&body).unwrap_or_default();
        let body = Some((HeaderValue::from_static("application/json"), bytes));
        Ask { route: route.into(), body, units }
    }

    /// The first request goes alone, so that a wrong key or code costs one refusal and not four.
    pub(super) fn has_room(&self) -> bool {
        let is_proven = self.limits.is_proven && !self.pace.is_limited();
        self.open.len() < if is_proven { MAX_IN_FLIGHT } else { 1 }
    }

    /// Sends one request alone, and again after a 429.
    pub(super) fn ask(&mut self, ask: &Ask) -> Result<Vec<u8>, UpstreamError> {
        loop {
            self.start(ask)?;
            match self.next()?.body {
                Err(error) => self.slow_down(error)?,
                body => return body,
            }
        }
    }

    /// Passes on any error but a 429 that is worth another try.
    pub(super) fn slow_down(&mut self, error: UpstreamError) -> Result<(), UpstreamError> {
        match error.refusal() {
            Some(&Refusal::SlowDown { rate, retry_after })
                if self.pace.strike(self.call.host.now(), rate, retry_after) =>
            {
                self.slowed_by = Some(error);
                Ok(())
            }
            _ => Err(error),
        }
    }

    pub(super) fn start(&mut self, ask: &Ask) -> Result<usize, UpstreamError> {
        loop {
            let left = self.time_left(&ask.route)?;
            let Some(slowed_by) = self.slowed_by.as_ref().filter(|_| ask.units > 0) else { break };
            match self.pace.next_start(ask.units).saturating_sub(self.call.host.now()) {
                Duration::ZERO => break,
                pause if pause >= left.min(MAX_PAUSE) => return Err(slowed_by.clone()),
                pause => self.call.host.sleep(pause.min(HEARTBEAT)),
            }
        }
        let id = self.next_id;
        self.next_id += 1;
        self.flights.start(id, self.request(ask));
        let started = self.call.host.now();
        self.open.push_back(Open { id, route: ask.route.clone(), units: ask.units, started });
        Ok(id)
    }

    /// The next request to end. When time runs out, all in flight are abandoned.
    pub(super) fn next(&mut self) -> Result<Ended, UpstreamError> {
        let ended = self.wait();
        if ended.is_err() {
            self.abandon();
        }
        ended
    }

    pub(super) fn abandon(&mut self) {
        self.open.clear();
        self.flights.abandon();
    }

    fn wait(&mut self) -> Result<Ended, UpstreamError> {
        let settings = self.call.settings;
        loop {
            let (route, started) =
                self.open.front().map(|o| (&*o.route, o.started)).unwrap_or_default();
            let after = settings.upstream_timeout;
            let patience = (started + after).saturating_sub(self.call.host.now());
            if patience.is_zero() {
                return Err(UpstreamError::Timeout {
                    endpoint: settings.url.endpoint(route),
                    after,
                });
            }
            let longest = self.time_left(route)?.min(patience).min(HEARTBEAT);
            let Some((id, outcome)) = self.flights.wait(longest) else { continue };
            let index = self.open.iter().position(|open| open.id == id);
            let Some(open) = index.and_then(|index| self.open.remove(index)) else { continue };
            let now = self.call.host.now();
            let body = match outcome {
                Ok(response) if response.status().is_success() => {
                    self.pace.spend(now, open.units);
                    self.limits.is_proven |= open.units > 0;
                    Ok(response.into_body())
                }
                Ok(response) => Err(UpstreamError::refused(&open.route, &response, settings)),
                Err(cause) => Err(UpstreamError::Transport {
                    endpoint: settings.url.endpoint(&open.route),
                    cause,
                }),
            };
            return Ok(Ended { id, took: now.saturating_sub(open.started), body });
        }
    }

    fn time_left(&self, route: &str) -> Result<Duration, UpstreamError> {
        let left = Some(self.call.time_left()).filter(|left| !left.is_zero());
        left.ok_or_else(|| UpstreamError::OutOfTime(self.call.settings.url.endpoint(route)))
    }

    fn request(&self, ask: &Ask) -> Request {
        let url = &self.call.settings.url;
        let mut request = Request::default();
        // The settings and our routes make a valid address. The host refuses the empty one.
        *request.uri_mut() = url.endpoint(&ask.route).try_into().unwrap_or_default();
        if let Some(credentials) = url.basic_credentials()
            && let Ok(value) = format!("Basic {credentials}").try_into()
        {
            request.headers_mut().insert(header::AUTHORIZATION, value);
        }
        // Some firewalls in front of an instance refuse a request that names no agent.
        let agent = HeaderValue::from_static(crate::runtime::NAME);
        request.headers_mut().insert(header::USER_AGENT, agent);
        if let Some((content_type, bytes)) = &ask.body {
            *request.method_mut() = Method::POST;
            request.headers_mut().insert(header::CONTENT_TYPE, content_type.clone());
            // Without it the body is chunked, which some proxies refuse.
            request.headers_mut().insert(header::CONTENT_LENGTH, bytes.len().into());
            request.body_mut().clone_from(bytes);
        }
        request
    }
}
