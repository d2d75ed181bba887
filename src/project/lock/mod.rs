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
mod verbatras;
mod version_1;

pub use digest::Digest;
pub use record::{KeyedRecord, Notes, Origin, Record};
pub use records::Records;
pub use verbatras::Authored;

use super::error::Mistake;
use super::layout::Catalog;
use super::local::{IsHeld, RunStatus};
use super::state::Source;
use super::verbatra::{self, Provenance};
use super::{Project, ProjectError};
use serde::Deserialize;
use std::collections::HashSet;
use version_1::{KeyHash, Version1};

const LOCK_VERSION: u32 = 2;
/// Version 1 may have 16 MiB, and a conflict holds two sides of it.
const MAX_ROOT_BYTES: usize = 32 << 20;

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
    pub fn open(project: &'p Project) -> Result<Self, ProjectError> {
        let mut version_1 = read_root(project)?;
        if let Some(file) = &project.paths.provenance {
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
        let root = self.project.paths.lock.kind().map_err(ProjectError::LockUnreadable)?;
        let version = if self.version_1.is_some() { verbatra::LOCK_VERSION } else { LOCK_VERSION };
        Ok(root.map(|_| version))
    }

    /// A migration that was cut off, or a merge with a branch from before it, leaves both versions.
    /// Version 1 then speaks only for the keys that version 2 lacks.
    pub fn read(&self, locale: &str) -> Result<Records, ProjectError> {
        let mut records = Records::default();
        if !self.project.paths.is_verbatras {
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

    /// Replaces the locale's `stored` records, and says whether it could: not after a change on
    /// disk, or with a write lock lost.
    pub fn write(
        &self,
        locale: &str,
        stored: &mut Records,
        records: Records,
        is_held: IsHeld,
    ) -> Result<bool, ProjectError> {
        if !self.project.paths.is_verbatras {
            return own::write(self.project, locale, stored, records, is_held);
        }
        let of_catalog = records.of(&self.version_1_path(locale));
        let is_written = verbatras::write_hashes(self.project, locale, of_catalog, is_held)?
            && verbatras::write_queue(self.project, locale, of_catalog, is_held)?;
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
        let Some(file) = &self.project.paths.provenance else { return Ok(true) };
        let of_catalog = records.of(&self.version_1_path(locale));
        verbatras::write_provenance(file, locale, of_catalog, authored, is_held)
    }

    /// Makes our own lock exist, even with no record in it.
    pub fn create(&self) -> Result<(), ProjectError> {
        if !self.project.paths.is_verbatras {
            self.project.paths.lock.create(own::root_text().as_bytes())?;
        }
        Ok(())
    }

    /// The locales of our own lock, while that is of version 1.
    pub fn locales_to_migrate(&self) -> Option<Vec<&str>> {
        if self.project.paths.is_verbatras {
            return None;
        }
        Some(self.version_1.as_ref()?.locales().collect())
    }

    /// Drops version 1, once every locale has its own file.
    pub fn end_migration(&self, is_held: IsHeld) -> Result<bool, ProjectError> {
        self.project.paths.lock.discard_temporary_files();
        self.project.paths.lock.write_if(own::root_text().as_bytes(), is_held)
    }

    fn version_1_path(&self, locale: &str) -> String {
        let catalog = self.version_1_catalog;
        catalog.path(catalog.set.target(locale).unwrap_or(locale))
    }
}

/// What the root file holds of version 1, on either side of a conflict.
fn read_root(project: &Project) -> Result<Option<Version1>, ProjectError> {
    let file = &project.paths.lock;
    let text = file.read_text(MAX_ROOT_BYTES).map_err(ProjectError::LockUnreadable)?;
    let Some(text) = text.map(|text| text.text) else { return Ok(None) };
    let is_ours = !project.paths.is_verbatras;
    let versions = match conflict::versions(&text) {
        Some(versions) if is_ours => versions.into(),
        _ => vec![text],
    };
    let mut version_1: Option<Version1> = None;
    for text in &versions {
        let mistake = |error| ProjectError::LockMistake(Mistake::of_json(file.as_str(), &error));
        match serde_json::from_str::<Root>(text).map_err(mistake)?.version {
            LOCK_VERSION if is_ours => {}
            version if version > LOCK_VERSION && is_ours => {
                let cause = format!("its version is {version}, which needs a later release");
                let mistake = Mistake { path: file.to_string(), line: 1, cause };
                return Err(ProjectError::LockMistake(mistake));
            }
            _ => {
                version_1.get_or_insert_default().add(&verbatra::Lock::parse(text, file.as_str())?)
            }
        }
    }
    Ok(version_1)
}

/// Where a config has gained catalogs since, the one whose source has the most keys of the lock.
fn catalog_of<'p>(version_1: &Version1, project: &'p Project) -> Option<&'p Catalog> {
    if project.catalogs().len() == 1 {
        return None;
    }
    let fit = |catalog: &&Catalog| {
        let Ok(source) = Source::read(project, catalog) else { return 0 };
        let points = |KeyHash { key, hash }: &KeyHash| match source.position(key) {
            Some(at) if source.is_digest_of(*hash, &source.entries[at]) => 2,
            Some(_) => 1,
            None => 0,
        };
        version_1.locales().flat_map(|locale| version_1.hashes(locale)).map(points).sum::<usize>()
    };
    project.catalogs().iter().rev().max_by_key(fit)
}
