//! The parser's events, cut down to what a layout needs.

use super::input::ParserInput;
use super::leaf_kind::LeafKind;
use crate::document::prose::{SourceText, Span, lines, slice, tail};
use crate::document::{DocumentError, MAX_DEPTH};
use pulldown_cmark::{self as cmark, BrokenLink, CowStr, LinkType, Options, Parser, Tag, TagEnd};
use std::collections::HashSet;
use std::rc::Rc;

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

/// An event, and where it stands in the page.
pub struct SpannedEvent {
    pub event: Event,
    pub span: Span,
}

pub enum Event {
    /// A block starts or ends. Prose that follows it stands in this kind of block.
    Boundary(LeafKind),
    /// `opening` is where its first line ends if that is one tag, and otherwise its start.
    HtmlBlock {
        opening: usize,
    },
    Text,
    SoftBreak,
    HardBreak,
    /// Code or an autolink.
    Atom,
    Footnote,
    Html,
    Start(InlinePair),
    End(InlinePair),
}

/// Inline markup that holds words.
#[derive(Clone, Copy, PartialEq)]
pub enum InlinePair {
    /// With the length of its delimiter.
    Emphasis(usize),
    Link(LinkTarget),
    Image(LinkTarget),
}

/// How a link or an image names its destination.
#[derive(Clone, Copy, PartialEq)]
pub enum LinkTarget {
    /// In parentheses, with a title.
    Titled,
    /// The link's own text is the label of its definition.
    OwnText,
    /// Its label is not defined in this page.
    Unknown,
    Other,
}

impl Event {
    pub fn is_inline(&self) -> bool {
        !matches!(self, Self::Boundary(_) | Self::HtmlBlock { .. })
    }
}

/// The labels that the document defines.
pub struct Labels {
    own: HashSet<String>,
    /// For a title, those of the page that it stands in.
    outer: Option<Rc<Labels>>,
}

impl Labels {
    pub fn new(labels: &[String], outer: Option<Rc<Self>>) -> Self {
        Self { own: labels.iter().map(|label| fold(label)).collect(), outer }
    }

    pub fn contains(&self, label: &str) -> bool {
        self.own.contains(&fold(label))
            || self.outer.as_ref().is_some_and(|outer| outer.contains(label))
    }

    /// The parser's callback for a link whose definition it has not seen. It gives an empty
    /// destination and title where that is a link all the same. `[text][label]` always is, since
    /// the text may be part of a larger whole.
    pub fn resolve<'t>(&self, link: &BrokenLink<'t>) -> Option<(CowStr<'t>, CowStr<'t>)> {
        let is_link = link.link_type == LinkType::Reference && !link.reference.starts_with('^')
            || self.contains(&link.reference);
        if is_link { Some(("".into(), "".into())) } else { None }
    }
}

fn fold(label: &str) -> String {
    label.to_lowercase().to_uppercase()
}

pub struct ParsedEvents {
    pub events: Vec<SpannedEvent>,
    pub labels: Labels,
    /// The link definitions that have a title.
    pub definitions: Vec<Span>,
}

/// Parses `input`. `labels` are those that the page defines where the parser does not see it. The
/// spans are those of `source`, in whose view the quote marks inside HTML are covered.
pub fn parse(
    input: &ParserInput,
    mut labels: Labels,
    source: &mut SourceText,
) -> Result<ParsedEvents, DocumentError> {
    let options = OPTIONS | Options::ENABLE_HEADING_ATTRIBUTES;
    let resolve = Some(|link| labels.resolve(&link));
    let parser = Parser::new_with_broken_link_callback(&input.text, options, resolve);
    let defined = parser.reference_definitions();
    let defined_labels: Vec<_> = defined.iter().map(|(label, _)| fold(label)).collect();
    // `[//]: # (words)` is how comments are written.
    let titled = defined.iter().filter(|(_, link)| link.title.is_some() && link.dest.len() > 1);
    let definitions = titled.map(|(_, link)| input.in_page(&link.span)).collect();

    let mut reader = EventReader { view: &source.view, events: Vec::new(), prefixes: Vec::new() };
    reader.read(parser.into_offset_iter().map(|(event, span)| (event, input.in_page(&span))))?;
    let EventReader { events, prefixes, .. } = reader;
    for prefix in prefixes {
        source.cover(prefix, ' ');
    }
    labels.own.extend(defined_labels);
    Ok(ParsedEvents { events, labels, definitions })
}

/// The span of `tag`, with the `[]` of `[text][]` that the parser leaves out.
pub fn whole_span(tag: &Tag, span: Span, view: &str) -> Span {
    let is_collapsed = matches!(
        tag,
        Tag::Link { link_type, .. } | Tag::Image { link_type, .. }
            if matches!(link_type, LinkType::Collapsed | LinkType::CollapsedUnknown)
    );
    let is_cut = is_collapsed && tail(view, span.end).starts_with("[]");
    let is_cut = is_cut && !slice(view, &span).ends_with("[]");
    span.start..span.end + if is_cut { 2 } else { 0 }
}

/// Turns the parser's events into ours.
struct EventReader<'v> {
    view: &'v str,
    events: Vec<SpannedEvent>,
    /// The quote marks and indents at the start of lines of HTML.
    prefixes: Vec<Span>,
}

