//! A catalog's files, and what a change does to the entries of each.

use super::error::KeyChangeError;
use crate::catalog::{Entry, File, Format, KeyError};
use crate::project::{CatalogFile, ProjectError, Source};
use std::collections::HashSet;

const ABOUT_PAGES: &str = "A page has paragraphs and no keys. Edit the source page itself";

/// The target files that exist, for one of the source's files.
pub fn targets_of<'p>(
    source: &Source<'p>,
    index: usize,
) -> Result<Vec<CatalogFile<'p>>, ProjectError> {
    let mut targets = Vec::new();
    for locale in &source.set().target_locales {
        let files = CatalogFile::read_all(source.project, source.catalog, locale)?;
        targets.extend(files.into_iter().nth(index).filter(CatalogFile::exists));
    }
    Ok(targets)
}

/// The file's format. It fails for a page, which has no keys.
pub fn format_of(file: &CatalogFile) -> Result<&'static dyn Format, KeyChangeError> {
    file.format.ok_or_else(|| KeyChangeError::refused(file, KeyError::NotEditable(ABOUT_PAGES)))
}

/// `file` as it would be with another text.
pub fn with_text<'a>(file: &'a CatalogFile, text: &'a str) -> File<'a> {
    File { text, ..file.file() }
}

/// The entries of `target` if it had `text`, beside that `source`.
pub fn entries_in(
    target: &CatalogFile,
    text: &str,
    source: File,
) -> Result<Vec<Entry>, KeyChangeError> {
    let entries = format_of(target)?.read_target(with_text(target, text), source);
    Ok(entries.map_err(|error| target.named(error))?)
}

/// Those of `entries` whose keys are not among `others`.
pub fn only_in(entries: &[Entry], others: &[Entry]) -> Vec<Entry> {
    let keys: HashSet<_> = others.iter().map(|entry| &entry.key).collect();
    entries.iter().filter(|entry| !keys.contains(&entry.key)).cloned().collect()
}
