//! The notifications of a call, which its guest writes to standard output, one on each line.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Takes the JSON of each notification.
pub type Listener = Box<dyn FnMut(Vec<u8>) + Send>;

/// One instance's standard output. What is written while nobody listens is dropped.
#[derive(Clone, Default)]
pub struct Notifications(Arc<Mutex<Option<Listening>>>);

struct Listening {
    listener: Listener,
    unfinished_line: Vec<u8>,
}

impl Notifications {
    pub fn start(&self, listener: Listener) {
        *self.listening() = Some(Listening { listener, unfinished_line: Vec::new() });
    }

    /// Lets go of the listener.
    pub fn stop(&self) {
        *self.listening() = None;
    }

    pub fn write(&self, bytes: &[u8]) {
        let Some(Listening { listener, unfinished_line }) = &mut *self.listening() else { return };
        for &byte in bytes {
            if byte == b'\n' {
                listener(std::mem::take(unfinished_line));
            } else {
                unfinished_line.push(byte);
            }
        }
    }

    fn listening(&self) -> MutexGuard<'_, Option<Listening>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
