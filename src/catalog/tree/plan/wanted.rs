//! Edits, arranged as the tree that their keys spell.

use std::collections::BTreeMap;

use crate::catalog::tree::key;
use crate::catalog::{CatalogError, Edit, MAX_DEPTH};

#[derive(Default)]
pub struct Wanted<'a> {
    /// The value of the edit at this key, if there is one.
    edit: Option<Option<&'a str>>,
    /// The place of the first edit at or below this key.
    pub order: usize,
    pub children: BTreeMap<String, Wanted<'a>>,
    adds_below: bool,
}

impl<'a> Wanted<'a> {
    /// `root` is a name that stands above every key. Of two edits of a key, the later counts.
    pub fn new(root: Option<&str>, edits: &[Edit<'a>]) -> Result<Self, CatalogError> {
        let mut top = Self::default();
        for (order, edit) in edits.iter().enumerate() {
            let names = key::split(edit.key);
            if names.len() > MAX_DEPTH {
                let cause = format!("a key has more than {MAX_DEPTH} levels");
                return Err(CatalogError::at("MAX_DEPTH_EXCEEDED", "", 0, cause));
            }
            let mut wanted = &mut top;
            for name in root.map(String::from).into_iter().chain(names) {
                wanted = wanted.children.entry(name).or_insert(Self { order, ..Self::default() });
            }
            wanted.edit = Some(edit.value);
        }
        top.note_additions();
        Ok(top)
    }

    fn note_additions(&mut self) {
        self.children.values_mut().for_each(Self::note_additions);
        self.adds_below = self.children.values().any(Self::adds);
    }

    pub fn text(&self) -> Option<&'a str> {
        self.edit.flatten()
    }

    pub fn is_removal(&self) -> bool {
        self.edit == Some(None)
    }

    /// Whether a text is wanted at this key or below it.
    pub fn adds(&self) -> bool {
        self.text().is_some() || self.adds_below
    }

    pub fn adds_below(&self) -> bool {
        self.adds_below
    }

    /// The children whose name is a list's index.
    pub fn by_index(&self) -> impl Iterator<Item = (usize, &Self)> {
        self.children.iter().filter_map(|(name, wanted)| Some((index(name)?, wanted)))
    }

    pub fn fits_a_list(&self) -> bool {
        self.children.iter().all(|(name, wanted)| !wanted.adds() || index(name).is_some())
    }
}

fn index(name: &str) -> Option<usize> {
    name.parse().ok().filter(|index: &usize| index.to_string() == name)
}
