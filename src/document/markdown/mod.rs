//! Markdown: every paragraph, heading and table cell is a passage, in which inline markup is
//! tokens.
//!
//! A page is read in three steps. `scan` finds the syntax of its `flavor` with that flavor's
//! `rules`, and disguises it. A CommonMark parser reads what is left (`input`, `events`). Then
//! `layout` makes a passage of each leaf block (`inline`). A translation is escaped, and is parsed
//! again before it counts (`write`, `verify`).

mod abbreviations;
mod escape;
mod events;
mod fields;
mod flanking;
mod flavor;
mod inline;
mod input;
mod layout;
mod leaf_kind;
mod outline;
mod rules;
mod scan;
mod title;
mod token_syntax;
mod verify;
mod write;

pub use flavor::{Anchors, Flavor, HeadingIds, JUPYTER_ANCHORS};
pub use outline::{Heading, Outline};
pub use scan::{Link, LinkKind};

use super::DocumentError;
use super::prose::{LayoutBuilder, with_line_feeds};
use scan::{FlavorGrammar, ScanFindings};

/// A page with its flavor's syntax found.
pub struct Scanned<'t> {
    text: &'t str,
    grammar: FlavorGrammar,
    findings: ScanFindings,
}

impl<'t> Scanned<'t> {
    /// Scans `text` from `start`, where its front matter ends. Only a `flavor` that is given, and
    /// not guessed, can refuse a page.
    pub fn new(text: &'t str, start: usize, flavor: Option<Flavor>) -> Result<Self, DocumentError> {
        // The rules and the parser know only the line ends that hold a line feed.
        let view = &with_line_feeds(text);
        let scan_with =
            |grammar| Ok(Self { text, grammar, findings: scan::page(view, start, grammar)? });
        if let Some(definition) = flavor.map(Flavor::definition) {
            (definition.check)(view)?;
            return scan_with(definition.grammar);
        }
        // If the flavor that was guessed refuses the page, the guess was wrong.
        let guessed = scan_with(flavor::lenient_grammar(Flavor::guess(text)));
        guessed.or_else(|_| scan_with(flavor::lenient_grammar(None)))
    }

    /// Where each stretch starts that reads like prose and is copied.
    pub fn skipped(&self) -> &[usize] {
        &self.findings.skipped
    }

    /// Adds the passages of the page to `builder`.
    pub fn lay_out(self, builder: &mut LayoutBuilder) -> Result<(), DocumentError> {
        layout::lay_out(self.text, self.findings, self.grammar, None, builder)
    }

    /// The headings and the links of the page.
    pub fn outline(self) -> Outline {
        Outline::of(self.text, self.findings)
    }
}
