//! Catalogs that list their entries line by line.

mod fluent;
mod gettext;
mod ini;
mod lines;
mod properties;
#[cfg(test)]
mod testing;

use std::collections::HashMap;

use super::{CatalogError, Edit, Format};

pub static FORMATS: &[&dyn Format] =
    &[&gettext::Gettext, &properties::Properties, &ini::Ini, &fluent::Fluent];

fn invalid(text: &str, offset: usize, cause: impl Into<String>) -> CatalogError {
    CatalogError::at("INVALID_STRUCTURE", text, offset, cause)
}

/// Items with equal keys gathered, in the order in which each key first appears.
fn grouped<K: Copy + Eq + std::hash::Hash, T>(
    items: impl IntoIterator<Item = (K, T)>,
) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut places) = (Vec::<(K, Vec<T>)>::new(), HashMap::new());
    for (key, item) in items {
        let place = *places.entry(key).or_insert(groups.len());
        match groups.get_mut(place) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}

/// The last edit of each key.
fn latest<'a>(edits: &[Edit<'a>]) -> impl Iterator<Item = (&'a str, Option<&'a str>)> + use<'a> {
    let by_key = grouped(edits.iter().map(|edit| (edit.key, edit.value)));
    by_key.into_iter().filter_map(|(key, mut values)| Some((key, values.pop()?)))
}
