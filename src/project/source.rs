//! The source catalog, read and hashed once for all targets.

use super::catalogs::CatalogFile;
use super::hash::Hash;
use super::{Project, ProjectError, Slot, verbatra};
use crate::catalog::Entry;
use crate::message::SourceMessage;
use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

pub struct Source<'p> {
    pub files: Vec<CatalogFile<'p>>,
    pub originals: Vec<Original>,
    /// The plural groups, each as the positions of its forms.
    pub groups: Vec<Vec<usize>>,
    positions: HashMap<String, usize>,
}

pub struct Original {
    pub entry: Entry,
    pub hash: Hash,
    pub message: SourceMessage,
    /// Which of the catalog's files holds it.
    pub file: usize,
}

impl<'p> Source<'p> {
    pub fn read(project: &'p Project) -> Result<Self, ProjectError> {
        let files = CatalogFile::read_all(project, &project.config.source_locale)?;
        if let Some(first) = files.first().filter(|_| !files.iter().any(CatalogFile::exists)) {
            return Err(ProjectError::NoSource(first.path.to_string()));
        }
        let (mut originals, mut positions) = (Vec::new(), HashMap::new());
        for (file, catalog) in files.iter().enumerate() {
            let (entries, dialect) = (catalog.entries()?, catalog.format.dialect());
            positions.reserve(entries.len());
            for entry in entries {
                let position = positions.entry(entry.key.clone());
                let hash = verbatra::source_hash(&entry, catalog.format);
                let original = Original { hash, message: entry.message(dialect), entry, file };
                match position {
                    Occupied(earlier) => originals[*earlier.get()] = original,
                    Vacant(position) => {
                        position.insert(originals.len());
                        originals.push(original);
                    }
                }
            }
        }
        Ok(Self { groups: groups(&originals), files, originals, positions })
    }

    /// A hash from the lock file, which is the slot's own if it was made from the same entry.
    pub fn locked_hash(&self, written: &str, slot: &Slot) -> Hash {
        let hash = Hash::written(written);
        let format = self.files[slot.original.file].format;
        let is_current = hash == slot.hash || verbatra::is_hash_of(hash, slot.source(), format);
        if is_current { slot.hash } else { hash }
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.positions.get(key).copied()
    }
}

impl Original {
    pub fn group(&self) -> Option<&str> {
        self.entry.plural.as_ref().map(|plural| plural.group.as_str())
    }
}

fn groups(originals: &[Original]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for (position, original) in originals.iter().enumerate() {
        if let Some(group) = original.group() {
            groups.entry((original.file, group)).or_default().push(position);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_unstable();
    groups
}
