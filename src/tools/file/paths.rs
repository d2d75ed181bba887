//! All that can be known to go wrong with the two files, checked before anything is spent.

use super::{FileError, Request, Route};
use crate::folder::{FileKind, Folder, FolderError, Inside};
use crate::runtime::Failure;
use crate::tools::ArgumentError;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

pub struct Paths {
    pub source: Inside,
    pub route: Route,
}

impl Paths {
    pub(super) fn check(folder: &Folder, request: &Request) -> Result<Self, Failure> {
        let source = visible(folder, &request.path)?;
        match source.kind()? {
            Some(FileKind::File) => {}
            Some(_) => return Err(FolderError::NotAFile { path: source.to_string() }.into()),
            None => return Err(FileError::Absent(source).into()),
        }
        let route = Route::of(source.as_str());
        let route = route.ok_or_else(|| FileError::Unsupported(source.clone()))?;
        let output = output(folder, request, &source)?;
        output.check_writable()?;
        if !request.overwrite && output.kind()?.is_some() {
            return Err(FileError::Exists(output).into());
        }
        Ok(Self { source, route })
    }
}

pub(super) fn output(
    folder: &Folder,
    request: &Request,
    source: &Inside,
) -> Result<Inside, Failure> {
    let path = match &request.output {
        Some(path) if path.ends_with('/') => {
            return Err(ArgumentError::new("output", "name a file, not a folder").into());
        }
        Some(path) => path.clone(),
        None => beside(&request.path, request.target.trim())?,
    };
    let output = visible(folder, &path)?;
    // On macOS and Windows, names that differ only in case or composition are one file.
    let folded = |file: &Inside| file.as_str().to_lowercase().nfc().collect::<String>();
    if folded(&output) == folded(source) {
        return Err(FileError::IsSource(output).into());
    }
    Ok(output)
}

/// `guide.md` becomes `guide.de.md`.
fn beside(path: &str, target: &str) -> Result<String, ArgumentError> {
    if !target.chars().all(|c| c.is_alphanumeric() || "-_ ()".contains(c)) {
        return Err(ArgumentError::new("target", "expected a language, such as de or pt-BR"));
    }
    let path = Path::new(path);
    let extension = match path.extension() {
        Some(extension) => format!("{target}.{}", extension.display()),
        None => target.into(),
    };
    Ok(path.with_extension(extension).display().to_string())
}

/// Hidden files hold keys and settings, and some are run. Neither the path as it is given nor the
/// place it leads to may be one. The folders above the granted one do not count.
fn visible(folder: &Folder, path: &str) -> Result<Inside, Failure> {
    let inside = folder.resolve(path)?;
    let given = folder.relative(Path::new(path)).unwrap_or(Path::new(path)).to_string_lossy();
    let is_hidden = |name: &str| name.starts_with('.') && name != "." && name != "..";
    if [&given, inside.as_str()].iter().any(|path| path.split(['/', '\\']).any(is_hidden)) {
        return Err(FileError::Hidden(path.into()).into());
    }
    Ok(inside)
}
