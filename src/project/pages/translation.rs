//! A translated page as it is on disk, lined up with its source and with the lock.

use super::error::PageError;
use super::hand_edits::EditedGap;
use super::history::Recorded;
use super::line_up::{self, Counterpart, Misalignment};
use super::note::{LineHash, Note};
use super::page::Page;
use super::source_page::SourcePage;
use crate::project::lock::KeyedRecord;
use crate::project::state::{END_OF_PAGE, TargetPage};
use std::collections::{HashMap, HashSet};

/// A translation, with what each of its paragraphs stands for.
pub struct TranslatedPage<'r> {
    pub page: Page,
    /// One for each paragraph.
    pub counterparts: Vec<Counterpart>,
    pub recorded: Vec<Recorded<'r>>,
    /// The lock's note on the lines after the last paragraph.
    pub end: Option<Note>,
    /// Whether we have ever written it.
    pub is_ours: bool,
}

impl<'r> TranslatedPage<'r> {
    /// `None` while there is no such page.
    pub fn read(source: &SourcePage, target: TargetPage<'r>) -> Result<Option<Self>, PageError> {
        if target.text.trim().is_empty() {
            return Ok(None);
        }
        let page = source.reader.read(target.text.into())?;
        let recorded = recorded_paragraphs(target.recorded, &page);
        let counterparts = line_up::line_up(source, &page, &recorded).map_err(|mismatch| {
            let Misalignment { paragraph, found, expected } = mismatch;
            PageError::NotAligned { offset: page.offset(paragraph), found, expected }
        })?;
        let ends = || target.recorded.iter().filter(|stored| stored.key == END_OF_PAGE);
        let end = ends().filter(|stored| !stored.record.notes().is_pending).find_map(note_of);
        let is_ours = ends().filter_map(note_of).any(|note| note.is_page_ours);
        Ok(Some(Self { page, counterparts, recorded, end, is_ours }))
    }

    /// Whether someone only copied the source here, as the guides of site generators tell them to.
    pub fn is_mere_copy(&self, source: &SourcePage) -> bool {
        let has_prose = !self.page.paragraphs.is_empty();
        has_prose && self.recorded.is_empty() && self.page.digests() == source.page.digests()
    }

    /// Its text for each paragraph of the source.
    pub fn values(&self, source: &SourcePage) -> Vec<Option<&str>> {
        let mut values = vec![None; source.identities.len()];
        for (paragraph, counterpart) in self.page.paragraphs.iter().zip(&self.counterparts) {
            if let Some(new) = counterpart.source {
                values[new] = Some(paragraph.value.as_str());
            }
        }
        values
    }

    /// Whether it has all the source's paragraphs, of which there are `count`, in their order.
    fn is_in_order(&self, count: usize) -> bool {
        self.counterparts.iter().map(|counterpart| counterpart.source).eq((0..count).map(Some))
    }

    /// Whether writing `composed` would change nothing that matters. The links in a person's own
    /// page are theirs to keep.
    pub fn is_same_as(&self, composed: &Page) -> bool {
        self.is_in_order(composed.paragraphs.len())
            && self.page.gaps().map(LineHash::all).eq(composed.gaps().map(LineHash::all))
            && (!self.is_ours || self.page.digests() == composed.digests())
    }

    /// The gaps that are not as we wrote them. One that the lock does not know is compared with
    /// `fresh`, the page as we would write it today.
    pub fn edited_gaps(&self, fresh: &Page) -> Vec<EditedGap<'_>> {
        let start_of_page = Counterpart { source: Some(0), recorded: Some(0) };
        let end_of_page = Counterpart {
            source: Some(fresh.paragraphs.len()),
            recorded: Some(self.recorded.len()),
        };
        let mut edited = Vec::new();
        for (index, text) in self.page.gaps().enumerate() {
            let following = |before: usize| self.counterparts[before].following();
            let after_previous = index.checked_sub(1).map_or(start_of_page, following);
            let next = self.counterparts.get(index).copied().unwrap_or(end_of_page);
            let note = match (after_previous.recorded, next.recorded) {
                (Some(one), Some(other)) if one == other => self.note_before(one),
                _ => None,
            };
            let as_written = match (note, next.source.or(after_previous.source)) {
                (Some(note), _) => note.gap.clone(),
                (None, Some(gap)) => LineHash::all(fresh.gap(gap)),
                (None, None) => Vec::new(),
            };
            if as_written != LineHash::all(text) {
                edited.push(EditedGap {
                    text,
                    offset: self.page.offset(index) - text.len(),
                    as_written,
                    after_previous: after_previous.source,
                    before_next: next.source,
                    keeps_style: note.is_some() || !self.is_ours,
                });
            }
        }
        edited
    }

    fn note_before(&self, recorded: usize) -> Option<&Note> {
        self.recorded.get(recorded).map(|paragraph| &paragraph.note).or(self.end.as_ref())
    }
}

impl Counterpart {
    /// The positions of the gaps that follow this paragraph, in the source and in the lock.
    fn following(self) -> Self {
        Self { source: self.source.map(|new| new + 1), recorded: self.recorded.map(|old| old + 1) }
    }
}

/// After a merge, a key may have several records. The one whose value is in the page counts.
fn recorded_paragraphs<'r>(stored: &'r [KeyedRecord], page: &Page) -> Vec<Recorded<'r>> {
    let paragraph = |stored: &'r KeyedRecord| {
        Some(Recorded { key: &stored.key, value: stored.record.value?, note: note_of(stored)? })
    };
    let settled = stored.iter().filter(|stored| !stored.record.notes().is_pending);
    let all: Vec<_> = settled.filter_map(paragraph).collect();
    let in_page: HashSet<_> = page.digests().into_iter().collect();
    let mut best: HashMap<&str, usize> = HashMap::new();
    for (position, paragraph) in all.iter().enumerate() {
        let rival = best.entry(paragraph.key).or_insert(position);
        if !in_page.contains(&all[*rival].value) {
            *rival = position;
        }
    }
    let kept = all.into_iter().enumerate().filter(|(position, one)| best[one.key] == *position);
    kept.map(|(_, paragraph)| paragraph).collect()
}

fn note_of(stored: &KeyedRecord) -> Option<Note> {
    Note::parse(stored.record.notes().page.as_deref()?)
}
