//! The paths that the tool may read and write.

use super::error::FileError;
use crate::folder::{Folder, Inside};
use crate::runtime::settings::Caller;
use crate::runtime::{Failure, Settings};
use unicode_normalization::UnicodeNormalization;

/// Resolves the paths that a caller gives.
#[derive(Clone, Copy)]
pub struct VisiblePaths<'a> {
    pub folder: &'a Folder,
    /// The terminal grants a folder of copies, which holds only what its user named.
    holds_copies: bool,
}

impl<'a> VisiblePaths<'a> {
    pub fn new(folder: &'a Folder, settings: &Settings) -> Self {
        Self { folder, holds_copies: settings.caller == Caller::Terminal }
    }

    /// Where `path` leads. Hidden files hold keys and settings, and some are run, so neither the
    /// path as it is given nor the place it leads to may be one. The folders above the granted one
    /// do not count.
    pub fn visible(self, path: &str) -> Result<Inside, Failure> {
        let inside = self.folder.resolve(path)?;
        let given = self.folder.relative(path).unwrap_or_default();
        let is_hidden = |name: &str| self.folder.may_be_hidden(name);
        let mut names = given.split(['/', '\\']).chain(inside.as_str().split(['/', '\\']));
        if !self.holds_copies && names.any(is_hidden) {
            return Err(FileError::Hidden(path.into()).into());
        }
        Ok(inside)
    }

    /// Whether a link to `path` leads to a file or a folder.
    pub fn exists(self, path: &str) -> bool {
        matches!(self.folder.resolve(path).and_then(|file| file.kind()), Ok(Some(_)))
    }
}

/// A path in the form in which it is compared. On macOS and Windows, names that differ only in case
/// or composition are one file.
pub fn folded(file: &Inside) -> String {
    file.as_str().to_lowercase().nfc().collect()
}
