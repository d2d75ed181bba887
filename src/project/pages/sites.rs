//! What one call knows of the headings of all pages, in each locale.

use crate::document::{Kind, Site};
use crate::project::locale::plain_locale;
use std::cell::{RefCell, RefMut};
use std::collections::{HashMap, HashSet};

/// One site for each locale and kind of document, read when a page first needs it. All sets of one
/// kind share a site, since `.md` and `.mdx` pages, or a blog and its manual, link to each other.
#[derive(Default)]
pub struct Sites {
    sites: RefCell<HashMap<SiteId, CachedSite>>,
    locales_with_new_headings: RefCell<HashSet<String>>,
}

#[derive(PartialEq, Eq, Hash)]
struct SiteId {
    kind: Kind,
    locale: String,
}

struct CachedSite {
    site: Site,
    needs_reading: bool,
}

impl Sites {
    /// The site of `kind` in `locale`. Where it is new or has expired, `read` adds its pages.
    pub(super) fn get(
        &self,
        kind: Kind,
        locale: &str,
        read: impl FnOnce(&mut Site),
    ) -> RefMut<'_, Site> {
        RefMut::map(self.sites.borrow_mut(), |sites| {
            let id = SiteId { kind, locale: plain_locale(locale) };
            let unread = || CachedSite { site: Site::new(kind), needs_reading: true };
            let cached = sites.entry(id).or_insert_with(unread);
            if cached.needs_reading {
                read(&mut cached.site);
                cached.needs_reading = false;
            }
            &mut cached.site
        })
    }

    /// Has the pages of `locale` read from disk again. A page counts from the moment that it is
    /// composed, and writing it may have failed since.
    pub(super) fn expire(&self, locale: &str) {
        let locale = plain_locale(locale);
        for (id, cached) in self.sites.borrow_mut().iter_mut() {
            cached.needs_reading |= id.locale == locale;
        }
    }

    /// Notes that a page in `locale` has other headings now, so that links to it may need mending.
    pub(super) fn note_new_headings(&self, locale: &str) {
        self.locales_with_new_headings.borrow_mut().insert(plain_locale(locale));
    }

    /// Whether this call has written a page in `locale` whose headings are not what they were.
    pub(super) fn has_new_headings(&self, locale: &str) -> bool {
        self.locales_with_new_headings.borrow().contains(&plain_locale(locale))
    }
}
