//! Where each site generator has its pages, and where it expects their translations.

use super::location::{SetLocation, exists, folders_above};
use crate::document::Kind;
use crate::folder::Folder;
use std::collections::BTreeSet;

/// A site is rarely deeper in a repository than `packages/app/website/`.
const MAX_SITE_DEPTH: usize = 3;

/// A folder of a Docusaurus site, and its place below `i18n/{locale}/`.
pub struct DocusaurusFolder {
    pub sources: &'static str,
    pub translations: &'static str,
}

pub const DOCUSAURUS_FOLDERS: [DocusaurusFolder; 3] = [
    DocusaurusFolder { sources: "docs/", translations: "docusaurus-plugin-content-docs/current/" },
    DocusaurusFolder { sources: "blog/", translations: "docusaurus-plugin-content-blog/" },
    DocusaurusFolder { sources: "src/pages/", translations: "docusaurus-plugin-content-pages/" },
];

/// Paths are from the site's folder. `{source}` is the source locale, and the ending is left out.
struct Convention {
    /// The start of the name of a file that the site's folder holds, or a hidden folder's name.
    marker: &'static str,
    sources: &'static str,
    pattern: &'static str,
}

const fn convention(
    marker: &'static str,
    sources: &'static str,
    pattern: &'static str,
) -> Convention {
    Convention { marker, sources, pattern }
}

/// Of two that fit the same pages, the first counts.
const CONVENTIONS: &[Convention] = &[
    convention(
        "docusaurus.config.",
        "docs/",
        "i18n/{locale}/docusaurus-plugin-content-docs/current/**/*",
    ),
    convention(
        "docusaurus.config.",
        "../docs/",
        "i18n/{locale}/docusaurus-plugin-content-docs/current/**/*",
    ),
    convention("docusaurus.config.", "blog/", "i18n/{locale}/docusaurus-plugin-content-blog/**/*"),
    convention("astro.config.", "src/content/docs/{source}/", "src/content/docs/{locale}/**/*"),
    convention("astro.config.", "src/content/docs/", "src/content/docs/{locale}/**/*"),
    convention(".vitepress", "{source}/", "{locale}/**/*"),
    convention(".vitepress", "", "{locale}/**/*"),
    convention("mkdocs.y", "docs/{source}/", "docs/{locale}/**/*"),
    convention("mkdocs.y", "docs/", "docs/**/*.{locale}"),
    convention("hugo.", "content/{source}/", "content/{locale}/**/*"),
    convention("hugo.", "content/", "content/**/*.{locale}"),
    convention("config.", "content/{source}/", "content/{locale}/**/*"),
    convention("config.", "content/", "content/**/*.{locale}"),
    convention("book.toml", "src/", "i18n/{locale}/**/*"),
    convention("_config.y", "", "**/*.{locale}"),
    convention(".obsidian", "", "{locale}/**/*"),
];
/// For pages whose generator is not known. Only the top of the repository is looked at.
const FALLBACKS: &[Convention] = &[
    convention("", "docs/{source}/", "docs/{locale}/**/*"),
    convention("", "docs/", "i18n/{locale}/**/*"),
    convention("", "doc/", "doc/{locale}/**/*"),
    convention("", "documentation/", "documentation/{locale}/**/*"),
    convention("", "content/{source}/", "content/{locale}/**/*"),
    convention("", "content/", "content/**/*.{locale}"),
];
const LAST_RESORT: Convention = convention("", "", "i18n/{locale}/**/*");

/// A set for each kind of Markdown file in each site, the likelier ones first.
pub fn locations(
    folder: &Folder,
    files: &[String],
    pages: &BTreeSet<&str>,
    source: &str,
) -> Vec<SetLocation> {
    let names: BTreeSet<&str> = files.iter().map(String::as_str).collect();
    let sites: BTreeSet<_> =
        names.iter().flat_map(|file| folders_above(file).take(MAX_SITE_DEPTH + 1)).collect();
    let mut found = Vec::new();
    for convention in CONVENTIONS {
        for site in &sites {
            let marker = format!("{site}{}", convention.marker);
            let is_hidden = convention.marker.starts_with('.');
            if starting_with(&names, &marker).next().is_some()
                || (is_hidden && exists(folder, &marker))
            {
                found.extend(convention.locations(site, pages, source));
            }
        }
    }
    found.extend(FALLBACKS.iter().flat_map(|fallback| fallback.locations("", pages, source)));
    if found.is_empty() {
        found = LAST_RESORT.locations("", pages, source);
    }
    found
}

impl Convention {
    fn locations(&self, site: &str, pages: &BTreeSet<&str>, source: &str) -> Vec<SetLocation> {
        let sources = self.sources.replace("{source}", source);
        let root = match sources.strip_prefix("../") {
            Some(beside) => {
                format!("{}{beside}", folders_above(site).rev().nth(1).unwrap_or_default())
            }
            None => format!("{site}{sources}"),
        };
        let markdown =
            starting_with(pages, &root).filter(|page| Kind::of_path(page) == Some(Kind::Markdown));
        let endings: BTreeSet<_> = markdown.filter_map(|page| page.rsplit('.').next()).collect();
        let location = |ending| SetLocation {
            source: format!("{root}**/*.{ending}"),
            pattern: format!("{site}{}.{ending}", self.pattern),
        };
        endings.into_iter().map(location).collect()
    }
}

fn starting_with<'a>(
    paths: &'a BTreeSet<&'a str>,
    start: &'a str,
) -> impl Iterator<Item = &'a str> {
    paths.range(start..).copied().take_while(move |path| path.starts_with(start))
}
