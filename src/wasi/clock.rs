//! WASI's monotonic clock, in `Duration`s.

use std::time::Duration;
use wasip2::clocks::monotonic_clock;
use wasip2::io::poll::Pollable;

pub fn now() -> Duration {
    Duration::from_nanos(monotonic_clock::now())
}

pub fn timer(duration: Duration) -> Pollable {
    monotonic_clock::subscribe_duration(nanos(duration))
}

pub fn nanos(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(u64::MAX)
}
