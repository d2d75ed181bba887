//! Java's `.properties`, read as `java.util.Properties` reads them.

mod scan;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt::Write;

use super::lines::{break_after, lines_with_cr, unless_blank, unpadded};
use crate::catalog::edits::{grouped, last_per_key};
use crate::catalog::format::LegacyCharset;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::splice::{Splices, line_end_or};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use scan::JavaProperty;

/// The format `properties`.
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
        let properties = scan::properties(unless_blank(file.text))?;
        let last_of_each = by_key(&properties).into_iter().filter_map(|(_, mut same)| same.pop());
        Ok(last_of_each.map(|last| Entry::new(&last.key, &last.value, last.lines.start)).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let text = unless_blank(target.text);
        let line_end = line_end_or(target.text, source.text);
        let properties = scan::properties(text)?;
        let in_target: HashMap<_, _> = by_key(&properties).into_iter().collect();
        // Escapes are right in every encoding, so raw text is only for a file that already has
        // some.
        let is_ascii = properties.iter().all(|property| text[property.lines.clone()].is_ascii());
        let escaper = Escaper { keeps_to_ascii: is_ascii };
        let separator = match usual_separator(&properties) {
            Some(separator) => separator,
            None => usual_separator(&scan::properties(source.text)?).unwrap_or("=".into()),
        };

        let mut splices = Splices::default();
        let mut new_lines = String::new();
        for Edit { key, value } in last_per_key(edits) {
            let existing = in_target.get(key).map_or(&[][..], Vec::as_slice);
            match (existing.last(), value) {
                (_, None) => existing.iter().for_each(|old| splices.remove(old.lines.clone())),
                (Some(old), Some(value)) if old.value == value => {}
                (Some(old), Some(value)) => {
                    let separator = if old.separator.is_empty() { &separator } else { "" };
                    let value = escaper.value(value);
                    splices.replace(old.value_span.clone(), format!("{separator}{value}"));
                }
                (None, Some(value)) => {
                    new_lines.extend([
                        &escaper.key(key),
                        &separator,
                        &escaper.value(value),
                        line_end,
                    ]);
                }
            }
        }

        let mut edited = splices.apply(text);
        if !new_lines.is_empty() {
            edited += break_after(&edited, line_end);
            // A backslash on the last line would join the first new line to it.
            if lines_with_cr(&edited).last().is_some_and(|line| scan::is_continued(line.text)) {
                edited += line_end;
            }
        }
        Ok(edited + &new_lines)
    }
}

impl KeyEditing for Properties {
    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::HASH)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let new_key = Escaper { keeps_to_ascii: true }.key(renaming.to);
        let mut splices = Splices::default();
        for property in scan::properties(file.text)? {
            if property.key == renaming.from {
                splices.replace(property.key_span(file.text), &new_key);
            }
        }
        Ok(Some(splices.apply(file.text)))
    }
}

/// The properties of each key. A key can be there several times, and the last one counts.
fn by_key(properties: &[JavaProperty]) -> Vec<(&str, Vec<&JavaProperty>)> {
    grouped(properties.iter().map(|property| (property.key.as_str(), property)))
}

/// The separator of the last property that has a `=` or `:` and a value.
fn usual_separator(properties: &[JavaProperty]) -> Option<String> {
    let has_sign = |property: &&JavaProperty| property.separator.contains(['=', ':']);
    let last = properties.iter().filter(has_sign).rfind(|property| !property.value.is_empty());
    last.map(|property| unpadded(&property.separator))
}

/// Spells keys and values for one file.
struct Escaper {
    /// Whether every other character is written as `\uXXXX`.
    keeps_to_ascii: bool,
}

impl Escaper {
    /// What ends a key, and what would be skipped or start a comment before a key or a value.
    const SIGNS: [char; 5] = [' ', '=', ':', '#', '!'];

    fn key(&self, key: &str) -> String {
        let mut escaped = String::new();
        for character in key.chars() {
            if Self::SIGNS.contains(&character) {
                escaped.push('\\');
            }
            self.push(character, &mut escaped);
        }
        escaped
    }

    fn value(&self, value: &str) -> String {
        let mut escaped = String::new();
        if value.starts_with(Self::SIGNS) {
            escaped.push('\\');
        }
        for character in value.chars() {
            self.push(character, &mut escaped);
        }
        escaped
    }

    fn push(&self, character: char, escaped: &mut String) {
        match character {
            '\\' => *escaped += r"\\",
            '\t' => *escaped += r"\t",
            '\n' => *escaped += r"\n",
            '\r' => *escaped += r"\r",
            '\x0c' => *escaped += r"\f",
            _ if character.is_control() || (self.keeps_to_ascii && !character.is_ascii()) => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    _ = write!(escaped, r"\u{unit:04X}");
                }
            }
            _ => escaped.push(character),
        }
    }
}
