//! What a sandbox gives its guest, and how much of it.

use hyper_util::client::proxy::matcher::Intercept;
use std::path::PathBuf;
use std::time::Duration;

/// Where the guest finds the granted folder.
pub const MOUNT: &str = "/project";

/// The guest's environment, as names and values.
pub type Environment = Vec<(String, String)>;

/// All that the guest can reach.
#[derive(Clone)]
pub struct Grants {
    /// Scheme, host and port.
    pub origin: String,
    /// The way to the origin, if it is not direct. The guest cannot choose it.
    pub proxy: Option<Intercept>,
    pub variables: Environment,
    pub folder: Option<PathBuf>,
}

/// The caps on one call, and on all calls together.
#[derive(Clone, Copy)]
pub struct Limits {
    /// For one call.
    pub memory_bytes: usize,
    /// For one call. Waiting does not count.
    pub cpu_time: Duration,
    /// How long a call may wait for memory or for the rate limit. `None` is for as long as it takes.
    pub call_time: Option<Duration>,
    /// For one outgoing request and its whole answer, from when it leaves the queue.
    pub request_time: Duration,
    /// For all calls together.
    pub memory_budget_bytes: usize,
    /// The outgoing requests of all calls together.
    pub requests_in_flight: usize,
}
