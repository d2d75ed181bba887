//! A page's headings and links, which is all that keeping its links takes.

use super::events::{Labels, OPTIONS};
use super::input::ParserInput;
use super::scan::{Link, MarkKind, ScanFindings};
use crate::document::prose::{FILLER, ItemKind, Span, lines, slice, tail};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The headings and the links of a page, in order.
#[derive(Clone, Default)]
pub struct Outline {
    pub headings: Vec<Heading>,
    pub links: Vec<Link>,
    /// Whether the page gives anything attributes in braces, which shows that its site reads them.
    pub has_attributes: bool,
}

/// A heading, with all that decides its anchor.
#[derive(Clone)]
pub struct Heading {
    /// As a reader sees them.
    pub words: String,
    /// The id that the page itself gives it.
    pub id: Option<String>,
    /// From its `#` to the end of its words and attributes.
    pub span: Span,
    /// Whether it ends in braces that hold attributes.
    pub has_attributes: bool,
    /// Whether an id could be added. Flavors disagree on its place beside a closing `##`.
    pub takes_id: bool,
}

impl Outline {
    pub(super) fn of(text: &str, findings: ScanFindings) -> Self {
        let input = ParserInput::new(&findings);
        let labels = Labels::new(&findings.labels, None);
        let options = OPTIONS | Options::ENABLE_HEADING_ATTRIBUTES;
        let parser = Parser::new_with_broken_link_callback(
            &input.text,
            options,
            Some(|link| labels.resolve(&link)),
        );
        let mut events =
            parser.into_offset_iter().map(|(event, span)| (event, input.in_page(&span)));
        let mut headings = Vec::new();
        while let Some((event, span)) = events.next() {
            // The scan disguises blocks as empty headings.
            if matches!(event, Event::Start(Tag::Heading { .. }))
                && slice(&findings.disguised, &span).trim() != "#"
            {
                let inside = events
                    .by_ref()
                    .take_while(|(event, _)| !matches!(event, Event::End(TagEnd::Heading(_))));
                headings.push(Heading::new(text, &span, words(text, inside)));
            }
        }
        let has_attributes = headings.iter().any(|heading| heading.has_attributes)
            || findings.marks.iter().any(|mark| {
                matches!(mark.kind, MarkKind::Syntax { item_kind: ItemKind::Suffix, .. })
            });
        Self { headings, links: findings.links, has_attributes }
    }
}

impl Heading {
    fn new(text: &str, whole: &Span, words: String) -> Self {
        let written = slice(text, whole).trim_ascii_end();
        let above_underline = written
            .rfind(['\r', '\n'])
            .map_or(written, |end| slice(written, &(0..end)).trim_ascii_end());
        // kramdown also takes a heading's attributes from the line below it.
        let below = lines(tail(text, whole.end))
            .next()
            .map(|line| slice(tail(text, whole.end), &line).trim_ascii());
        let id =
            id_in(above_underline).or_else(|| id_in(below.filter(|line| line.starts_with("{:"))?));
        let braces = above_underline.strip_suffix('}').and_then(|line| line.rsplit_once('{'));
        let has_attributes = braces.is_some_and(|(before, inside)| {
            let is_attribute =
                inside.trim_start().starts_with(['.', '#', ':']) || inside.contains("=\"");
            is_attribute && !before.ends_with(['\\', '{'])
        });
        let is_closed = above_underline.trim_end_matches('#').ends_with(' ');
        Self {
            words,
            id: id.map(Into::into),
            span: whole.start..whole.start + above_underline.len(),
            has_attributes,
            takes_id: !is_closed && (has_attributes || braces.is_none()),
        }
    }
}

/// The id in the braces with which `line` ends.
fn id_in(line: &str) -> Option<&str> {
    let (_, attributes) = line.strip_suffix('}')?.rsplit_once('{')?;
    let id = attributes
        .split([' ', ':', '*'])
        .find_map(|one| one.strip_prefix('#').or_else(|| one.strip_prefix("id=")))?;
    Some(id.trim_matches(['"', '\'']))
}

fn words<'e>(text: &str, events: impl Iterator<Item = (Event<'e>, Span)>) -> String {
    let (mut words, mut images) = (String::new(), 0_usize);
    for (event, span) in events {
        match event {
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images = images.saturating_sub(1),
            _ if images > 0 => {}
            Event::Text(shown) if shown.contains(FILLER) => words.push_str(slice(text, &span)),
            Event::Text(shown) | Event::Code(shown) => words.push_str(&shown),
            Event::SoftBreak => words.push(' '),
            _ => {}
        }
    }
    words
}
