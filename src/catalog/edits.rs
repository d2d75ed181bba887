//! Lists of edits, put in order for a writer.

use std::collections::HashMap;

use super::Edit;

/// Items with equal keys gathered, in the order in which each key first appears.
pub fn grouped<K: Copy + Eq + std::hash::Hash, T>(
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
pub fn latest<'a>(
    edits: &[Edit<'a>],
) -> impl Iterator<Item = (&'a str, Option<&'a str>)> + use<'a> {
    let by_key = grouped(edits.iter().map(|edit| (edit.key, edit.value)));
    by_key.into_iter().filter_map(|(key, mut values)| Some((key, values.pop()?)))
}
