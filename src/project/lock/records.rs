//! All that the lock has for one locale.

use super::digest::Digest;
use super::record::KeyedRecord;
use std::collections::BTreeMap;

/// The records of one locale, by target file.
#[derive(Clone, Default)]
pub struct Records {
    /// By the digest of the target's path, which stands for the path on each line of the lock.
    pub(super) files: BTreeMap<Digest, FileRecords>,
    /// The digest of the lock's own text, to notice a change between reading and writing it.
    pub(super) revision: Option<Digest>,
}

/// The records of one target.
#[derive(Clone, Default, PartialEq)]
pub(super) struct FileRecords {
    /// Empty where a merge lost the line that names it.
    pub path: String,
    pub records: Vec<KeyedRecord>,
}

impl PartialEq for Records {
    fn eq(&self, other: &Self) -> bool {
        self.files == other.files
    }
}

impl Records {
    /// The records of the target at `path`.
    pub fn of(&self, path: &str) -> &[KeyedRecord] {
        self.files.get(&Digest::of(path)).map_or(&[], |file| &file.records)
    }

    /// Replaces the records of the target at `path`.
    pub fn set(&mut self, path: &str, records: Vec<KeyedRecord>) {
        if records.is_empty() {
            self.files.remove(&Digest::of(path));
        } else {
            self.files.insert(Digest::of(path), FileRecords { path: path.into(), records });
        }
    }

    /// The paths of the targets that have records.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.values().map(|file| file.path.as_str()).filter(|path| !path.is_empty())
    }
}
