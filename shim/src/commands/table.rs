//! The tables and lists that the project's commands print.

use super::say;
use crate::Error;
use serde_json::Value;

/// Enough keys to start on. `--json` has more.
pub const MAX_LISTED_KEYS: usize = 20;

/// A count in a result, of which an absent one is zero.
pub fn count(value: &Value) -> usize {
    value.as_u64().and_then(|count| count.try_into().ok()).unwrap_or_default()
}

/// The first column is aligned to the left, and the others to the right.
pub fn print_table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<(), Error> {
    let head = head.iter().map(|&name| name.into()).collect();
    let rows: Vec<Vec<String>> = [head].into_iter().chain(rows).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(String::len).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        let cell = |(column, (cell, width)): (usize, (&String, &usize))| match column {
            0 => format!("{cell:<width$}"),
            _ => format!("{cell:>width$}"),
        };
        say(row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}

/// Says how many of a locale's `total` items were not among the `listed`.
pub fn say_unlisted(locale: &str, total: usize, listed: usize) -> Result<(), Error> {
    match total.saturating_sub(listed) {
        0 => Ok(()),
        more => say(format_args!("{locale}: and {more} more")),
    }
}
