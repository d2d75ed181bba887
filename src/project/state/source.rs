//! One source catalog, read and hashed once for all its targets.

use super::catalog_file::CatalogFile;
use super::document::{Document, SourcePassage};
use crate::catalog::{Entry, Format};
use crate::message::{Dialect, SourceMessage};
use crate::project::config::Set;
use crate::project::layout::{Catalog, FormatFile};
use crate::project::lock::Digest;
use crate::project::{Project, ProjectError, pages, verbatra};
use foldhash::HashMap;
use std::borrow::Cow;
use std::cell::Cell;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Far above a framework's settings file, such as Flutter's `l10n.yaml`.
const MAX_SETTINGS_BYTES: usize = 1 << 20;

/// The source files of one catalog, with their entries.
pub struct Source<'p> {
    pub project: &'p Project,
    pub catalog: &'p Catalog,
    pub files: Vec<CatalogFile<'p>>,
    pub entries: Vec<SourceEntry>,
    /// The plural groups, each as the positions of its forms.
    pub(crate) groups: Vec<Vec<usize>>,
    pub(crate) document: Option<Box<dyn Document + 'p>>,
    positions: HashMap<String, usize>,
}

/// One entry of a source, with all that its targets need to know of it.
pub struct SourceEntry {
    pub entry: Entry,
    /// Which of the catalog's files holds it.
    pub file: usize,
    /// Whether the config's `ignoreKeys` has it.
    pub is_ignored: bool,
    pub(crate) message: SourceMessage,
    /// The digest of its text. In a project of verbatra's, that is verbatra's hash.
    pub(crate) digest: Digest,
    /// Which of the source's plural groups it is a form of.
    pub(crate) group: Option<usize>,
    /// A hash of verbatra's that has proved to be of this entry. Proving it is slow, and all
    /// locales tend to have the same one.
    verbatra_hash: Cell<Option<Digest>>,
}

impl<'p> Source<'p> {
    /// Reads and parses the source of `catalog`.
    pub fn read(project: &'p Project, catalog: &'p Catalog) -> Result<Self, ProjectError> {
        let mut files = CatalogFile::read_all(project, catalog, &catalog.set.source_locale)?;
        if !files.iter().any(CatalogFile::exists) {
            let absent = || ProjectError::NoSource(files[0].path.to_string());
            let FormatFile { format, path } =
                project.derived_source(catalog)?.ok_or_else(absent)?;
            files = vec![CatalogFile::read(Some(format), path, &catalog.set.source_locale, true)?];
        }
        let mut source = Self {
            project,
            catalog,
            files,
            entries: Vec::new(),
            groups: Vec::new(),
            document: None,
            positions: HashMap::default(),
        };
        for file in 0..source.files.len() {
            match source.files[file].format {
                Some(format) => source.add_catalog(file, format)?,
                None => source.add_page(file)?,
            }
        }
        source.find_groups();
        Ok(source)
    }

    fn add_catalog(&mut self, file: usize, format: &dyn Format) -> Result<(), ProjectError> {
        let entries = self.files[file].entries()?;
        self.positions.reserve(entries.len());
        let read_file = |path: &str| {
            let file = self.project.folder.resolve(path).ok()?;
            Some(file.read_text(MAX_SETTINGS_BYTES).ok()??.text)
        };
        let configured_dialect = format.configured_dialect(&self.catalog.name, &read_file);
        for mut entry in entries {
            entry.dialect = configured_dialect.or(entry.dialect);
            let digest = self.digest_of_source(&entry, format);
            self.add(file, entry, digest);
        }
        Ok(())
    }

    fn add_page(&mut self, file: usize) -> Result<(), ProjectError> {
        let page = &self.files[file];
        let opened = pages::open(self.project, self.catalog, page.file().text);
        let document = opened.map_err(|error| page.named(error))?;
        for SourcePassage { entry, digest } in document.passages() {
            self.add(file, entry, digest);
        }
        self.document = Some(document);
        Ok(())
    }

    /// Of two entries with one key, the later counts.
    fn add(&mut self, file: usize, entry: Entry, digest: Digest) {
        let format = self.files[file].format;
        let group = entry.plural.as_ref().map(|plural| plural.group.as_str());
        let added = SourceEntry {
            file,
            is_ignored: self.catalog.is_ignored(&entry.key)
                || group.is_some_and(|group| self.catalog.is_ignored(group)),
            message: entry.message(format.map_or(Dialect::Mustache, Format::dialect)),
            digest,
            group: None,
            verbatra_hash: Cell::new(None),
            entry,
        };
        match self.positions.entry(added.entry.key.clone()) {
            Occupied(earlier) => self.entries[*earlier.get()] = added,
            Vacant(position) => {
                position.insert(self.entries.len());
                self.entries.push(added);
            }
        }
    }

