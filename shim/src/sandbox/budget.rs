//! One memory budget over all calls. A call that needs more than is free waits, and does not fail.
//!
//! Nobody knows ahead how much a call will need, so calls draw on the budget as they grow. If all
//! grew a little and then waited, none would end. So only a few draw at a time, and the oldest of
//! them never waits. The total is thus at most the budget and one call.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

/// An edit in a catalog of a few thousand keys needs less, so calls that may draw seldom wait again.
const BYTES_FOR_EACH_ACCOUNT: usize = 32 << 20;

pub struct Budget {
    bytes: usize,
    accounts_left: Arc<Semaphore>,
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
    _permit: Option<OwnedSemaphorePermit>,
}

impl Budget {
    pub fn new(bytes: usize) -> Arc<Self> {
        let accounts_left = Arc::new(Semaphore::new((bytes / BYTES_FOR_EACH_ACCOUNT).max(1)));
        Arc::new(Self {
            bytes,
            accounts_left,
            ledger: Mutex::default(),
            account_closed: Notify::new(),
        })
    }

    /// Waits behind the calls that asked earlier.
    pub async fn open_account(self: &Arc<Self>) -> Account {
        // It fails only on a closed semaphore, and we close none.
        let permit = self.accounts_left.clone().acquire_owned().await.ok();
        let mut ledger = self.ledger();
        let number = ledger.next_number;
        ledger.next_number += 1;
        ledger.drawn.insert(number, 0);
        Account { budget: self.clone(), number, _permit: permit }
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
        let drawn = &mut self.budget.ledger().drawn;
        let is_oldest = drawn.keys().next() == Some(&self.number);
        if !is_oldest && drawn.values().sum::<usize>() + bytes > self.budget.bytes {
            return false;
        }
        *drawn.entry(self.number).or_default() += bytes;
        true
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.budget.ledger().drawn.remove(&self.number);
        self.budget.account_closed.notify_waiters();
    }
}
