//! Which entries a run is to translate.

use crate::project::state::{Slot, SlotState, Source, Sources, find_key};
use crate::project::{ProjectError, Selection};
use std::collections::{HashMap, HashSet};

/// What a caller asks of a run.
#[derive(Default)]
pub struct RunOptions {
    pub selection: Selection,
    /// Keys or plural groups. `None` is all of them.
    pub keys: Option<Vec<String>>,
    pub missing_only: bool,
    /// Sends and writes nothing.
    pub is_dry: bool,
    /// The most keys to name in each list of people's work. `None` is as many as fit a result.
    pub limit: Option<usize>,
}

/// Bare keys by their catalog's name.
type KeysByCatalog = HashMap<String, HashSet<String>>;

/// The entries that the options of a run ask for.
pub struct KeyFilter {
    /// `None` admits every key.
    keys: Option<KeysByCatalog>,
    missing_only: bool,
}

impl KeyFilter {
    /// Fails on a key that is ambiguous, or that none of `locales` may have.
    pub fn new(
        options: &RunOptions,
        sources: &Sources,
        locales: &[&str],
    ) -> Result<Self, ProjectError> {
        let keys = match &options.keys {
            Some(asked) => Some(keys_by_catalog(asked, sources, locales)?),
            None => None,
        };
        Ok(Self { keys, missing_only: options.missing_only })
    }

    /// Whether `slot` is pending and was asked for.
    pub fn admits(&self, slot: &Slot) -> bool {
        let is_pending = match slot.state() {
            SlotState::Missing => true,
            SlotState::Stale => !self.missing_only,
            SlotState::UpToDate | SlotState::Unused => false,
        };
        let Some(keys) = self.keys.as_ref() else { return is_pending };
        let group = slot.source_entry().plural.as_ref().map(|plural| &plural.group);
        is_pending
            && keys.get(&slot.source.catalog.name).is_some_and(|keys| {
                keys.contains(&*slot.key) || group.is_some_and(|group| keys.contains(group))
            })
    }
}

fn keys_by_catalog(
    asked: &[String],
    sources: &Sources,
    locales: &[&str],
) -> Result<KeysByCatalog, ProjectError> {
    let mut keys = KeysByCatalog::new();
    let mut add = |source: &Source, key: &str| {
        keys.entry(source.catalog.name.clone()).or_default().insert(key.into());
    };
    let mut unknown = Vec::new();
    for key in asked {
        let places = sources.iter().map(|source| (source.catalog, source));
        let look_up = |source, key| {
            if Source::has_key_or_plural(source, key) { Some((source, key)) } else { None }
        };
        match find_key(key, places, sources.failures(), look_up) {
            Ok((source, key)) => add(source, key),
            Err(ProjectError::UnknownKey(_)) => unknown.push(key),
            Err(error) => return Err(error),
        }
    }
    // A key that no source has may still be a plural form that only some target has.
    for locale in locales {
        if unknown.is_empty() {
            break;
        }
        let translations = sources.translations(locale)?;
        for key in std::mem::take(&mut unknown) {
            match translations.find(key) {
                Ok(slot) => add(slot.source, &slot.key),
                Err(_) => unknown.push(key),
            }
        }
    }
    match unknown.first() {
        Some(key) => Err(ProjectError::unknown_key(key)),
        None => Ok(keys),
    }
}
