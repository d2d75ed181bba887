//! Decides whether one instance's memory may grow: under the cap for a call, and within the budget.

use super::budget::{Account, Budget};
use super::error::Fault;
use std::sync::Arc;
use tokio::time::{Instant, timeout_at};
use wasmtime::ResourceLimiterAsync;

/// A call may grow by this much outside the budget, so that small calls never wait for large ones.
const FREE_GROWTH_BYTES: usize = 1 << 20;
/// Many times the functions that the component has.
const MAX_TABLE_ENTRIES: usize = 100_000;

pub struct Limiter {
    cap: usize,
    budget: Arc<Budget>,
    used: usize,
    /// What the instance may use without the budget. All of it, until its first call begins.
    free_up_to: usize,
    deadline: Option<Instant>,
    account: Option<Account>,
    denial: Option<Fault>,
}

impl Limiter {
    pub fn new(cap: usize, budget: Arc<Budget>) -> Self {
        Self { cap, budget, used: 0, free_up_to: cap, deadline: None, account: None, denial: None }
    }

    pub fn begin_call(&mut self, deadline: Option<Instant>) {
        self.free_up_to = self.used + FREE_GROWTH_BYTES;
        self.deadline = deadline;
    }

    /// For an instance that is kept. One that is dropped leaves the budget by that.
    pub fn leave_budget(&mut self) {
        self.account = None;
    }

    pub fn used(&self) -> usize {
        self.used
    }

    /// Why the last growth was denied, if it was. The guest itself only traps.
    pub fn take_denial(&mut self) -> Option<Fault> {
        self.denial.take()
    }

    async fn grow_to(&mut self, total: usize) -> Result<(), Fault> {
        if total > self.cap {
            return Err(Fault::Memory(self.cap));
        }
        if total > self.free_up_to {
            let deadline = self.deadline;
            let drawing = self.draw(total - self.used);
            match deadline {
                Some(deadline) => timeout_at(deadline, drawing).await.map_err(|_| Fault::Busy)?,
                None => drawing.await,
            }
        }
        self.used = total;
        Ok(())
    }

    async fn draw(&mut self, bytes: usize) {
        let account = match &mut self.account {
            Some(account) => account,
            none => none.insert(self.budget.open_account().await),
        };
        account.draw(bytes).await;
    }
}

#[async_trait::async_trait]
impl ResourceLimiterAsync for Limiter {
    async fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let total = self.used.saturating_add(desired.saturating_sub(current));
        self.denial = self.grow_to(total).await.err();
        Ok(self.denial.is_none())
    }

    async fn table_growing(
        &mut self,
        _: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        Ok(desired <= MAX_TABLE_ENTRIES)
    }
}
