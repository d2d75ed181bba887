//! Edits, arranged as the tree that their keys spell.

use std::collections::BTreeMap;

use crate::catalog::limits::MAX_DEPTH;
use crate::catalog::tree::key;
use crate::catalog::{CatalogError, Edit};

/// The edits at one key and below it.
#[derive(Default)]
pub struct EditTree<'a> {
    action: KeyAction<'a>,
    /// The index of the first edit at or below this key.
    pub order: usize,
    /// By the next name in their keys.
    pub children: BTreeMap<String, EditTree<'a>>,
    writes_below: bool,
}

/// What is to happen to the entry at one key.
#[derive(Clone, Copy, Default, PartialEq)]
enum KeyAction<'a> {
    #[default]
    Keep,
    Write(&'a str),
    Remove,
}

impl<'a> EditTree<'a> {
    /// `root` is a name that stands above every key. Of two edits of a key, the later counts.
    pub fn new(root: Option<&str>, edits: &[Edit<'a>]) -> Result<Self, CatalogError> {
        let mut top = Self::default();
        for (order, edit) in edits.iter().enumerate() {
            let names = key::split(edit.key);
            if names.len() > MAX_DEPTH {
                let cause = format!("a key has more than {MAX_DEPTH} levels");
                return Err(CatalogError::too_deep("", 0, cause));
            }
            let mut node = &mut top;
            for name in root.map(String::from).into_iter().chain(names) {
                node = node.children.entry(name).or_insert(Self { order, ..Self::default() });
            }
            node.action = edit.value.map_or(KeyAction::Remove, KeyAction::Write);
        }
        top.note_writes_below();
        Ok(top)
    }

    fn note_writes_below(&mut self) {
        for child in self.children.values_mut() {
            child.note_writes_below();
        }
        self.writes_below = self.children.values().any(Self::writes);
    }

    /// The text to write at this key.
    pub fn text(&self) -> Option<&'a str> {
        if let KeyAction::Write(text) = self.action { Some(text) } else { None }
    }

    /// Whether the entry at this key is to be removed.
    pub fn is_removal(&self) -> bool {
        self.action == KeyAction::Remove
    }

    /// Whether a text is to be written at this key or below it.
    pub fn writes(&self) -> bool {
        self.text().is_some() || self.writes_below
    }

    /// Whether a text is to be written below this key.
    pub fn writes_below(&self) -> bool {
        self.writes_below
    }

    /// The children whose name is a list's index.
    pub fn by_index(&self) -> impl Iterator<Item = (usize, &Self)> {
        self.children.iter().filter_map(|(name, child)| Some((as_index(name)?, child)))
    }

    /// Whether all that is to be written below this key is under indexes.
    pub fn fits_a_list(&self) -> bool {
        self.children.iter().all(|(name, child)| !child.writes() || as_index(name).is_some())
    }
}

/// The index that `name` spells, without a sign or leading zeros.
fn as_index(name: &str) -> Option<usize> {
    name.parse().ok().filter(|index: &usize| index.to_string() == name)
}
