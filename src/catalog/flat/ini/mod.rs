//! INI files: `name = value` under `[section]`, keyed as `section.name`.

mod scan;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use self::scan::{Document, Setting};
use super::lines::{break_after, gap_after, line_end, unless_blank, unpadded};
use super::{grouped, invalid, latest};
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::splice::Splices;
use crate::catalog::tree::key;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

pub struct Ini;

impl Format for Ini {
    fn id(&self) -> &'static str {
        "ini"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ini"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Generic
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let document = Document::scan(file.text)?;
        let entry = |(key, same): (&str, Vec<&Setting>)| {
            let last = same.last()?;
            let entry = Entry {
                key: key.into(),
                value: last.value.clone(),
                offset: last.line.start,
                ..Entry::default()
            };
            Some(entry.hashed_as(last.is_quoted.then(|| last.hashed_value())))
        };
        Ok(document.by_key().into_iter().filter_map(entry).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let (text, line_end) = (unless_blank(target.text), line_end(target, source));
        let (document, source) = (Document::scan(text)?, Document::scan(source.text)?);
        let existing: HashMap<_, _> = document.by_key().into_iter().collect();
        let originals: HashMap<_, _> = source.settings.iter().map(|it| (&*it.key, it)).collect();
        let mut all = source.settings.iter().chain(&document.settings);
        let takes_quotes = all.clone().any(|setting| setting.is_quoted);
        let separator = all.rfind(|it| !it.value.is_empty()).map_or("=", |it| it.separator);
        let separator = unpadded(separator);

        let (mut splices, mut added) = (Splices::default(), Vec::new());
        for (key, value) in latest(edits) {
            let same = existing.get(key).map_or(&[][..], Vec::as_slice);
            match (same.last(), value) {
                (_, None) => same.iter().for_each(|old| splices.replace(old.line.clone(), "")),
                (Some(old), Some(value)) if old.value == value => {}
                (Some(old), Some(value)) => {
                    splices
                        .replace(old.value_span.clone(), spell(value, old.is_quoted, takes_quotes));
                }
                (None, Some(value)) => {
                    let place = SettingName::of_key(key).ok_or_else(|| {
                        invalid(
                            text,
                            text.len(),
                            format!("{key:?} is neither name nor section.name"),
                        )
                    })?;
                    let is_quoted = originals.get(key).map_or(takes_quotes, |it| it.is_quoted);
                    let value = spell(value, is_quoted, takes_quotes);
                    added.push((
                        place.section,
                        [&place.name, &separator, &value, line_end].concat(),
                    ));
                }
            }
        }

        let mut new_sections = Vec::new();
        for (section, lines) in grouped(added.iter().map(|(section, line)| (&**section, &**line))) {
            match document.section_ends.get(section) {
                Some(&end) => splices
                    .insert(end, [break_after(&text[..end], line_end), &lines.concat()].concat()),
                None => new_sections.push(format!("[{section}]{line_end}{}", lines.concat())),
            }
        }
        let mut edited = splices.apply(text);
        for section in new_sections {
            edited += &gap_after(&edited, line_end);
            edited += &section;
        }
        Ok(edited)
    }
}

impl KeyEditing for Ini {
    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::SEMICOLON)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let Some(place) = SettingName::of_key(renaming.to) else { return Ok(None) };
        let mut splices = Splices::default();
        for setting in
            Document::scan(file.text)?.settings.iter().filter(|it| it.key == renaming.from)
        {
            let start = setting.line.end - file.text[setting.line.clone()].trim_start().len();
            splices.replace(start..start + setting.name.len(), &place.name);
        }
        Ok(Some(splices.apply(file.text)))
    }
}

/// Where a key's setting stands.
struct SettingName {
    /// Empty above all sections.
    section: String,
    name: String,
}

impl SettingName {
    /// `None` for a key that would not read back.
    fn of_key(key: &str) -> Option<Self> {
        let mut names = key::split(key);
        let (name, section) = (names.pop()?, names.pop().unwrap_or_default());
        let header = if section.is_empty() { String::new() } else { format!("[{section}]\n") };
        let trial = format!("{header}{name}=");
        let reads_back = Document::scan(&trial).ok()?.settings.first()?.key == key;
        reads_back.then_some(Self { section, name })
    }
}

/// Some readers show quotes and others end a bare value at a comment sign. Quotes elsewhere in the
/// catalog (`takes_quotes`) tell which kind reads this one.
fn spell(value: &str, was_quoted: bool, takes_quotes: bool) -> String {
    let needs_quotes = value.trim() != value
        || value.starts_with('"')
        || value.contains(['\n', '\r'])
        || (takes_quotes && value.contains([';', '#']));
    if !was_quoted && !needs_quotes {
        return value.into();
    }
    let escaped = value.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}
