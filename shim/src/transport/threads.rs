//! The threads that serve connections. A short call stays on one of them from start to end, where a
//! shared scheduler would pass it from core to core and lose its caches each time.

use std::num::NonZero;
use std::{future, io, thread};
use tokio::runtime::{Builder, Handle};

/// Each serves thousands of short calls a second, and long calls move elsewhere.
const MAX_THREADS: usize = 4;

pub struct ConnectionThreads {
    runtimes: Vec<Handle>,
    next: usize,
}

impl ConnectionThreads {
    /// They run until the process ends.
    pub fn start() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let runtimes = (0..cores.min(MAX_THREADS)).map(|_| start_thread());
        Ok(Self { runtimes: runtimes.collect::<io::Result<_>>()?, next: 0 })
    }

    /// The threads take turns.
    pub fn spawn(&mut self, connection: impl Future<Output = ()> + Send + 'static) {
        self.runtimes[self.next].spawn(connection);
        self.next = (self.next + 1) % self.runtimes.len();
    }
}

fn start_thread() -> io::Result<Handle> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    thread::Builder::new().spawn(move || runtime.block_on(future::pending::<()>()))?;
    Ok(handle)
}
