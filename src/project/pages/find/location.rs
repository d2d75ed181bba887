//! Where the pages of one set are, and what that says of their format and flavor.

use crate::document::{Flavor, Kind, MAX_DOCUMENT_BYTES};
use crate::folder::Folder;
use std::collections::BTreeSet;

/// The syntax of this many pages is enough to tell a site's flavor.
const MAX_SAMPLED_PAGES: usize = 40;

/// Where the pages of one set are, before their flavor is known.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SetLocation {
    pub source: String,
    pub pattern: String,
}

impl SetLocation {
    /// The start of the sources' paths, up to the first wildcard.
    pub fn root(&self) -> &str {
        self.source.split('*').next().unwrap_or_default()
    }

    pub fn ending(&self) -> &str {
        self.source.rsplit('.').next().unwrap_or_default()
    }

    /// Whether the two sets may have a source in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        let is_nested =
            self.root().starts_with(other.root()) || other.root().starts_with(self.root());
        is_nested && self.ending() == other.ending()
    }

    pub fn format(&self) -> &'static str {
        match Kind::of_path(&self.source) {
            Some(Kind::Html) => "html",
            Some(Kind::Notebook) => "notebook",
            Some(kind) if kind.has_cues() => "subtitles",
            _ => "markdown",
        }
    }

    /// The ending decides, or else the nearest generator's config, or else the pages' syntax.
    pub fn flavor(&self, folder: &Folder, pages: &BTreeSet<&str>) -> Option<Flavor> {
        if Kind::of_path(&self.source) != Some(Kind::Markdown) {
            return None;
        }
        let of_folder =
            |prefix: &str| Flavor::of_site(|name| exists(folder, &format!("{prefix}{name}")));
        let own_pages = pages.iter().filter(|page| page.starts_with(self.root()));
        Flavor::of_path(&self.source)
            .or_else(|| folders_above(self.root()).rev().find_map(of_folder))
            .or_else(|| folders_above(&self.pattern).rev().find_map(of_folder))
            .or_else(|| commonest_flavor(folder, own_pages.copied()))
    }
}

fn commonest_flavor<'p>(folder: &Folder, pages: impl Iterator<Item = &'p str>) -> Option<Flavor> {
    let guess = |path| {
        let page = folder.resolve(path).ok()?.read_text(MAX_DOCUMENT_BYTES).ok()??;
        Flavor::guess(&page.text)
    };
    let guesses: Vec<_> = pages.take(MAX_SAMPLED_PAGES).filter_map(guess).collect();
    let votes = |flavor: &Flavor| guesses.iter().filter(|other| *other == flavor).count();
    guesses.iter().copied().max_by_key(votes)
}

/// Each folder on the way to `path`, with a slash at its end. The first is the top, which is "".
pub fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    let inner = path.match_indices('/').map(|(slash, _)| &path[..=slash]);
    std::iter::once("").chain(inner)
}

/// Whether `path` names a file or a folder.
pub fn exists(folder: &Folder, path: &str) -> bool {
    matches!(folder.resolve(path).and_then(|file| file.kind()), Ok(Some(_)))
}