    fn find_groups(&mut self) {
        let mut by_name = HashMap::default();
        for (position, form) in self.entries.iter_mut().enumerate() {
            let Some(plural) = &form.entry.plural else { continue };
            let name = (form.file, plural.group.clone());
            let group = *by_name.entry(name).or_insert(self.groups.len());
            if group == self.groups.len() {
                self.groups.push(Vec::new());
            }
            self.groups[group].push(position);
            form.group = Some(group);
        }
    }

    fn digest_of_source(&self, entry: &Entry, format: &dyn Format) -> Digest {
        if self.project.uses_verbatra_files() {
            verbatra::source_hash(entry, format).into()
        } else if is_nfc(&entry.value) {
            Digest::of(&entry.value)
        } else {
            Digest::of(&entry.value.nfc().collect::<String>())
        }
    }

    /// The digest that the lock has for a target's value `text`.
    pub(crate) fn digest_of_value(&self, text: &str) -> Digest {
        match &self.document {
            Some(document) => document.digest(text),
            None if self.project.uses_verbatra_files() => verbatra::value_hash(text).into(),
            None => Digest::of(text),
        }
    }

    /// Whether a record's `digest` is of the text that `source_entry` has now.
    pub(crate) fn is_digest_of(&self, digest: Digest, source_entry: &SourceEntry) -> bool {
        if digest == source_entry.digest
            || digest == Digest::CURRENT_SOURCE
            || source_entry.verbatra_hash.get() == Some(digest)
        {
            return true;
        }
        let Some(format) = self.files[source_entry.file].format else { return false };
        if !digest.is_verbatra_hash() {
            return false;
        }
        let is_hash_of = |entry: &Entry| verbatra::is_hash_of(digest.to_verbatra(), entry, format);
        // Version 1 of our lock hashed the note too, and a note that was added since is no change.
        let is_from_before_the_note = || {
            !self.project.uses_verbatra_files()
                && is_hash_of(&Entry { description: None, ..source_entry.entry.clone() })
        };
        let is_same_entry = is_hash_of(&source_entry.entry) || is_from_before_the_note();
        if is_same_entry {
            source_entry.verbatra_hash.set(Some(digest));
        }
        is_same_entry
    }

    /// The digest that version 1 of the lock has for `source_entry`.
    pub(crate) fn version_1_digest(&self, source_entry: &SourceEntry) -> Option<Digest> {
        Some(
            verbatra::source_hash(&source_entry.entry, self.files[source_entry.file].format?)
                .into(),
        )
    }

    /// The set that its catalog belongs to.
    pub fn set(&self) -> &'p Set {
        &self.catalog.set
    }

    /// Where `key` stands in `entries`.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.positions.get(key).copied()
    }

    /// Whether `key` is that of an entry, or the name of a plural group.
    pub fn has_key_or_plural(&self, key: &str) -> bool {
        let first_forms = self.groups.iter().map(|group| &self.entries[group[0]].entry);
        let mut plurals = first_forms.filter_map(|entry| entry.plural.as_ref());
        self.position(key).is_some() || plurals.any(|plural| plural.group == key)
    }

    /// `key` as results give it: `source/path#key` where the project has several catalogs.
    pub fn qualified<'k>(&self, key: &'k str) -> Cow<'k, str> {
        match self.project.catalogs() {
            [_] => key.into(),
            _ => format!("{}#{key}", self.catalog.name).into(),
        }
    }

    /// Fails if the source on disk no longer has the keys and texts that were read.
    pub(crate) fn check_unchanged(&self) -> Result<(), ProjectError> {
        if self.files.iter().all(|file| file.is_as_read().unwrap_or(false)) {
            return Ok(());
        }
        // The bytes may differ without harm: we write a file that holds every locale ourselves, and
        // so a translation that stands in for a source.
        let has_same_entries = |now: Self| {
            let is_kept = |source_entry: &SourceEntry| {
                let earlier = self.position(&source_entry.entry.key).map(|at| &self.entries[at]);
                earlier.is_some_and(|earlier| earlier.digest == source_entry.digest)
            };
            now.entries.len() == self.entries.len() && now.entries.iter().all(is_kept)
        };
        if self.document.is_none()
            && Self::read(self.project, self.catalog).is_ok_and(has_same_entries)
        {
            return Ok(());
        }
        Err(ProjectError::SourceChanged(self.catalog.name.clone()))
    }
}
