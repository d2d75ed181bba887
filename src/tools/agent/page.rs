//! A page of the entries that match a search.
//!
//! Its cursor counts all entries, matching or not. So it stays good when an agent writes one page
//! of missing entries, which then no longer match, before it asks for the next.

use crate::tools::ArgumentError;
use crate::tools::cursor::CursorFormat;
use serde::Serialize;

/// As for the other tools that list things.
const DEFAULT_LIMIT: usize = 200;
/// With what stands around its entries, a page stays under the 60,000 characters that clients take.
const MAX_PAGE_CHARS: usize = 55_000;
const CURSOR_FORMAT: CursorFormat = CursorFormat { prefix: "from-" };

/// Is shown every entry in order, and keeps the matches that fall on one page.
pub struct EntryPage<T> {
    pub items: Vec<T>,
    /// The matches on all pages.
    pub total: usize,
    /// Where the next page starts, once this one is full.
    next: Option<usize>,
    start: usize,
    /// How many entries it has been shown.
    position: usize,
    limit: usize,
    /// How many more characters fit.
    room: usize,
}

impl<T: Serialize> EntryPage<T> {
    /// A `limit` above the default lifts the cap on characters too.
    pub fn new(limit: Option<usize>, cursor: Option<&str>) -> Result<Self, ArgumentError> {
        let start = CURSOR_FORMAT.read(cursor)?;
        let limit = limit.unwrap_or(DEFAULT_LIMIT);
        let room = if limit > DEFAULT_LIMIT { usize::MAX } else { MAX_PAGE_CHARS };
        Ok(Self { items: Vec::new(), total: 0, next: None, start, position: 0, limit, room })
    }

    /// Passes an entry that does not match.
    pub fn skip(&mut self) {
        self.position += 1;
    }

    /// Counts an entry that matches, and says whether its item falls on this page.
    pub fn offer(&mut self, item: impl FnOnce() -> T) -> bool {
        let position = self.position;
        self.position += 1;
        self.total += 1;
        if position < self.start || self.next.is_some() {
            return false;
        }
        let item = item();
        let size = json_chars(&item);
        if !self.items.is_empty() && (self.items.len() == self.limit || size > self.room) {
            self.next = Some(position);
            return false;
        }
        self.room = self.room.saturating_sub(size);
        self.items.push(item);
        true
    }

    /// Leaves room for something that is sent beside the items.
    pub fn reserve(&mut self, other: &impl Serialize) {
        self.room = self.room.saturating_sub(json_chars(other));
    }

    /// `None` on the last page.
    pub fn next_cursor(&self) -> Option<String> {
        self.next.map(|next| CURSOR_FORMAT.write(next))
    }
}

/// As JavaScript counts them, with the comma that follows.
fn json_chars(value: &impl Serialize) -> usize {
    serde_json::to_string(value).map_or(0, |json| json.encode_utf16().count()) + 1
}
