//! The sandbox must see nothing beside the files that the user named, so it is granted a private
//! folder of copies. Each copy has its original's whole path there, so that relative links between
//! files, and from an output back to its source's folder, come out as they must on disk.

use crate::Error;
use libretranslate_mcp_component::tools::file::{Route, is_left_out};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;

/// Above every limit of the component, which then refuses the input in its own words.
const MAX_INPUT_BYTES: u64 = 129 << 20;
/// What stands around a path in Markdown, HTML and the tags of templates.
const PATH_DELIMITERS: &str = "()<>[]{}\"'`\\#?:=,|";

pub struct Copies {
    folder: TempDir,
    /// The working directory, as a path among the copies.
    here: String,
    /// The names of the files that were put there, and that the tool did not make.
    given: RefCell<HashSet<String>>,
}

impl Copies {
    pub fn new() -> Result<Self, Error> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.tempdir().map_err(Error::io("use a temporary folder"))?;
        Ok(Self { folder, here: name_of(Path::new("."))? + "/", given: RefCell::default() })
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    /// Stores `bytes` as the copy called `name`.
    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.given.borrow_mut().insert(name.into());
        let path = self.root().join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(&path));
        made.and_then(|()| fs::write(&path, bytes)).map_err(Error::io("use a temporary folder"))
    }

    pub fn get(&self, name: &str) -> Result<Vec<u8>, Error> {
        fs::read(self.root().join(name)).map_err(Error::io("use a temporary folder"))
    }

    /// Copies the documents under `folder`. Links are not followed.
    pub fn put_folder(&self, folder: &Path) -> Result<(), Error> {
        let name = name_of(folder)?;
        fs::create_dir_all(self.root().join(&name)).map_err(Error::io("use a temporary folder"))?;
        for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
            let entry = entry.map_err(unreadable(folder))?;
            let (path, kind) = (entry.path(), entry.file_type().map_err(unreadable(folder))?);
            match entry.file_name().to_str() {
                None => {}
                Some(child) if is_left_out(child) => {}
                Some(_) if kind.is_dir() => self.put_folder(&path)?,
                Some(child) if kind.is_file() && Route::of(child).is_some() => {
                    self.put(&format!("{name}/{child}"), &read_file(&path)?)?;
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// A link is rebased only if it leads somewhere. So each file that a copied document names, and
    /// that is on disk, gets an empty stand-in. No document in `folder` does, or it would be a source.
    pub fn put_linked_files(&self, folder: Option<&str>) -> Result<(), Error> {
        let documents = self.given.borrow().clone();
        for document in
            documents.iter().filter(|name| matches!(Route::of(name), Some(Route::Text(_))))
        {
            let (bytes, original) = (self.get(document)?, self.original(document));
            let text = String::from_utf8_lossy(&bytes);
            let words = text.split(|c: char| c.is_whitespace() || PATH_DELIMITERS.contains(c));
            for word in words.filter(|word| word.contains('.')).collect::<HashSet<_>>() {
                let linked = folder_of(&original).join(word.replace("%20", " "));
                if word.starts_with('/') || !linked.is_file() {
                    continue;
                }
                let name = name_of(&linked)?;
                let is_in_folder =
                    folder.is_some_and(|folder| Path::new(&name).starts_with(folder));
                let would_be_source = is_in_folder && Route::of(&name).is_some();
                if !would_be_source && !self.root().join(&name).exists() {
                    self.put(&name, &[])?;
                }
            }
        }
        Ok(())
    }

    /// Writes to disk each document that the tool has added, as privately as the most private of
    /// the files that it was given. It is the last thing done, so a failure is not reported.
    pub fn write_new_files(&self) {
        let given = self.given.borrow();
        let originals: Vec<_> = given.iter().map(|name| self.original(name)).collect();
        let permissions = permissions(originals.iter().map(PathBuf::as_path));
        let mut pending = vec![String::new()];
        while let Some(prefix) = pending.pop() {
            for entry in fs::read_dir(self.root().join(&prefix)).into_iter().flatten().flatten() {
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                if entry.path().is_dir() {
                    pending.push(name + "/");
                } else if Route::of(&name).is_some()
                    && !given.contains(&name)
                    && let Ok(bytes) = self.get(&name)
                {
                    _ = write_as(&self.original(&name), &bytes, permissions.clone(), false);
                }
            }
        }
    }

    /// The path on disk of the copy `name`: from the working directory, if it lies below that.
    pub fn original(&self, name: &str) -> PathBuf {
        match name.strip_prefix(&self.here) {
            Some(relative) => relative.into(),
            None if cfg!(windows) => name.replacen('/', ":/", 1).into(),
            None => Path::new("/").join(name),
        }
    }

    /// `message`, with the copies in it called as the user calls them.
    pub fn reworded(&self, message: &str) -> String {
        if self.here == "/" { message.into() } else { message.replace(&self.here, "") }
    }
}

/// The name among the copies for `path`: its absolute path, without the root.
pub fn name_of(path: &Path) -> Result<String, Error> {
    let absolute = std::path::absolute(path).map_err(unreadable(path))?;
    let mut names: Vec<String> = Vec::new();
    for component in absolute.components() {
        match component {
            Component::ParentDir => drop(names.pop()),
            Component::RootDir | Component::CurDir => {}
            Component::Prefix(drive) => {
                names.push(drive.as_os_str().to_string_lossy().replace(':', ""));
            }
            Component::Normal(name) => names.push(name.to_string_lossy().into_owned()),
        }
    }
    Ok(names.join("/"))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    File::open(path).and_then(read).map_err(unreadable(path))
}

pub fn read_standard_input() -> Result<Vec<u8>, Error> {
    read(io::stdin()).map_err(unreadable(Path::new("standard input")))
}

fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_INPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Usage(format!("Cannot read {}: {cause}.", path.display()))
}

/// Writes `path` whole or not at all. Nobody may read it who may not read `source`, or the file
/// that it replaces.
pub fn write(path: &Path, bytes: &[u8], source: Option<&Path>, overwrite: bool) -> io::Result<()> {
    write_as(path, bytes, permissions([Some(path), source].into_iter().flatten()), overwrite)
}

fn write_as(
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

/// Fails as `write` would, before the work is paid for. It leaves nothing behind.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let nearest = folder_of(path).ancestors().find(|above| above.exists());
    tempfile::tempfile_in(nearest.unwrap_or(Path::new("."))).map(drop)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// What all the `models` that exist allow. The owner may always read and write.
#[cfg(unix)]
fn permissions<'p>(models: impl Iterator<Item = &'p Path>) -> Option<Permissions> {
    use std::os::unix::fs::PermissionsExt;
    let modes = models.filter_map(|model| Some(fs::metadata(model).ok()?.permissions().mode()));
    Some(Permissions::from_mode(modes.fold(0o666, |allowed, mode| allowed & mode) | 0o600))
}

#[cfg(not(unix))]
fn permissions<'p>(_: impl Iterator<Item = &'p Path>) -> Option<Permissions> {
    None
}
