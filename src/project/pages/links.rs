//! Links between the pages of a project. A translated heading gets a new anchor, so a page's links
//! depend on the translations of the pages that they lead to.

use super::settings::{kind_of, options_of};
use crate::document::{Kind, MAX_DOCUMENT_BYTES, Site, Translated};
use crate::project::Project;
use crate::project::layout::Catalog;
use std::cell::RefMut;

/// The links of one page in one locale.
#[derive(Clone, Copy)]
pub struct PageLinks<'a> {
    pub project: &'a Project,
    pub catalog: &'a Catalog,
    pub locale: &'a str,
    pub source: &'a str,
}

impl<'a> PageLinks<'a> {
    /// `translation`, with its links leading where those of the source do.
    pub fn keep(self, translation: &str) -> String {
        let Some(site) = self.site() else { return translation.into() };
        let folder = &self.project.folder;
        let exists =
            |path: &str| matches!(folder.resolve(path).and_then(|file| file.kind()), Ok(Some(_)));
        let target_path = self.catalog.path(self.locale);
        site.keep_links(&self.page(&target_path, translation), &exists)
    }

    /// Makes `translation` the page that the others link to.
    pub fn announce(self, translation: &str) {
        if let Some(mut site) = self.site() {
            site.add(&self.page(&self.catalog.path(self.locale), translation));
        }
    }

    fn page(self, target_path: &'a str, translation: &'a str) -> Translated<'a> {
        let (source_path, flavor) = (&self.catalog.name, options_of(self.catalog).flavor);
        Translated { source_path, target_path, flavor, source: self.source, translation }
    }

    /// `None` for the kinds of document that have no links.
    fn site(self) -> Option<RefMut<'a, Site>> {
        let kind = kind_of(self.catalog);
        if !matches!(kind, Kind::Markdown | Kind::Html | Kind::Notebook) {
            return None;
        }
        Some(self.project.sites.get(kind, self.locale, |site| self.read_pages(kind, site)))
    }

    /// Adds to `site` all pages of `kind`. One that has no translation yet is about to get one,
    /// unless it is broken, so its source stands in.
    fn read_pages(self, kind: Kind, site: &mut Site) {
        let read = |path: &str| {
            Some(self.project.folder.resolve(path).ok()?.read_text(MAX_DOCUMENT_BYTES).ok()??.text)
        };
        for catalog in self.project.catalogs().iter().filter(|catalog| kind_of(catalog) == kind) {
            let Some(locale) = catalog.set.target(self.locale) else { continue };
            let Some(source) = &read(&catalog.name) else { continue };
            let target_path = catalog.path(locale);
            let translation = read(&target_path);
            let options = options_of(catalog).for_path(&catalog.name);
            if translation.is_some() || kind.passage_spans(source, &options).is_ok() {
                let links = PageLinks { project: self.project, catalog, locale, source };
                site.add(&links.page(&target_path, translation.as_ref().unwrap_or(source)));
            }
        }
    }
}
