//! What the formats share. Each cuts its source into `Item`s; here they become a passage.

mod arrange;
mod entity;
mod source;
mod spelling;
mod stand_in;
pub mod template;
pub mod value;
mod words;
pub mod wrap;

pub use arrange::{EMPHASIS, LINK};
pub use source::{Escapes, FILLER, Source};
pub use spelling::Spelling;
pub use stand_in::StandIn;
pub use words::Prose;

use crate::message::{Layout, Part, Place, Role};
use std::borrow::Cow;
use std::rc::Rc;

pub type Span = std::ops::Range<usize>;

/// The text at `span`. Spans come from parsers, and a wrong one must not end the call.
pub fn slice<'t>(text: &'t str, span: &Span) -> &'t str {
    text.get(span.clone()).unwrap_or_default()
}

pub fn tail(text: &str, start: usize) -> &str {
    text.get(start..).unwrap_or_default()
}

/// Each line's span, without its line end.
pub fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = start..start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        start = line.end + if tail(text, line.end).starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// Whether `line` ends as a sentence does, whatever quotes and emphasis close after that.
pub fn ends_sentence(line: &str) -> bool {
    let closes = |c: char| c.is_whitespace() || "\"'”’»«“)]*_」".contains(c);
    line.trim_end_matches(closes).ends_with(['.', '!', '?', '。', '！', '？', '؟', '।'])
}

/// Whether `text` holds a run of plain words, as sentences do and names and settings do not.
pub fn reads_as_prose(text: &str) -> bool {
    const MIN_WORDS: usize = 4;
    let is_word = |word: &str| {
        let letters = word.trim_matches(['"', '\'', '.', ',', '!', '?']);
        !letters.is_empty() && letters.chars().all(char::is_alphabetic)
    };
    let mut run = 0;
    text.split_whitespace().any(|word| {
        run = if is_word(word) { run + 1 } else { 0 };
        run == MIN_WORDS
    })
}

/// A stretch of a passage's source.
#[derive(Clone)]
pub struct Item {
    pub span: Span,
    pub sort: Sort,
    /// A token's content, where it holds prose of its own.
    pub content: Option<Layout>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sort {
    /// Reads as it is written.
    Text,
    /// Reads as one space.
    Space,
    /// An entity or an escape.
    Spelled(char),
    Token(Role),
    /// No part of the grammar, as an icon is: a word inside a sentence, and fixed at its edge.
    Aside,
    /// Attributes in braces. They belong to the markup that they follow, or else stay where they are.
    Suffix,
    /// Pairs with the `End` of the same name.
    Start(Cow<'static, str>),
    End(Cow<'static, str>),
}

impl Item {
    pub fn new(span: Span, sort: Sort) -> Self {
        Self { span, sort, content: None }
    }

    pub fn is_token(&self) -> bool {
        !matches!(self.sort, Sort::Text | Sort::Space | Sort::Spelled(_))
    }

    /// What a reader sees of it, tokens aside.
    fn shown<'t>(&self, text: &'t str) -> impl Iterator<Item = char> + use<'t> {
        let (written, spelled) = match self.sort {
            Sort::Text => (slice(text, &self.span), None),
            Sort::Space => ("", Some(' ')),
            Sort::Spelled(c) => ("", Some(c)),
            _ => ("", None),
        };
        written.chars().chain(spelled)
    }
}

/// A layout made from front to back. Whatever it is not given is copied from the source.
pub struct Draft<'t> {
    text: &'t str,
    done: usize,
    layout: Layout,
}

impl<'t> Draft<'t> {
    pub fn new(text: &'t str, start: usize) -> Self {
        Self { text, done: start, layout: Layout::default() }
    }

    /// Has `layout` stand for `span`.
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

    /// Makes one passage of `items`. A tag among them that has no partner gets the role `lone`.
    pub fn passage<P: Place + 'static>(
        &mut self,
        mut items: Vec<Item>,
        lone: Role,
        place: impl FnOnce(&[usize], Spelling) -> P,
    ) {
        if !items.iter().any(|item| item.shown(self.text).any(char::is_alphabetic)) {
            for item in items {
                item.content.into_iter().for_each(|content| self.put(item.span.clone(), content));
            }
            return;
        }
        while items.pop_if(|item| item.sort == Sort::Space).is_some() {}
        items.drain(..items.iter().take_while(|item| item.sort == Sort::Space).count());
        let (Some(first), Some(last)) = (items.first(), items.last()) else { return };
        let span = first.span.start..last.span.end;
        arrange::arrange(&mut items, self.text, lone);
        let Prose { inlines, starts, spelling } = Prose::new(items, self.text, &span);
        let mut layout = Layout::default();
        layout.prose(slice(self.text, &span), inlines, Rc::new(place(&starts, spelling)));
        self.put(span, layout);
    }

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
