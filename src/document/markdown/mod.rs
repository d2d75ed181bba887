//! Markdown: every paragraph, heading and table cell is a passage, in which inline markup is tokens.

mod anchors;
mod escape;
mod events;
mod flanking;
mod inline;
mod title;
mod verify;
mod write;

pub use anchors::lost_anchors;

use super::DocumentError;
use super::html::Reader;
use super::prose::{Draft, Span};
use crate::message::{Layout, Role};
use events::{Event, Parsed};
use std::rc::Rc;

/// What holds a passage.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    Paragraph,
    /// One that starts with `#`. An underlined one is written as a paragraph is.
    Heading,
    Cell,
}

pub fn layout(text: &str) -> Result<Layout, DocumentError> {
    let Parsed { source, events, labels, definitions } = events::parse(text)?;
    let labels = Rc::new(labels);
    let mut reader = Reader::new(&source);
    let mut draft = Draft::new(text, 0);
    let mut definitions = definitions.into_iter().peekable();
    let mut titles_before = |end: usize, draft: &mut Draft| {
        while let Some(definition) = definitions.next_if(|span: &Span| span.start < end) {
            title::lay_out(&source, definition, draft);
        }
    };
    let mut block = Block::Paragraph;
    for run in events.chunk_by(|(a, _), (b, _)| a.is_inline() && b.is_inline()) {
        let Some((first, span)) = run.first() else { continue };
        match first {
            Event::Boundary(next) => block = *next,
            Event::HtmlBlock { opening } => {
                titles_before(span.start, &mut draft);
                // What makes this a block of HTML is how its first line starts and ends.
                reader.blocks(span.start..*opening, Role::Break, &mut draft)?;
                reader.blocks(*opening..span.end, Role::Break, &mut draft)?;
            }
            _ => {
                titles_before(span.start, &mut draft);
                let leaf = inline::Leaf { source: &source, labels: &labels, block };
                reader.scoped(|reader| leaf.lay_out(run, reader, &mut draft, false))?;
            }
        }
    }
    titles_before(text.len(), &mut draft);
    Ok(draft.finish(text.len()))
}
