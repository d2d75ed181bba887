//! Keeps to the instance's rate limit once a 429 has shown it. Each 429 is a strike towards a ban,
//! and each text of a request costs one unit.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

/// A limit per minute is worth waiting for. One per hour is reported.
pub const MAX_PAUSE: Duration = Duration::from_secs(125);
/// After this many refusals in a row we stop, well short of a ban.
const MAX_STRIKES: u32 = 3;
/// The first pause when a 429 names no rate. It doubles with each strike.
const BLIND_PAUSE: Duration = Duration::from_secs(1);
/// The instance's clock and ours do not tick together.
const MARGIN: Duration = Duration::from_millis(50);
/// Until a rate is known, so many requests are remembered. Public instances allow far fewer a minute.
const MAX_REMEMBERED_REQUESTS: usize = 512;

/// So many units in each window of time.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rate {
    units: u32,
    window: Duration,
}

impl Rate {
    /// From words such as "Slowdown: 3 per 1 minute".
    fn read(words: &str) -> Option<Self> {
        let (before, after) = words.split_once(" per ")?;
        let units = before.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let count = after.split(' ').next()?.parse::<u32>().unwrap_or(1);
        let spans = [("second", 1), ("minute", 60), ("hour", 3600), ("day", 86_400)];
        let (_, seconds) = spans.into_iter().find(|(name, _)| after.contains(name))?;
        Some(Self { units, window: Duration::from_secs(seconds * u64::from(count)) })
    }
}

/// What a 429 says of how long to wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slowdown {
    rate: Option<Rate>,
    retry_after: Option<Duration>,
}

impl Slowdown {
    /// `None` for a limit of zero, which is how an instance asks for a key: no wait helps there.
    pub fn read(retry_after: Option<&str>, words: &str) -> Option<Self> {
        let rate = Rate::read(&words.to_ascii_lowercase());
        if rate.is_some_and(|rate| rate.units == 0) {
            return None;
        }
        Some(Self { rate, retry_after: retry_after.and_then(asked_wait) })
    }

    /// Whether it may ask for a longer pause than any call waits, as a limit per hour does.
    pub fn is_long(&self) -> bool {
        self.retry_after.max(self.rate.map(|rate| rate.window)) >= Some(MAX_PAUSE)
    }
}

/// The wait that `Retry-After` asks for, in seconds or as a date.
pub(super) fn asked_wait(retry_after: &str) -> Option<Duration> {
    let value = retry_after.trim();
    if let Ok(seconds) = value.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = httpdate::parse_http_date(value).ok()?;
    Some(date.duration_since(SystemTime::now()).unwrap_or_default())
}

/// A request that the instance accepted.
struct Spent {
    ended: Duration,
    units: usize,
}

impl Spent {
    fn leaves_window(&self, rate: Rate) -> Duration {
        self.ended.saturating_add(rate.window).saturating_add(MARGIN)
    }
}

/// When the next request may start. Each call has one, and the shim has one over all calls.
/// Its times count from any fixed start.
#[derive(Default)]
pub struct Pace {
    rate: Option<Rate>,
    /// Oldest first.
    spent: VecDeque<Spent>,
    /// The sum over `spent`, which may be long.
    spent_units: usize,
    strikes: u32,
    not_before: Option<Duration>,
}

impl Pace {
    /// Whether the instance has ever asked us to slow down.
    pub fn is_limited(&self) -> bool {
        self.not_before.is_some()
    }

    /// Whether the instance's last word was a 429.
    pub fn is_refused(&self) -> bool {
        self.strikes > 0
    }

    /// The most units that one window has room for.
    pub fn max_units(&self) -> usize {
        self.rate.map_or(usize::MAX, |rate| rate.units as usize)
    }

    /// Notes a request that the instance accepted.
    pub fn spend(&mut self, now: Duration, units: usize) {
        if units == 0 {
            return;
        }
        self.strikes = 0;
        self.spent.push_back(Spent { ended: now, units });
        self.spent_units = self.spent_units.saturating_add(units);
        while let Some(oldest) = self.spent.front() {
            let still_counts = match self.rate {
                Some(rate) => oldest.leaves_window(rate) > now,
                None => self.spent.len() <= MAX_REMEMBERED_REQUESTS,
            };
            if still_counts {
                break;
            }
            self.spent_units = self.spent_units.saturating_sub(oldest.units);
            self.spent.pop_front();
        }
    }

    /// Notes a 429, and says whether another try is wise.
    pub fn strike(&mut self, now: Duration, slowdown: Slowdown) -> bool {
        self.strikes = self.strikes.saturating_add(1);
        self.rate = slowdown.rate.or(self.rate);
        let pause = slowdown.retry_after.unwrap_or(match self.rate {
            // Others share the window, and only waiting it out is sure to free it.
            Some(rate) if self.strikes > 1 => rate.window,
            Some(rate) => rate.window / rate.units,
            None => BLIND_PAUSE * 2_u32.pow(self.strikes.min(MAX_STRIKES) - 1),
        });
        self.not_before = Some(now.saturating_add(pause).saturating_add(MARGIN));
        self.strikes < MAX_STRIKES
    }

    /// The earliest time at which a request of `units` fits.
    pub fn next_start(&self, units: usize) -> Duration {
        let mut start = self.not_before.unwrap_or_default();
        let Some(rate) = self.rate else { return start };
        let mut excess = self.spent_units.saturating_add(units).saturating_sub(self.max_units());
        for spent in &self.spent {
            if excess == 0 {
                break;
            }
            start = start.max(spent.leaves_window(rate));
            excess = excess.saturating_sub(spent.units);
        }
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_remembers_only_the_window_and_waits_for_as_much_as_it_needs() {
        let second = Duration::from_secs(1);
        let mut pace = Pace::default();
        pace.strike(Duration::ZERO, Slowdown::read(None, "100 per 1 minute").unwrap());
        for time in 0..=1000 {
            pace.spend(second * time, 1);
        }
        assert_eq!((pace.spent.len(), pace.spent_units), (61, 61));
        assert!(pace.next_start(39) < second);
        assert_eq!(pace.next_start(41), second * 1001 + MARGIN);
        assert_eq!(pace.next_start(500), second * 1060 + MARGIN);
    }
}
