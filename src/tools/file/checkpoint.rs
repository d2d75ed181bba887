//! What a call that ran out of time leaves for the next. Instances share no memory, so it is a
//! hidden file, named after the call's arguments. The call that finishes the work deletes it.

use super::arguments::FileArguments;
use crate::folder::{Folder, FolderError, Inside};
use crate::translate::SavedAnswers;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

const LOCAL_FOLDER: &str = ".translations-local";
/// The sentences of the largest document and their translations, with room to spare.
const MAX_CHECKPOINT_BYTES: usize = 128 << 20;

/// The work that earlier calls with the same arguments have done.
#[derive(Default, Serialize, Deserialize)]
pub struct Checkpoint {
    /// By output: the files that are finished, which `overwrite` must not start again.
    pub written: BTreeMap<String, FileHashes>,
    /// By output: LibreTranslate's answers for a file that is not finished.
    pub answers: BTreeMap<String, SavedAnswers>,
}

/// The hashes of a source and of its translation. A change to either voids the record.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FileHashes {
    source: u64,
    output: u64,
}

impl FileHashes {
    pub fn new(source: &[u8], output: &[u8]) -> Self {
        Self { source: hash(source), output: hash(output) }
    }
}

impl Checkpoint {
    /// What an earlier call left. A checkpoint that cannot be read only costs the work again.
    pub(super) fn load(folder: &Folder, request: &FileArguments) -> Self {
        let bytes = file(folder, request).and_then(|file| file.read(MAX_CHECKPOINT_BYTES));
        let bytes = bytes.ok().flatten().unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Leaves it for the next call, unless it holds nothing.
    pub(super) fn save(&self, folder: &Folder, request: &FileArguments) -> Result<(), FolderError> {
        if self.written.is_empty() && self.answers.is_empty() {
            return Ok(());
        }
        local_file(folder, ".gitignore")?.create(b"*\n")?;
        file(folder, request)?.write(&serde_json::to_vec(self).unwrap_or_default())
    }

    /// Removes what earlier calls left.
    pub(super) fn delete(folder: &Folder, request: &FileArguments) {
        // One that stays is harmless: its records are checked against the files.
        let _ = file(folder, request).and_then(|file| file.remove());
    }
}

fn file(folder: &Folder, request: &FileArguments) -> Result<Inside, FolderError> {
    let FileArguments { path, target, targets, source, output, .. } = request;
    let name = hash((path, target, targets, source, output));
    local_file(folder, &format!("unfinished-{name:016x}.json"))
}

/// These files are replaced and deleted unread, so none may be a link to some other file.
fn local_file(folder: &Folder, name: &str) -> Result<Inside, FolderError> {
    let path = format!("{LOCAL_FOLDER}/{name}");
    let file = folder.resolve(&path)?;
    if file.as_str() != path {
        return Err(FolderError::BadPath { path, problem: "is reached through a symbolic link" });
    }
    Ok(file)
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
