//! The sandbox must see nothing beside the files that the user named, so it is granted a private
//! folder of copies. Each copy has the whole path of its file there, so that relative links between
//! files, and from an output back to its source's folder, come out as they must on disk.

use super::disk::{self, folder_of, read_file, unreadable};
use crate::Error;
use libretranslate_mcp_component::tools::file::{Route, is_left_out};
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Component, Path, PathBuf, Prefix};
use std::{fs, io};
use tempfile::TempDir;

/// The folder of copies that stands for the network shares of Windows.
const SHARES: &str = "UNC/";
/// What stands around a path in Markdown, HTML and the tags of templates.
const PATH_DELIMITERS: &str = "()<>[]{}\"'`\\#?:=,|";

/// The private folder. A copy's name is its path in there, as `name_of` gives it.
pub struct Copies {
    folder: TempDir,
    /// The working directory, as a path among the copies.
    here: String,
    /// The names of the files that were put there, and that the tool did not make.
    given: RefCell<HashSet<String>>,
}

impl Copies {
    /// An empty folder that only this user can open. It is deleted when this is dropped.
    pub fn new() -> Result<Self, Error> {
        #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix has modes"))]
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.tempdir().map_err(temporary_folder_error)?;
        Ok(Self { folder, here: name_of(Path::new("."))? + "/", given: RefCell::default() })
    }

    /// The folder to grant to the sandbox.
    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    /// Stores `bytes` as the copy called `name`.
    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.given.borrow_mut().insert(name.into());
        let path = self.root().join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(&path));
        made.and_then(|()| fs::write(&path, bytes)).map_err(temporary_folder_error)
    }

    /// The bytes of the copy called `name`.
    pub fn get(&self, name: &str) -> Result<Vec<u8>, Error> {
        fs::read(self.root().join(name)).map_err(temporary_folder_error)
    }

    /// Copies the documents under `folder`. Links are not followed.
    pub fn put_folder(&self, folder: &Path) -> Result<(), Error> {
        let name = name_of(folder)?;
        fs::create_dir_all(self.root().join(&name)).map_err(temporary_folder_error)?;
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

    /// The tool rewrites a relative link only if it leads to a file. So each file on disk that a
    /// copied document names gets an empty copy. Documents in `source_folder` get none, since the
    /// tool would translate them.
    pub fn put_linked_files(&self, source_folder: Option<&str>) -> Result<(), Error> {
        let documents = self.given.borrow().clone();
        for document in documents {
            for linked in self.files_named_in(&document)? {
                let name = name_of(&linked)?;
                let is_in_folder =
                    source_folder.is_some_and(|folder| Path::new(&name).starts_with(folder));
                let would_be_source = is_in_folder && Route::of(&name).is_some();
                if !would_be_source && !self.root().join(&name).exists() {
                    self.put(&name, &[])?;
                }
            }
        }
        Ok(())
    }

    /// The files on disk to which some word of the copy `document` is a relative path.
    fn files_named_in(&self, document: &str) -> Result<Vec<PathBuf>, Error> {
        if !matches!(Route::of(document), Some(Route::Text(_))) {
            return Ok(Vec::new());
        }
        let (bytes, on_disk) = (self.get(document)?, self.on_disk(document));
        let text = String::from_utf8_lossy(&bytes);
        let words: HashSet<_> = text
            .split(|c: char| c.is_whitespace() || PATH_DELIMITERS.contains(c))
            .filter(|word| word.contains('.') && !word.starts_with('/'))
            .collect();
        let paths = words.iter().map(|word| folder_of(&on_disk).join(word.replace("%20", " ")));
        Ok(paths.filter(|path| path.is_file()).collect())
    }

    /// Writes to disk each document that the tool has added, as privately as the most private of
    /// the files that it was given. It is the last thing done, so a failure is not reported.
    pub fn write_new_files(&self) {
        let given = self.given.borrow();
        let sources: Vec<_> = given.iter().map(|name| self.on_disk(name)).collect();
        let permissions = disk::common_permissions(sources.iter().map(PathBuf::as_path));
        let mut pending = vec![String::new()];
        while let Some(prefix) = pending.pop() {
            let Ok(entries) = fs::read_dir(self.root().join(&prefix)) else { continue };
            for entry in entries.flatten() {
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                if entry.path().is_dir() {
                    pending.push(name + "/");
                } else if Route::of(&name).is_some()
                    && !given.contains(&name)
                    && let Ok(bytes) = self.get(&name)
                {
                    _ = disk::write(&self.on_disk(&name), &bytes, permissions.clone(), false);
                }
            }
        }
    }

    /// The path on disk of the copy `name`: from the working directory, if it lies below that.
    pub fn on_disk(&self, name: &str) -> PathBuf {
        match name.strip_prefix(&self.here) {
            Some(relative) => relative.into(),
            None if cfg!(windows) => windows_path(name).into(),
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
            Component::Prefix(prefix) => {
                names.push(name_of_prefix(prefix.kind()).map_err(unreadable(path))?);
            }
            Component::Normal(name) => names.push(name.to_string_lossy().into_owned()),
        }
    }
    Ok(names.join("/"))
}

/// Stands for the start of a Windows path, which no name can hold: `C:` becomes `C`, and
/// `\\server\share` becomes `UNC/server/share`.
fn name_of_prefix(prefix: Prefix) -> io::Result<String> {
    match prefix {
        Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => Ok(char::from(letter).into()),
        Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
            Ok(format!("{SHARES}{}/{}", server.display(), share.display()))
        }
        Prefix::Verbatim(_) | Prefix::DeviceNS(_) => {
            Err(io::Error::other("it is on no drive and no network share"))
        }
    }
}

/// Undoes `name_of` on Windows.
fn windows_path(name: &str) -> String {
    let path = match name.strip_prefix(SHARES) {
        Some(on_share) => format!("//{on_share}"),
        None => {
            let (drive, rest) = name.split_once('/').unwrap_or((name, ""));
            format!("{drive}:/{rest}")
        }
    };
    path.replace('/', "\\")
}

fn temporary_folder_error(cause: io::Error) -> Error {
    Error::io("use a temporary folder")(cause)
}
