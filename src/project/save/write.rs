//! Replaces the files of one target.

use super::prepared::PreparedTarget;
use crate::folder::FolderError;
use crate::project::ProjectError;
use crate::project::local::IsHeld;
use crate::project::state::Target;

/// Why a target was not written.
pub enum WriteError {
    /// Only this target fails.
    File(ProjectError),
    /// The lock or a write lock failed, so no further target may be written.
    Lock(ProjectError),
}

impl From<FolderError> for WriteError {
    fn from(error: FolderError) -> Self {
        Self::File(error.into())
    }
}

/// Replaces the target's changed files. Just before each is renamed into place, `prepare_lock` is
/// called and the old file is read once more. Returns false if that has changed, or a write lock
/// was lost.
pub fn write_files(
    target: &Target,
    prepared: &PreparedTarget,
    prepare_lock: &mut impl FnMut() -> Result<bool, ProjectError>,
    is_held: IsHeld,
) -> Result<bool, WriteError> {
    for (position, file) in target.files.iter().enumerate() {
        let Some(edited) = prepared.files.get(&position) else { continue };
        if edited.text == file.file().text {
            continue;
        }
        let bytes = file.encoded(&edited.text).map_err(WriteError::File)?;
        let may_rename = || -> Result<bool, WriteError> {
            let is_ready = prepare_lock().map_err(WriteError::Lock)?;
            Ok(is_ready && is_held().map_err(WriteError::Lock)? && file.is_as_read()?)
        };
        file.path.discard_temporary_files();
        if !file.path.write_if(&bytes, may_rename)? {
            return Ok(false);
        }
    }
    Ok(true)
}
