//! Java's `.properties`, read as `java.util.Properties` reads them.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use super::lines::{Line, break_after, line_end, lines_with_cr, unless_blank, unpadded};
use super::{grouped, invalid, latest};
use crate::catalog::encoding::LegacyCharset;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::splice::Splices;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

pub struct Properties;

impl Format for Properties {
    fn id(&self) -> &'static str {
        "properties"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["properties"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Java
    }

    fn legacy_charset(&self) -> LegacyCharset {
        LegacyCharset::Latin1WithEscapes
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let properties = scan(unless_blank(file.text))?;
        let entry = |(key, same): (&str, Vec<&Property>)| {
            let last = same.last()?;
            Some(Entry {
                key: key.into(),
                value: last.value.clone(),
                offset: last.lines.start,
                ..Entry::default()
            })
        };
        Ok(by_key(&properties).into_iter().filter_map(entry).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let (text, line_end) = (unless_blank(target.text), line_end(target, source));
        let properties = scan(text)?;
        let existing: HashMap<_, _> = by_key(&properties).into_iter().collect();
        // Escapes are right in every encoding, so raw text is only for a file that already has some.
        let is_raw = properties.iter().any(|property| !text[property.lines.clone()].is_ascii());
        let separator = match usual_separator(&properties) {
            Some(separator) => separator,
            None => usual_separator(&scan(source.text)?).unwrap_or("=".into()),
        };

        let (mut splices, mut added) = (Splices::default(), String::new());
        for (key, value) in latest(edits) {
            let same = existing.get(key).map_or(&[][..], Vec::as_slice);
            match (same.last(), value) {
                (_, None) => same.iter().for_each(|old| splices.replace(old.lines.clone(), "")),
                (Some(old), Some(value)) if old.value == value => {}
                (Some(old), Some(value)) => {
                    let separator = if old.separator.is_empty() { &separator } else { "" };
                    let value = escape(value, false, is_raw);
                    splices.replace(old.value_span.clone(), format!("{separator}{value}"));
                }
                (None, Some(value)) => {
                    let (key, value) = (escape(key, true, is_raw), escape(value, false, is_raw));
                    added.extend([&key, &separator, &value, line_end]);
                }
            }
        }

        let mut edited = splices.apply(text);
        if !added.is_empty() {
            edited += break_after(&edited, line_end);
            if lines_with_cr(&edited).last().is_some_and(|line| is_continued(line.text)) {
                edited += line_end;
            }
        }
        Ok(edited + &added)
    }
}

impl KeyEditing for Properties {
    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::HASH)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let mut splices = Splices::default();
        for property in scan(file.text)?.iter().filter(|property| property.key == renaming.from) {
            let line = file.text[property.lines.clone()].trim_start_matches(BLANKS);
            let start = property.lines.end - line.len();
            let length = key_length(line.lines().next().unwrap_or_default());
            splices.replace(start..start + length, escape(renaming.to, true, false));
        }
        Ok(Some(splices.apply(file.text)))
    }
}

struct Property {
    key: String,
    value: String,
    separator: String,
    value_span: Range<usize>,
    lines: Range<usize>,
}

/// A key can be there several times, and the last one counts.
fn by_key(properties: &[Property]) -> Vec<(&str, Vec<&Property>)> {
    grouped(properties.iter().map(|property| (property.key.as_str(), property)))
}

fn usual_separator(properties: &[Property]) -> Option<String> {
    let has_sign = |property: &&Property| property.separator.contains(['=', ':']);
    let last = properties.iter().filter(has_sign).rfind(|property| !property.value.is_empty());
    last.map(|property| unpadded(&property.separator))
}

fn scan(text: &str) -> Result<Vec<Property>, CatalogError> {
    let (mut lines, mut properties) = (lines_with_cr(text), Vec::new());
    while let Some(first) = lines.next() {
        let content = first.text.trim_start_matches(BLANKS);
        if matches!(content, "" | "\\") || content.starts_with(['#', '!']) {
            continue;
        } else if first.text.starts_with("<<<<<<<") {
            // Java would take the markers for keys, and both sides for duplicates.
            return Err(invalid(text, first.start, "a merge conflict"));
        }
        let (mut joined, mut last) = (Joined::default(), first);
        joined.push(first);
        while is_continued(last.text)
            && let Some(line) = lines.next()
        {
            joined.push(line);
            last = line;
        }

        let (key, rest) = joined.text.split_at(key_length(&joined.text));
        let padded = rest.trim_start_matches(BLANKS);
        let value = padded.strip_prefix(['=', ':']).unwrap_or(padded).trim_start_matches(BLANKS);
        let unescaped = |raw| {
            let cause = r"\u needs four hex digits; a backslash itself is written as \\";
            unescape(raw).ok_or_else(|| invalid(text, first.start, cause))
        };
        properties.push(Property {
            key: unescaped(key)?,
            value: unescaped(value)?,
            separator: rest[..rest.len() - value.len()].into(),
            value_span: joined.offset_in_file(joined.text.len() - value.len())..last.end(),
            lines: first.start..last.next,
        });
    }
    Ok(properties)
}

/// Lines joined at their continuation marks.
#[derive(Default)]
struct Joined {
    text: String,
    /// Where each line's share starts, in `text` and in the file.
    starts: Vec<(usize, usize)>,
}

impl Joined {
    fn push(&mut self, line: Line) {
        let share = line.text.trim_start_matches(BLANKS);
        self.starts.push((self.text.len(), line.offset_of(share)));
        self.text += &share[..share.len() - usize::from(is_continued(share))];
    }

    fn offset_in_file(&self, offset: usize) -> usize {
        let share = self.starts.iter().rfind(|(start, _)| *start <= offset);
        share.map_or(0, |(start, in_file)| in_file + (offset - start))
    }
}

fn is_continued(line: &str) -> bool {
    (line.len() - line.trim_end_matches('\\').len()) % 2 == 1
}

fn key_length(line: &str) -> usize {
    let mut is_escaped = false;
    let ends_key = |char| {
        let is_end = !is_escaped && (BLANKS.contains(&char) || char == '=' || char == ':');
        is_escaped = !is_escaped && char == '\\';
        is_end
    };
    line.find(ends_key).unwrap_or(line.len())
}

fn unescape(raw: &str) -> Option<String> {
    let (mut chars, mut units) = (raw.chars(), Vec::new());
    while let Some(char) = chars.next() {
        let char = match (char == '\\').then(|| chars.next()).flatten() {
            None => char,
            Some('u') => {
                let unit =
                    (0..4).try_fold(0, |unit, _| Some(unit * 16 + chars.next()?.to_digit(16)?));
                units.push(u16::try_from(unit?).ok()?);
                continue;
            }
            Some('t') => '\t',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('f') => '\x0c',
            Some(other) => other,
        };
        units.extend_from_slice(char.encode_utf16(&mut [0; 2]));
    }
    Some(String::from_utf16_lossy(&units))
}

fn escape(text: &str, is_key: bool, is_raw: bool) -> String {
    let mut escaped = String::new();
    for (at, char) in text.char_indices() {
        match char {
            '\\' => escaped += r"\\",
            '\t' => escaped += r"\t",
            '\n' => escaped += r"\n",
            '\r' => escaped += r"\r",
            '\x0c' => escaped += r"\f",
            ' ' | '=' | ':' | '#' | '!' if is_key || at == 0 => escaped.extend(['\\', char]),
            _ if !char.is_control() && (is_raw || char.is_ascii()) => escaped.push(char),
            _ => escaped
                .extend(char.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}"))),
        }
    }
    escaped
}
