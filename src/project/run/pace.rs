//! How much to send at once and how often to save, so that an interruption costs little and the
//! saves cost little too.

use crate::runtime::Call;
use std::time::Duration;

/// Small, so that even a short call to a slow model gets something done.
const FIRST_BATCH: usize = 2;
const MAX_GROWTH: usize = 4;
/// A batch is what a kill or the deadline can lose, so each should take about this long.
const BATCH_TIME: Duration = Duration::from_secs(4);

/// A save rewrites whole files, so the run works this many times as long before the next.
const WORK_PER_SAVE_TIME: u32 = 10;
const MIN_SAVE_INTERVAL: Duration = Duration::from_millis(250);
/// However fast the answers come, a save is due after this share of the project.
const SAVES_PER_PROJECT: usize = 20;
/// Up to this many entries, a save is too cheap to put off.
const SMALL_PROJECT: usize = 2000;

/// How many strings to send at once, fitted to how fast LibreTranslate answers.
pub struct BatchSize {
    pub size: usize,
    max: usize,
    last_time: Option<Duration>,
}

impl BatchSize {
    pub fn new(max: usize) -> Self {
        Self { size: FIRST_BATCH.min(max), max, last_time: None }
    }

    /// Fits the size to a batch that took `time` for `answered` strings.
    pub fn learn(&mut self, answered: usize, time: Duration) {
        let fitting = answered as f64 * BATCH_TIME.as_secs_f64() / time.as_secs_f64();
        self.size = (fitting as usize).clamp(1, self.size.saturating_mul(MAX_GROWTH).min(self.max));
        self.last_time = Some(time);
    }

    /// Whether a batch that the deadline cut off after `time` was stuck, and not merely the last.
    pub fn was_stuck(&self, time: Duration, call: Call) -> bool {
        let long = call.settings.call_timeout.unwrap_or_default() / 4;
        self.last_time.is_none_or(|last| time >= long.max(last * 2 * MAX_GROWTH as u32))
    }
}

/// Says when the translations so far are worth a save.
pub struct SaveTimer {
    /// The entries of all locales.
    project_size: usize,
    next: Duration,
}

impl SaveTimer {
    pub fn new(call: Call, project_size: usize) -> Self {
        Self { project_size, next: call.host.now() }
    }

    /// Whether so many `unsaved` translations are worth a save now.
    pub fn is_due(&self, call: Call, unsaved: usize) -> bool {
        let is_much =
            unsaved >= self.project_size.saturating_sub(SMALL_PROJECT) / SAVES_PER_PROJECT;
        unsaved > 0 && (is_much || call.host.now() >= self.next)
    }

    /// Runs `save`, and from how long it took sets the time of the next.
    pub fn time(&mut self, call: Call, save: impl FnOnce()) {
        let start = call.host.now();
        save();
        let end = call.host.now();
        self.next = end + (end.saturating_sub(start) * WORK_PER_SAVE_TIME).max(MIN_SAVE_INTERVAL);
    }
}
