//! The pauses before a request is sent again after a passing fault, such as a 502 or a reset.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// It doubles with each fault in a row.
const FIRST_PAUSE: Duration = Duration::from_millis(200);
/// About 3 s in all. An instance that has not answered yet is most often not running, and its user
/// should hear that soon.
const MAX_RETRIES_BEFORE_AN_ANSWER: u32 = 4;
/// About 13 s in all, which outlasts a restart.
const MAX_RETRIES: u32 = 6;
/// Pauses are longer by up to this share, so that calls that failed together do not return together.
const MAX_JITTER_PERCENT: u64 = 25;

#[derive(Default)]
pub struct Retries {
    faults_in_a_row: u32,
    has_had_an_answer: bool,
}

impl Retries {
    pub fn note_success(&mut self) {
        *self = Self { faults_in_a_row: 0, has_had_an_answer: true };
    }

    pub fn is_retrying(&self) -> bool {
        self.faults_in_a_row > 0
    }

    /// Notes a fault, and gives the pause before the next try. `None` when the tries are used up.
    pub fn pause_after_fault(&mut self, retry_after: Option<Duration>) -> Option<Duration> {
        let most = if self.has_had_an_answer { MAX_RETRIES } else { MAX_RETRIES_BEFORE_AN_ANSWER };
        if self.faults_in_a_row >= most {
            return None;
        }
        let pause = FIRST_PAUSE * 2_u32.pow(self.faults_in_a_row);
        self.faults_in_a_row += 1;
        let jitter_percent = RandomState::new().hash_one(()) % MAX_JITTER_PERCENT;
        let pause = pause + pause * jitter_percent as u32 / 100;
        Some(pause.max(retry_after.unwrap_or_default()))
    }
}
