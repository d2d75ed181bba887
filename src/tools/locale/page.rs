//! Pages of a long result. Its lists count as one, in the order in which they stand.

use crate::tools::{ArgumentError, Arguments, Kind, Param};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Keeps a result under the 25,000 tokens that clients take.
const DEFAULT_LIMIT: usize = 200;
/// For scripts, which have no such ceiling.
pub const MAX_LIMIT: u64 = 100_000;
/// Keeps a client from reading a cursor as a number.
const CURSOR_PREFIX: &str = "at-";

pub const LIMIT: Param = Param::optional(
    "limit",
    Kind::Number { min: 1, max: MAX_LIMIT },
    "The most items to list. Default: 200.",
);
pub const CURSOR: Param = Param::optional(
    "cursor",
    Kind::Name,
    "The nextCursor of the page before. After a write, start again without one.",
);

pub struct Pager {
    start: usize,
    end: usize,
    seen: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// The items on all pages.
    pub total: usize,
    /// Absent on the last page.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
}

#[derive(Deserialize)]
struct Input<'a> {
    limit: Option<usize>,
    cursor: Option<&'a str>,
}

impl Pager {
    pub fn new(arguments: &Arguments) -> Result<Self, ArgumentError> {
        let Input { limit, cursor } = arguments.parse()?;
        let start =
            cursor.map_or(Some(0), |cursor| cursor.strip_prefix(CURSOR_PREFIX)?.parse().ok());
        let start: usize = start
            .ok_or_else(|| ArgumentError::new("cursor", "expected the nextCursor of a result"))?;
        Ok(Self { start, end: start.saturating_add(limit.unwrap_or(DEFAULT_LIMIT)), seen: 0 })
    }

    /// The part of the next list that falls on this page.
    pub fn take<T>(&mut self, list: impl IntoIterator<Item = T>) -> Vec<T> {
        let is_on_page = |_: &T| {
            self.seen += 1;
            (self.start..self.end).contains(&(self.seen - 1))
        };
        list.into_iter().filter(is_on_page).collect()
    }

    pub fn finish(self) -> Page {
        let next_cursor = (self.end < self.seen).then(|| format!("{CURSOR_PREFIX}{}", self.end));
        Page { total: self.seen, next_cursor }
    }
}
