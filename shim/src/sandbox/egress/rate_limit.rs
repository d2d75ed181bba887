//! One pace for the whole process. When one call meets the instance's rate limit, the requests of
//! all calls keep to it, so that they do not each earn a strike towards a ban.

use bytes::Bytes;
use http::{HeaderMap, Response, StatusCode, header};
use libretranslate_mcp_component::libretranslate::{MAX_PAUSE, Pace, Slowdown};
use std::time::Duration;
use tokio::time::Instant;

/// The operator may raise the limit, so we try full speed again after this long without a 429.
/// LibreTranslate forgives a strike in the same time.
const FORGET_AFTER: Duration = Duration::from_secs(30 * 60);

pub struct RateLimit {
    /// The start from which `pace` counts.
    epoch: Instant,
    pace: Pace,
    last_429: Option<Last429>,
    /// Whether a 429 has come since the last success.
    was_warned: bool,
    units_in_flight: usize,
}

struct Last429 {
    at: Instant,
    body: Bytes,
}

/// When a request may go.
pub enum Clearance {
    Now,
    At(Instant),
    AfterThoseInFlight,
    /// Not in time, or never at its size. Its call gets the last 429 again, and decides by itself.
    Denied(Response<Bytes>),
}

impl RateLimit {
    pub fn new() -> Self {
        Self {
            epoch: Instant::now(),
            pace: Pace::default(),
            last_429: None,
            was_warned: false,
            units_in_flight: 0,
        }
    }

    /// Whether any request may have to wait for it.
    pub fn is_in_force(&self) -> bool {
        self.last_429.is_some()
    }

    pub fn clearance(&self, units: usize, deadline: Option<Instant>) -> Clearance {
        let Some(last_429) = &self.last_429 else { return Clearance::Now };
        if last_429.at.elapsed() >= FORGET_AFTER {
            return Clearance::Now;
        }
        if units > self.pace.max_units() {
            return Clearance::Denied(repeat(last_429, Duration::ZERO));
        }
        let now = Instant::now();
        let wait_for = |units| self.pace.next_start(units).saturating_sub(now - self.epoch);
        let least = wait_for(units);
        if least >= MAX_PAUSE
            || (!least.is_zero() && deadline.is_some_and(|end| now + least >= end))
        {
            return Clearance::Denied(repeat(last_429, least));
        }
        let together = units.saturating_add(self.units_in_flight);
        // After a 429 one request goes alone, to see whether the wait was enough.
        if self.units_in_flight > 0 && (self.pace.is_refused() || together > self.pace.max_units())
        {
            return Clearance::AfterThoseInFlight;
        }
        match wait_for(together) {
            Duration::ZERO => Clearance::Now,
            wait => Clearance::At(now + wait.min(MAX_PAUSE)),
        }
    }

    pub fn start(&mut self, units: usize) {
        self.units_in_flight = self.units_in_flight.saturating_add(units);
    }

    pub fn end(&mut self, units: usize, was_accepted: bool) {
        self.units_in_flight = self.units_in_flight.saturating_sub(units);
        if self.last_429.take_if(|last| last.at.elapsed() >= FORGET_AFTER).is_some() {
            self.pace = Pace::default();
        }
        if was_accepted {
            self.was_warned = false;
            self.pace.spend(self.epoch.elapsed(), units);
        }
    }

    pub fn note_429(&mut self, headers: &HeaderMap, body: &Bytes) {
        let retry_after = headers.get(header::RETRY_AFTER).and_then(|value| value.to_str().ok());
        let Some(slowdown) = Slowdown::read(retry_after, &String::from_utf8_lossy(body)) else {
            return;
        };
        // A long pause shuts out every call, so it takes two 429s in a row to begin one.
        if self.was_warned || !slowdown.is_long() {
            self.pace.strike(self.epoch.elapsed(), slowdown);
            self.last_429 = Some(Last429 { at: Instant::now(), body: body.clone() });
        }
        self.was_warned = true;
    }
}

fn repeat(last_429: &Last429, wait: Duration) -> Response<Bytes> {
    let mut response = Response::new(last_429.body.clone());
    *response.status_mut() = StatusCode::TOO_MANY_REQUESTS;
    let seconds = wait.as_secs_f64().ceil() as u64;
    response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
    response
}
