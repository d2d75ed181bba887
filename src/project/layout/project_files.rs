//! The files of an open project, each checked to be inside its folder.

use super::catalog::{Catalog, FormatFile};
use super::catalogs::invalid;
use super::claims::Claims;
use super::derived_source::{most_recent, reader_of};
use super::sources;
use crate::folder::Inside;
use crate::project::config::SetFormat;
use crate::project::{Project, ProjectError};

impl Project {
    /// The translation to read as the source of a catalog whose own source file is absent.
    /// `None` where the format has no such reading, or there is no translation.
    pub fn derived_source(&self, catalog: &Catalog) -> Result<Option<FormatFile>, ProjectError> {
        let set = &catalog.set;
        let (Some(format), None) = (reader_of(set), &set.files.source) else { return Ok(None) };
        let on_disk = sources::translations_on_disk(&self.folder, set);
        let mut paths = Vec::new();
        for found in on_disk.map_err(|cause| invalid(&self.config, &cause))? {
            if found.wildcards == catalog.wildcards {
                paths.push(self.resolve(&set.files.pattern.fill(&found.wildcards, &found.locale))?);
            }
        }
        Ok(most_recent(paths, format).map(|path| FormatFile { format, path }))
    }

    /// Where the last run's figures are kept.
    pub fn run_status_file(&self) -> Result<Inside, ProjectError> {
        self.local_file(&self.state_files.run_status)
    }

    /// A file in the folder that stays out of git. Such files are replaced and deleted unread, so
    /// none may be a link to some other file.
    pub fn local_file(&self, name: &str) -> Result<Inside, ProjectError> {
        let path = format!("{}/{name}", self.state_files.local);
        let file = self.folder.resolve(&path)?;
        if file.as_str() != path {
            let cause = format!("{path} is reached through a symbolic link. Delete the link.");
            return Err(ProjectError::Unwritable(cause));
        }
        Ok(file)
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
        if !self.are_links_checked.get() {
            let real_path = |path: String| Ok(self.resolve(&path)?.to_string());
            Claims::check(&self.config, &self.state_files, self.catalogs(), real_path)?;
            self.are_links_checked.set(true);
        }
        Ok(())
    }

    /// Resolves `path`. If that met a link, all files are compared again by where they really are.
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
