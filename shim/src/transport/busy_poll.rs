//! Keeps the thread awake for a moment after a message. To wake a sleeping core can take as long as
//! our whole part of a short call, above all in a virtual machine.

use std::sync::LazyLock;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

/// A quick answer from LibreTranslate, or a script's next call, comes within this time. It is also
/// the most CPU time that one wait can waste.
const WINDOW: Duration = Duration::from_micros(200);

/// On a single core, polling would only hold up the program that we wait for.
static HAS_SECOND_CORE: LazyLock<bool> =
    LazyLock::new(|| available_parallelism().is_ok_and(|cores| cores.get() > 1));

/// Has the runtime look for events without sleeping, until the window ends. It never resolves.
pub async fn briefly() {
    let started = Instant::now();
    while *HAS_SECOND_CORE && started.elapsed() < WINDOW {
        tokio::task::yield_now().await;
    }
    std::future::pending().await
}
