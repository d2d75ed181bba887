//! What the user tells `init`. Whatever is left out, it finds out by itself.

use super::family::{ending, formats_of};
use crate::catalog::{self, Format};
use crate::folder::Folder;
use crate::project::ProjectError;
use crate::project::config::{self, PathPattern};
use crate::project::error::shortened;
use serde::Deserialize;

/// The arguments of `project_init`.
#[derive(Deserialize)]
pub struct InitOptions {
    pub source: Option<String>,
    pub targets: Option<Vec<String>>,
    pub format: Option<String>,
    pub pattern: Option<String>,
    /// Whether to cover pages that have no translations yet.
    #[serde(default)]
    pub docs: bool,
    /// Whether the terminal may replace a config that exists.
    #[serde(default)]
    pub force: bool,
}

impl InitOptions {
    /// Fails on a format or a pattern that cannot be used.
    pub(super) fn check(&self, folder: &Folder) -> Result<(), ProjectError> {
        let known = config::format_ids();
        if let (Some(id), None) = (&self.format, self.catalog_format()) {
            let id = shortened(id);
            let cause = format!("The format \"{id}\" is none of {known}.");
            return Err(ProjectError::UnknownFormat(cause));
        }
        let Some(pattern) = &self.pattern else { return Ok(()) };
        folder.resolve(pattern).map_err(|error| ProjectError::Layout(error.to_string()))?;
        if self.format.is_none() && formats_of(pattern).next().is_none() {
            let unnamed = format!("a .{} file", shortened(ending(pattern)));
            return Err(ProjectError::UnknownFormat(format!(
                "{} is {}, which is none of the formats that can be read: {known}. If it is one \
                 of them under another ending, name it with --format.",
                shortened(pattern),
                catalog::unsupported_format(pattern).unwrap_or(&unnamed)
            )));
        }
        Ok(())
    }

    /// The format that was named, if it is one of catalogs.
    pub(super) fn catalog_format(&self) -> Option<&'static dyn Format> {
        catalog::format(self.format.as_deref()?)
    }

    /// The pattern that was given, if any.
    pub(super) fn path_pattern(&self) -> Result<Option<PathPattern>, ProjectError> {
        let pattern = self.pattern.clone().map(PathPattern::try_from).transpose();
        pattern.map_err(|error| ProjectError::Layout(format!("The pattern is wrong: {error}.")))
    }

    pub(super) fn has_wildcards(&self) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| pattern.contains('*'))
    }
}
