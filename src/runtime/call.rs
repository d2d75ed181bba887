//! One tool call: its deadline, and its reports of progress.

use super::Settings;
use super::host::Host;
use std::time::Duration;

/// How far a call is, in units of its own choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

/// One tool call in progress: its surroundings, its deadline and who hears how far it is.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub host: &'a dyn Host,
    pub settings: &'a Settings,
    deadline: Option<Duration>,
    on_progress: &'a dyn Fn(Progress),
    keep_going: &'a dyn Fn() -> bool,
}

impl<'a> Call<'a> {
    /// A call that starts now, with `CALL_TIMEOUT_MS` to run.
    pub fn new(host: &'a dyn Host, settings: &'a Settings) -> Self {
        let deadline = settings.call_timeout.map(|timeout| host.now().saturating_add(timeout));
        Self { host, settings, deadline, on_progress: &|_| {}, keep_going: &|| true }
    }

    /// The same call, with its progress going to `on_progress`.
    pub fn reporting_to(self, on_progress: &'a dyn Fn(Progress)) -> Self {
        Self { on_progress, ..self }
    }

    /// Has `keep_going` asked again and again while the call waits. `false` ends the call.
    pub fn watched_by(self, keep_going: &'a dyn Fn() -> bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Tells the caller how far the call is, if it asked to hear.
    pub fn report(&self, progress: Progress) {
        (self.on_progress)(progress);
    }

    /// The same call, with a deadline that is at most `limit` away.
    pub fn within(self, limit: Duration) -> Self {
        let deadline = self.host.now().saturating_add(limit.min(self.time_left()));
        Self { deadline: Some(deadline), ..self }
    }

    /// Zero once the deadline has passed or the caller has left.
    pub fn time_left(&self) -> Duration {
        if !(self.keep_going)() {
            return Duration::ZERO;
        }
        match self.deadline {
            Some(deadline) => deadline.saturating_sub(self.host.now()),
            None => Duration::MAX,
        }
    }
}
