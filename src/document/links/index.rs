//! The pages of a site, found by any of the names that a link may use for them.

use super::anchors::{self, AnchorChanges};
use super::outline::CachedOutline;
use super::paths;
use crate::document::markdown::{Anchors, Heading, HeadingIds, JUPYTER_ANCHORS};
use crate::document::prose::slice;
use crate::document::{Flavor, Kind};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// A page and its translation. The paths are from the project folder.
pub struct Translated<'a> {
    pub source_path: &'a str,
    pub target_path: &'a str,
    /// The flavor that the user gave for the page, if any.
    pub flavor: Option<Flavor>,
    pub source: &'a str,
    pub translation: &'a str,
}

pub struct PageIndex {
    kind: Kind,
    /// By the path of their source.
    pages: BTreeMap<String, IndexedPage>,
    /// The path of the source at each route.
    routes: BTreeMap<String, String>,
    /// The paths of the sources by the names that wiki links know them by, in lower case.
    names: BTreeMap<String, BTreeSet<String>>,
    /// How many pages seem to be of each flavor. It decides for the pages that are given none.
    guesses: BTreeMap<Flavor, usize>,
    /// The given flavors of the pages that have attributes in braces. Pages of another flavor may
    /// belong to another site, which does not read them.
    flavors_with_attributes: BTreeSet<Option<Flavor>>,
    /// The fragments of links that start at the site's root.
    rooted_fragments: BTreeSet<String>,
}

pub struct IndexedPage {
    pub source_path: String,
    pub target_path: String,
    given_flavor: Option<Flavor>,
    pub source: CachedOutline,
    pub translation: CachedOutline,
    /// Worked out when all pages have been added.
    changes: OnceCell<AnchorChanges>,
}

impl PageIndex {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            pages: BTreeMap::new(),
            routes: BTreeMap::new(),
            names: BTreeMap::new(),
            guesses: BTreeMap::new(),
            flavors_with_attributes: BTreeSet::new(),
            rooted_fragments: BTreeSet::new(),
        }
    }

    /// Adds `page`, or replaces the translation of one that is known.
    pub fn insert(&mut self, page: &Translated) {
        let (kind, flavor) = (self.kind, page.flavor.or_else(|| Flavor::of_path(page.source_path)));
        let source_path = paths::join("", page.source_path).unwrap_or_default();
        if let Some(known) = self.pages.get_mut(&source_path) {
            if !known.translation.is_of(page.translation) {
                known.translation = CachedOutline::read(kind, flavor, page.translation);
                known.changes = OnceCell::new();
            }
            return;
        }
        let source = CachedOutline::read(kind, flavor, page.source);
        let translation = if page.translation == page.source {
            source.clone()
        } else {
            CachedOutline::read(kind, flavor, page.translation)
        };
        self.note_syntax(page, &source);
        self.routes.insert(paths::route(&source_path).into(), source_path.clone());
        let name = paths::name(paths::without_page_ending(&source_path)).to_lowercase();
        self.names.entry(name).or_default().insert(source_path.clone());
        let added = IndexedPage {
            source_path: source_path.clone(),
            target_path: paths::join("", page.target_path).unwrap_or_default(),
            given_flavor: page.flavor,
            source,
            translation,
            changes: OnceCell::new(),
        };
        self.pages.insert(source_path, added);
    }

    /// Notes what the source of `page` shows about the whole site.
    fn note_syntax(&mut self, page: &Translated, source: &CachedOutline) {
        if self.kind == Kind::Markdown
            && let Some(guess) =
                Flavor::of_path(page.source_path).or_else(|| Flavor::guess(page.source))
        {
            *self.guesses.entry(guess).or_default() += 1;
        }
        if source.outline.has_attributes {
            self.flavors_with_attributes.insert(page.flavor);
        }
        for link in &source.outline.links {
            if let Some(url) = slice(page.source, &link.span).strip_prefix('/')
                && let Some((_, fragment)) = url.split_once('#')
            {
                self.rooted_fragments.insert(fragment.into());
            }
        }
    }

    pub fn by_path(&self, source_path: &str) -> Option<&IndexedPage> {
        self.pages.get(source_path)
    }

    pub fn by_route(&self, route: &str) -> Option<&IndexedPage> {
        self.pages.get(self.routes.get(route)?)
    }

    /// The pages whose file has this name, without its ending and whatever its case.
    pub fn by_name(&self, name: &str) -> impl Iterator<Item = &IndexedPage> {
        let paths = self.names.get(&name.to_lowercase()).into_iter().flatten();
        paths.filter_map(|path| self.pages.get(path))
    }

    /// Whether any page has a link such as `/guide#fragment`.
    pub fn has_rooted_link_to(&self, fragment: &str) -> bool {
        self.rooted_fragments.contains(fragment)
    }

    /// The outline of `text`, a version of `page`. It is parsed only if it is a new one.
    pub fn outline<'p>(&self, page: &'p IndexedPage, text: &str) -> Cow<'p, CachedOutline> {
        match [&page.source, &page.translation].into_iter().find(|known| known.is_of(text)) {
            Some(known) => Cow::Borrowed(known),
            None => {
                let flavor = page.given_flavor.or_else(|| Flavor::of_path(&page.source_path));
                Cow::Owned(CachedOutline::read(self.kind, flavor, text))
            }
        }
    }

    /// The flavor that was given for `page`, or else the one that most pages seem to be of.
    pub fn flavor(&self, page: &IndexedPage) -> Flavor {
        let likeliest =
            self.guesses.iter().max_by_key(|(_, count)| **count).map(|(flavor, _)| *flavor);
        page.given_flavor.or(likeliest).unwrap_or(Flavor::Gfm)
    }

    /// How the headings of `page` get their anchors.
    pub fn anchor_rules(&self, page: &IndexedPage) -> &'static Anchors {
        if self.kind == Kind::Notebook {
            &JUPYTER_ANCHORS
        } else {
            &self.flavor(page).definition().anchors
        }
    }

    /// What has become of the anchors of `page` in the translation that was added.
    pub fn changes<'p>(&self, page: &'p IndexedPage) -> &'p AnchorChanges {
        page.changes.get_or_init(|| {
            let (before, after) = (&page.source.outline, &page.translation.outline);
            let rules = self.anchor_rules(page);
            AnchorChanges::new(anchors::changes(&before.headings, &after.headings, rules, false))
        })
    }

    /// What will become of the anchors of `page` in a translation that has `headings`, and that is
    /// still to be written. So its headings can keep the old anchors as ids.
    pub fn planned_changes(&self, page: &IndexedPage, headings: &[Heading]) -> AnchorChanges {
        let rules = self.anchor_rules(page);
        let keeps_ids = match rules.ids {
            HeadingIds::Never => false,
            // With a flavor that is only guessed, readers might see the braces.
            HeadingIds::Always if page.given_flavor.is_some() => true,
            HeadingIds::Always | HeadingIds::WhereUsed => {
                self.flavors_with_attributes.contains(&page.given_flavor)
            }
        };
        let before = &page.source.outline.headings;
        AnchorChanges::new(anchors::changes(before, headings, rules, keeps_ids))
    }
}
