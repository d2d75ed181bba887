//! One limit on the requests in flight, shared fairly between calls.
//!
//! LibreTranslate serves first come, first served, so a short call would wait there behind all that
//! long calls have sent. Requests wait here instead. A call's first few go ahead, and after those the
//! calls take turns.

use super::rate_limit::{Clearance, RateLimit};
use bytes::Bytes;
use http::{HeaderMap, Response};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};

/// A short call has ended within so many turns: to detect, to translate, and to try once more.
const EXPRESS_TURNS: u64 = 3;
/// Then the round robin gets a turn, so that a stream of new calls starves none that has begun.
const MAX_EXPRESS_TURNS_IN_A_ROW: usize = 3;
/// Waking another thread is slow. So a thread that frees a place gives it to a request of its own,
/// unless another thread's request came earlier by more than this.
const OWN_THREADS_HEAD_START: Duration = Duration::from_millis(1);

/// A call, as the queue knows it. Its counts change only under the queue's lock.
pub struct Sender {
    deadline: Option<Instant>,
    turns: AtomicU64,
    /// The number of its latest turn, among the turns of all calls.
    last_turn: AtomicU64,
}

impl Sender {
    pub fn new(deadline: Option<Instant>) -> Arc<Self> {
        Arc::new(Self { deadline, turns: AtomicU64::new(0), last_turn: AtomicU64::new(0) })
    }

    fn turns(&self) -> u64 {
        self.turns.load(Relaxed)
    }
}

/// The two ways to the front of the queue.
#[derive(Clone, Copy)]
enum Lane {
    /// For the call that has had the fewest turns.
    Express,
    /// For the call whose last turn is longest ago.
    RoundRobin,
}

/// A turn, or else the 429 that the request would have got.
type Admission = Result<Turn, Response<Bytes>>;

struct Waiter {
    sender: Arc<Sender>,
    units: usize,
    arrived: Instant,
    thread: ThreadId,
    admit: oneshot::Sender<Admission>,
}

impl Waiter {
    /// Its place in line when `thread` gives out a turn.
    fn arrival_for(&self, thread: ThreadId) -> Instant {
        if self.thread == thread { self.arrived } else { self.arrived + OWN_THREADS_HEAD_START }
    }
}

pub struct Queue(Mutex<State>);

struct State {
    free_places: usize,
    /// Oldest first.
    waiting: Vec<Waiter>,
    turns: u64,
    express_turns_in_a_row: usize,
    rate_limit: RateLimit,
    /// When a timer will have the queue look again.
    alarm: Option<Instant>,
}

/// A place among the requests in flight, which is free again when this is dropped.
pub struct Turn {
    queue: Arc<Queue>,
    units: usize,
    was_accepted: bool,
}

impl Queue {
    pub fn new(places: usize) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State {
            free_places: places,
            waiting: Vec::new(),
            turns: 0,
            express_turns_in_a_row: 0,
            rate_limit: RateLimit::new(),
            alarm: None,
        })))
    }

    /// `units` is what the request costs of the rate limit. Dropping the future leaves the queue.
    pub async fn wait_for_turn(self: &Arc<Self>, sender: Arc<Sender>, units: usize) -> Admission {
        let (admit, admission) = oneshot::channel();
        let (arrived, thread) = (Instant::now(), thread::current().id());
        self.state().waiting.push(Waiter { sender, units, arrived, thread, admit });
        self.dispatch();
        match admission.await {
            Ok(admission) => admission,
            // The queue drops a waiter unanswered only after this future has been dropped.
            Err(_) => std::future::pending().await,
        }
    }

    /// Answers each waiter that need wait no longer.
    fn dispatch(self: &Arc<Self>) {
        // A turn that nobody takes is dropped, which needs the lock. So it is sent without it.
        while let Some((waiter, admission)) = self.next_admission() {
            _ = waiter.admit.send(admission);
        }
    }

    fn next_admission(self: &Arc<Self>) -> Option<(Waiter, Admission)> {
        let mut state = self.state();
        state.waiting.retain(|waiter| !waiter.admit.is_closed());
        if let Some((index, response)) = state.first_denied() {
            return Some((state.waiting.remove(index), Err(response)));
        }
        if state.free_places == 0 {
            return None;
        }
        let (index, lane) = state.next_in_line()?;
        match state.clearance(&state.waiting[index]) {
            Clearance::Now => {}
            Clearance::At(time) => {
                self.set_alarm(&mut state, time);
                return None;
            }
            Clearance::AfterThoseInFlight | Clearance::Denied(_) => return None,
        }
        let waiter = state.take_place(index, lane);
        let turn = Turn { queue: self.clone(), units: waiter.units, was_accepted: false };
        Some((waiter, Ok(turn)))
    }

    fn set_alarm(self: &Arc<Self>, state: &mut State, time: Instant) {
        if state.alarm.is_some_and(|alarm| alarm <= time) {
            return;
        }
        state.alarm = Some(time);
        let queue = self.clone();
        tokio::spawn(async move {
            sleep_until(time).await;
            queue.state().alarm = None;
            queue.dispatch();
        });
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn clearance(&self, waiter: &Waiter) -> Clearance {
        self.rate_limit.clearance(waiter.units, waiter.sender.deadline)
    }

    fn first_denied(&self) -> Option<(usize, Response<Bytes>)> {
        if !self.rate_limit.is_in_force() {
            return None;
        }
        self.waiting.iter().enumerate().find_map(|(index, waiter)| match self.clearance(waiter) {
            Clearance::Denied(response) => Some((index, response)),
            _ => None,
        })
    }

    fn next_in_line(&self) -> Option<(usize, Lane)> {
        let this_thread = thread::current().id();
        let waiters = || self.waiting.iter().enumerate();
        let express = waiters()
            .filter(|(_, waiter)| waiter.sender.turns() < EXPRESS_TURNS)
            .min_by_key(|(_, waiter)| (waiter.sender.turns(), waiter.arrival_for(this_thread)))
            .map(|(index, _)| (index, Lane::Express));
        let round_robin = waiters()
            .filter(|(_, waiter)| waiter.sender.turns() > 0)
            .min_by_key(|(_, waiter)| waiter.sender.last_turn.load(Relaxed))
            .map(|(index, _)| (index, Lane::RoundRobin));
        if self.express_turns_in_a_row < MAX_EXPRESS_TURNS_IN_A_ROW {
            express.or(round_robin)
        } else {
            round_robin.or(express)
        }
    }

    fn take_place(&mut self, index: usize, lane: Lane) -> Waiter {
        let waiter = self.waiting.remove(index);
        self.free_places -= 1;
        self.turns += 1;
        self.express_turns_in_a_row = match lane {
            Lane::Express => self.express_turns_in_a_row.saturating_add(1),
            Lane::RoundRobin => 0,
        };
        waiter.sender.turns.fetch_add(1, Relaxed);
        waiter.sender.last_turn.store(self.turns, Relaxed);
        self.rate_limit.start(waiter.units);
        waiter
    }
}

impl Turn {
    pub fn note_success(&mut self) {
        self.was_accepted = true;
    }

    pub fn note_slowdown(&self, headers: &HeaderMap, body: &Bytes) {
        self.queue.state().rate_limit.note_429(headers, body);
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut state = self.queue.state();
        state.free_places += 1;
        state.rate_limit.end(self.units, self.was_accepted);
        drop(state);
        self.queue.dispatch();
    }
}
