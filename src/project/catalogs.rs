//! One locale's catalog on disk: a file, and its companion where the format has one.

use super::{FormatFile, Project, ProjectError};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::folder::{FolderError, Inside, Text};
use std::collections::HashMap;

/// verbatra's limit. The largest real catalogs are a few megabytes.
pub const MAX_CATALOG_BYTES: usize = 16 << 20;

pub struct CatalogFile<'p> {
    pub format: &'static dyn Format,
    pub path: Inside,
    /// `None` while the file does not exist.
    found: Option<Text>,
    locale: &'p str,
    is_source: bool,
}

pub struct Edited {
    pub text: String,
    /// By key, as they read back.
    pub values: HashMap<String, String>,
}

impl<'p> CatalogFile<'p> {
    pub fn read_all(project: &'p Project, locale: &'p str) -> Result<Vec<Self>, ProjectError> {
        let is_source = locale == project.config.source_locale;
        let read = |FormatFile { format, path }| {
            let unreadable =
                if is_source { ProjectError::SourceUnreadable } else { ProjectError::Folder };
            let found = path.read_text(MAX_CATALOG_BYTES).map_err(unreadable)?;
            Ok(Self { format, path, found, locale, is_source })
        };
        project.files(&project.catalogs()[0], locale)?.into_iter().map(read).collect()
    }

    pub fn exists(&self) -> bool {
        self.found.is_some()
    }

    pub fn file(&self) -> File<'_> {
        let text = self.found.as_ref().map_or("", |found| &found.text);
        File { text, locale: self.locale, is_source: self.is_source }
    }

    pub fn entries(&self) -> Result<Vec<Entry>, ProjectError> {
        self.format.read(self.file()).map_err(|error| self.named(error))
    }

    /// A target's entries, under the keys that `source` has for them.
    pub fn entries_for(&self, source: &Self) -> Result<Vec<Entry>, ProjectError> {
        self.format.read_target(self.file(), source.file()).map_err(|error| self.named(error))
    }

    pub fn named(&self, error: CatalogError) -> ProjectError {
        ProjectError::Catalog { path: self.path.to_string(), error, is_source: self.is_source }
    }

    /// The text with `edits` made, once it has proved to be readable and to hold them.
    pub fn edited(&self, source: &Self, edits: &[Edit]) -> Result<Edited, CatalogError> {
        let text = self.format.write(self.file(), source.file(), edits)?;
        let entries =
            self.format.read_target(File { text: &text, ..self.file() }, source.file())?;
        let values: HashMap<_, _> = entries.into_iter().map(|e| (e.key, e.value)).collect();
        if edits.iter().any(|edit| edit.value.is_some() && !values.contains_key(edit.key)) {
            let cause = "the file has no place for this key";
            return Err(CatalogError::at("INVALID_STRUCTURE", "", 0, cause));
        }
        Ok(Edited { text, values })
    }

    /// `text` in the file's own encoding.
    pub fn encoded(&self, text: &str) -> Result<Vec<u8>, ProjectError> {
        let bytes =
            self.found.as_ref().map(|found| found.encoding).unwrap_or_default().encode(text);
        let too_large = || {
            let limit = format!("would grow past the limit of {MAX_CATALOG_BYTES} bytes");
            ProjectError::Unwritable(format!("{} {limit}.", self.path))
        };
        (bytes.len() <= MAX_CATALOG_BYTES).then_some(bytes).ok_or_else(too_large)
    }

    pub fn is_as_read(&self) -> Result<bool, FolderError> {
        Ok(self.path.read_text(MAX_CATALOG_BYTES)? == self.found)
    }
}
