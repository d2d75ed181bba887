//! Which of a file's entries make up one message.

use std::collections::HashMap;

use crate::catalog::{CatalogError, Entry, File, Format};
use crate::message::plural::CATEGORIES;

/// Tells the keys of one message from all others. A message is a text with its parts, or a plural
/// with the forms that any language has for it.
pub struct MessageKeys<'a> {
    format: &'a dyn Format,
    /// What all its keys start with.
    pub name: String,
    is_plural: bool,
    /// For each of the source's keys that starts with `name`, whether it is a form of this plural.
    source_keys: HashMap<String, bool>,
}

impl<'a> MessageKeys<'a> {
    /// The message of `source` that `key` names, as a whole or by one of its entries.
    pub fn named(format: &'a dyn Format, source: File, key: &str) -> Result<Self, CatalogError> {
        let entries = format.read(source)?;
        let own_group = entries.iter().find(|entry| entry.key == key).and_then(group_of);
        let name = own_group.filter(|group| key.starts_with(group)).unwrap_or(key).to_owned();
        let related = entries.iter().filter(|entry| entry.key.starts_with(&name));
        let source_keys: HashMap<_, _> =
            related.map(|it| (it.key.clone(), group_of(it) == Some(&name))).collect();
        Ok(Self {
            format,
            is_plural: source_keys.values().any(|&is_form| is_form),
            name,
            source_keys,
        })
    }

    /// Whether some entry or plural among `entries` is called `name`.
    pub fn is_in(entries: &[Entry], name: &str) -> bool {
        entries.iter().any(|entry| entry.key == name || group_of(entry) == Some(name))
    }

    /// Whether `key`, of the source or of a target, is one of its entries.
    pub fn has(&self, key: &str) -> bool {
        let Some(suffix) = key.strip_prefix(&self.name) else { return false };
        if suffix.is_empty() || self.format.is_message_part(suffix) {
            return true;
        }
        match self.source_keys.get(key) {
            Some(&is_form) => is_form,
            None if self.is_plural => is_form_suffix(suffix),
            // A language may have forms where the source has one text.
            None => self.source_keys.contains_key(&self.name) && has_category(suffix),
        }
    }
}

fn group_of(entry: &Entry) -> Option<&str> {
    entry.plural.as_ref().map(|plural| plural.group.as_str())
}

fn is_form_suffix(suffix: &str) -> bool {
    let form = form_in(suffix).unwrap_or_default();
    has_category(suffix) || form == "plural" || form.parse::<u8>().is_ok()
}

fn has_category(suffix: &str) -> bool {
    form_in(suffix).is_some_and(|form| CATEGORIES.contains(&form))
}

/// The `one` of `_one`, `.one` or `[one]`.
fn form_in(suffix: &str) -> Option<&str> {
    suffix.strip_prefix(['_', '.']).or_else(|| suffix.strip_prefix('[')?.strip_suffix(']'))
}
