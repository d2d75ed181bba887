//! A write that is interrupted must not leave half a file. So the bytes go to a temporary file
//! beside it, which is then renamed.

use super::error::{FolderError, is_absent};
use super::inside::{FileKind, Inside};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// WASI's C library gives this number for every failed write of bytes, and drops the real cause.
const WASI_IO_ERROR: i32 = 29;

impl Inside {
    /// Replaces the file, or makes it and the folders above it.
    pub fn write(&self, bytes: &[u8]) -> Result<(), FolderError> {
        self.write_if(bytes, || Ok::<_, FolderError>(true)).map(drop)
    }

    /// As `write`, but asks `is_still_wanted` once the bytes are on disk, just before they take
    /// the file's place. Returns its answer.
    pub fn write_if<E: From<FolderError>>(
        &self,
        bytes: &[u8],
        is_still_wanted: impl FnOnce() -> Result<bool, E>,
    ) -> Result<bool, E> {
        self.check_replaceable()?;
        let temporary = self.write_temporary(bytes)?;
        if !is_still_wanted()? {
            return Ok(false);
        }
        fs::rename(&temporary.path, &self.path).map_err(|cause| self.irreplaceable(cause))?;
        Ok(true)
    }

    /// Makes the file only if it is absent, and says whether it did. Of several processes that
    /// try at once, one succeeds.
    pub fn create(&self, bytes: &[u8]) -> Result<bool, FolderError> {
        if self.kind()?.is_some() {
            return Ok(false);
        }
        let temporary = self.write_temporary(bytes)?;
        let created =
            fs::hard_link(&temporary.path, &self.path).or_else(|error| match error.kind() {
                ErrorKind::AlreadyExists => Err(error),
                // FAT and some shared folders have no hard links: claim the name, then fill it.
                _ => {
                    File::create_new(&self.path)?;
                    fs::rename(&temporary.path, &self.path).inspect_err(|_| discard(&self.path))
                }
            });
        match created {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(cause) => Err(self.unwritable(cause)),
        }
    }

    /// Deletes the file, and says whether it was there.
    pub fn remove(&self) -> Result<bool, FolderError> {
        match fs::remove_file(&self.path) {
            Ok(()) => Ok(true),
            Err(error) if is_absent(&error) => Ok(false),
            Err(cause) => Err(self.unwritable(cause)),
        }
    }

    /// Fails as `write` would, so that a caller finds out before it has anything translated.
    /// It leaves nothing behind, not even a folder.
    pub fn check_writable(&self) -> Result<(), FolderError> {
        self.check_replaceable()?;
        let nearest = self.path.ancestors().skip(1).find(|above| above.exists());
        let probe =
            TemporaryFile::new(nearest.unwrap_or(&self.path), &self.temporary_prefix(), &[]);
        probe.map(drop).map_err(|cause| self.unwritable(cause))
    }

    /// Deletes the temporary files that killed writers of this file left. It is for a caller who
    /// holds the file's lock, since a live writer's would go too.
    pub fn discard_temporary_files(&self) {
        let prefix = self.temporary_prefix();
        let beside = self.path.parent().and_then(|folder| fs::read_dir(folder).ok());
        for entry in beside.into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                discard(&entry.path());
            }
        }
    }

    /// How the names of this file's temporary files start. The file's own name may already be as
    /// long as a name can be, so a hash stands for it.
    fn temporary_prefix(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(name);
        format!(".libretranslate-mcp-{hash:016x}-")
    }

    fn check_replaceable(&self) -> Result<(), FolderError> {
        match self.kind()? {
            None => Ok(()),
            Some(FileKind::File) if self.is_read_only() => {
                Err(FolderError::ReadOnly { path: self.to_string() })
            }
            Some(FileKind::File) => Ok(()),
            Some(_) => Err(FolderError::NotAFile { path: self.to_string() }),
        }
    }

    /// A rename would replace even a read-only file. WASI shows no permissions, so the only way to
    /// find out is to open the file for writing, which changes nothing in it.
    fn is_read_only(&self) -> bool {
        let opened = File::options().write(true).open(&self.path);
        opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
    }

    fn write_temporary(&self, bytes: &[u8]) -> Result<TemporaryFile, FolderError> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let written = fs::create_dir_all(folder)
            .and_then(|()| TemporaryFile::new(folder, &self.temporary_prefix(), bytes));
        written.map_err(|cause| self.unwritable(cause))
    }

    fn unwritable(&self, cause: io::Error) -> FolderError {
        let path = self.to_string();
        match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => FolderError::DiskFull { path },
            _ if cfg!(target_os = "wasi") && cause.raw_os_error() == Some(WASI_IO_ERROR) => {
                FolderError::DiskFull { path }
            }
            _ => FolderError::Write { path, cause },
        }
    }

    /// The temporary file could be made beside the file, so a refusal is about the file itself.
    fn irreplaceable(&self, cause: io::Error) -> FolderError {
        if cause.kind() == ErrorKind::PermissionDenied {
            return FolderError::ReadOnly { path: self.to_string() };
        }
        self.unwritable(cause)
    }
}

/// A synced temporary file, which is deleted unless it was renamed.
struct TemporaryFile {
    path: PathBuf,
}

impl TemporaryFile {
    fn new(folder: &Path, prefix: &str, bytes: &[u8]) -> io::Result<Self> {
        // std seeds its hashers from the host's random source, under WASI too.
        let random = RandomState::new().hash_one(());
        let path = folder.join(format!("{prefix}{random:016x}.tmp"));
        let mut file = File::create_new(&path)?;
        let temporary = Self { path };
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(temporary)
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        discard(&self.path);
    }
}

/// A failure to tidy up must not hide the result of the write itself.
fn discard(path: &Path) {
    let _ = fs::remove_file(path);
}
