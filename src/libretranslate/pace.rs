//! Keeps to the instance's rate limit once a 429 has shown it. Each 429 is a strike towards a ban,
//! and each text of a request costs one unit.

use std::collections::VecDeque;
use std::time::Duration;

/// After this many refusals in a row we stop, well short of a ban.
const MAX_STRIKES: u32 = 3;
/// The first pause when a 429 names no rate. It doubles with each strike.
const BLIND_PAUSE: Duration = Duration::from_secs(1);
/// The instance's clock and ours do not tick together.
const MARGIN: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    units: u32,
    window: Duration,
}

impl Rate {
    /// From words such as "slowdown: 3 per 1 minute".
    pub fn read(words: &str) -> Option<Self> {
        let (before, after) = words.split_once(" per ")?;
        let units = before.rsplit(' ').next()?.parse().ok().filter(|&units| units > 0)?;
        let count = after.split(' ').next()?.parse::<u32>().unwrap_or(1);
        let spans = [("second", 1), ("minute", 60), ("hour", 3600), ("day", 86_400)];
        let (_, seconds) = spans.into_iter().find(|(name, _)| after.contains(name))?;
        Some(Self { units, window: Duration::from_secs(seconds * u64::from(count)) })
    }
}

#[derive(Default)]
pub struct Pace {
    rate: Option<Rate>,
    /// When each answered request ended, and what it cost.
    spent: VecDeque<(Duration, usize)>,
    strikes: u32,
    not_before: Option<Duration>,
}

impl Pace {
    pub fn is_limited(&self) -> bool {
        self.not_before.is_some()
    }

    pub fn max_units(&self) -> usize {
        self.rate.map_or(usize::MAX, |rate| rate.units as usize)
    }

    pub fn spend(&mut self, now: Duration, units: usize) {
        self.strikes = 0;
        self.spent.push_back((now, units));
    }

    /// Notes a 429, and says whether another try is wise.
    pub fn strike(&mut self, now: Duration, rate: Option<Rate>, asked: Option<Duration>) -> bool {
        self.strikes += 1;
        self.rate = rate.or(self.rate);
        let pause = asked.unwrap_or(match self.rate {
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
        let mut room = Some(self.max_units().saturating_sub(units));
        let blocking = self.rate.and_then(|rate| {
            let (ended, _) = self.spent.iter().rev().find(|(_, cost)| {
                room = room.and_then(|room| room.checked_sub(*cost));
                room.is_none()
            })?;
            Some(ended.saturating_add(rate.window).saturating_add(MARGIN))
        });
        blocking.max(self.not_before).unwrap_or_default()
    }
}
