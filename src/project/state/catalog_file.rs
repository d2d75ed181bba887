//! The files of one catalog in one locale, as they were read.

use crate::catalog::{self, CatalogError, Edit, Entry, File, Format, LineIndex};
use crate::folder::{FolderError, Inside, Text};
use crate::project::layout::{Catalog, FormatFile, MAX_CATALOG_BYTES};
use crate::project::{Project, ProjectError};
use std::cell::OnceCell;
use std::collections::HashMap;

/// One file as it was read: a catalog's main file, its companion, or a page. A companion is a
/// second file with more entries, as a `.stringsdict` is for a `.strings`.
pub struct CatalogFile<'p> {
    /// `None` for a page of a set of documents.
    pub format: Option<&'static dyn Format>,
    pub path: Inside,
    /// `None` while the file does not exist.
    found: Option<Text>,
    locale: &'p str,
    is_source: bool,
    lines: OnceCell<LineIndex>,
}

/// A target's new text.
pub struct Edited {
    pub text: String,
    /// By key, as they read back.
    pub entries: HashMap<String, Entry>,
}

impl<'p> CatalogFile<'p> {
    /// The catalog's file for `locale`, and then its companion if the format has one.
    pub fn read_all(
        project: &Project,
        catalog: &Catalog,
        locale: &'p str,
    ) -> Result<Vec<Self>, ProjectError> {
        let is_source = locale == catalog.set.source_locale;
        let files = project.files(catalog, locale)?;
        if files.is_empty() {
            return Ok(vec![Self::read(None, project.file(catalog, locale)?, locale, is_source)?]);
        }
        let read = |FormatFile { format, path }| Self::read(Some(format), path, locale, is_source);
        files.into_iter().map(read).collect()
    }

    /// Reads one file, which need not exist.
    pub(crate) fn read(
        format: Option<&'static dyn Format>,
        path: Inside,
        locale: &'p str,
        is_source: bool,
    ) -> Result<Self, ProjectError> {
        let unreadable =
            if is_source { ProjectError::SourceUnreadable } else { ProjectError::Folder };
        let found = read_text(&path, format).map_err(unreadable)?;
        Ok(Self { format, path, found, locale, is_source, lines: OnceCell::new() })
    }

    /// Whether the file was there when it was read.
    pub fn exists(&self) -> bool {
        self.found.is_some()
    }

    /// Whether it exists and holds nothing, as while an editor saves it.
    pub(crate) fn is_blank(&self) -> bool {
        self.exists() && self.file().text.trim_start().is_empty()
    }

    /// Its text, as formats take it. That of an absent file is empty.
    pub fn file(&self) -> File<'_> {
        let text = self.found.as_ref().map_or("", |found| &found.text);
        File { text, locale: self.locale, is_source: self.is_source }
    }

    /// The line of the byte at `offset`.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.lines.get_or_init(|| LineIndex::new(self.file().text)).line_of(offset)
    }

    /// Its entries. A page has none here, since its `Document` reads it.
    pub fn entries(&self) -> Result<Vec<Entry>, ProjectError> {
        let Some(format) = self.format else { return Ok(Vec::new()) };
        format.read(self.file()).map_err(|error| self.named(error))
    }

    /// A target's entries, under the keys that `source` has for them.
    pub fn entries_for(&self, source: &Self) -> Result<Vec<Entry>, ProjectError> {
        let Some(format) = self.format else { return Ok(Vec::new()) };
        format.read_target(self.file(), source.file()).map_err(|error| self.named(error))
    }

    /// `error`, with the path of this file.
    pub fn named(&self, error: CatalogError) -> ProjectError {
        ProjectError::Catalog { path: self.path.to_string(), error, is_source: self.is_source }
    }

    /// The text with `edits` made and the review marks set. It is read back, and this fails unless
    /// it parses and holds every new value.
    pub(crate) fn edited(
        &self,
        source: &Self,
        edits: &[Edit],
        marks: &ReviewMarks,
    ) -> Result<Edited, CatalogError> {
        let no_place =
            || CatalogError::at("INVALID_STRUCTURE", "", 0, "the file has no place for this key");
        let format = self.format.ok_or_else(no_place)?;
        let mut text = self.file().text.to_owned();
        if !edits.is_empty() {
            text = format.write(self.file(), source.file(), edits)?;
        }
        for (keys, is_marked) in [(&marks.to_clear, false), (&marks.to_set, true)] {
            if !keys.is_empty() {
                let target = File { text: &text, ..self.file() };
                text = format.set_review_marks(target, source.file(), keys, is_marked)?;
            }
        }
        let entries = format.read_target(File { text: &text, ..self.file() }, source.file())?;
        let edited = Edited::new(text, entries);
        if edits.iter().any(|edit| edit.value.is_some() && !edited.entries.contains_key(edit.key)) {
            return Err(no_place());
        }
        Ok(edited)
    }

    /// `text` in the file's own encoding.
    pub fn encoded(&self, text: &str) -> Result<Vec<u8>, ProjectError> {
        let encoding = self.found.as_ref().map(|found| found.encoding).unwrap_or_default();
        let bytes = match self.format {
            Some(format) => catalog::encode(format, text, encoding),
            None => encoding.encode(text),
        };
        if bytes.len() > MAX_CATALOG_BYTES {
            let limit = format!("would grow past the limit of {MAX_CATALOG_BYTES} bytes");
            return Err(ProjectError::Unwritable(format!("{} {limit}.", self.path)));
        }
        Ok(bytes)
    }

    /// Whether the file on disk now holds `text`, as it was read or as we would write it.
    pub fn holds(&self, text: &str) -> Result<bool, ProjectError> {
        let Some(found) = read_text(&self.path, self.format)? else { return Ok(false) };
        Ok(found.text == text || found.encode() == self.encoded(text)?)
    }

    /// Whether the file on disk is still the one that was read.
    pub fn is_as_read(&self) -> Result<bool, FolderError> {
        Ok(read_text(&self.path, self.format)? == self.found)
    }
}

/// Only a catalog's format can have a charset of its own.
fn read_text(path: &Inside, format: Option<&dyn Format>) -> Result<Option<Text>, FolderError> {
    match format {
        Some(format) => catalog::read_text(path, format, MAX_CATALOG_BYTES),
        None => path.read_text(MAX_CATALOG_BYTES),
    }
}

/// The keys whose review mark changes.
#[derive(Default)]
pub struct ReviewMarks<'k> {
    pub to_set: Vec<&'k str>,
    pub to_clear: Vec<&'k str>,
}

impl Edited {
    /// `entries` are those that a reader finds in `text`.
    pub fn new(text: String, entries: Vec<Entry>) -> Self {
        Self {
            text,
            entries: entries.into_iter().map(|entry| (entry.key.clone(), entry)).collect(),
        }
    }
}
