//! The lock: the committed record of where each translation came from.
//!
//! Ours is a file for each locale, so that an edit costs the same however many locales there are.
//! In a project of verbatra's, the same records are read from and written to verbatra's files.

mod conflict;
mod digest;
mod lines;
mod own;
mod record;
mod records;
mod verbatra_files;
mod version_1;

pub use digest::Digest;
pub use record::{KeyedRecord, Notes, Origin, Record};
pub use records::Records;
pub use verbatra_files::Authored;

use super::error::LineError;
use super::layout::Catalog;
use super::local::{IsHeld, RunStatus};
use super::state::Source;
use super::verbatra::{self, Provenance};
use super::{Project, ProjectError};
use own::LOCK_VERSION;
use serde::Deserialize;
use std::collections::HashSet;
use version_1::{KeyHash, Version1};

/// Version 1 may have 16 MiB, and a conflict holds two sides of it.
const MAX_ROOT_BYTES: usize = 32 << 20;

/// The lock of a project. Each locale's records are read when they are asked for.
pub struct Lock<'p> {
    pub project: &'p Project,
    /// verbatra's files, or our own lock before its migration.
    version_1: Option<Version1>,
    /// The one catalog that `version_1` is about.
    version_1_catalog: &'p Catalog,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a version")]
struct Root {
    version: u32,
}

impl<'p> Lock<'p> {
    /// Reads the root file, and in a project of verbatra's its other files too.
    pub fn open(project: &'p Project) -> Result<Self, ProjectError> {
        let mut version_1 = read_root(project)?;
        if let Some(file) = &project.state_files.provenance {
            version_1.get_or_insert_default().provenance = Some(Provenance::read(file)?);
        }
        let mut version_1_catalog = &project.catalogs()[0];
        if let Some(version_1) = &mut version_1 {
            version_1.status = RunStatus::read(project);
            version_1_catalog = catalog_of(version_1, project).unwrap_or(version_1_catalog);
        }
        Ok(Self { project, version_1, version_1_catalog })
    }

    /// The version of the lock on disk, if there is one.
    pub fn version(&self) -> Result<Option<u32>, ProjectError> {
        let root = self.project.state_files.lock.kind().map_err(ProjectError::LockUnreadable)?;
        let version = if self.version_1.is_some() { verbatra::LOCK_VERSION } else { LOCK_VERSION };
        Ok(if root.is_some() { Some(version) } else { None })
    }

    /// The records of `locale`. A migration that was cut off, or a merge with a branch from before
    /// it, leaves both versions, and version 1 then counts only for the keys that version 2 lacks.
    pub fn read(&self, locale: &str) -> Result<Records, ProjectError> {
        let mut records = Records::default();
        if !self.project.uses_verbatra_files() {
            records = own::read(self.project, locale)?;
        }
        if let Some(version_1) = &self.version_1 {
            let path = self.version_1_path(locale);
            let newer = records.of(&path);
            let known: HashSet<_> = newer.iter().map(|stored| &stored.key).collect();
            let older = version_1.records(locale).into_iter();
            let all = newer.iter().cloned().chain(older.filter(|old| !known.contains(&old.key)));
            records.set(&path, all.collect());
        }
        Ok(records)
    }

    /// Replaces the locale's `stored` records, on disk and in that argument. Returns false if the
    /// file has changed since it was read, or a write lock was lost.
    pub fn write(
        &self,
        locale: &str,
        stored: &mut Records,
        records: Records,
        is_held: IsHeld,
    ) -> Result<bool, ProjectError> {
        if !self.project.uses_verbatra_files() {
            return own::write(self.project, locale, stored, records, is_held);
        }
        let of_catalog = records.of(&self.version_1_path(locale));
        let is_written = verbatra_files::write_hashes(self.project, locale, of_catalog, is_held)?
            && verbatra_files::write_queue(self.project, locale, of_catalog, is_held)?;
        *stored = records;
        Ok(is_written)
    }

