//! Pages of a long result. Its lists count as one, in the order in which they stand.

use crate::tools::cursor::CursorFormat;
use crate::tools::{ArgumentError, Arguments, Param, ParamKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Keeps a result under the 25,000 tokens that clients take.
const DEFAULT_LIMIT: usize = 200;
/// For scripts, which have no such ceiling.
pub const MAX_LIMIT: u64 = 100_000;
const CURSOR_FORMAT: CursorFormat = CursorFormat { prefix: "at-" };

pub const LIMIT: Param = Param::optional(
    "limit",
    ParamKind::Number { min: 1, max: MAX_LIMIT },
    "The most items to list. Default: 200.",
);
pub const CURSOR: Param = Param::optional(
    "cursor",
    ParamKind::Name,
    "The nextCursor of the page before. After a write, start again without one.",
);

/// Cuts one page out of the lists of a result.
pub struct Pager {
    start: usize,
    end: usize,
    seen: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageInfo {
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
    /// The page that the `limit` and `cursor` of `arguments` ask for.
    pub fn new(arguments: &Arguments) -> Result<Self, ArgumentError> {
        let Input { limit, cursor } = arguments.parse()?;
        let start = CURSOR_FORMAT.read(cursor)?;
        Ok(Self { start, end: start.saturating_add(limit.unwrap_or(DEFAULT_LIMIT)), seen: 0 })
    }

    /// The part of the next list that falls on this page.
    pub fn take<T>(&mut self, list: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut on_page = Vec::new();
        for item in list {
            if (self.start..self.end).contains(&self.seen) {
                on_page.push(item);
            }
            self.seen += 1;
        }
        on_page
    }

    /// What a result says of the other pages, once all its lists have been taken.
    pub fn finish(self) -> PageInfo {
        let has_more = self.end < self.seen;
        let next_cursor = if has_more { Some(CURSOR_FORMAT.write(self.end)) } else { None };
        PageInfo { total: self.seen, next_cursor }
    }
}
