//! Finds a repository's sets of documents, for `init`.

mod conventions;
mod translated;

use crate::document::{Flavor, Kind, MAX_DOCUMENT_BYTES};
use crate::folder::Folder;
use std::collections::BTreeSet;

/// The syntax of this many pages is enough to tell a site's flavor.
const MAX_SAMPLED_PAGES: usize = 40;

/// A set of documents, as a config spells it.
pub struct FoundPages {
    pub format: &'static str,
    pub source: String,
    pub pattern: String,
    pub flavor: Option<Flavor>,
    /// The locales that have pages already.
    pub locales: Vec<String>,
}

/// Where the pages of one set are, before their flavor is known.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Location {
    source: String,
    pattern: String,
}

/// The sets of Markdown pages that have translations among `files`. With `wants_all`, also the
/// sites that have none yet, and translated pages of the other formats.
pub fn find(
    folder: &Folder,
    files: &[String],
    wants_all: bool,
    source_locale: &str,
) -> Vec<FoundPages> {
    let is_page = |path: &&str| match Kind::of_path(path) {
        Some(Kind::Markdown) => true,
        Some(Kind::TextFile) | None => false,
        Some(_) => wants_all,
    };
    let pages: BTreeSet<&str> = files.iter().map(String::as_str).filter(is_page).collect();
    let mut locations = translated::locations(&pages, source_locale);
    if wants_all {
        for location in conventions::locations(folder, files, &pages, source_locale) {
            if !locations.keys().any(|known| known.overlaps(&location)) {
                locations.insert(location, BTreeSet::new());
            }
        }
    }
    let described = |(location, locales): (Location, BTreeSet<String>)| FoundPages {
        format: location.format(),
        flavor: location.flavor(folder, &pages),
        locales: locales.into_iter().collect(),
        source: location.source,
        pattern: location.pattern,
    };
    locations.into_iter().map(described).collect()
}

impl Location {
    /// The start of the sources' paths, up to the first wildcard.
    fn root(&self) -> &str {
        self.source.split('*').next().unwrap_or_default()
    }

    fn ending(&self) -> &str {
        self.source.rsplit('.').next().unwrap_or_default()
    }

    fn overlaps(&self, other: &Self) -> bool {
        let is_nested =
            self.root().starts_with(other.root()) || other.root().starts_with(self.root());
        is_nested && self.ending() == other.ending()
    }

    fn format(&self) -> &'static str {
        match Kind::of_path(&self.source) {
            Some(Kind::Html) => "html",
            Some(Kind::Notebook) => "notebook",
            Some(kind) if kind.has_cues() => "subtitles",
            _ => "markdown",
        }
    }

    /// The ending decides, or else the nearest generator's config, or else the pages' syntax.
    fn flavor(&self, folder: &Folder, pages: &BTreeSet<&str>) -> Option<Flavor> {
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
fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    let inner = path.match_indices('/').map(|(slash, _)| &path[..=slash]);
    std::iter::once("").chain(inner)
}

fn exists(folder: &Folder, path: &str) -> bool {
    matches!(folder.resolve(path).and_then(|file| file.kind()), Ok(Some(_)))
}
