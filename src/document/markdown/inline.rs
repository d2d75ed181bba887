//! The items of one paragraph, heading or cell.

use super::events::{Event, InlinePair, Labels, LinkTarget, SpannedEvent};
use super::leaf_kind::LeafKind;
use super::scan::FlavorGrammar;
use super::title;
use super::token_syntax::TokenSyntax;
use super::write::Writer;
use crate::document::DocumentError;
use crate::document::html::{HtmlReader, HtmlToken};
use crate::document::prose::{
    EMPHASIS, Escapes, ItemKind, LINK, LayoutBuilder, ProseItem, SourceText, Span, ends_sentence,
    slice, tail,
};
use crate::message::{Layout, Role};
use std::collections::BTreeMap;
use std::rc::Rc;

type Events<'e> = &'e [SpannedEvent];

/// A paragraph, a heading or a cell, with what it must know of its page.
#[derive(Clone, Copy)]
pub struct Leaf<'s> {
    pub source: &'s SourceText<'s>,
    pub labels: &'s Rc<Labels>,
    /// The tags that the scan has read, by where they start.
    pub tags: &'s BTreeMap<usize, HtmlToken>,
    pub grammar: FlavorGrammar,
    pub block: LeafKind,
}

/// A walk over a leaf's events. Its words are whatever lies between the markup.
struct LeafWalk<'s, 'r> {
    leaf: Leaf<'s>,
    reader: &'r mut HtmlReader<'s>,
    /// By where it starts, each token that must still be markup afterwards.
    syntax: BTreeMap<usize, TokenSyntax>,
    /// Up to this offset, the source has been cut into items.
    done: usize,
    /// The end of the last event, past `done` when that was text.
    reached: usize,
    is_in_image: bool,
}

impl<'s> Leaf<'s> {
    /// Whether the link that `end` closes has a label that is not defined, so that the flavor takes
    /// its `words` for the label.
    fn falls_back(&self, words: &str, end: &str) -> bool {
        let label = end.split(['[', ']']).nth(2).unwrap_or_default();
        self.grammar.tries_own_text && !self.labels.contains(label) && self.labels.contains(words)
    }

