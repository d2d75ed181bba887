//! The catalogs of all sets together.

use super::catalog::Catalog;
use super::claims::Claims;
use super::sources;
use super::state_files::StateFiles;
use crate::folder::{Folder, Inside};
use crate::project::config::Set;
use crate::project::{Config, ProjectError};
use std::collections::HashSet;
use std::rc::Rc;

/// More pages than a large documentation site has. Every call lists them.
const MAX_CATALOGS: usize = 10_000;
/// Catalogs times locales. Every call compares their paths.
const MAX_LOCALE_FILES: usize = 250_000;

/// The catalogs of `config`. It refuses a project in which one file has two uses, or that is past
/// a limit.
pub fn find_catalogs(
    folder: &Folder,
    config: &Config,
    state_files: &StateFiles,
) -> Result<Vec<Catalog>, ProjectError> {
    let mut all = Vec::new();
    for set in &config.sets {
        all.extend(sources::catalogs_of(folder, set).map_err(|cause| invalid(config, &cause))?);
        check_size(&all).map_err(|cause| invalid(config, &cause))?;
    }
    drop_false_sources(&mut all, config, state_files);
    if all.is_empty() {
        return Err(invalid(config, "the patterns match only files that have another use."));
    }
    Claims::check(config, state_files, &all, Ok)?;
    Ok(all)
}

/// The sources that one set would have, or `None` where its `files` are wrong.
pub fn source_paths(folder: &Folder, set: &Rc<Set>) -> Option<Vec<String>> {
    let catalogs = sources::catalogs_of(folder, set).ok()?;
    Some(catalogs.into_iter().map(|catalog| catalog.name).collect())
}

/// A wildcard never takes for a source what we write ourselves: state, or another set's target.
fn drop_false_sources(catalogs: &mut Vec<Catalog>, config: &Config, state_files: &StateFiles) {
    let mut written: HashSet<_> = state_files.all().map(Inside::to_string).collect();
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

/// The error for a config whose `files` cannot be used.
pub(super) fn invalid(config: &Config, cause: &str) -> ProjectError {
    ProjectError::Layout(format!("{}: {cause}", config.path))
}
