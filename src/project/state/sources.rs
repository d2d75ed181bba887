//! The source catalogs that one call works on.

use super::source::Source;
use crate::project::file_failure::FileFailure;
use crate::project::layout::Catalog;
use crate::project::{Project, ProjectError};

/// The sources that could be read, and why the others could not.
pub struct Sources<'p> {
    pub project: &'p Project,
    readable: Vec<Source<'p>>,
    pub(crate) broken: Vec<BrokenSource<'p>>,
}

/// A catalog whose source could not be read.
pub struct BrokenSource<'p> {
    pub catalog: &'p Catalog,
    pub failure: FileFailure,
}

impl<'p> Sources<'p> {
    /// The sources of `sets`, or of all. One that is broken fails alone, unless no other is left.
    pub fn read(project: &'p Project, sets: Option<&[String]>) -> Result<Self, ProjectError> {
        Self::of(project, project.catalogs_in(sets)?).unless_all_are_broken()
    }

    /// As `read`, for a call about `keys`. If each is qualified with its source's path, only those
    /// sources are read.
    pub fn read_for(project: &'p Project, keys: &[&str]) -> Result<Self, ProjectError> {
        let mut catalogs: Vec<_> = project.catalogs().iter().collect();
        let is_in = |key: &str, catalog: &Catalog| key_in(catalog, key).is_some();
        if keys.iter().all(|key| catalogs.iter().any(|catalog| is_in(key, catalog))) {
            catalogs.retain(|catalog| keys.iter().any(|key| is_in(key, catalog)));
        }
        Self::of(project, catalogs).unless_all_are_broken()
    }

    /// Reads the sources of `catalogs`. It never fails, since each broken one is only noted.
    pub(crate) fn of(project: &'p Project, catalogs: Vec<&'p Catalog>) -> Self {
        let mut sources = Self { project, readable: Vec::new(), broken: Vec::new() };
        for catalog in catalogs {
            match Source::read(project, catalog) {
                Ok(source) => sources.readable.push(source),
                Err(error) => {
                    let failure = FileFailure::new(&catalog.name, &catalog.name, &error);
                    sources.broken.push(BrokenSource { catalog, failure });
                }
            }
        }
        sources
    }

    fn unless_all_are_broken(self) -> Result<Self, ProjectError> {
        match self.broken.first() {
            Some(first) if self.readable.is_empty() => Err(first.failure.clone().into()),
            _ => Ok(self),
        }
    }

    /// Those that could be read, in the config's order.
    pub fn iter(&self) -> std::slice::Iter<'_, Source<'p>> {
        self.readable.iter()
    }

    /// Those that could not be read.
    pub fn failures(&self) -> impl Iterator<Item = &FileFailure> + Clone {
        self.broken.iter().map(|broken| &broken.failure)
    }

    /// The target locales that were asked for, or all that these sources have.
    pub fn locales(&self, asked: Option<&[String]>) -> Result<Vec<&'p str>, ProjectError> {
        let readable = self.iter().map(|source| source.catalog);
        let catalogs = readable.chain(self.broken.iter().map(|broken| broken.catalog));
        let mut locales = self.project.locales(asked)?;
        if asked.is_none() {
            locales.retain(|locale| catalogs.clone().any(|one| one.set.target(locale).is_some()));
        }
        Ok(locales)
    }
}

/// The bare key, if `qualified` is `source/path#key` with the path of `catalog`.
pub fn key_in<'k>(catalog: &Catalog, qualified: &'k str) -> Option<&'k str> {
    qualified.strip_prefix(catalog.name.as_str())?.strip_prefix('#')
}

/// What `key` names, whether it is qualified with its source's path or bare.
///
/// `places` are the catalogs to search, each with what `look_up` finds a bare key in. A bare key
/// must be in only one. Where it is in none, one of the `failures` is blamed if there are any,
/// since a broken file may hold it.
pub fn find_key<'a, 'k, S, T>(
    key: &'k str,
    places: impl Iterator<Item = (&'a Catalog, S)> + Clone,
    mut failures: impl Iterator<Item = &'a FileFailure> + Clone,
    look_up: impl Fn(S, &'k str) -> Option<T>,
) -> Result<T, ProjectError> {
    for (catalog, place) in places.clone() {
        if let Some(bare_key) = key_in(catalog, key)
            && let Some(found) = look_up(place, bare_key)
        {
            return Ok(found);
        }
    }
    let mut matches = Vec::new();
    let mut catalogs = Vec::new();
    for (catalog, place) in places {
        if let Some(found) = look_up(place, key) {
            matches.push(found);
            catalogs.push(catalog.name.as_str());
        }
    }
    if matches.len() > 1 {
        return Err(ProjectError::ambiguous_key(key, catalogs.into_iter()));
    }
    if let Some(found) = matches.pop() {
        return Ok(found);
    }
    let named = failures.clone().find(|failure| key.starts_with(&failure.catalog));
    match named.or_else(|| failures.next()) {
        Some(failure) => Err(failure.clone().into()),
        None => Err(ProjectError::unknown_key(key)),
    }
}
