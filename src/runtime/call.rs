use super::Settings;
use super::host::Host;
use std::time::Duration;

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
    pub fn new(host: &'a dyn Host, settings: &'a Settings) -> Self {
        let deadline = settings.call_timeout.map(|timeout| host.now().saturating_add(timeout));
        Self { host, settings, deadline, on_progress: &|_| {}, keep_going: &|| true }
    }

    pub fn reporting_to(self, on_progress: &'a dyn Fn(Progress)) -> Self {
        Self { on_progress, ..self }
    }

    /// Has `keep_going` asked again and again while the call waits. `false` ends the call.
    pub fn watched_by(self, keep_going: &'a dyn Fn() -> bool) -> Self {
        Self { keep_going, ..self }
    }

    pub fn report(&self, progress: Progress) {
        (self.on_progress)(progress);
    }

    /// Zero once the deadline has passed or the caller has left.
    pub fn time_left(&self) -> Duration {
        match self.deadline {
            _ if !(self.keep_going)() => Duration::ZERO,
            Some(deadline) => deadline.saturating_sub(self.host.now()),
            None => Duration::MAX,
        }
    }
}
