//! What becomes of a guest that computes for long.

use super::error::Fault;
use super::ticker::TICK;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::Poll;
use std::time::{Duration, Instant};
use tokio::runtime::Handle;
use tokio::task::JoinSet;

/// A call of the guest, which runs while this is polled.
pub type Running = Pin<Box<dyn Future<Output = Result<(), Fault>> + Send>>;

/// `None` if `guest` computes for longer than `limit`. It runs only while it is polled, and yields at
/// each tick, so the polls add up to its CPU time.
pub async fn within<T>(limit: Duration, guest: impl Future<Output = T>) -> Option<T> {
    let (mut guest, mut spent) = (pin!(guest), Duration::ZERO);
    poll_fn(|context| {
        let started = Instant::now();
        let poll = guest.as_mut().poll(context);
        spent += started.elapsed();
        if poll.is_pending() && spent > limit { Poll::Ready(None) } else { poll.map(Some) }
    })
    .await
}

/// Runs `guest` here for one tick of CPU time, and on `runtime` after that. Dropping this stops it.
pub async fn move_when_long(mut guest: Running, runtime: Handle) -> Result<(), Fault> {
    if let Some(ended) = within(TICK, &mut guest).await {
        return ended;
    }
    let mut moved = JoinSet::new();
    moved.spawn_on(guest, &runtime);
    moved.join_next().await.and_then(Result::ok).unwrap_or(Err(Fault::NoAnswer))
}
