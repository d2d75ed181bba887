//! Writes a translated page: the source's own bytes, with the translations in place of its
//! paragraphs. Each step is read back, so that no word ends up outside its paragraph.

use super::error::PageError;
use super::hand_edits::{self, EditedGap};
use super::links::PageLinks;
use super::page::Page;
use super::source_page::SourcePage;
use super::translation::TranslatedPage;
use super::write_value;
use crate::catalog::splice;
use crate::document::{self, Kind, Span};
use crate::project::Project;
use crate::project::layout::Catalog;
use crate::project::state::TargetPage;

/// Makes the text of one page in one locale.
pub struct Composer<'a> {
    pub project: &'a Project,
    pub catalog: &'a Catalog,
    pub source: &'a SourcePage,
    pub target: TargetPage<'a>,
}

/// A page as it would be written today.
pub struct Composed {
    /// With nobody's edits between its paragraphs.
    pub fresh: Page,
    /// With those edits, if there are any.
    edited: Option<Page>,
}

/// A text, and where its paragraphs are meant to stand.
#[derive(Default)]
struct Assembly {
    text: String,
    spans: Vec<Span>,
}

impl Composed {
    pub fn page(&self) -> &Page {
        self.edited.as_ref().unwrap_or(&self.fresh)
    }
}

impl Composer<'_> {
    /// `values` has one item for each paragraph of the source. `old` is the page on disk.
    pub fn compose(
        &self,
        values: &[Option<&str>],
        old: Option<&TranslatedPage>,
    ) -> Result<Composed, PageError> {
        let fresh = self.fresh(values, old)?;
        let mut edits = old.map(|old| old.edited_gaps(&fresh)).unwrap_or_default();
        if edits.is_empty() {
            return Ok(Composed { fresh, edited: None });
        }
        if let Ok(edited) = self.with_edits(&fresh, &edits) {
            return Ok(Composed { fresh, edited: Some(edited) });
        }
        // A person's list mark or indent may not fit the new neighbours. Only their words must
        // stay.
        for edit in &mut edits {
            edit.keeps_style = false;
        }
        let edited = self.with_edits(&fresh, &edits)?;
        Ok(Composed { fresh, edited: Some(edited) })
    }

    /// `text` with the line ends of the page on disk, which git or an editor may have changed.
    pub fn with_line_ends(&self, text: &str) -> String {
        let wanted = splice::line_end(self.target.text);
        if !self.target.text.contains('\n') || wanted == splice::line_end(&self.source.page.text) {
            return text.into();
        }
        text.replace("\r\n", "\n").replace('\n', wanted)
    }

    pub fn links(&self) -> PageLinks<'_> {
        let Self { project, catalog, source, target } = *self;
        PageLinks { project, catalog, locale: target.locale, source: &source.page.text }
    }

    /// The source with `values` in place of its paragraphs, and with its links mended.
    fn fresh(
        &self,
        values: &[Option<&str>],
        old: Option<&TranslatedPage>,
    ) -> Result<Page, PageError> {
        let (kind, source) = (self.source.reader.kind, &self.source.page);
        let spelled = values.iter().zip(&source.paragraphs).map(|(value, paragraph)| {
            write_value::write(kind, value.unwrap_or(&paragraph.value), source, paragraph)
        });
        let assembly = Assembly::new(source.gaps(), spelled);
        let mut text = self.links().keep(&assembly.text);
        if kind == Kind::Html {
            text = document::declare_language(&text, self.target.locale);
        }
        // Most pages are as they were, and need not be read once more.
        if let Some(old) =
            old.filter(|old| old.page.text == text && old.page.paragraphs.len() == values.len())
        {
            let spans = old.page.paragraphs.iter().map(|paragraph| paragraph.span.clone());
            return Ok(self.source.reader.cut(text, spans.collect()));
        }
        let page = self.read_back(assembly)?;
        if page.text == text {
            return Ok(page);
        }
        // The page goes without its mended links if they would change its paragraphs.
        match self.source.reader.read(text) {
            Ok(linked) if linked.paragraphs.len() == page.paragraphs.len() => Ok(linked),
            _ => Ok(page),
        }
    }

    fn with_edits(&self, fresh: &Page, edits: &[EditedGap]) -> Result<Page, PageError> {
        let gaps = hand_edits::carry_over(fresh, edits);
        let gaps = gaps.map_err(|conflict| PageError::Conflict { offset: conflict.offset })?;
        let paragraphs = fresh.paragraphs.iter().map(|one| fresh.slice(&one.span).to_owned());
        let page = self.read_back(Assembly::new(gaps.iter().map(String::as_str), paragraphs));
        page.map_err(|_| PageError::Conflict {
            offset: edits.first().map_or(0, |edit| edit.offset),
        })
    }

    /// Parses an assembled page, and fails unless each paragraph stands where it was put.
    fn read_back(&self, Assembly { text, spans }: Assembly) -> Result<Page, PageError> {
        let page = self.source.reader.read(text)?;
        // An attribute's quotes are no part of its paragraph.
        let bare = |span: &Span| page.slice(span).trim().trim_matches(['"', '\'']);
        for (index, meant) in spans.iter().enumerate() {
            let found = page.paragraphs.get(index);
            let is_as_meant = found.is_some_and(|found| {
                bare(&found.span) == bare(meant)
                    && found.block == self.source.page.paragraphs[index].block
            });
            let has_surplus = index + 1 == spans.len() && page.paragraphs.len() > spans.len();
            if !is_as_meant || has_surplus {
                return Err(PageError::NotOneParagraph(page.slice(meant).into()));
            }
        }
        Ok(page)
    }
}

impl Assembly {
    /// There is one gap more than there are paragraphs.
    fn new<'g>(
        gaps: impl Iterator<Item = &'g str>,
        mut paragraphs: impl Iterator<Item = String>,
    ) -> Self {
        let mut assembly = Self::default();
        for gap in gaps {
            assembly.text += gap;
            if let Some(paragraph) = paragraphs.next() {
                let start = assembly.text.len();
                assembly.text += &paragraph;
                assembly.spans.push(start..assembly.text.len());
            }
        }
        assembly
    }
}