    /// Makes one passage of `events`. With `is_in_image`, they are an image and its description.
    pub fn lay_out(
        self,
        events: Events,
        reader: &mut HtmlReader<'s>,
        builder: &mut LayoutBuilder,
        is_in_image: bool,
    ) -> Result<(), DocumentError> {
        let Some(SpannedEvent { event: first, span }) = events.first() else { return Ok(()) };
        // The parser leaves the backslash of an escape out of its text.
        let is_escaped = slice(self.source.text, &(0..span.start)).ends_with('\\');
        let done = span.start - usize::from(matches!(first, Event::Text) && is_escaped);
        let syntax = BTreeMap::new();
        let mut walk = LeafWalk { leaf: self, reader, syntax, done, reached: done, is_in_image };
        let mut rest = events;
        while !rest.is_empty() {
            let opens_image = is_in_image && rest.len() == events.len();
            let taken = walk.step(rest, opens_image)?;
            rest = rest.get(taken..).unwrap_or_default();
        }
        walk.words_to(walk.reached);
        let LeafWalk { mut syntax, .. } = walk;
        builder.passage(reader.take(), Role::Word, |starts, spelling| Writer {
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

impl LeafWalk<'_, '_> {
    /// Reads the first of `events`, and says how many it took.
    fn step(&mut self, events: Events, opens_image: bool) -> Result<usize, DocumentError> {
        let [SpannedEvent { event, span }, rest @ ..] = events else { return Ok(1) };
        let span = span.clone();
        match event {
            Event::Text => self.reached = self.reached.max(span.end),
            Event::SoftBreak => {
                let span = self.reached.min(span.start)..self.next_line(&span, rest);
                let kind = if self.ends_line(&span) {
                    ItemKind::Token(Role::Break)
                } else {
                    ItemKind::Space
                };
                self.push(ProseItem::new(span, kind), None);
            }
            Event::HardBreak => {
                let span = span.start..self.next_line(&span, rest);
                self.push(
                    ProseItem::new(span, ItemKind::Token(Role::Break)),
                    Some(TokenSyntax::Atom),
                );
            }
            Event::Atom => {
                let item = ProseItem::new(self.with_suffix(span), ItemKind::Token(Role::Word));
                self.push(item, Some(TokenSyntax::Atom));
            }
            Event::Footnote => {
                self.push(ProseItem::new(span, ItemKind::Aside), Some(TokenSyntax::Atom))
            }
            Event::Html => {
                self.words_to(span.start);
                self.syntax.insert(span.start, TokenSyntax::Atom);
                (self.done, self.reached) = (span.end, span.end);
                match self.leaf.tags.get(&span.start) {
                    Some(tag) => self.reader.read(tag.clone())?,
                    None => self.reader.inline(span)?,
                }
            }
            Event::Start(InlinePair::Image(_)) if !opens_image => return self.image(events, span),
            Event::Start(pair) => {
                let (length, name) = match *pair {
                    InlinePair::Emphasis(length) => (length, EMPHASIS),
                    InlinePair::Link(_) => ("[".len(), LINK),
                    InlinePair::Image(_) => ("![".len(), LINK),
                };
                let item =
                    ProseItem::new(span.start..span.start + length, ItemKind::Start(name.into()));
                self.push(item, Some(TokenSyntax::Open));
            }
            Event::End(InlinePair::Emphasis(length)) => {
                let span = self.with_suffix(span.end.saturating_sub(*length)..span.end);
                self.push(
                    ProseItem::new(span, ItemKind::End(EMPHASIS.into())),
                    Some(TokenSyntax::Close),
                );
            }
            Event::End(InlinePair::Link(target) | InlinePair::Image(target)) => {
                self.end_link(*target, span)
            }
            Event::Boundary(_) | Event::HtmlBlock { .. } => {}
        }
        Ok(1)
    }

    /// `span` with the attributes that follow it, which must move with it.
    fn with_suffix(&self, span: Span) -> Span {
        match self.leaf.source.mark_at(span.end) {
            Some(mark) if mark.kind == ItemKind::Suffix => span.start..mark.span.end,
            _ => span,
        }
    }

    fn push(&mut self, item: ProseItem, syntax: Option<TokenSyntax>) {
        self.words_to(item.span.start);
        self.syntax.extend(syntax.map(|syntax| (item.span.start, syntax)));
        (self.done, self.reached) = (item.span.end, item.span.end);
        self.reader.push(item);
    }

    fn words_to(&mut self, end: usize) {
        for item in self.leaf.source.items(self.done..end, Escapes::Markdown) {
            if item.is_token() && self.leaf.source.mark_at(item.span.start).is_some() {
                let opens = matches!(item.kind, ItemKind::Start(_));
                self.syntax.insert(
                    item.span.start,
                    if opens { TokenSyntax::OpeningMark } else { TokenSyntax::Mark },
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
        let next = rest.first().map(|next| next.span.start).filter(|&next| next >= line_end.end);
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
        let ends = |one: &SpannedEvent| matches!(one.event, Event::End(_)) && one.span == span;
        let count = events.iter().position(ends).map_or(events.len(), |end| end + 1);
        let mut item = ProseItem::new(self.with_suffix(span.clone()), ItemKind::Aside);
        if !self.is_in_image {
            let source = self.leaf.source;
            let mut builder = LayoutBuilder::new(source.text, span.start);
            let inside = events.get(..count).unwrap_or_default();
            self.leaf.lay_out(inside, &mut HtmlReader::new(source), &mut builder, true)?;
            item.content = Some(builder.finish(item.span.end));
        }
        self.push(item, Some(TokenSyntax::Atom));
        Ok(count)
    }

    fn end_link(&mut self, target: LinkTarget, whole: Span) {
        let source = self.leaf.source;
        let bracket = slice(&source.view, &(self.reached..whole.end)).find(']').unwrap_or(0);
        let mut item = ProseItem::new(
            self.with_suffix(self.reached + bracket..whole.end),
            ItemKind::End(LINK.into()),
        );
        let words = || own_label(slice(source.text, &(whole.start..item.span.start)));
        let syntax = match target {
            LinkTarget::OwnText => TokenSyntax::CloseLabel(words()),
            LinkTarget::Unknown
                if self.leaf.falls_back(&words(), slice(source.text, &item.span)) =>
            {
                TokenSyntax::CloseLabel(words())
            }
            _ => TokenSyntax::Close,
        };
        if target == LinkTarget::Titled {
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
fn titled(source: &SourceText, span: &Span, link_end: usize) -> Layout {
    let mut builder = LayoutBuilder::new(source.text, span.start);
    title::lay_out(source, span.start..link_end.saturating_sub(")".len()), &mut builder);
    builder.finish(span.end)
}
