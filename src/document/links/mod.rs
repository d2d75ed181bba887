//! Keeps the links of translated pages working.
//!
//! Sites make a heading's anchor from its words, so translation moves it. Where the flavor can give
//! a heading an id, the heading keeps its old anchor. Elsewhere the links to it are rewritten. And
//! a translation stands in another place than its source, so relative links get new paths.

mod anchors;
mod destination;
mod edit;
mod index;
mod outline;
mod pairing;
mod paths;

pub use index::Translated;

use super::markdown::Heading;
use super::prose::slice;
use super::{Flavor, Kind};
use anchors::AnchorChanges;
use destination::{Destination, Resolver};
use edit::TextEdit;
use index::{IndexedPage, PageIndex};
use outline::markdown_outline;
use std::collections::BTreeSet;

/// The translated pages of one locale that may link to each other. It holds only their headings
/// and the places of their links.
pub struct Site {
    pages: PageIndex,
}

impl Site {
    /// A site of no pages, which are read as `kind`.
    pub fn new(kind: Kind) -> Self {
        Self { pages: PageIndex::new(kind) }
    }

    /// Has links to `page` lead to the anchors that its translation has. Add every page before
    /// keeping the links of any, and add it again whenever its translation changes.
    pub fn add(&mut self, page: &Translated) {
        self.pages.insert(page);
    }

    /// The translation of `page` with links that work. `exists` says whether a path from the
    /// project folder names a file or a folder. Links that have been mended before, or that a
    /// person has changed, stay as they are. So does all of a page that was never added.
    pub fn keep_links(&self, page: &Translated, exists: &dyn Fn(&str) -> bool) -> String {
        let added = paths::join("", page.source_path).and_then(|path| self.pages.by_path(&path));
        let Some(added) = added else { return page.translation.into() };
        let source = &self.pages.outline(added, page.source).outline;
        let translated = &self.pages.outline(added, page.translation).outline;
        let changes = self.pages.planned_changes(added, &translated.headings);
        let resolver = Resolver { pages: &self.pages, page: added, own_changes: &changes, exists };
        let destinations: Vec<Destination> = source
            .links
            .iter()
            .map(|link| resolver.resolve(slice(page.source, &link.span), link.kind))
            .collect();
        let mut edits = pairing::edits(page.translation, &translated.links, &destinations);
        edits.extend(self.kept_anchors(added, page.translation, &translated.headings, &changes));
        edit::apply(page.translation, edits)
    }

    /// The edits by which the `headings` of `text` keep their old anchors.
    fn kept_anchors(
        &self,
        page: &IndexedPage,
        text: &str,
        headings: &[Heading],
        changes: &AnchorChanges,
    ) -> Vec<TextEdit> {
        let rules = self.pages.anchor_rules(page);
        let mut edits = Vec::new();
        for (heading, change) in headings.iter().zip(&changes.all) {
            if change.is_kept {
                edits.push(anchors::keep_as_id(text, heading, &change.old, rules));
            } else if change.old != change.new
                && rules.localizes_rooted_links
                && self.pages.has_rooted_link_to(&change.old)
            {
                edits.extend(anchors::keep_as_element(text, heading, &change.old));
            }
        }
        edits
    }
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
