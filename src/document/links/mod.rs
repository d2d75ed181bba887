//! Keeps the links of translated pages working.
//!
//! Sites make a heading's anchor from its words, so translation moves it. Where the flavor can give
//! a heading an id, the heading keeps its old anchor. Elsewhere the links to it are rewritten. And a
//! translation stands in another place than its source, so relative links get new paths.

mod anchors;
mod destination;
mod pairing;
mod paths;

use super::front_matter::FrontMatter;
use super::markdown::{
    Anchors, Heading, HeadingIds, JUPYTER_ANCHORS, Link, LinkKind, Outline, Scanned,
};
use super::prose::{Span, slice};
use super::{Flavor, Kind, Options, html, notebook};
use anchors::{AnchorChange, AnchorChanges};
use destination::{Destination, Resolver};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// A page and its translation. The paths are from the project folder.
pub struct Translated<'a> {
    pub source_path: &'a str,
    pub target_path: &'a str,
    pub source: &'a str,
    pub translation: &'a str,
}

/// The translated pages of one locale that may link to each other. It holds their headings only.
pub struct Site {
    kind: Kind,
    options: Options,
    /// By the path of their source.
    pages: BTreeMap<String, SitePage>,
    /// The path of the source at each route.
    routes: BTreeMap<String, String>,
    /// The paths of the sources by the names that wiki links know them by, in lower case.
    names: BTreeMap<String, BTreeSet<String>>,
    /// How many pages seem to be of each flavor, if none is given.
    guesses: BTreeMap<Flavor, usize>,
    has_attributes: bool,
    /// The fragments of links that start at the site's root.
    rooted_fragments: BTreeSet<String>,
}

struct SitePage {
    source_path: String,
    target_path: String,
    source_headings: Vec<Heading>,
    translated_headings: Vec<Heading>,
    /// Whether the translation stays as it is, so that its headings get no ids.
    is_final: bool,
    /// Worked out when all pages have been added.
    changes: OnceCell<AnchorChanges>,
}

/// New text for a span of a page.
struct Edit {
    span: Span,
    text: String,
}

impl Site {
    /// A site of no pages, which are read as `kind` with `options`.
    pub fn new(kind: Kind, options: &Options) -> Self {
        Self {
            kind,
            options: options.clone(),
            pages: BTreeMap::new(),
            routes: BTreeMap::new(),
            names: BTreeMap::new(),
            guesses: BTreeMap::new(),
            has_attributes: false,
            rooted_fragments: BTreeSet::new(),
        }
    }

    /// Notes a page's headings. Add every page before keeping the links of any. Adding a
    /// page again replaces its translation.
    pub fn add(&mut self, page: &Translated) {
        self.insert(page, false);
    }

    /// As `add`, for a translation that is written and stays so. Links lead to the anchors it has.
    pub fn add_final(&mut self, page: &Translated) {
        self.insert(page, true);
    }

    fn insert(&mut self, page: &Translated, is_final: bool) {
        let source_path = paths::join("", page.source_path).unwrap_or_default();
        let translated_headings = self.outline(page.source_path, page.translation).headings;
        if let Some(known) = self.pages.get_mut(&source_path) {
            known.translated_headings = translated_headings;
            known.is_final = is_final;
            known.changes = OnceCell::new();
            return;
        }
        let source = self.outline(page.source_path, page.source);
        if self.kind == Kind::Markdown
            && let Some(guess) =
                Flavor::of_path(page.source_path).or_else(|| Flavor::guess(page.source))
        {
            *self.guesses.entry(guess).or_default() += 1;
        }
        self.has_attributes |= source.has_attributes;
        let rooted =
            source.links.iter().filter_map(|link| slice(page.source, &link.span).strip_prefix('/'));
        self.rooted_fragments.extend(rooted.filter_map(|url| Some(url.split_once('#')?.1.into())));
        let added = SitePage {
            target_path: paths::join("", page.target_path).unwrap_or_default(),
            source_headings: source.headings,
            translated_headings,
            is_final,
            changes: OnceCell::new(),
            source_path: source_path.clone(),
        };
        self.routes.insert(paths::route(&source_path).into(), source_path.clone());
        let name = paths::name(paths::without_page_ending(&source_path)).to_lowercase();
        self.names.entry(name).or_default().insert(source_path.clone());
        self.pages.insert(source_path, added);
    }

