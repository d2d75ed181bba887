//! A page as a list of paragraphs, with the bytes that are copied between them.

use super::value;
use crate::document::{self, DocumentError, FrontMatter, Kind, Options, Span};
use crate::project::lock::Digest;

/// How a source and all its translations are cut into paragraphs.
#[derive(Clone)]
pub struct PageReader {
    pub kind: Kind,
    pub options: Options,
    /// For plain text with no blank line, in which each line is a paragraph.
    cuts_at_lines: bool,
}

/// A source page or a translation.
pub struct Page {
    pub text: String,
    pub paragraphs: Vec<Paragraph>,
}

/// A paragraph, a heading, a cell, a field of the front matter, or a subtitle's cue.
pub struct Paragraph {
    pub span: Span,
    pub block: Block,
    /// Its text apart from the page: see `value`.
    pub value: String,
    pub digest: Digest,
}

/// What holds a paragraph, as far as a translation must agree with its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Block {
    Field,
    Heading,
    Cell,
    Text,
}

impl PageReader {
    pub fn for_source(kind: Kind, options: Options, source: &str) -> Self {
        let cuts_at_lines = kind == Kind::TextFile && is_list_of_lines(source);
        Self { kind, options, cuts_at_lines }
    }

    /// Parses `text` to find its paragraphs.
    pub fn read(&self, text: String) -> Result<Page, DocumentError> {
        let spans = match self.kind {
            Kind::TextFile => text_blocks(&text, self.cuts_at_lines),
            kind if kind.has_cues() => cue_spans(&text, kind)?,
            kind => kind.passage_spans(&text, &self.options)?,
        };
        Ok(self.cut(text, spans))
    }

    /// The page whose paragraphs stand at `spans`.
    pub fn cut(&self, text: String, spans: Vec<Span>) -> Page {
        let fields_end = match self.kind {
            Kind::Markdown | Kind::Html => FrontMatter::find(&text).map_or(0, |fields| fields.end),
            _ => 0,
        };
        let (mut paragraphs, mut gap_start) = (Vec::new(), 0);
        for span in spans {
            let lead = last_line(slice(&text, &(gap_start..span.start)));
            let block = if span.start < fields_end { Block::Field } else { self.block_after(lead) };
            let margin = value::margin(&text, span.start);
            let value = value::read(self.kind, slice(&text, &span), margin);
            gap_start = span.end;
            paragraphs.push(Paragraph { span, block, digest: value::digest(&value), value });
        }
        Page { text, paragraphs }
    }

    /// `lead` is the markup between a paragraph and the start of its line, or the one before it.
    fn block_after(&self, lead: &str) -> Block {
        let lead = lead.trim_end();
        let tag = lead.rsplit('<').next().unwrap_or_default().to_ascii_lowercase();
        match (self.kind, tag.as_bytes()) {
            (Kind::Html, [b'h', b'1'..=b'6', .., b'>']) => Block::Heading,
            (Kind::Markdown | Kind::Notebook, _) if lead.ends_with('#') => Block::Heading,
            (Kind::Markdown | Kind::Notebook, _) if lead.ends_with('|') => Block::Cell,
            _ => Block::Text,
        }
    }
}

impl Page {
    pub fn slice(&self, span: &Span) -> &str {
        slice(&self.text, span)
    }

    /// The bytes before the paragraph `index`. The gap after the last has the index of their count.
    pub fn gap(&self, index: usize) -> &str {
        let before = index.checked_sub(1).and_then(|before| self.paragraphs.get(before));
        let start = before.map_or(0, |paragraph| paragraph.span.end);
        self.slice(&(start..self.offset(index)))
    }

    pub fn gaps(&self) -> impl Iterator<Item = &str> {
        (0..=self.paragraphs.len()).map(|index| self.gap(index))
    }

    /// Where the paragraph `index` starts, or past the last, where the page ends.
    pub fn offset(&self, index: usize) -> usize {
        self.paragraphs.get(index).map_or(self.text.len(), |paragraph| paragraph.span.start)
    }

    /// The words of each heading, of the underlined ones too.
    pub fn headings(&self) -> impl Iterator<Item = Digest> {
        let is_heading = |(index, paragraph): &(usize, &Paragraph)| {
            let underline = self.gap(index + 1).lines().nth(1).unwrap_or_default();
            paragraph.block == Block::Heading
                || underline.starts_with("==")
                || underline.starts_with("--")
        };
        self.paragraphs.iter().enumerate().filter(is_heading).map(|(_, heading)| heading.digest)
    }

    pub fn digests(&self) -> Vec<Digest> {
        self.paragraphs.iter().map(|paragraph| paragraph.digest).collect()
    }
}

fn slice<'t>(text: &'t str, span: &Span) -> &'t str {
    text.get(span.clone()).unwrap_or_default()
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}

fn cue_spans(text: &str, kind: Kind) -> Result<Vec<Span>, DocumentError> {
    let mut spans = document::subtitles::cues(text, kind)?;
    spans.retain(|span| !span.is_empty());
    Ok(spans)
}

/// Where plain text is wrapped depends on its words, so its paragraphs end only at blank lines.
fn text_blocks(text: &str, cuts_at_lines: bool) -> Vec<Span> {
    let mut blocks: Vec<Span> = Vec::new();
    let (mut start, mut is_in_block) = (0, false);
    for line in text.split_inclusive('\n') {
        let end = start + line.trim_end().len();
        match blocks.last_mut() {
            _ if line.trim().is_empty() => {}
            Some(block) if is_in_block && !cuts_at_lines => block.end = end,
            _ => blocks.push(end - line.trim().len()..end),
        }
        is_in_block = !line.trim().is_empty();
        start += line.len();
    }
    blocks.retain(|block| slice(text, block).contains(char::is_alphabetic));
    blocks
}

/// Whether `text` is several lines with no blank one, each of which is a sentence or more.
fn is_list_of_lines(text: &str) -> bool {
    let lines: Vec<_> = text.trim().lines().collect();
    lines.len() > 1 && lines.iter().all(|line| document::ends_sentence(line))
}
