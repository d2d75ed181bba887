//! Tells a page's flavor from its syntax.

use super::Flavor;
use crate::document::markdown::scan::{CODE_INDENT, Fence, indent};
use crate::document::prose::with_line_feeds;

/// Of flavors that a page shows signs of, the first wins. MDX is last, as it knows no other's
/// syntax.
const PRECEDENCE: [Flavor; 7] = [
    Flavor::Hugo,
    Flavor::Myst,
    Flavor::Mkdocs,
    Flavor::Vitepress,
    Flavor::Jekyll,
    Flavor::Obsidian,
    Flavor::Mdx,
];

impl Flavor {
    /// The flavor whose own syntax `text` holds outside its code. That syntax is never translated,
    /// so a page and its translation get the same guess.
    pub fn guess(text: &str) -> Option<Self> {
        let mut shown = [false; PRECEDENCE.len()];
        let mut code: Option<Fence> = None;
        let text = with_line_feeds(text);
        // A line with a deeper indent may be code too.
        for line in text.lines().filter(|line| indent(line) < CODE_INDENT).map(str::trim_ascii) {
            if let Some(fence) = code {
                if fence.is_closed_by(line) {
                    code = None;
                }
                continue;
            }
            code = Fence::of_code(line);
            for (is_shown, flavor) in shown.iter_mut().zip(PRECEDENCE) {
                *is_shown = *is_shown || (flavor.definition().is_telltale)(line);
            }
        }
        shown.iter().position(|&is_shown| is_shown).map(|index| PRECEDENCE[index])
    }
}
