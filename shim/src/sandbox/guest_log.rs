//! What guests write to their standard error. The lines of the calls that can run now go out in one
//! write, since each write wakes the log's reader, which then takes the core from those calls.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

static UNWRITTEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Has `bytes` written once the tasks that can run now have had their turn.
pub fn append(bytes: &[u8]) {
    let mut unwritten = unwritten();
    if unwritten.is_empty() {
        tokio::spawn(async { flush() });
    }
    unwritten.extend_from_slice(bytes);
}

/// Comes before each reply, so that no caller has an answer whose line could still be lost.
pub fn flush() {
    // The lock is held while writing, which keeps the lines in their order.
    let mut unwritten = unwritten();
    if !unwritten.is_empty() {
        // A closed stderr fails no call.
        _ = io::stderr().write_all(&std::mem::take(&mut *unwritten));
    }
}

fn unwritten() -> MutexGuard<'static, Vec<u8>> {
    UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner)
}
