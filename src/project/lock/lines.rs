//! The text of one locale's lock.
//!
//! Each line stands alone, so that any mixture of two branches' lines is a valid lock. A `file`
//! line has the digest of a target's path, and that path. Any other line is a record, with tabs
//! between the digests of the path, the source and the value, the origin, the key and, in JSON,
//! the notes.

use super::conflict::ConflictSide;
use super::digest::Digest;
use super::record::{KeyedRecord, Origin, Record};
use super::records::Records;
use crate::project::error::LineError;
use memchr::{memchr, memchr_iter};
use std::borrow::Cow;
use std::fmt::Write;

const HEADING: &str = "# Written by libretranslate-mcp. Columns: file, source, value, origin, key.";
const FILE_LINE: &str = "file\t";
const NO_VALUE: &str = "-";

/// Reads a lock, with both sides of any merge conflict. `path` names it in an error.
pub fn parse(text: &str, path: &str) -> Result<Records, LineError> {
    let mut records = Records::default();
    let mut side = ConflictSide::Both;
    let mut start = 0;
    let line_ends = memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    for (index, end) in line_ends.enumerate() {
        let line = &text[start..end];
        let line = line.strip_suffix('\r').unwrap_or(line);
        start = end + 1;
        if let Some(next) = ConflictSide::after(line) {
            side = next;
        } else if side == ConflictSide::Base {
            continue;
        } else if let Some((file, record)) = parse_record(line) {
            records.files.entry(file).or_default().records.push(record);
        } else if let Some((file, target_path)) = parse_file_line(line) {
            records.files.entry(file).or_default().path = target_path;
        } else if !line.starts_with('#') && !line.trim_start().is_empty() {
            let cause = "this is no line of a lock".into();
            return Err(LineError { path: path.into(), line: index + 1, cause });
        }
    }
    records.files.retain(|_, file| !file.records.is_empty());
    Ok(records)
}

/// The digest of a target's path, and that path.
fn parse_file_line(line: &str) -> Option<(Digest, String)> {
    let (file, path) = split_digest(line.strip_prefix(FILE_LINE)?)?;
    Some((file, unquoted(path)?))
}

/// The digest of a target's path, and one of that target's records.
fn parse_record(line: &str) -> Option<(Digest, KeyedRecord)> {
    let (file, rest) = split_digest(line)?;
    let (source, rest) = split_digest(rest)?;
    let (value, rest) = match split_digest(rest) {
        Some((value, rest)) => (Some(value), rest),
        None => (None, rest.strip_prefix(NO_VALUE)?.strip_prefix('\t')?),
    };
    let (origin, rest) = split_column(rest)?;
    let record = Record::new(source, value, Origin::parse(origin)?);
    let (key, record) = match split_column(rest) {
        Some((key, notes)) => (key, record.with_notes(serde_json::from_str(notes).ok()?)),
        None => (rest, record),
    };
    Some((file, KeyedRecord { key: unquoted(key)?, record }))
}

/// The digest in the first of `columns`, and the other columns.
fn split_digest(columns: &str) -> Option<(Digest, &str)> {
    if let Some((digest, rest)) = Digest::split_own(columns)
        && let [b'\t', ..] = rest.as_bytes()
    {
        return Some((digest, &rest[1..]));
    }
    let (first, rest) = split_column(columns)?;
    Some((Digest::parse(first)?, rest))
}

fn split_column(columns: &str) -> Option<(&str, &str)> {
    let tab = memchr(b'\t', columns.as_bytes())?;
    Some((&columns[..tab], &columns[tab + 1..]))
}

/// The text of a lock that holds `records`.
pub fn render(records: &Records) -> String {
    let mut text = format!("{HEADING}\n");
    // Writing to a string cannot fail.
    for (id, file) in &records.files {
        let id = id.to_string();
        if !file.path.is_empty() {
            _ = writeln!(text, "{FILE_LINE}{id}\t{}", quoted(&file.path));
        }
        for KeyedRecord { key, record } in &file.records {
            _ = match record.value {
                Some(value) => write!(text, "{id}\t{}\t{value}", record.source),
                None => write!(text, "{id}\t{}\t{NO_VALUE}", record.source),
            };
            _ = write!(text, "\t{}\t{}", record.origin.as_str(), quoted(key));
            if record.has_notes() {
                _ = write!(text, "\t{}", serde_json::to_string(record.notes()).unwrap_or_default());
            }
            text.push('\n');
        }
    }
    text
}

/// A name that would break its line, or that an editor would trim, is written as a JSON string.
fn quoted(name: &str) -> Cow<'_, str> {
    let is_plain = !name.starts_with('"')
        && !name.bytes().any(|byte| byte.is_ascii_control())
        && name.chars().next_back().is_some_and(|last| !last.is_whitespace());
    if is_plain { name.into() } else { serde_json::Value::from(name).to_string().into() }
}

fn unquoted(column: &str) -> Option<String> {
    if column.starts_with('"') { serde_json::from_str(column).ok() } else { Some(column.into()) }
}
