//! The granted folder, and the check that a path stays inside it.

use super::error::{FolderError, is_absent};
use super::inside::Inside;
use super::syntax::{PathSyntax, names};
use crate::runtime::Settings;
use std::borrow::Cow;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// As many as Linux follows in one path. More is a loop.
const MAX_LINKS: usize = 40;
/// Linux's own limit. It also bounds the work of resolving a path.
pub(super) const MAX_PATH_BYTES: usize = 4096;

/// The folder that the server may read and write.
#[derive(Clone, Debug)]
pub struct Folder {
    /// Where the component finds it.
    root: PathBuf,
    /// Where the user finds it, which differs when the sandbox mounts it somewhere else.
    host_path: String,
    /// Each absolute path by which a caller may name it.
    known_as: Vec<String>,
    syntax: PathSyntax,
}

impl Folder {
    /// The folder that the settings name. It fails if they name none, or if it is not there.
    pub fn granted(settings: &Settings) -> Result<Self, FolderError> {
        let root = settings.project_dir.as_ref().ok_or(FolderError::NotGranted)?;
        if !root.is_dir() {
            return Err(FolderError::NoFolder { path: root.display().to_string() });
        }
        let host_path = settings.project_alias.as_ref().unwrap_or(root);
        let syntax = PathSyntax::of(&host_path.to_string_lossy());
        let spell = |path: &PathBuf| syntax.with_slashes(&path.to_string_lossy()).into_owned();
        // The host's paths go first, since there the folder may lie inside a real `/project`.
        let paths = settings.project_link.iter().chain([host_path, root]);
        let known_as = paths.map(spell).filter(|path| syntax.is_absolute(path)).collect();
        Ok(Self { root: root.clone(), host_path: spell(host_path), known_as, syntax })
    }

    /// Where `path` really leads, whether or not a file is there yet. It fails if that is outside
    /// the folder. WASI has no `canonicalize`, so links are followed here, one name at a time.
    pub fn resolve(&self, path: &str) -> Result<Inside, FolderError> {
        let bad = |problem| FolderError::bad_path(path, problem);
        let outside = || FolderError::Outside { path: path.into() };
        if path.len() > MAX_PATH_BYTES {
            return Err(bad("is too long"));
        }
        if path.contains('\0') {
            return Err(bad("holds a NUL character"));
        }
        let mut pending = names_last_first(&self.relative(path).ok_or_else(outside)?);
        let mut reached = PathBuf::new();
        let mut links = 0;
        while let Some(name) = pending.pop() {
            if name == ".." {
                if !reached.pop() {
                    return Err(outside());
                }
                continue;
            }
            // Windows would take what follows the colon for an unseen stream of the file.
            if self.syntax == PathSyntax::Windows && name.contains(':') {
                return Err(bad("holds a colon, which Windows does not allow in a name"));
            }
            reached.push(name);
            let Some(target) = self.link_target(&reached)? else { continue };
            links += 1;
            if links > MAX_LINKS {
                return Err(bad("leads into a loop of symbolic links"));
            }
            reached.pop();
            if self.syntax.is_absolute(&self.with_slashes(&target)) {
                reached.clear();
            }
            pending.extend(names_last_first(&self.relative(&target).ok_or_else(outside)?));
        }
        Ok(Inside::new(&self.root, &reached))
    }

    /// Whether anything is at `path`. A link that leads out counts, so that reading it gives the
    /// reason.
    pub fn has(&self, path: &str) -> bool {
        !matches!(self.resolve(path).and_then(|file| file.kind()), Ok(None))
    }

    /// `path` from the folder's root, with slashes, or `None` for an absolute path to somewhere
    /// else. Links and `..` are left as they are.
    pub fn relative(&self, path: &str) -> Option<String> {
        let path = self.with_slashes(path);
        if !self.syntax.is_absolute(&path) {
            return Some(path.into_owned());
        }
        self.known_as.iter().find_map(|folder| self.syntax.strip_folder(&path, folder))
    }

    /// `path` with `/` between its names. It changes only if the host is Windows.
    pub fn with_slashes<'p>(&self, path: &'p str) -> Cow<'p, str> {
        self.syntax.with_slashes(path)
    }

    /// Whether one name of a path starts with a dot, or on Windows may stand for one that does.
    pub fn may_be_hidden(&self, name: &str) -> bool {
        self.syntax.may_be_hidden(name)
    }

    /// The `file:` URI by which a client outside the sandbox opens the relative `path`.
    pub fn uri(&self, path: &str) -> String {
        self.syntax.uri(&format!("{}/{path}", self.host_path.trim_end_matches('/')))
    }

    /// Where the link at `relative` points, or `None` if no link is there.
    fn link_target(&self, relative: &Path) -> Result<Option<String>, FolderError> {
        let path = self.root.join(relative);
        let shown = || relative.display().to_string();
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => {}
            Err(cause) if !is_absent(&cause) => {
                return Err(FolderError::Read { path: shown(), cause });
            }
            _ => return Ok(None),
        }
        match fs::read_link(&path) {
            Ok(target) => Ok(Some(target.to_string_lossy().into_owned())),
            // This is how WASI answers for a link whose target is absolute.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                Err(FolderError::AbsoluteLink { path: shown() })
            }
            Err(cause) => Err(FolderError::Read { path: shown(), cause }),
        }
    }
}

/// The last name of a path that is spelled with slashes.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn names_last_first(path: &str) -> Vec<String> {
    names(path).rev().map(String::from).collect()
}
