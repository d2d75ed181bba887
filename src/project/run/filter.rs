//! Which entries a run is to translate.

use crate::project::state::{Slot, Source, Sources, State, find_key};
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

pub struct KeyFilter {
    /// Bare keys by their catalog's name.
    keys: Option<HashMap<String, HashSet<String>>>,
    missing_only: bool,
}

impl KeyFilter {
    /// Fails on a key that is ambiguous, or that none of `locales` may have.
    pub fn new(
        options: &RunOptions,
        sources: &Sources,
        locales: &[&str],
    ) -> Result<Self, ProjectError> {
        let mut filter = Self { keys: None, missing_only: options.missing_only };
        let Some(asked) = &options.keys else { return Ok(filter) };
        let keys = filter.keys.insert(HashMap::new());
        let mut add = |source: &Source, key: &str| {
            keys.entry(source.catalog.name.clone()).or_default().insert(key.into());
        };
        let mut unknown = Vec::new();
        for key in asked {
            let places = sources.iter().map(|source| (source.catalog, source));
            let look_up = |source, key| has_key_or_group(source, key).then_some((source, key));
            match find_key(key, places, sources.failures(), look_up) {
                Ok((source, key)) => add(source, key),
                Err(ProjectError::UnknownKey(_)) => unknown.push(key),
                Err(error) => return Err(error),
            }
        }
        // The others can only be plural forms of some target's own.
        for locale in locales {
            if unknown.is_empty() {
                break;
            }
            let translations = sources.translations(locale)?;
            unknown.retain(|key| {
                translations.find(key).map(|slot| add(slot.catalog, &slot.key)).is_err()
            });
        }
        unknown.first().map_or(Ok(filter), |key| Err(ProjectError::unknown_key(key)))
    }

    /// Whether `slot` is pending and was asked for.
    pub fn admits(&self, slot: &Slot) -> bool {
        let is_pending = match slot.state() {
            State::Missing => true,
            State::Stale => !self.missing_only,
            State::UpToDate | State::Unused => false,
        };
        let Some(keys) = self.keys.as_ref() else { return is_pending };
        let group = slot.source().plural.as_ref().map(|plural| &plural.group);
        is_pending
            && keys.get(&slot.catalog.catalog.name).is_some_and(|keys| {
                keys.contains(&*slot.key) || group.is_some_and(|group| keys.contains(group))
            })
    }
}

fn has_key_or_group(source: &Source, key: &str) -> bool {
    let names_group = |group: &Vec<usize>| {
        source.entries[group[0]].entry.plural.as_ref().is_some_and(|plural| plural.group == key)
    };
    source.position(key).is_some() || source.groups.iter().any(names_group)
}