    /// The translation of `page` with links that work. `exists` says whether a path from the project
    /// folder names a file or a folder. Links that have been mended before, or that a person has
    /// changed, stay as they are.
    pub fn keep_links(&self, page: &Translated, exists: &dyn Fn(&str) -> bool) -> String {
        let added = paths::join("", page.source_path).and_then(|path| self.pages.get(&path));
        let Some(added) = added else { return page.translation.into() };
        let source = self.outline(page.source_path, page.source);
        let translated = self.outline(page.source_path, page.translation);
        let resolver = Resolver { site: self, page: added, exists };
        let destinations: Vec<Destination> = source
            .links
            .iter()
            .map(|link| resolver.resolve(slice(page.source, &link.span), link.kind))
            .collect();
        let mut edits = pairing::edits(page.translation, &translated.links, &destinations);
        edits.extend(self.kept_anchors(
            page.translation,
            &translated.headings,
            &self.changes(added).all,
        ));
        apply(page.translation, edits)
    }

    fn kept_anchors(
        &self,
        text: &str,
        headings: &[Heading],
        changes: &[AnchorChange],
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (heading, change) in headings.iter().zip(changes) {
            if change.is_kept {
                edits.push(anchors::keep_as_id(text, heading, &change.old, self.anchors()));
            } else if change.old != change.new
                && self.anchors().localizes_rooted_links
                && self.rooted_fragments.contains(&change.old)
            {
                edits.extend(anchors::keep_as_element(text, heading, &change.old));
            }
        }
        edits
    }

    fn page_at(&self, route: &str) -> Option<&SitePage> {
        self.pages.get(self.routes.get(route)?)
    }

    /// The flavor that was given, or else the one that most pages seem to be of.
    fn flavor(&self) -> Flavor {
        let likeliest =
            self.guesses.iter().max_by_key(|(_, count)| **count).map(|(flavor, _)| *flavor);
        self.options.flavor.or(likeliest).unwrap_or(Flavor::Gfm)
    }

    fn anchors(&self) -> &'static Anchors {
        if self.kind == Kind::Notebook {
            &JUPYTER_ANCHORS
        } else {
            &self.flavor().definition().anchors
        }
    }

    fn changes<'p>(&self, page: &'p SitePage) -> &'p AnchorChanges {
        // A wrong guess would leave the braces for readers to see.
        let keeps_ids = match self.anchors().ids {
            _ if page.is_final => false,
            HeadingIds::Never => false,
            HeadingIds::Always if self.options.flavor.is_some() => true,
            HeadingIds::Always | HeadingIds::WhereUsed => self.has_attributes,
        };
        page.changes.get_or_init(|| {
            let (before, after) = (&page.source_headings, &page.translated_headings);
            AnchorChanges::new(anchors::changes(before, after, self.anchors(), keeps_ids))
        })
    }

    /// A page that cannot be read has no links that could be mended.
    fn outline(&self, source_path: &str, text: &str) -> Outline {
        match self.kind {
            Kind::Markdown => markdown_outline(text, self.options.for_path(source_path).flavor),
            Kind::Notebook => {
                notebook::outline(text, |cell| markdown_outline(cell, self.options.flavor))
            }
            Kind::Html => {
                let links = html::page_links(text)
                    .into_iter()
                    .map(|span| Link { span, kind: LinkKind::Url });
                Outline { links: links.collect(), ..Outline::default() }
            }
            _ => Outline::default(),
        }
    }
}

fn markdown_outline(text: &str, flavor: Option<Flavor>) -> Outline {
    let body = text.trim_start_matches('\u{feff}');
    let start = text.len() - body.len() + FrontMatter::find(body).map_or(0, |front| front.end);
    Scanned::new(text, start, flavor).map(Scanned::outline).unwrap_or_default()
}

/// The anchors of `source` that `translation` still links to, and no longer has.
pub fn lost_anchors(source: &str, translation: &str) -> Vec<String> {
    let rules = &Flavor::guess(source).unwrap_or(Flavor::Gfm).definition().anchors;
    let translated = markdown_outline(translation, None);
    let before = BTreeSet::from_iter(anchors::of(&markdown_outline(source, None).headings, rules));
    let after = BTreeSet::from_iter(anchors::of(&translated.headings, rules));
    let fragments =
        translated.links.iter().filter_map(|link| slice(translation, &link.span).strip_prefix('#'));
    let linked: BTreeSet<_> =
        fragments.map(|fragment| destination::decoded(fragment).to_lowercase()).collect();
    before.difference(&after).filter(|anchor| linked.contains(*anchor)).cloned().collect()
}

fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span.start);
    let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        if edit.span.start >= done {
            edited += slice(text, &(done..edit.span.start));
            edited += &edit.text;
            done = edit.span.end;
        }
    }
    edited + slice(text, &(done..text.len()))
}
