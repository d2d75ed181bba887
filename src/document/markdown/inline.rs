//! The items of one paragraph, heading or cell.

use super::events::{Event, Labels, Pair, Target};
use super::scan::Grammar;
use super::write::{Syntax, Writer};
use super::{Block, title};
use crate::document::DocumentError;
use crate::document::html::{Reader, Token};
use crate::document::prose::{
    Draft, EMPHASIS, Escapes, Item, LINK, Sort, Source, Span, ends_sentence, slice, tail,
};
use crate::message::{Layout, Role};
use std::collections::BTreeMap;
use std::rc::Rc;

type Events<'e> = &'e [(Event, Span)];

#[derive(Clone, Copy)]
pub struct Leaf<'s> {
    pub source: &'s Source<'s>,
    pub labels: &'s Rc<Labels>,
    /// The tags that the scan has read, by where they start.
    pub tags: &'s BTreeMap<usize, Token>,
    pub grammar: Grammar,
    pub block: Block,
}

/// A walk over a leaf's events. Its words are whatever lies between the markup.
struct Walk<'s, 'r> {
    leaf: Leaf<'s>,
    reader: &'r mut Reader<'s>,
    /// By where it starts, each token that must still be markup afterwards.
    syntax: BTreeMap<usize, Syntax>,
    done: usize,
    /// The end of the last event, past `done` when that was text.
    reached: usize,
    is_in_image: bool,
}

impl<'s> Leaf<'s> {
    /// Whether the link that `end` closes leads where its own `words` do, for want of its label.
    fn falls_back(&self, words: &str, end: &str) -> bool {
        let label = end.split(['[', ']']).nth(2).unwrap_or_default();
        self.grammar.tries_own_text && !self.labels.contains(label) && self.labels.contains(words)
    }

    pub fn lay_out(
        self,
        events: Events,
        reader: &mut Reader<'s>,
        draft: &mut Draft,
        is_in_image: bool,
    ) -> Result<(), DocumentError> {
        let Some((first, span)) = events.first() else { return Ok(()) };
        // The parser leaves the backslash of an escape out of its text.
        let is_escaped = slice(self.source.text, &(0..span.start)).ends_with('\\');
        let done = span.start - usize::from(matches!(first, Event::Text) && is_escaped);
        let syntax = BTreeMap::new();
        let mut walk = Walk { leaf: self, reader, syntax, done, reached: done, is_in_image };
        let mut rest = events;
        while !rest.is_empty() {
            rest = rest
                .get(walk.step(rest, is_in_image && rest.len() == events.len())?..)
                .unwrap_or_default();
        }
        walk.words_to(walk.reached);
        let Walk { mut syntax, .. } = walk;
        draft.passage(reader.take(), Role::Word, |starts, spelling| Writer {
            block: self.block,
            grammar: self.grammar,
            labels: Rc::clone(self.labels),
            syntax: starts
                .iter()
                .enumerate()
                .filter_map(|(i, at)| Some((i, syntax.remove(at)?)))
                .collect(),
            spelling,
        });
        Ok(())
    }
}

impl Walk<'_, '_> {
    /// Reads the first of `events`, and says how many it took.
    fn step(&mut self, events: Events, opens_image: bool) -> Result<usize, DocumentError> {
        let [(event, span), rest @ ..] = events else { return Ok(1) };
        let span = span.clone();
        match event {
            Event::Text => self.reached = self.reached.max(span.end),
            Event::SoftBreak => {
                let span = self.reached.min(span.start)..self.next_line(&span, rest);
                let sort =
                    if self.ends_line(&span) { Sort::Token(Role::Break) } else { Sort::Space };
                self.push(Item::new(span, sort), None);
            }
            Event::HardBreak => {
                let span = span.start..self.next_line(&span, rest);
                self.push(Item::new(span, Sort::Token(Role::Break)), Some(Syntax::Atom));
            }
            Event::Atom => {
                let item = Item::new(self.with_suffix(span), Sort::Token(Role::Word));
                self.push(item, Some(Syntax::Atom));
            }
            Event::Footnote => self.push(Item::new(span, Sort::Aside), Some(Syntax::Atom)),
            Event::Html => {
                self.words_to(span.start);
                self.syntax.insert(span.start, Syntax::Atom);
                (self.done, self.reached) = (span.end, span.end);
                match self.leaf.tags.get(&span.start) {
                    Some(tag) => self.reader.read(tag.clone())?,
                    None => self.reader.inline(span)?,
                }
            }
            Event::Start(Pair::Image(_)) if !opens_image => return self.image(events, span),
            Event::Start(pair) => {
                let (length, name) = match *pair {
                    Pair::Emphasis(length) => (length, EMPHASIS),
                    Pair::Link(_) => ("[".len(), LINK),
                    Pair::Image(_) => ("![".len(), LINK),
                };
                let item = Item::new(span.start..span.start + length, Sort::Start(name.into()));
                self.push(item, Some(Syntax::Open));
            }
            Event::End(Pair::Emphasis(length)) => {
                let span = self.with_suffix(span.end.saturating_sub(*length)..span.end);
                self.push(Item::new(span, Sort::End(EMPHASIS.into())), Some(Syntax::Close));
            }
            Event::End(Pair::Link(target) | Pair::Image(target)) => self.end_link(*target, span),
            Event::Boundary(_) | Event::HtmlBlock { .. } => {}
        }
        Ok(1)
    }

