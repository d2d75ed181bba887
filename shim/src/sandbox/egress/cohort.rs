//! Lets the calls of one thread go on together when LibreTranslate answers at once, as from its
//! cache. They then run the same code one after another, while the core still has it at hand.

use std::time::Duration;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

/// An answer that took longer came from a model. Our own time is nothing beside that, so such an
/// answer is never held.
const QUICK_ANSWER: Duration = Duration::from_millis(10);
/// The shortest time that tokio's timer can wait.
const MAX_HOLD: Duration = Duration::from_millis(1);

thread_local! {
    /// It has one receiver for each of this thread's requests that has no answer yet.
    static UNANSWERED: watch::Sender<()> = watch::Sender::new(());
}

/// Holds a quick answer for a moment, until this thread's other requests have theirs too.
pub async fn together<T>(answering: impl Future<Output = T>) -> T {
    let unanswered = UNANSWERED.with(Clone::clone);
    let (this_request, started) = (unanswered.subscribe(), Instant::now());
    let answer = answering.await;
    drop(this_request);
    if started.elapsed() < QUICK_ANSWER {
        _ = timeout(MAX_HOLD, unanswered.closed()).await;
    }
    answer
}
