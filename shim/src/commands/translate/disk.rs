//! Reads and writes the user's own files, which the sandbox never sees.

use crate::Error;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::Path;

/// Above every limit of the component, which then refuses the input in its own words.
const MAX_INPUT_BYTES: u64 = 129 << 20;

/// The bytes of a file, up to the limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    File::open(path).and_then(read).map_err(unreadable(path))
}

/// The bytes of standard input, up to the limit.
pub fn read_standard_input() -> Result<Vec<u8>, Error> {
    read(io::stdin()).map_err(unreadable(Path::new("standard input")))
}

fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_INPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Makes the error for a `path` that cannot be read.
pub fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Usage(format!("Cannot read {}: {cause}.", path.display()))
}

/// Writes `path` whole or not at all, and makes the folders above it.
pub fn write(
    path: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
    overwrite: bool,
) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    if let Some(permissions) = permissions {
        builder.permissions(permissions);
    }
    let mut file = builder.tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    if overwrite {
        file.persist(path)?
    } else {
        file.persist_noclobber(path)?
    };
    Ok(())
}

/// Fails as `write` would, so that the user finds out before anything is translated. It leaves nothing behind.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let nearest = folder_of(path).ancestors().find(|above| above.exists());
    tempfile::tempfile_in(nearest.unwrap_or(Path::new("."))).map(drop)
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// The permissions that all of the `files` have, as far as they exist. The owner may always read
/// and write.
#[cfg(unix)]
pub fn common_permissions<'p>(files: impl Iterator<Item = &'p Path>) -> Option<Permissions> {
    use std::os::unix::fs::PermissionsExt;
    let mut mode = 0o666;
    for metadata in files.flat_map(fs::metadata) {
        mode &= metadata.permissions().mode();
    }
    Some(Permissions::from_mode(mode | 0o600))
}

/// On Windows, a new file takes its permissions from its folder.
#[cfg(not(unix))]
pub fn common_permissions<'p>(_: impl Iterator<Item = &'p Path>) -> Option<Permissions> {
    None
}
