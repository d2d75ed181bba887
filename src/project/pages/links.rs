//! Links between the pages of a set. A translated heading gets a new anchor, so a page's links
//! depend on the translations of the pages that they lead to.

use super::{kind_of, options_of};
use crate::document::{Kind, MAX_DOCUMENT_BYTES, Site, Translated};
use crate::project::Project;
use crate::project::layout::Catalog;
use crate::project::locale::plain_locale;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

/// The anchors of every page, by locale. They are read once a call, when a page first needs them.
#[derive(Default)]
pub struct Sites {
    by_set: RefCell<HashMap<SiteId, Site>>,
    locales_with_new_headings: RefCell<HashSet<String>>,
}

impl Sites {
    /// Whether this call has written a page in `locale` whose headings are not what they were.
    pub fn has_new_headings(&self, locale: &str) -> bool {
        self.locales_with_new_headings.borrow().contains(&plain_locale(locale))
    }
}

#[derive(PartialEq, Eq, Hash)]
struct SiteId {
    /// Sets need no names, but no two have the same pattern.
    pattern: String,
    locale: String,
}

/// The links of one page in one locale.
#[derive(Clone, Copy)]
pub struct PageLinks<'a> {
    pub project: &'a Project,
    pub catalog: &'a Catalog,
    pub locale: &'a str,
    pub source: &'a str,
}

impl PageLinks<'_> {
    /// `translation`, with its links leading where those of the source do. `announce` must follow.
    pub fn keep(self, translation: &str) -> String {
        let folder = &self.project.folder;
        let exists =
            |path: &str| matches!(folder.resolve(path).and_then(|file| file.kind()), Ok(Some(_)));
        let kept = self.with_site(translation, |site, page| {
            site.add(page);
            site.keep_links(page, &exists)
        });
        kept.unwrap_or_else(|| translation.into())
    }

    /// Makes `translation` the page that the others link to.
    pub fn announce(self, translation: &str) {
        self.with_site(translation, Site::add_final);
    }

    /// Notes that the pages that link to this one may need mending.
    pub fn note_new_headings(self) {
        self.project.sites.locales_with_new_headings.borrow_mut().insert(plain_locale(self.locale));
    }

    fn with_site<T>(
        self,
        translation: &str,
        act: impl FnOnce(&mut Site, &Translated) -> T,
    ) -> Option<T> {
        if !matches!(kind_of(self.catalog), Kind::Markdown | Kind::Html | Kind::Notebook) {
            return None;
        }
        let set = &self.catalog.set;
        let pattern = set.files.pattern.as_str().into();
        let id = SiteId { pattern, locale: self.locale.into() };
        let mut sites = self.project.sites.by_set.borrow_mut();
        let site = sites.entry(id).or_insert_with(|| self.read_site());
        let (source_path, target_path) = (&self.catalog.name, &self.catalog.path(self.locale));
        Some(act(site, &Translated { source_path, target_path, source: self.source, translation }))
    }

    /// A page that has no translation yet is about to get one, so its source stands in. Other sets
    /// of the same kind count too: `.md` and `.mdx` pages, or a blog and its manual, link each other.
    fn read_site(self) -> Site {
        let kind = kind_of(self.catalog);
        let mut site = Site::new(kind, &options_of(self.catalog));
        let read = |path: &str| {
            Some(self.project.folder.resolve(path).ok()?.read_text(MAX_DOCUMENT_BYTES).ok()??.text)
        };
        for catalog in self.project.catalogs() {
            let is_page_here =
                kind_of(catalog) == kind && catalog.set.target(self.locale).is_some();
            if !is_page_here {
                continue;
            }
            let (source_path, target_path) = (&catalog.name, &catalog.path(self.locale));
            let Some(source) = &read(source_path) else { continue };
            let translation = read(target_path);
            let is_coming =
                || kind.read(source, &options_of(catalog).for_path(source_path)).is_ok();
            if translation.is_some() || is_coming() {
                let translation = translation.as_ref().unwrap_or(source);
                site.add_final(&Translated { source_path, target_path, source, translation });
            }
        }
        site
    }
}
