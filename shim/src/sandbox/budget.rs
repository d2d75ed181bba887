//! One memory budget over all calls. A call that needs more than is free waits, and does not fail.
//!
//! Nobody knows ahead how much a call will need, so calls draw on the budget as they grow. If all
//! grew a little and then waited, none would end. So a call leaves room for the older ones to grow,
//! and the oldest never waits. The total is thus at most the budget and one call.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::Notify;

/// An older call is expected to grow as large as the largest, but to no more than this. Otherwise one
/// huge call would have the small ones run one at a time.
const MAX_EXPECTED_BYTES: usize = 32 << 20;

pub struct Budget {
    bytes: usize,
    ledger: Mutex<Ledger>,
    account_closed: Notify,
}

#[derive(Default)]
struct Ledger {
    /// The bytes that each account has drawn, by its number. Lower numbers are older.
    drawn: BTreeMap<u64, usize>,
    next_number: u64,
}

/// One call's part of the budget, which is free again when this is dropped.
pub struct Account {
    budget: Arc<Budget>,
    number: u64,
}

impl Budget {
    pub fn new(bytes: usize) -> Arc<Self> {
        Arc::new(Self { bytes, ledger: Mutex::default(), account_closed: Notify::new() })
    }

    pub fn open_account(self: &Arc<Self>) -> Account {
        let mut ledger = self.ledger();
        let number = ledger.next_number;
        ledger.next_number += 1;
        ledger.drawn.insert(number, 0);
        Account { budget: self.clone(), number }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Account {
    /// Waits until `bytes` more are free, or until this account is the oldest.
    pub async fn draw(&self, bytes: usize) {
        loop {
            // It is made before the check, so that a close in between is not missed.
            let closed = self.budget.account_closed.notified();
            if self.try_draw(bytes) {
                return;
            }
            closed.await;
        }
    }

    fn try_draw(&self, bytes: usize) -> bool {
        let mut ledger = self.budget.ledger();
        let is_oldest = ledger.drawn.keys().next() == Some(&self.number);
        if !is_oldest && ledger.spoken_for(self.number) + bytes > self.budget.bytes {
            return false;
        }
        *ledger.drawn.entry(self.number).or_default() += bytes;
        true
    }
}

impl Ledger {
    /// What all have drawn, and the room to be left for the accounts older than `number`.
    fn spoken_for(&self, number: u64) -> usize {
        let largest = self.drawn.values().copied().max().unwrap_or(0);
        let expected = largest.min(MAX_EXPECTED_BYTES);
        let room: usize =
            self.drawn.range(..number).map(|(_, drawn)| expected.saturating_sub(*drawn)).sum();
        self.drawn.values().sum::<usize>() + room
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.budget.ledger().drawn.remove(&self.number);
        self.budget.account_closed.notify_waiters();
    }
}