impl<'v> EventReader<'v> {
    fn read(
        &mut self,
        mut parsed: impl Iterator<Item = (cmark::Event<'v>, Span)>,
    ) -> Result<(), DocumentError> {
        let mut open = Vec::new();
        while let Some((event, mut span)) = parsed.next() {
            let event = match event {
                cmark::Event::Start(Tag::CodeBlock(_)) => {
                    parsed.find(|(event, _)| *event == cmark::Event::End(TagEnd::CodeBlock));
                    Event::Boundary(LeafKind::Paragraph)
                }
                cmark::Event::Start(Tag::Link {
                    link_type: LinkType::Autolink | LinkType::Email,
                    ..
                }) => {
                    parsed.find(|(event, _)| *event == cmark::Event::End(TagEnd::Link));
                    Event::Atom
                }
                cmark::Event::Start(Tag::HtmlBlock) => self.html_block(&mut span, &mut parsed),
                cmark::Event::Start(tag) => {
                    if open.len() == MAX_DEPTH {
                        return Err(DocumentError::too_deep(self.view, span.start));
                    }
                    span = whole_span(&tag, span, self.view);
                    let pair = pair(&tag, slice(self.view, &span));
                    open.push(pair.map(|pair| (pair, span.clone())));
                    pair.map_or_else(|| Event::Boundary(self.block(&tag, &span)), Event::Start)
                }
                cmark::Event::End(_) => match open.pop().flatten() {
                    Some((pair, whole)) => {
                        span = whole;
                        Event::End(pair)
                    }
                    None => Event::Boundary(LeafKind::Paragraph),
                },
                cmark::Event::Text(_) => Event::Text,
                cmark::Event::SoftBreak => Event::SoftBreak,
                cmark::Event::HardBreak => Event::HardBreak,
                cmark::Event::FootnoteReference(_) => Event::Footnote,
                cmark::Event::InlineHtml(_) | cmark::Event::Html(_) => self.inline_html(&span),
                cmark::Event::Code(_)
                | cmark::Event::InlineMath(_)
                | cmark::Event::DisplayMath(_) => Event::Atom,
                cmark::Event::Rule | cmark::Event::TaskListMarker(_) => {
                    Event::Boundary(LeafKind::Paragraph)
                }
            };
            self.events.push(SpannedEvent { event, span });
        }
        Ok(())
    }

    fn block(&self, tag: &Tag, span: &Span) -> LeafKind {
        match tag {
            Tag::TableCell => LeafKind::Cell,
            Tag::Heading { .. } if lines(slice(self.view, span)).nth(1).is_none() => {
                LeafKind::Heading
            }
            _ => LeafKind::Paragraph,
        }
    }

    /// Reads the lines of a block of HTML, and widens `span` to hold them.
    fn html_block(
        &mut self,
        span: &mut Span,
        parsed: &mut impl Iterator<Item = (cmark::Event<'v>, Span)>,
    ) -> Event {
        let inside = parsed.take_while(|(event, _)| !matches!(event, cmark::Event::End(_)));
        span.end = span.start;
        for (_, line) in inside.filter(|(event, _)| matches!(event, cmark::Event::Html(_))) {
            if slice(self.view, &(span.end..line.start)).contains('>') {
                let gap =
                    slice(self.view, &(span.end..line.start)).trim_start_matches(['\r', '\n']);
                self.prefixes.push(line.start - gap.len()..line.start);
            }
            span.end = line.end;
        }
        let written = slice(self.view, span);
        let first = slice(written, &lines(written).next().unwrap_or_default()).trim_end();
        let is_one_tag = first.ends_with('>') && first.matches(['<', '>']).count() == 2;
        let is_ordinary =
            !["<!", "<?", "<script", "<style", "<textarea", "<title", "<noscript", "<iframe"]
                .iter()
                .any(|start| first.trim_start().to_ascii_lowercase().starts_with(start));
        Event::HtmlBlock {
            opening: span.start + if is_one_tag && is_ordinary { first.len() } else { 0 },
        }
    }

    fn inline_html(&mut self, span: &Span) -> Event {
        let written = slice(self.view, &(span.start..span.end.saturating_sub(1)));
        for line in lines(written).skip(1) {
            let rest = slice(written, &line).trim_start_matches([' ', '\t', '>']);
            self.prefixes.push(span.start + line.start..span.start + line.end - rest.len());
        }
        Event::Html
    }
}

fn pair(tag: &Tag, written: &str) -> Option<InlinePair> {
    let target = |link_type: &LinkType, title: &str| match link_type {
        LinkType::Inline if !title.is_empty() => LinkTarget::Titled,
        LinkType::Shortcut
        | LinkType::ShortcutUnknown
        | LinkType::Collapsed
        | LinkType::CollapsedUnknown => LinkTarget::OwnText,
        LinkType::ReferenceUnknown => LinkTarget::Unknown,
        _ => LinkTarget::Other,
    };
    Some(match tag {
        Tag::Emphasis => InlinePair::Emphasis(1),
        Tag::Strong => InlinePair::Emphasis(2),
        Tag::Strikethrough => InlinePair::Emphasis(if written.starts_with("~~") { 2 } else { 1 }),
        Tag::Link { link_type, title, .. } => InlinePair::Link(target(link_type, title)),
        Tag::Image { link_type, title, .. } => InlinePair::Image(target(link_type, title)),
        _ => return None,
    })
}
