//! One memory budget over all calls. A large call waits at its start until there is room for it.
//!
//! Nobody knows ahead how much a call will need, so room is reserved for each newcomer until it has
//! shown its size. Once in, a call grows without waiting: it may hold a lock on the project, and the
//! calls that hold the memory may be waiting for that lock. Only far past the budget must all but the
//! oldest wait again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

/// More than an edit needs in a catalog of ten thousand keys.
const RESERVED_BYTES: usize = 32 << 20;
/// By now a call has read its files, and counts at its true size.
const RESERVATION_TIME: Duration = Duration::from_secs(3);
/// How often the first in line looks whether a reservation has run out.
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(100);
/// Calls that turn out far larger than their reservations may take so many times the budget.
const MAX_OVERDRAFT_FACTOR: usize = 2;

pub struct Budget {
    bytes: usize,
    /// Newcomers line up for it, and the one who holds it is next.
    entrance: tokio::sync::Mutex<()>,
    ledger: Mutex<Ledger>,
    account_closed: Notify,
}

#[derive(Default)]
struct Ledger {
    /// By the account's number. Lower numbers are older.
    balances: BTreeMap<u64, Balance>,
    next_number: u64,
}

struct Balance {
    drawn: usize,
    opened: Instant,
}

/// One call's part of the budget, which is free again when this is dropped.
pub struct Account {
    budget: Arc<Budget>,
    number: u64,
}

impl Budget {
    pub fn new(bytes: usize) -> Arc<Self> {
        Arc::new(Self {
            bytes,
            entrance: tokio::sync::Mutex::default(),
            ledger: Mutex::default(),
            account_closed: Notify::new(),
        })
    }

    /// Waits behind the calls that asked earlier, and then for room.
    pub async fn open_account(self: &Arc<Self>) -> Account {
        let _first_in_line = self.entrance.lock().await;
        loop {
            // It is made before the check, so that a close in between is not missed.
            let closed = self.account_closed.notified();
            if let Some(number) = self.ledger().try_open(self.bytes) {
                return Account { budget: self.clone(), number };
            }
            _ = timeout(LOOK_AGAIN_AFTER, closed).await;
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    /// The number of a new account, if there is room for it or it would be the only one.
    fn try_open(&mut self, budget: usize) -> Option<u64> {
        let spoken_for: usize = self.balances.values().map(Balance::spoken_for).sum();
        if !self.balances.is_empty() && spoken_for + RESERVED_BYTES > budget {
            return None;
        }
        self.next_number += 1;
        self.balances.insert(self.next_number, Balance { drawn: 0, opened: Instant::now() });
        Some(self.next_number)
    }

    fn try_draw(&mut self, number: u64, bytes: usize, budget: usize) -> bool {
        let is_oldest = self.balances.keys().next() == Some(&number);
        let drawn: usize = self.balances.values().map(|balance| balance.drawn).sum();
        if !is_oldest && drawn + bytes > budget * MAX_OVERDRAFT_FACTOR {
            return false;
        }
        self.balances.entry(number).and_modify(|balance| balance.drawn += bytes);
        true
    }
}

impl Balance {
    fn spoken_for(&self) -> usize {
        if self.opened.elapsed() < RESERVATION_TIME {
            self.drawn.max(RESERVED_BYTES)
        } else {
            self.drawn
        }
    }
}

impl Account {
    /// Takes `bytes` more. It waits only when the budget is far overdrawn.
    pub async fn draw(&self, bytes: usize) {
        loop {
            let closed = self.budget.account_closed.notified();
            if self.budget.ledger().try_draw(self.number, bytes, self.budget.bytes) {
                return;
            }
            closed.await;
        }
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.budget.ledger().balances.remove(&self.number);
        self.budget.account_closed.notify_waiters();
    }
}
