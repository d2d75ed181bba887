//! The headings and links of a document of any kind.

use crate::document::front_matter::FrontMatter;
use crate::document::markdown::{Link, LinkKind, Outline, Scanned};
use crate::document::{Flavor, Kind, html, notebook};
use std::hash::{DefaultHasher, Hash, Hasher};

/// An outline that knows which text it is of. A page is looked at several times in one call and
/// seldom changes in between, so this saves most of the parsing.
#[derive(Clone)]
pub struct CachedOutline {
    text_hash: u64,
    pub outline: Outline,
}

impl CachedOutline {
    /// A text that cannot be read has no links that could be mended, so its outline is empty.
    pub fn read(kind: Kind, flavor: Option<Flavor>, text: &str) -> Self {
        let outline = match kind {
            Kind::Markdown => markdown_outline(text, flavor),
            Kind::Notebook => notebook::outline(text, |cell| markdown_outline(cell, flavor)),
            Kind::Html => {
                let link = |span| Link { span, kind: LinkKind::Url };
                let links = html::page_links(text).into_iter().map(link).collect();
                Outline { links, ..Outline::default() }
            }
            _ => Outline::default(),
        };
        Self { text_hash: hash(text), outline }
    }

    pub fn is_of(&self, text: &str) -> bool {
        self.text_hash == hash(text)
    }
}

pub fn markdown_outline(text: &str, flavor: Option<Flavor>) -> Outline {
    let body = text.trim_start_matches('\u{feff}');
    let start = text.len() - body.len() + FrontMatter::find(body).map_or(0, |front| front.end);
    Scanned::new(text, start, flavor).map(Scanned::outline).unwrap_or_default()
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
