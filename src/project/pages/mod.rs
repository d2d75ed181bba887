//! Sets of documents. A page's entries are its paragraphs, which have no keys of their own, so each
//! is known by its words (`source_page`) and followed through the source's changes (`history`).
//! A translated page is lined up with its source (`line_up`), and written anew from it with the
//! translations in place (`compose`) and with people's other edits carried over (`hand_edits`).

mod compose;
mod diff;
mod error;
mod find;
mod hand_edits;
mod history;
mod line_up;
mod links;
mod markup_gate;
mod note;
mod page;
mod relink;
mod settings;
mod sites;
mod sketch;
mod source_page;
mod translation;
mod value;
mod write_value;

pub use find::{FoundPages, find};
pub use relink::{mend_links, mend_links_after_edit};
pub use sites::Sites;

use super::Project;
use super::layout::Catalog;
use super::lock::Digest;
use super::state::{
    AlignedPassage, Alignment, Document, END_OF_PAGE, Edited, PageNotes, SourcePassage, TargetPage,
    WrittenPage,
};
use crate::catalog::{CatalogError, Entry};
use crate::gate::Refusal;
use crate::message::Layout;
use crate::runtime::Warning;
use compose::Composer;
use error::PageError;
use note::{LineHash, Note};
use page::{Block, Page, PageReader, Paragraph};
use settings::{kind_of, options_of};
use sketch::Sketch;
use source_page::SourcePage;
use std::collections::HashMap;
use translation::TranslatedPage;

/// One page of a set.
struct SetPage<'p> {
    project: &'p Project,
    catalog: &'p Catalog,
    source: SourcePage,
}

/// Takes the source page of `catalog` apart. It fails where the page's own parser would.
pub fn open<'p>(
    project: &'p Project,
    catalog: &'p Catalog,
    text: &str,
) -> Result<Box<dyn Document + 'p>, CatalogError> {
    let options = options_of(catalog).for_path(&catalog.name);
    let reader = PageReader::for_source(kind_of(catalog), options, text);
    let source = SourcePage::read(reader, text).map_err(|error| PageError::from(error).at(text))?;
    Ok(Box::new(SetPage { project, catalog, source }))
}

impl Document for SetPage<'_> {
    fn passages(&self) -> Vec<SourcePassage> {
        let paragraphs = self.source.page.paragraphs.iter().zip(&self.source.identities);
        let passages = paragraphs.map(|(paragraph, identity)| SourcePassage {
            entry: entry(&identity.key, paragraph),
            digest: identity.digest,
        });
        passages.collect()
    }

    fn read_target(&self, target: TargetPage) -> Result<Alignment, CatalogError> {
        self.align(target).map_err(|error| error.at(target.text))
    }

    fn write_target(
        &self,
        target: TargetPage,
        values: &HashMap<&str, &str>,
    ) -> Result<WrittenPage, CatalogError> {
        self.write(target, values).map_err(|error| error.at(target.text))
    }

    fn layout(&self, key: &str) -> Option<Layout> {
        self.source.layout(self.source.position(key)?)
    }

    fn continues_sentence(&self, key: &str) -> bool {
        self.source.position(key).is_some_and(|index| self.source.continues_sentence(index))
    }

    fn check(&self, key: &str, candidate: &str) -> Result<(), Refusal> {
        let Some(index) = self.source.position(key) else { return Ok(()) };
        markup_gate::check(&self.source, index, candidate)
    }

    fn digest(&self, paragraph: &str) -> Digest {
        value::digest(paragraph)
    }

    fn warnings(&self) -> &[Warning] {
        &self.source.warnings
    }
}

impl SetPage<'_> {
    fn composer<'a>(&'a self, target: TargetPage<'a>) -> Composer<'a> {
        Composer { project: self.project, catalog: self.catalog, source: &self.source, target }
    }

    fn align(&self, target: TargetPage) -> Result<Alignment, PageError> {
        let translated = TranslatedPage::read(&self.source, target)?;
        let Some(translated) = translated.filter(|page| !page.is_mere_copy(&self.source)) else {
            // No entry will ever ask for a page without prose to be written.
            let is_outdated =
                self.source.identities.is_empty() && target.text != self.source.page.text;
            return Ok(Alignment { passages: Vec::new(), is_outdated, notes: PageNotes::new() });
        };
        let values = translated.values(&self.source);
        let composer = self.composer(target);
        composer.links().announce(target.text);
        let composed = composer.compose(&values, Some(&translated))?;
        let is_outdated = !translated.is_same_as(composed.page());
        let mut notes = self.notes(&composed.fresh, translated.is_ours);
        let mut passages = Vec::new();
        for (paragraph, counterpart) in
            translated.page.paragraphs.iter().zip(&translated.counterparts)
        {
            let recorded = counterpart.recorded.map(|old| &translated.recorded[old]);
            let key = match (counterpart.source, recorded) {
                (Some(new), _) => self.source.identities[new].key.clone(),
                (None, Some(recorded)) => self.source.key_of_removed(recorded.key),
                (None, None) => continue,
            };
            // Until the page is written again, it is the old one that a person's edits are made in.
            if is_outdated && let Some(recorded) = recorded {
                notes.insert(key.clone(), recorded.note.to_string());
            }
            let recorded_key = recorded.map(|old| old.key.to_owned()).filter(|old| *old != key);
            passages.push(AlignedPassage { entry: entry(&key, paragraph), recorded_key });
        }
        if is_outdated && let Some(end) = &translated.end {
            notes.insert(END_OF_PAGE.into(), end.to_string());
        }
        Ok(Alignment { passages, is_outdated, notes })
    }

    fn write(
        &self,
        target: TargetPage,
        values: &HashMap<&str, &str>,
    ) -> Result<WrittenPage, PageError> {
        let keys = || self.source.identities.iter().map(|identity| identity.key.as_str());
        let values: Vec<_> = keys().map(|key| values.get(key).copied()).collect();
        let translated = TranslatedPage::read(&self.source, target)?;
        let composer = self.composer(target);
        let composed = composer.compose(&values, translated.as_ref())?;
        let page = composed.page();
        composer.links().announce(&page.text);
        if !translated.is_some_and(|old| old.page.headings().eq(page.headings())) {
            self.project.sites.note_new_headings(target.locale);
        }
        let entries = keys().zip(&page.paragraphs).map(|(key, new)| (key.into(), entry(key, new)));
        let edited =
            Edited { text: composer.with_line_ends(&page.text), entries: entries.collect() };
        Ok(WrittenPage { edited, notes: self.notes(&composed.fresh, true) })
    }

    /// The notes for `fresh`, which has the source's paragraphs and nobody's edits between them.
    fn notes(&self, fresh: &Page, is_page_ours: bool) -> PageNotes {
        let mut notes = PageNotes::new();
        for (index, gap) in fresh.gaps().map(LineHash::all).enumerate() {
            let (key, block, sketch) = match self.source.identities.get(index) {
                Some(identity) => (
                    &*identity.key,
                    self.source.page.paragraphs[index].block,
                    self.source.sketch(index),
                ),
                None => (END_OF_PAGE, Block::Text, Sketch::default()),
            };
            notes.insert(key.into(), Note { block, is_page_ours, sketch, gap }.to_string());
        }
        notes
    }
}

fn entry(key: &str, paragraph: &Paragraph) -> Entry {
    let (key, value) = (key.into(), paragraph.value.clone());
    Entry { key, value, offset: paragraph.span.start, ..Entry::default() }
}
