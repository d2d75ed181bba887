//! Builds the layout of a document, one passage after another.

use super::arrange;
use super::item::{ItemKind, ProseItem};
use super::spelling::SourceSpelling;
use super::text::{Span, slice};
use super::words::PassageInlines;
use crate::message::{Layout, Part, Piece, Place, Role};
use std::rc::Rc;

/// How much of each passage is worked out.
#[derive(Clone, Copy, PartialEq)]
pub enum PassageDetail {
    Full,
    /// Only where it stands, so it cannot be translated. Finding its tokens is most of the work.
    SpanOnly,
}

/// A layout made from front to back. Whatever it is not given is copied from the source.
pub struct LayoutBuilder<'t> {
    text: &'t str,
    done: usize,
    detail: PassageDetail,
    layout: Layout,
}

impl<'t> LayoutBuilder<'t> {
    /// Starts at the offset `start` of `text`.
    pub fn new(text: &'t str, start: usize) -> Self {
        Self { text, done: start, detail: PassageDetail::Full, layout: Layout::default() }
    }

    /// Starts at the start of `text`, and works out its passages in `detail`.
    pub fn with_detail(text: &'t str, detail: PassageDetail) -> Self {
        Self { detail, ..Self::new(text, 0) }
    }

    /// Has `layout` stand for `span`. A span that overlaps an earlier one is ignored.
    pub fn put(&mut self, span: Span, layout: Layout) {
        if span.start < self.done || self.text.get(span.clone()).is_none() {
            return;
        }
        self.copy_to(span.start);
        self.done = span.end;
        for part in layout.parts {
            match part {
                Part::Copied(bytes) => self.layout.copy(&bytes),
                prose => self.layout.parts.push(prose),
            }
        }
    }

    /// Makes one passage of `items`. A tag among them that has no partner gets the role `unpaired`.
    /// `place` makes the writer of the passage, from where each of its inlines starts in the
    /// source, and from how the source is spelled.
    pub fn passage<P: Place + 'static>(
        &mut self,
        mut items: Vec<ProseItem>,
        unpaired: Role,
        place: impl FnOnce(&[usize], SourceSpelling) -> P,
    ) {
        if !items.iter().any(|item| item.shown(self.text).any(char::is_alphabetic)) {
            // There are no words to send, but a token may hold some, as a picture does.
            for item in items {
                if let Some(content) = item.content {
                    self.put(item.span, content);
                }
            }
            return;
        }
        while items.pop_if(|item| item.kind == ItemKind::Space).is_some() {}
        items.drain(..items.iter().take_while(|item| item.kind == ItemKind::Space).count());
        let (Some(first), Some(last)) = (items.first(), items.last()) else { return };
        let span = first.span.start..last.span.end;
        let (mut layout, original) = (Layout::default(), slice(self.text, &span));
        if self.detail == PassageDetail::SpanOnly {
            layout.prose(original, Vec::new(), Rc::new(|_: &[Piece]| None));
        } else {
            arrange::arrange(&mut items, self.text, unpaired);
            let PassageInlines { inlines, starts, spelling } =
                PassageInlines::new(items, self.text, &span);
            layout.prose(original, inlines, Rc::new(place(&starts, spelling)));
        }
        self.put(span, layout);
    }

    /// The layout of the text up to `end`.
    pub fn finish(mut self, end: usize) -> Layout {
        self.copy_to(end);
        self.layout
    }

    fn copy_to(&mut self, end: usize) {
        if self.done < end {
            self.layout.copy(slice(self.text, &(self.done..end)));
        }
    }
}
