//! What the commands give back: lines, tables and an exit code.

use super::json::{items, text};
use crate::Error;
use serde_json::Value;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Enough keys to start on. `--json` has more.
pub const MAX_LISTED_KEYS: usize = 20;

/// Writes `bytes` to stdout as they are. A reader that has left, such as `head`, is no failure.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes.as_ref()).and_then(|()| output.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write the output")(cause))
        }
        _ => Ok(()),
    }
}

/// Writes one line to stdout.
pub fn say(line: impl Display) -> Result<(), Error> {
    print(format!("{}\n", without_controls(line)))
}

/// Writes one line to stderr.
pub fn tell(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", without_controls(line));
}

/// Keys and messages come from files, whose escape sequences must not reach the terminal.
fn without_controls(line: impl Display) -> String {
    line.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Writes the `message` of each item of `list` to stdout.
pub fn say_messages(list: &Value) -> Result<(), Error> {
    items(list).iter().try_for_each(|item| say(text(&item["message"])))
}

/// Says how many of a locale's `total` items were not among the `listed`.
pub fn say_unlisted(locale: &str, total: usize, listed: usize) -> Result<(), Error> {
    match total.saturating_sub(listed) {
        0 => Ok(()),
        more => say(format_args!("{locale}: and {more} more")),
    }
}

/// Writes a table whose first column is aligned to the left, and the others to the right.
pub fn print_table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<(), Error> {
    let mut table: Vec<Vec<String>> = vec![head.iter().map(|&name| name.into()).collect()];
    table.extend(rows);
    let mut widths = vec![0; head.len()];
    for row in &table {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.len().max(*width);
        }
    }
    for row in &table {
        let mut cells = Vec::new();
        for (cell, width) in row.iter().zip(&widths) {
            cells.push(if cells.is_empty() {
                format!("{cell:<width$}")
            } else {
                format!("{cell:>width$}")
            });
        }
        say(cells.join("  "))?;
    }
    Ok(())
}

/// 0 for success, and 1 for a command that ran and found fault.
pub fn exit_code(is_success: bool) -> ExitCode {
    if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
