//! What one call has learned of the instance. Nothing is asked ahead: a rejection shows each limit.

use std::time::Duration;

/// Batches are sized to take about this long, so that progress shows and a deadline loses little.
/// Time in a queue counts, so batches shrink when many calls share the instance.
const BATCH_TIME: Duration = Duration::from_secs(3);
/// About ten sentences, until an answer has shown the instance's speed.
const FIRST_BATCH_BYTES: usize = 800;
/// A fast instance gains nothing from more.
const MAX_BATCH_BYTES: usize = 32_000;

pub struct Limits {
    /// Whether a request with our key has been accepted.
    pub is_proven: bool,
    pub max_chars: usize,
    pub max_texts: usize,
    pub max_alternatives: usize,
    /// Whether a request for alternatives has been accepted.
    pub takes_alternatives: bool,
    pub batch_bytes: usize,
    /// Whether it has answered a batch with one bare string.
    pub gave_one_string_for_many: bool,
    /// Whether its bare strings have been seen to differ with the text.
    pub has_real_bare_answers: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            is_proven: false,
            max_chars: usize::MAX,
            max_texts: usize::MAX,
            max_alternatives: usize::MAX,
            takes_alternatives: false,
            batch_bytes: FIRST_BATCH_BYTES,
            gave_one_string_for_many: false,
            has_real_bare_answers: false,
        }
    }
}

impl Limits {
    /// Sizes the next batches by one of `bytes` that took `time`.
    pub fn learn_speed(&mut self, bytes: usize, time: Duration) {
        let fitting = (bytes as f64 * BATCH_TIME.div_duration_f64(time)) as usize;
        // One quick answer may have come from the instance's cache, so the size at most doubles.
        self.batch_bytes = fitting.min(2 * self.batch_bytes).clamp(1, MAX_BATCH_BYTES);
    }
}
