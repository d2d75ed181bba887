//! A document's text, with the stretches hidden that its parser must not read, and the cutting of
//! plain stretches into items.

use super::item::{ItemKind, ProseItem};
use super::text::{Span, slice, tail};
use super::{entity, template};
use crate::message::Role;

/// Stands in the view for what is hidden. Neither HTML nor Markdown reads it as markup, and it is
/// punctuation like the delimiters that it covers, so emphasis beside it opens and closes as
/// before.
pub const FILLER: char = '{';
/// Longer than any footnote's label, so that the search for its end is bounded.
const MAX_FOOTNOTE_BYTES: usize = 100;
/// How far back the start of a URL is looked for.
const MAX_URL_BYTES: usize = 200;

/// A document's text, and the view of it that its parser gets.
pub struct SourceText<'t> {
    pub text: &'t str,
    /// As long as `text`, with whatever would mislead the parser covered.
    pub view: String,
    /// Template tags and a flavor's inline syntax, in order.
    marks: Vec<ProseItem>,
}

/// How a format spells the characters that it cannot write as they are.
#[derive(Clone, Copy, PartialEq)]
pub enum Escapes {
    None,
    Entities,
    /// Entities that end in a semicolon, and a backslash before punctuation.
    Markdown,
}

impl<'t> SourceText<'t> {
    /// `text`, with nothing hidden.
    pub fn plain(text: &'t str) -> Self {
        Self::marked(text, Vec::new())
    }

    /// `text`, with the tags of templates hidden.
    pub fn html(text: &'t str) -> Self {
        Self::marked(text, template::in_html(text))
    }

    /// `text`, in which each of `marks` is one item, whatever it holds.
    pub fn marked(text: &'t str, marks: Vec<ProseItem>) -> Self {
        let mut source = Self { text, view: text.into(), marks: Vec::new() };
        for mark in &marks {
            source.cover(mark.span.clone(), FILLER);
        }
        Self { marks, ..source }
    }

    /// Hides `span` from the parser behind an ASCII `filler`.
    pub fn cover(&mut self, span: Span, filler: char) {
        if self.view.get(span.clone()).is_some() {
            let covered: String = std::iter::repeat_n(filler, span.len()).collect();
            self.view.replace_range(span, &covered);
        }
    }

    /// The mark that starts at `start`.
    pub fn mark_at(&self, start: usize) -> Option<&ProseItem> {
        self.marks.get(self.marks.binary_search_by_key(&start, |mark| mark.span.start).ok()?)
    }

    /// The items of a stretch that holds no markup.
    pub fn items(&self, span: Span, escapes: Escapes) -> Vec<ProseItem> {
        let mut items: Vec<ProseItem> = Vec::new();
        let first_mark = self.marks.partition_point(|mark| mark.span.end <= span.start);
        let mut marks = self.marks.iter().skip(first_mark).peekable();
        let mut at = span.start;
        while at < span.end {
            let item = match marks.next_if(|mark| mark.span.start <= at) {
                Some(mark) => self.item_of_mark(mark, at, &span),
                None => {
                    // An escape never reaches into a mark.
                    let until = marks.peek().map_or(span.end, |mark| mark.span.start.min(span.end));
                    first_item(slice(&self.view, &(at..until)), at, escapes)
                }
            };
            at = item.span.end;
            match items.last_mut() {
                Some(last) if last.kind == ItemKind::Text && self.extends_text(&item, span.end) => {
                    last.span.end = item.span.end;
                }
                _ if item.span.is_empty() => {}
                _ => items.push(item),
            }
        }
        items
    }

    /// What `mark` is from `at` on, inside the stretch `within`.
    fn item_of_mark(&self, mark: &ProseItem, at: usize, within: &Span) -> ProseItem {
        let span = at..mark.span.end.min(within.end).max(at);
        if mark.kind == ItemKind::Token(Role::Word) && self.ends_in_url(&(within.start..at)) {
            // A URL stays one token, whatever values of a template it holds.
            ProseItem::new(span, ItemKind::Text)
        } else if span == mark.span {
            mark.clone()
        } else {
            // Only part of it lies in this stretch, so that part must stay where it is.
            ProseItem::new(span, ItemKind::Token(Role::Break))
        }
    }

    /// Whether `item` is more text, or one space between two words of a stretch that runs to `end`.
    fn extends_text(&self, item: &ProseItem, end: usize) -> bool {
        let is_between_words = slice(&self.view, &item.span) == " "
            && item.span.end < end
            && !tail(&self.view, item.span.end).starts_with(FILLER);
        item.kind == ItemKind::Text || is_between_words
    }

    fn ends_in_url(&self, span: &Span) -> bool {
        let start = self.view.ceil_char_boundary(span.end.saturating_sub(MAX_URL_BYTES));
        let near = slice(&self.view, &(start.max(span.start)..span.end));
        tail(self.text, span.end).starts_with("{{")
            && near.rsplit(char::is_whitespace).next().is_some_and(|word| word.contains("://"))
    }
}

/// The character, run of spaces or escape that `rest` starts with. `rest` stands at `start`.
fn first_item(rest: &str, start: usize, escapes: Escapes) -> ProseItem {
    let item = |length: usize, kind| ProseItem::new(start..start + length, kind);
    let mut chars = rest.chars();
    let special = match (chars.next(), chars.next(), escapes) {
        (Some(c), ..) if c.is_ascii_whitespace() => {
            Some(item(rest.len() - rest.trim_ascii_start().len(), ItemKind::Space))
        }
        (Some('&'), _, Escapes::Entities) => entity::read(rest, start, false),
        (Some('&'), _, Escapes::Markdown) => entity::read(rest, start, true),
        (Some('\\'), Some(c), Escapes::Markdown) if c.is_ascii_punctuation() => {
            Some(item(2, ItemKind::Spelled(c)))
        }
        // A footnote that is defined in another file.
        (Some('['), Some('^'), Escapes::Markdown) => {
            let mut label = rest.bytes().take(MAX_FOOTNOTE_BYTES).take_while(|&byte| byte > b' ');
            label
                .position(|byte| byte == b']')
                .map(|end| item(end + 1, ItemKind::Token(Role::Word)))
        }
        _ => None,
    };
    special.unwrap_or_else(|| item(rest.chars().next().map_or(1, char::len_utf8), ItemKind::Text))
}