    /// `span` with the attributes that follow it, which must move with it.
    fn with_suffix(&self, span: Span) -> Span {
        match self.leaf.source.mark_at(span.end) {
            Some(mark) if mark.sort == Sort::Suffix => span.start..mark.span.end,
            _ => span,
        }
    }

    fn push(&mut self, item: Item, syntax: Option<Syntax>) {
        self.words_to(item.span.start);
        self.syntax.extend(syntax.map(|syntax| (item.span.start, syntax)));
        (self.done, self.reached) = (item.span.end, item.span.end);
        self.reader.push(item);
    }

    fn words_to(&mut self, end: usize) {
        for item in self.leaf.source.items(self.done..end, Escapes::Markdown) {
            if item.is_token() && self.leaf.source.mark_at(item.span.start).is_some() {
                let opens = matches!(item.sort, Sort::Start(_));
                self.syntax.insert(
                    item.span.start,
                    if opens { Syntax::OpeningMark } else { Syntax::Mark },
                );
            }
            self.reader.push(item);
        }
    }

    /// Where the words go on after a line end, past the indent and the quote marks.
    fn next_line(&self, line_end: &Span, rest: Events) -> usize {
        let text = self.leaf.source.text;
        let start =
            text.len() - tail(text, line_end.end).trim_start_matches([' ', '\t', '>']).len();
        let next = rest.first().map(|(_, next)| next.start).filter(|&next| next >= line_end.end);
        next.map_or(start, |next| next.min(start))
    }

    /// Whether a line end is worth keeping: it follows a sentence, or the next line is set apart,
    /// as `**Label:**`, a definition or a row is.
    fn ends_line(&self, line_end: &Span) -> bool {
        let text = self.leaf.source.text;
        let (before, after) = (slice(text, &(0..line_end.start)), tail(text, line_end.end));
        let line = before.rsplit(['\r', '\n']).next().unwrap_or_default();
        let next = after.split(['\r', '\n']).next().unwrap_or_default();
        let bold = next.strip_prefix("**").and_then(|bold| bold.split_once("**"));
        let word = line.rsplit(' ').next().unwrap_or_default();
        let is_short_form = ["e.g.", "i.e.", "vs.", "cf.", "Dr.", "Mr.", "Mrs.", "Ms.", "St."]
            .contains(&word.trim_start_matches('('));
        self.leaf.grammar.keeps_line_ends
            || ends_sentence(line) && !is_short_form && !next.starts_with(char::is_lowercase)
            || ["|", ":", "• ", "<!--"].iter().any(|mark| next.starts_with(mark))
            || bold.is_some_and(|(label, rest)| label.ends_with(':') || rest.starts_with(':'))
    }

    /// An image is one token, whose description is a passage of its own.
    fn image(&mut self, events: Events, span: Span) -> Result<usize, DocumentError> {
        let ends =
            |(event, whole): &(Event, Span)| matches!(event, Event::End(_)) && *whole == span;
        let count = events.iter().position(ends).map_or(events.len(), |end| end + 1);
        let mut item = Item::new(self.with_suffix(span.clone()), Sort::Aside);
        if !self.is_in_image {
            let source = self.leaf.source;
            let mut draft = Draft::new(source.text, span.start);
            let inside = events.get(..count).unwrap_or_default();
            self.leaf.lay_out(inside, &mut Reader::new(source), &mut draft, true)?;
            item.content = Some(draft.finish(item.span.end));
        }
        self.push(item, Some(Syntax::Atom));
        Ok(count)
    }

    fn end_link(&mut self, target: Target, whole: Span) {
        let source = self.leaf.source;
        let bracket = slice(&source.view, &(self.reached..whole.end)).find(']').unwrap_or(0);
        let mut item =
            Item::new(self.with_suffix(self.reached + bracket..whole.end), Sort::End(LINK.into()));
        let words = || own_label(slice(source.text, &(whole.start..item.span.start)));
        let syntax = match target {
            Target::OwnText => Syntax::CloseLabel(words()),
            Target::Unknown if self.leaf.falls_back(&words(), slice(source.text, &item.span)) => {
                Syntax::CloseLabel(words())
            }
            _ => Syntax::Close,
        };
        if target == Target::Titled {
            item.content = Some(titled(source, &item.span, whole.end));
        }
        self.push(item, Some(syntax));
    }
}

/// The label that the start of a link, `[some words`, stands for.
fn own_label(start: &str) -> String {
    let words = start.split_once('[').map_or(start, |(_, words)| words);
    let lines = words.lines().enumerate().map(|(index, line)| match index {
        0 => line,
        _ => line.trim_start_matches([' ', '\t', '>']),
    });
    lines.collect::<Vec<_>>().join(" ")
}

/// The end of a link, whose title stands before the parenthesis that ends at `link_end`.
fn titled(source: &Source, span: &Span, link_end: usize) -> Layout {
    let mut draft = Draft::new(source.text, span.start);
    title::lay_out(source, span.start..link_end.saturating_sub(")".len()), &mut draft);
    draft.finish(span.end)
}
