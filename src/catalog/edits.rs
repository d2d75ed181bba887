//! Changes to entries, and the ways in which writers sort them.

use std::collections::HashMap;
use std::hash::Hash;

/// A change to one entry.
#[derive(Clone, Copy)]
pub struct Edit<'a> {
    pub key: &'a str,
    /// `None` removes the entry.
    pub value: Option<&'a str>,
}

/// An edit that a writer has derived, and that owns its strings.
pub struct OwnedEdit {
    key: String,
    value: Option<String>,
}

impl OwnedEdit {
    /// A `value` of `None` removes the entry.
    pub fn new(key: impl Into<String>, value: Option<&str>) -> Self {
        Self { key: key.into(), value: value.map(String::from) }
    }

    /// The same edit, borrowed.
    pub fn as_edit(&self) -> Edit<'_> {
        Edit { key: &self.key, value: self.value.as_deref() }
    }
}

/// A change to one part of a message that has several entries, such as a plural form.
#[derive(Clone, Copy)]
pub struct PartEdit<'a, Part> {
    pub part: Part,
    /// `None` removes the part.
    pub value: Option<&'a str>,
}

/// The changes to one message.
pub struct MessageEdits<'a, Part> {
    pub name: &'a str,
    pub edits: Vec<PartEdit<'a, Part>>,
}

/// The last edit of each key, in the order in which each key first appears.
pub fn last_per_key<'a>(edits: &[Edit<'a>]) -> Vec<Edit<'a>> {
    let by_key = grouped(edits.iter().map(|edit| (edit.key, *edit)));
    by_key.into_iter().filter_map(|(_, mut edits)| edits.pop()).collect()
}

/// The last edit of each key, gathered by message. `split` takes a key apart into the name of its
/// message and the part of it.
pub fn by_message<'a, Part>(
    edits: &[Edit<'a>],
    split: impl Fn(&'a str) -> (&'a str, Part),
) -> Vec<MessageEdits<'a, Part>> {
    let named = last_per_key(edits).into_iter().map(|Edit { key, value }| {
        let (name, part) = split(key);
        (name, PartEdit { part, value })
    });
    grouped(named).into_iter().map(|(name, edits)| MessageEdits { name, edits }).collect()
}

/// Whether any of `edits` writes a text, and does not only remove one.
pub fn writes_any<Part>(edits: &[PartEdit<Part>]) -> bool {
    edits.iter().any(|edit| edit.value.is_some())
}

/// Gathers the items that have equal keys, in the order in which each key first appears.
pub fn grouped<K: Copy + Eq + Hash, T>(
    items: impl IntoIterator<Item = (K, T)>,
) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    let mut indexes = HashMap::new();
    for (key, item) in items {
        let index = *indexes.entry(key).or_insert(groups.len());
        match groups.get_mut(index) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}
