//! Makes running guests yield, so that a busy one neither starves the others nor outruns its limit.

use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;
use wasmtime::Engine;

/// The longest that one call keeps a thread from the others.
pub const TICK: Duration = Duration::from_millis(10);

pub struct Ticker {
    /// Each running call holds a clone.
    calls: Arc<()>,
    thread: Thread,
}

impl Ticker {
    pub fn start(engine: &Engine) -> Self {
        let (engine, calls) = (engine.weak(), Arc::new(()));
        let running = Arc::downgrade(&calls);
        let ticking = thread::spawn(move || {
            while let Some(engine) = engine.upgrade() {
                engine.increment_epoch();
                // A parked thread must not keep the engine alive.
                drop(engine);
                // An idle server does not wake.
                if running.strong_count() <= 1 {
                    thread::park();
                }
                thread::sleep(TICK);
            }
        });
        Self { calls, thread: ticking.thread().clone() }
    }

    /// Ticks until the result is dropped.
    pub fn keep_ticking(&self) -> impl Send + use<> {
        let call = self.calls.clone();
        self.thread.unpark();
        call
    }
}
