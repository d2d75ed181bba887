//! Where a project's files are: each set resolved to its catalogs, and the files that hold state.
//!
//! Paths are compared as they are spelled when a project opens, which costs no look at the disk.
//! Links are followed only when a file is asked for, so that an edit does not pay for the other
//! locales. The first link that is met has all files compared by where they really are.

mod claims;
mod derived_source;
mod sources;
mod state_files;
mod walk;

pub use derived_source::most_recent;
pub use state_files::Paths;
pub use walk::{Route, Walk};

use super::config::{Set, SetFormat};
use super::{Config, MAX_QUOTED_CHARS, Project, ProjectError};
use crate::catalog::Format;
use crate::folder::{Folder, Inside};
use crate::runtime::excerpt;
use claims::Claims;
use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

/// More pages than a large documentation site has. Every call lists them.
pub const MAX_CATALOGS: usize = 10_000;
/// Catalogs times locales. Every call compares their paths.
pub const MAX_LOCALE_FILES: usize = 250_000;

/// One source file and its translations.
pub struct Catalog {
    pub set: Rc<Set>,
    /// The source's path, as keys spell it in `source/path#key`.
    pub name: String,
    /// What the wildcards of the set's pattern stand for.
    wildcards: Vec<String>,
    /// What takes the place of `{locale}`, by locale. Most catalogs share their set's.
    spellings: Rc<HashMap<String, String>>,
}

/// A file, and the format in which to read it.
pub struct FormatFile {
    pub format: &'static dyn Format,
    pub path: Inside,
}

/// The catalogs of all sets.
pub(super) struct Catalogs {
    all: Vec<Catalog>,
    are_links_checked: Cell<bool>,
}

impl Catalog {
    /// Whether LibreTranslate must never write `key`.
    pub fn is_pinned(&self, key: &str) -> bool {
        self.set.pinned_keys.matches(&self.name, key)
    }

    /// Whether `key` is neither counted, checked nor written.
    pub fn is_ignored(&self, key: &str) -> bool {
        self.set.ignore_keys.matches(&self.name, key)
    }

    /// The path of the source's or a target's file, as the pattern spells it.
    pub fn path(&self, locale: &str) -> String {
        if locale == self.set.source_locale {
            return self.name.clone();
        }
        let own = || self.spellings.get(self.set.target(locale)?);
        let spelled = self.spellings.get(locale).or_else(own).map_or(locale, String::as_str);
        self.set.files.pattern.fill(&self.wildcards, spelled)
    }

    /// The locales that have a file of their own, the source first.
    fn locales_with_a_file(&self) -> impl Iterator<Item = &str> {
        let targets: &[String] =
            if self.set.format.holds_all_locales() { &[] } else { &self.set.target_locales };
        [&self.set.source_locale].into_iter().chain(targets).map(String::as_str)
    }

    /// `path(locale)`, then the path of its companion if the format has one.
    fn paths(&self, locale: &str) -> impl Iterator<Item = String> {
        let path = self.path(locale);
        let companion = companion_of(&self.set).and_then(|format| with_ending_of(&path, format));
        [path].into_iter().chain(companion)
    }
}

impl Catalogs {
    /// Refuses a layout in which one file has two uses, or that is past a limit.
    pub fn resolve(folder: &Folder, config: &Config, paths: &Paths) -> Result<Self, ProjectError> {
        let mut all = Vec::new();
        for set in &config.sets {
            all.extend(sources::catalogs_of(folder, set).map_err(|cause| invalid(config, &cause))?);
            check_size(&all).map_err(|cause| invalid(config, &cause))?;
        }
        drop_false_sources(&mut all, config, paths);
        if all.is_empty() {
            return Err(invalid(config, "the patterns match only files that have another use."));
        }
        Claims::check(config, paths, &all, Ok)?;
        Ok(Self { all, are_links_checked: Cell::new(false) })
    }
}

impl Project {
    /// In the order of the sets, then by name. It is never empty.
    pub fn catalogs(&self) -> &[Catalog] {
        &self.catalogs.all
    }

