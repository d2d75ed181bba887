//! Edits to an INI file.

use std::collections::HashMap;

use super::scan::IniFile;
use crate::catalog::edits::{grouped, last_per_key};
use crate::catalog::flat::lines::{break_after, gap_after, unless_blank, unpadded};
use crate::catalog::splice::{Splices, line_end_or};
use crate::catalog::tree::key;
use crate::catalog::{CatalogError, Edit, File};

/// The two parts of a key.
pub struct SettingName {
    /// Empty above all sections.
    section: String,
    pub name: String,
}

impl SettingName {
    /// `None` for a key that would not read back.
    pub fn of_key(key: &str) -> Option<Self> {
        let mut names = key::split(key);
        let name = names.pop()?;
        let section = names.pop().unwrap_or_default();
        let header = if section.is_empty() { String::new() } else { format!("[{section}]\n") };
        let trial = format!("{header}{name}=");
        let reads_back = IniFile::scan(&trial).ok()?.settings.first()?.key == key;
        reads_back.then_some(Self { section, name })
    }
}

struct NewSetting {
    section: String,
    line: String,
}

/// The text of `target` with `edits` made.
pub fn write(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let text = unless_blank(target.text);
    let line_end = line_end_or(target.text, source.text);
    let (target, source) = (IniFile::scan(text)?, IniFile::scan(source.text)?);
    let in_target: HashMap<_, _> = target.by_key().into_iter().collect();
    let in_source: HashMap<_, _> = source.settings.iter().map(|it| (&*it.key, it)).collect();
    let all_settings = || source.settings.iter().chain(&target.settings);
    let uses_quotes = all_settings().any(|setting| setting.is_quoted);
    let last_filled = all_settings().rfind(|setting| !setting.value.is_empty());
    let separator = unpadded(last_filled.map_or("=", |setting| setting.separator));

    let mut splices = Splices::default();
    let mut new_settings = Vec::new();
    for Edit { key, value } in last_per_key(edits) {
        let existing = in_target.get(key).map_or(&[][..], Vec::as_slice);
        let Some(value) = value else {
            for setting in existing {
                splices.remove(setting.line.clone());
            }
            continue;
        };
        if let Some(old) = existing.last() {
            if old.value != value {
                splices.replace(old.value_span.clone(), spell(value, old.is_quoted, uses_quotes));
            }
            continue;
        }
        let Some(SettingName { section, name }) = SettingName::of_key(key) else {
            let cause = format!("{key:?} is neither name nor section.name");
            return Err(CatalogError::invalid(text, text.len(), cause));
        };
        let is_quoted = in_source.get(key).map_or(uses_quotes, |setting| setting.is_quoted);
        let value = spell(value, is_quoted, uses_quotes);
        new_settings
            .push(NewSetting { section, line: format!("{name}{separator}{value}{line_end}") });
    }
    Ok(with_new_settings(text, &target, splices, &new_settings, line_end))
}

/// `text` after `splices`, with each new setting at the end of its section, which is added if need
/// be.
fn with_new_settings(
    text: &str,
    file: &IniFile,
    mut splices: Splices,
    settings: &[NewSetting],
    line_end: &str,
) -> String {
    let mut new_sections = Vec::new();
    for (section, lines) in grouped(settings.iter().map(|new| (&*new.section, &*new.line))) {
        let lines = lines.concat();
        match file.section_ends.get(section) {
            Some(&end) => {
                splices.insert(end, [break_after(&text[..end], line_end), &lines].concat())
            }
            None => new_sections.push(format!("[{section}]{line_end}{lines}")),
        }
    }
    let mut edited = splices.apply(text);
    for section in new_sections {
        edited += &gap_after(&edited, line_end);
        edited += &section;
    }
    edited
}

/// `value` as it is written after the separator.
///
/// Some INI readers show quotes as text, and others end a bare value at a comment sign. A catalog
/// that `uses_quotes` anywhere is read by the second kind, so there a comment sign needs them.
fn spell(value: &str, was_quoted: bool, uses_quotes: bool) -> String {
    let needs_quotes = value.trim() != value
        || value.starts_with('"')
        || value.contains(['\n', '\r'])
        || (uses_quotes && value.contains([';', '#']));
    if !was_quoted && !needs_quotes {
        return value.into();
    }
    let escaped = value.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}
