//! Drives the built binary and the component from outside, for tests and benchmarks. Unix only.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a panic fails the test"
)]

mod client;
mod http;
mod process;
mod server;
mod stdio;
mod upstream;

pub use client::{Client, Failure, outcome, request, tool_call};
pub use http::{Connection, Headers, Request, Response};
pub use process::{Ended, Process, binary, command, wasmtime};
pub use server::Server;
pub use stdio::Stdio;
pub use upstream::{Act, ClosedPort, Upstream, healthy, translated};

use std::time::{Duration, Instant};

/// The longest wait for anything. It ends a test that hangs, and says nothing of speed.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until `condition` holds.
#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
