//! A path that is known to be inside the granted folder, and how to read what is there.

use super::error::{FolderError, is_absent};
use super::text::Text;
use std::fs::{self, File, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A path inside the granted folder, with its links already followed. Only `Folder::resolve` and
/// `subfolder` make one. It is displayed from the folder's root, with slashes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Inside {
    pub(super) path: PathBuf,
    shown: String,
}

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// Only a `Child` can be one. Resolve it to learn where it leads.
    Link,
    /// A pipe, a socket or a device.
    Other,
}

/// One entry in the listing of a folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Child {
    pub name: String,
    pub kind: FileKind,
}

impl Inside {
    pub(super) fn new(root: &Path, relative: &Path) -> Self {
        let names: Vec<_> = relative.iter().map(|name| name.to_string_lossy()).collect();
        let shown = if names.is_empty() { ".".into() } else { names.join("/") };
        Self { path: root.join(relative), shown }
    }

    /// The path from the folder's root, which is itself `.`.
    pub fn as_str(&self) -> &str {
        &self.shown
    }

    /// What is there, if anything.
    pub fn kind(&self) -> Result<Option<FileKind>, FolderError> {
        let found = self.unless_absent(fs::symlink_metadata(&self.path))?;
        Ok(found.map(|found| found.file_type().into()))
    }

    /// The file's bytes, or `None` when it is absent. A file of more than `max_bytes` is an error.
    pub fn read(&self, max_bytes: usize) -> Result<Option<Vec<u8>>, FolderError> {
        let Some(found) = self.unless_absent(fs::symlink_metadata(&self.path))? else {
            return Ok(None);
        };
        // This is checked before opening, since opening a pipe waits for its writer.
        if !found.is_file() {
            return Err(FolderError::NotAFile { path: self.to_string() });
        }
        let too_large = || FolderError::TooLarge { path: self.to_string(), max_bytes };
        if found.len() > max_bytes as u64 {
            return Err(too_large());
        }
        // The file may have grown since, so the read has a limit too.
        let mut bytes = Vec::with_capacity(found.len() as usize);
        let one_too_many = (max_bytes as u64).saturating_add(1);
        let read =
            File::open(&self.path).and_then(|file| file.take(one_too_many).read_to_end(&mut bytes));
        match self.unless_absent(read)? {
            None => Ok(None),
            Some(size) if size > max_bytes => Err(too_large()),
            Some(_) => Ok(Some(bytes)),
        }
    }

    /// As `read`, but decoded.
    pub fn read_text(&self, max_bytes: usize) -> Result<Option<Text>, FolderError> {
        self.read(max_bytes)?.map(|bytes| Text::decode(&bytes, self.as_str())).transpose()
    }

    /// What this folder holds, by name. An absent folder holds nothing, and a name that is not
    /// Unicode is left out, since no path could spell it.
    pub fn children(&self) -> Result<Vec<Child>, FolderError> {
        let mut children = Vec::new();
        for entry in self.unless_absent(fs::read_dir(&self.path))?.into_iter().flatten() {
            let typed = entry.and_then(|entry| Ok((entry.file_type()?, entry.file_name())));
            if let Some((kind, name)) = self.unless_absent(typed)?
                && let Ok(name) = name.into_string()
            {
                children.push(Child { name, kind: kind.into() });
            }
        }
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// The path of one of this folder's `children`, if that is a folder and no link.
    pub fn subfolder(&self, child: &Child) -> Option<Self> {
        let name = &child.name;
        if child.kind != FileKind::Folder || Path::new(name).file_name()? != name.as_str() {
            return None;
        }
        let shown = if self.shown == "." { name.clone() } else { format!("{self}/{name}") };
        Some(Self { path: self.path.join(name), shown })
    }

    /// Turns the error for a missing file into `None`, and names this path in any other.
    fn unless_absent<T>(&self, result: io::Result<T>) -> Result<Option<T>, FolderError> {
        match result {
            Ok(found) => Ok(Some(found)),
            Err(error) if is_absent(&error) => Ok(None),
            Err(cause) => Err(FolderError::Read { path: self.to_string(), cause }),
        }
    }
}

impl std::fmt::Display for Inside {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.shown)
    }
}

impl From<FileType> for FileKind {
    fn from(kind: FileType) -> Self {
        if kind.is_file() {
            Self::File
        } else if kind.is_dir() {
            Self::Folder
        } else if kind.is_symlink() {
            Self::Link
        } else {
            Self::Other
        }
    }
}
