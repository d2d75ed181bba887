//! What a project needs of a page, so that its paragraphs can be entries like a catalog's.

use super::catalog_file::Edited;
use crate::catalog::{CatalogError, Entry};
use crate::gate::Refusal;
use crate::message::Layout;
use crate::project::lock::{Digest, KeyedRecord};
use crate::runtime::Warning;
use std::collections::HashMap;

/// A source page, taken apart.
pub trait Document {
    /// The paragraphs in order, each with a key that is unique in the page.
    fn passages(&self) -> Vec<SourcePassage>;

    /// Lines the target up with the source. A target that fails here is never written.
    fn read_target(&self, target: TargetPage) -> Result<Alignment, CatalogError>;

    /// The whole new target, with every paragraph as it will read back. `values` has the
    /// translations by key, and the other paragraphs stand in the source's words.
    fn write_target(
        &self,
        target: TargetPage,
        values: &HashMap<&str, &str>,
    ) -> Result<WrittenPage, CatalogError>;

    /// What to send for a paragraph, or `None` where it cannot be translated.
    fn layout(&self, key: &str) -> Option<Layout>;

    /// Whether a paragraph goes on with the sentence of the one before it, as a cue may.
    fn continues_sentence(&self, key: &str) -> bool;

    /// The gate for a paragraph.
    fn check(&self, key: &str, candidate: &str) -> Result<(), Refusal>;

    /// The digest of a target's paragraph.
    fn digest(&self, paragraph: &str) -> Digest;

    /// About the source's prose that is copied.
    fn warnings(&self) -> &[Warning];
}

/// What the lock keeps for a page's own use, by the key of the paragraph, or by `END_OF_PAGE`.
/// It comes back as `Notes::page` of the records.
pub type PageNotes = HashMap<String, String>;

/// The key of a page's last record, which has a note and no paragraph.
pub const END_OF_PAGE: &str = "(end)";

/// One paragraph of a source page, as an entry.
pub struct SourcePassage {
    pub entry: Entry,
    /// Of the words that its translation depends on.
    pub digest: Digest,
}

/// A target page as it is to be written.
pub struct WrittenPage {
    pub edited: Edited,
    pub notes: PageNotes,
}

/// A target page as it is now.
#[derive(Clone, Copy)]
pub struct TargetPage<'a> {
    pub locale: &'a str,
    /// Empty while the page does not exist.
    pub text: &'a str,
    /// The lock's records, in the order of the page as it was last written. After a merge or a
    /// kill, a key may stand twice. A record with no `value` is of no paragraph in the page.
    pub recorded: &'a [KeyedRecord],
}

/// A target page's paragraphs, matched with those of its source.
pub struct Alignment {
    pub passages: Vec<AlignedPassage>,
    /// Whether the page must be written even with nothing to translate, as after its code changed.
    pub is_outdated: bool,
    /// What to record for the page as it stands.
    pub notes: PageNotes,
}

/// One paragraph of a target page.
pub struct AlignedPassage {
    /// Under the source's key. A key that the source lacks is that of a removed paragraph.
    pub entry: Entry,
    /// Its key in the lock, where that is another, as after the source paragraph was reworded.
    pub recorded_key: Option<String>,
}
