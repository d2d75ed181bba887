use super::{Item, Sort, Span, entity, slice, tail, template};
use crate::message::Role;

/// Markup to neither HTML nor Markdown, and punctuation as the delimiters that it covers are.
pub const FILLER: char = '{';
/// Longer than any footnote's label, so that the search for its end is bounded.
const MAX_FOOTNOTE_BYTES: usize = 100;
/// How far back the start of a URL is looked for.
const MAX_URL_BYTES: usize = 200;

/// A document's text, and the view of it that its parser gets.
pub struct Source<'t> {
    pub text: &'t str,
    /// As long as `text`, with whatever would mislead the parser covered.
    pub view: String,
    /// Template tags and a flavor's inline syntax, in order.
    marks: Vec<Item>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Escapes {
    None,
    Entities,
    Markdown,
}

impl<'t> Source<'t> {
    pub fn plain(text: &'t str) -> Self {
        Self::marked(text, Vec::new())
    }

    pub fn html(text: &'t str) -> Self {
        Self::marked(text, template::in_html(text))
    }

    /// `text`, in which each of `marks` is one item, whatever it holds.
    pub fn marked(text: &'t str, marks: Vec<Item>) -> Self {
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
    pub fn mark_at(&self, start: usize) -> Option<&Item> {
        self.marks.get(self.marks.binary_search_by_key(&start, |mark| mark.span.start).ok()?)
    }

    /// The items of a stretch that holds no markup.
    pub fn items(&self, span: Span, escapes: Escapes) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        let first_mark = self.marks.partition_point(|mark| mark.span.end <= span.start);
        let mut marks = self.marks.iter().skip(first_mark).peekable();
        let mut at = span.start;
        while at < span.end {
            let rest = slice(&self.view, &(at..span.end));
            let (sort, length) = match marks.next_if(|mark| mark.span.start <= at) {
                // A URL stays one token, whatever values it holds.
                Some(mark)
                    if mark.sort == Sort::Token(Role::Word)
                        && self.ends_in_url(&(span.start..at)) =>
                {
                    (Sort::Text, mark.span.end.min(span.end).saturating_sub(at))
                }
                Some(mark) if mark.span.start == at && mark.span.end <= span.end => {
                    items.push(mark.clone());
                    at = mark.span.end;
                    continue;
                }
                Some(cut) => {
                    (Sort::Token(Role::Break), cut.span.end.min(span.end).saturating_sub(at))
                }
                // An escape never reaches into a mark.
                None => {
                    let until = marks.peek().map_or(span.end, |mark| mark.span.start.min(span.end));
                    next(slice(&self.view, &(at..until)), escapes)
                }
            };
            let is_between_words = rest.starts_with(' ') && length == 1 && at + 1 < span.end;
            match items.last_mut() {
                Some(last) if last.sort == Sort::Text && sort == Sort::Text => {
                    last.span.end += length;
                }
                Some(last)
                    if last.sort == Sort::Text
                        && is_between_words
                        && !tail(rest, 1).starts_with(FILLER) =>
                {
                    last.span.end += 1;
                }
                _ if length == 0 => {}
                _ => items.push(Item::new(at..at + length, sort)),
            }
            at += length;
        }
        items
    }

    fn ends_in_url(&self, span: &Span) -> bool {
        let start = self.view.ceil_char_boundary(span.end.saturating_sub(MAX_URL_BYTES));
        let near = slice(&self.view, &(start.max(span.start)..span.end));
        tail(self.text, span.end).starts_with("{{")
            && near.rsplit(char::is_whitespace).next().is_some_and(|word| word.contains("://"))
    }
}

fn next(rest: &str, escapes: Escapes) -> (Sort, usize) {
    let mut chars = rest.chars();
    let special = match (chars.next(), chars.next(), escapes) {
        (Some(c), ..) if c.is_ascii_whitespace() => {
            Some((Sort::Space, rest.len() - rest.trim_ascii_start().len()))
        }
        (Some('&'), _, Escapes::Entities) => entity::read(rest, false),
        (Some('&'), _, Escapes::Markdown) => entity::read(rest, true),
        (Some('\\'), Some(c), Escapes::Markdown) if c.is_ascii_punctuation() => {
            Some((Sort::Spelled(c), 2))
        }
        // A footnote that is defined in another file.
        (Some('['), Some('^'), Escapes::Markdown) => {
            let label = rest.bytes().take(MAX_FOOTNOTE_BYTES).take_while(|&byte| byte > b' ');
            let end = label.enumerate().find(|&(_, byte)| byte == b']');
            end.map(|(end, _)| (Sort::Token(Role::Word), end + 1))
        }
        _ => None,
    };
    special.unwrap_or((Sort::Text, rest.chars().next().map_or(1, char::len_utf8)))
}
