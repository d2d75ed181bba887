//! The text of one locale's lock.
//!
//! Each line stands alone, so that any mixture of two branches' lines is a valid lock. A `file`
//! line gives a target's path its tag. Any other line is a record, with tabs between the file's
//! tag, the source's digest, the value's digest, the origin, the key and, in JSON, the notes.

use super::conflict::Side;
use super::digest::Digest;
use super::record::{KeyedRecord, Origin, Record};
use super::records::Records;
use crate::project::error::Mistake;
use std::borrow::Cow;
use std::fmt::Write;

const HEADING: &str = "# Written by libretranslate-mcp. Columns: file, source, value, origin, key.";
const FILE_LINE: &str = "file\t";
const NO_VALUE: &str = "-";

/// `path` names the lock in an error.
pub fn parse(text: &str, path: &str) -> Result<Records, Mistake> {
    let (mut records, mut side) = (Records::default(), Side::Both);
    for (index, line) in text.lines().enumerate() {
        if let Some(next) = Side::after(line) {
            side = next;
        } else if side != Side::Base && add_line(&mut records, line).is_none() {
            let cause = "this is no line of a lock".into();
            return Err(Mistake { path: path.into(), line: index + 1, cause });
        }
    }
    records.files.retain(|_, file| !file.records.is_empty());
    Ok(records)
}

/// `None` for a line that cannot be understood.
fn add_line(records: &mut Records, line: &str) -> Option<()> {
    if let Some(declaration) = line.strip_prefix(FILE_LINE) {
        let (tag, path) = declaration.split_once('\t')?;
        records.files.entry(Digest::parse(tag)?).or_default().path = unquoted(path)?;
    } else if !line.starts_with('#') && !line.trim_start().is_empty() {
        let (tag, record) = split_column(line)?;
        records.files.entry(Digest::parse(tag)?).or_default().records.push(parse_record(record)?);
    }
    Some(())
}

fn parse_record(line: &str) -> Option<KeyedRecord> {
    let (source, rest) = split_column(line)?;
    let (value, rest) = split_column(rest)?;
    let (origin, rest) = split_column(rest)?;
    let value = if value == NO_VALUE { None } else { Some(Digest::parse(value)?) };
    let record = Record::new(Digest::parse(source)?, value, Origin::parse(origin)?);
    Some(match split_column(rest) {
        Some((key, notes)) => KeyedRecord {
            key: unquoted(key)?,
            record: record.with_notes(serde_json::from_str(notes).ok()?),
        },
        None => KeyedRecord { key: unquoted(rest)?, record },
    })
}

/// For columns this short, a plain loop is several times quicker than `split_once`.
fn split_column(line: &str) -> Option<(&str, &str)> {
    let tab = line.bytes().position(|byte| byte == b'\t')?;
    Some((&line[..tab], &line[tab + 1..]))
}

pub fn render(records: &Records) -> String {
    let mut text = format!("{HEADING}\n");
    // Writing to a string cannot fail.
    for (tag, file) in &records.files {
        let tag = tag.to_string();
        if !file.path.is_empty() {
            _ = writeln!(text, "{FILE_LINE}{tag}\t{}", quoted(&file.path));
        }
        for KeyedRecord { key, record } in &file.records {
            _ = match record.value {
                Some(value) => write!(text, "{tag}\t{}\t{value}", record.source),
                None => write!(text, "{tag}\t{}\t{NO_VALUE}", record.source),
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
