//! The one folder that the user granted. Every file is reached through an `Inside`, which cannot
//! lead out of it.

mod charset;
mod error;
mod inside;
mod text;
mod write;

#[cfg(test)]
mod tests;

pub use charset::Charset;
pub use error::FolderError;
pub use inside::{Child, FileKind, Inside};
pub use text::{Encoding, Text};

use crate::runtime::Settings;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows in one path. More is a loop.
const MAX_LINKS: usize = 40;
/// Linux's own limit. It also bounds the work of resolving a path.
const MAX_PATH_BYTES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    /// Where the folder is on the host, when the sandbox mounts it somewhere else.
    alias: Option<PathBuf>,
}

impl Folder {
    pub fn granted(settings: &Settings) -> Result<Self, FolderError> {
        let root = settings.project_dir.clone().ok_or(FolderError::NotGranted)?;
        if !root.is_dir() {
            return Err(FolderError::NoFolder { path: root.display().to_string() });
        }
        Ok(Self { root, alias: settings.project_alias.clone() })
    }

    /// Where `path` really leads, whether or not a file is there yet. WASI has no `canonicalize`,
    /// so links are followed here, one name at a time.
    pub fn resolve(&self, path: &str) -> Result<Inside, FolderError> {
        let bad = |problem| FolderError::bad_path(path, problem);
        if path.len() > MAX_PATH_BYTES {
            return Err(bad("is too long"));
        }
        if path.contains('\0') {
            return Err(bad("holds a NUL character"));
        }
        let outside = || FolderError::Outside { path: path.into() };
        let mut pending = steps(self.relative(Path::new(path)).ok_or_else(outside)?);
        let mut reached = PathBuf::new();
        let mut links = 0;
        while let Some(step) = pending.pop() {
            if step == ".." {
                reached.pop().then_some(()).ok_or_else(outside)?;
                continue;
            }
            reached.push(step);
            let Some(target) = self.link_target(&reached)? else { continue };
            links += 1;
            if links > MAX_LINKS {
                return Err(bad("leads into a loop of symbolic links"));
            }
            reached.pop();
            if target.has_root() {
                reached.clear();
            }
            pending.extend(steps(self.relative(&target).ok_or_else(outside)?));
        }
        Ok(Inside::new(&self.root, &reached))
    }

    /// Whether anything is at `path`. A link that leads out counts, so that reading it gives the
    /// reason.
    pub fn has(&self, path: &str) -> bool {
        !matches!(self.resolve(path).and_then(|file| file.kind()), Ok(None))
    }

    /// `path` from the folder's root, or `None` for an absolute path to somewhere else.
    pub fn relative<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        if !matches!(path.components().next(), Some(Component::RootDir | Component::Prefix(_))) {
            return Some(path);
        }
        // The alias goes first: on the host, the folder may be one inside a real `/project`.
        self.alias.iter().chain([&self.root]).find_map(|root| path.strip_prefix(root).ok())
    }

    fn link_target(&self, relative: &Path) -> Result<Option<PathBuf>, FolderError> {
        let path = self.root.join(relative);
        let shown = || relative.display().to_string();
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => match fs::read_link(&path) {
                Ok(target) => Ok(Some(target)),
                // How WASI answers for a link whose target is absolute.
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    Err(FolderError::AbsoluteLink { path: shown() })
                }
                Err(cause) => Err(FolderError::Read { path: shown(), cause }),
            },
            Err(cause) if !is_absent(&cause) => Err(FolderError::Read { path: shown(), cause }),
            _ => Ok(None),
        }
    }
}

/// The last name of a path that is spelled with slashes.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The names in a relative path, last first.
fn steps(path: &Path) -> Vec<OsString> {
    let steps = path.components().rev().filter(|step| *step != Component::CurDir);
    steps.map(|step| step.as_os_str().into()).collect()
}

fn is_absent(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}