    /// The catalogs of the sets that were asked for, or all.
    pub fn catalogs_in(&self, sets: Option<&[String]>) -> Result<Vec<&Catalog>, ProjectError> {
        let Some(asked) = sets else { return Ok(self.catalogs().iter().collect()) };
        let names: Vec<_> = self.config.sets.iter().filter_map(|set| set.name.as_deref()).collect();
        if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
            let known = if names.is_empty() { "no named sets".into() } else { names.join(", ") };
            return Err(ProjectError::UnknownSet {
                asked: excerpt(unknown, MAX_QUOTED_CHARS),
                known,
            });
        }
        let is_asked =
            |catalog: &&Catalog| catalog.set.name.as_ref().is_some_and(|name| asked.contains(name));
        Ok(self.catalogs().iter().filter(is_asked).collect())
    }

    /// The source's or a target's file, which may not exist yet.
    pub fn file(&self, catalog: &Catalog, locale: &str) -> Result<Inside, ProjectError> {
        self.checked_file(&catalog.path(locale))
    }

    /// A locale's file, then its companion if the format has one. A document has no such format.
    pub fn files(&self, catalog: &Catalog, locale: &str) -> Result<Vec<FormatFile>, ProjectError> {
        let SetFormat::Catalog(format) = catalog.set.format else { return Ok(Vec::new()) };
        let formats = [format].into_iter().chain(format.companion());
        let file = |(format, path): (_, String)| {
            Ok(FormatFile { format, path: self.checked_file(&path)? })
        };
        formats.zip(catalog.paths(locale)).map(file).collect()
    }

    /// Refuses a project in which a link leads out of the folder, or gives one file two uses.
    pub fn check_links(&self) -> Result<(), ProjectError> {
        if !self.catalogs.are_links_checked.get() {
            let real_path = |path: String| Ok(self.resolve(&path)?.to_string());
            Claims::check(&self.config, &self.paths, self.catalogs(), real_path)?;
            self.catalogs.are_links_checked.set(true);
        }
        Ok(())
    }

    fn checked_file(&self, path: &str) -> Result<Inside, ProjectError> {
        let file = self.resolve(path)?;
        if file.as_str() != path {
            self.check_links()?;
        }
        Ok(file)
    }

    fn resolve(&self, path: &str) -> Result<Inside, ProjectError> {
        self.folder.resolve(path).map_err(|error| invalid(&self.config, &error.to_string()))
    }
}

/// The sources that one set would have, or `None` where its `files` are wrong.
pub fn source_paths(folder: &Folder, set: &Rc<Set>) -> Option<Vec<String>> {
    let catalogs = sources::catalogs_of(folder, set).ok()?;
    Some(catalogs.into_iter().map(|catalog| catalog.name).collect())
}

/// A wildcard never takes for a source what we write ourselves: state, or another set's target.
fn drop_false_sources(catalogs: &mut Vec<Catalog>, config: &Config, paths: &Paths) {
    let mut written: HashSet<_> = paths.all().map(Inside::to_string).collect();
    written.insert(config.path.clone());
    if config.sets.len() > 1 {
        for catalog in catalogs.iter() {
            written.extend(catalog.locales_with_a_file().skip(1).map(|one| catalog.path(one)));
        }
    }
    catalogs.retain(|catalog| catalog.wildcards.is_empty() || !written.contains(&catalog.name));
}

fn check_size(catalogs: &[Catalog]) -> Result<(), String> {
    let files: usize = catalogs.iter().map(|catalog| catalog.set.target_locales.len()).sum();
    let advice = "Narrow the patterns, or split the project into several configs.";
    if catalogs.len() > MAX_CATALOGS {
        return Err(format!("it has more than the limit of {MAX_CATALOGS} catalogs. {advice}"));
    }
    if files > MAX_LOCALE_FILES {
        return Err(format!("it has more than the limit of {MAX_LOCALE_FILES} targets. {advice}"));
    }
    Ok(())
}

fn companion_of(set: &Set) -> Option<&'static dyn Format> {
    match set.format {
        SetFormat::Catalog(format) => format.companion(),
        SetFormat::Document(_) => None,
    }
}

fn with_ending_of(path: &str, format: &dyn Format) -> Option<String> {
    let path = Path::new(path).with_extension(format.extensions().first()?);
    Some(path.to_string_lossy().into_owned())
}

fn invalid(config: &Config, cause: &str) -> ProjectError {
    ProjectError::Layout(format!("{}: {cause}", config.path))
}