    /// Tells verbatra's provenance file who wrote the values that were just saved.
    pub fn note_authors(
        &self,
        locale: &str,
        records: &Records,
        authored: &[Authored],
        is_held: IsHeld,
    ) -> Result<bool, ProjectError> {
        let Some(file) = &self.project.state_files.provenance else { return Ok(true) };
        let of_catalog = records.of(&self.version_1_path(locale));
        verbatra_files::write_provenance(file, locale, of_catalog, authored, is_held)
    }

    /// Makes our own lock exist, even with no record in it.
    pub fn create(&self) -> Result<(), ProjectError> {
        if !self.project.uses_verbatra_files() {
            self.project.state_files.lock.create(own::root_text().as_bytes())?;
        }
        Ok(())
    }

    /// The locales of our own lock, while that is of version 1.
    pub fn locales_to_migrate(&self) -> Option<Vec<&str>> {
        if self.project.uses_verbatra_files() {
            return None;
        }
        Some(self.version_1.as_ref()?.locales().collect())
    }

    /// Drops version 1, once every locale has its own file.
    pub fn end_migration(&self, is_held: IsHeld) -> Result<bool, ProjectError> {
        self.project.state_files.lock.discard_temporary_files();
        self.project.state_files.lock.write_if(own::root_text().as_bytes(), is_held)
    }

    fn version_1_path(&self, locale: &str) -> String {
        let catalog = self.version_1_catalog;
        catalog.path(catalog.set.target(locale).unwrap_or(locale))
    }
}

/// What the root file holds of version 1, on either side of a conflict.
fn read_root(project: &Project) -> Result<Option<Version1>, ProjectError> {
    let file = &project.state_files.lock;
    let text = file.read_text(MAX_ROOT_BYTES).map_err(ProjectError::LockUnreadable)?;
    let Some(text) = text.map(|text| text.text) else { return Ok(None) };
    let is_ours = !project.uses_verbatra_files();
    let versions = match conflict::versions(&text) {
        Some(versions) if is_ours => versions.into(),
        _ => vec![text],
    };
    let mut version_1: Option<Version1> = None;
    for text in &versions {
        let invalid =
            |error| ProjectError::InvalidLockLine(LineError::of_json(file.as_str(), &error));
        match serde_json::from_str::<Root>(text).map_err(invalid)?.version {
            LOCK_VERSION if is_ours => {}
            version if version > LOCK_VERSION && is_ours => {
                let cause = format!("its version is {version}, which needs a later release");
                let invalid = LineError { path: file.to_string(), line: 1, cause };
                return Err(ProjectError::InvalidLockLine(invalid));
            }
            _ => version_1
                .get_or_insert_default()
                .add(&verbatra::LockFile::parse(text, file.as_str())?),
        }
    }
    Ok(version_1)
}

/// Version 1 is about one catalog and does not say which. Where the config has several by now, this
/// guesses it from the keys.
fn catalog_of<'p>(version_1: &Version1, project: &'p Project) -> Option<&'p Catalog> {
    if project.catalogs().len() == 1 {
        return None;
    }
    // Of equal scores `max_by_key` takes the last, and the first catalog is wanted.
    project.catalogs().iter().rev().max_by_key(|catalog| likeness(version_1, project, catalog))
}

/// A point for each key of the lock that the catalog has, and another if its source is the same.
fn likeness(version_1: &Version1, project: &Project, catalog: &Catalog) -> usize {
    let Ok(source) = Source::read(project, catalog) else { return 0 };
    let points = |KeyHash { key, hash }: &KeyHash| match source.position(key) {
        Some(at) if source.is_digest_of(*hash, &source.entries[at]) => 2,
        Some(_) => 1,
        None => 0,
    };
    version_1.locales().flat_map(|locale| version_1.hashes(locale)).map(points).sum()
}

impl Project {
    /// The version of the lock on disk, if there is one.
    pub fn lock_version(&self) -> Result<Option<u32>, ProjectError> {
        Lock::open(self)?.version()
    }
}
