//! Makes the passages of a scanned page, in their order.

use super::events::{self, Event, Labels, ParsedEvents, SpannedEvent};
use super::inline::Leaf;
use super::input::ParserInput;
use super::leaf_kind::LeafKind;
use super::scan::{self, FlavorGrammar, MarkKind, MarkLevel, ProseField, ScanFindings, SyntaxMark};
use super::{abbreviations, fields, title};
use crate::document::DocumentError;
use crate::document::html::{HtmlReader, HtmlToken};
use crate::document::prose::{LayoutBuilder, ProseItem, SourceText, Span};
use crate::message::{Layout, Role};
use std::collections::BTreeMap;
use std::rc::Rc;

/// To the parser a title is a heading, in which no other block can start.
const HEADING: &str = "# ";

/// Something that the parser gives no event for, though it may hold prose or open an element.
struct UnparsedBlock {
    span: Span,
    kind: UnparsedKind,
}

enum UnparsedKind {
    /// A link definition with a title.
    Definition,
    /// A flavor's own block, such as the first line of an admonition.
    Syntax(Vec<ProseField>),
    /// A tag around Markdown that has a line to itself.
    Tag(HtmlToken),
    /// A whole element, in which nothing is Markdown.
    Html,
}

/// Lays out a page, or a title that stands in a page which defines `outer` labels.
pub fn lay_out(
    text: &str,
    findings: ScanFindings,
    grammar: FlavorGrammar,
    outer: Option<Rc<Labels>>,
    builder: &mut LayoutBuilder,
) -> Result<(), DocumentError> {
    let input = ParserInput::new(&findings);
    let SortedMarks { inline, tags, mut unparsed } = SortedMarks::new(text, findings.marks);
    let mut source =
        SourceText::marked(text, abbreviations::added(inline, text, &findings.abbreviations));
    let ParsedEvents { events, labels, definitions } =
        events::parse(&input, Labels::new(&findings.labels, outer), &mut source)?;
    unparsed.extend(
        definitions.into_iter().map(|span| UnparsedBlock { span, kind: UnparsedKind::Definition }),
    );
    unparsed.sort_by_key(|block| block.span.start);
    let mut unparsed = unparsed.into_iter().peekable();

    let labels = Rc::new(labels);
    let leaf =
        Leaf { source: &source, labels: &labels, tags: &tags, grammar, block: LeafKind::Paragraph };
    let mut reader = HtmlReader::new(&source);
    let mut block = LeafKind::Paragraph;
    for run in events.chunk_by(|a, b| a.event.is_inline() && b.event.is_inline()) {
        let Some(SpannedEvent { event: first, span }) = run.first() else { continue };
        if let Event::Boundary(next) = first {
            block = *next;
            continue;
        }
        while let Some(earlier) = unparsed.next_if(|next| next.span.start < span.start) {
            earlier.lay_out(leaf, &mut reader, builder)?;
        }
        if let Event::HtmlBlock { opening } = first {
            // What makes this a block of HTML is how its first line starts and ends.
            reader.blocks(span.start..*opening, Role::Break, builder)?;
            reader.blocks(*opening..span.end, Role::Break, builder)?;
        } else {
            let leaf = Leaf { block, ..leaf };
            reader.scoped(|reader| leaf.lay_out(run, reader, builder, false))?;
        }
    }
    for last in unparsed {
        last.lay_out(leaf, &mut reader, builder)?;
    }
    Ok(())
}

/// The marks of a scan, by the step of the layout that reads them.
#[derive(Default)]
struct SortedMarks {
    inline: Vec<ProseItem>,
    /// The tags inside blocks, by where they start.
    tags: BTreeMap<usize, HtmlToken>,
    unparsed: Vec<UnparsedBlock>,
}

impl SortedMarks {
    fn new(text: &str, marks: Vec<SyntaxMark>) -> Self {
        let mut sorted = Self::default();
        for SyntaxMark { span, kind, placement } in marks {
            match (kind, placement) {
                (MarkKind::Syntax { fields, .. }, MarkLevel::Block) => {
                    sorted
                        .unparsed
                        .push(UnparsedBlock { span, kind: UnparsedKind::Syntax(fields) });
                }
                (MarkKind::Syntax { item_kind, fields }, _) => {
                    let mut item = ProseItem::new(span, item_kind);
                    if !fields.is_empty() {
                        // Only the mark of a block holds Markdown.
                        item.content = Some(fields::content(text, &item.span, &fields, |_| None));
                    }
                    sorted.inline.push(item);
                }
                (MarkKind::Tag(token), MarkLevel::Block) => {
                    sorted.unparsed.push(UnparsedBlock { span, kind: UnparsedKind::Tag(token) })
                }
                (MarkKind::Tag(token), _) => {
                    sorted.tags.insert(span.start, token);
                }
                (MarkKind::Html, _) => {
                    sorted.unparsed.push(UnparsedBlock { span, kind: UnparsedKind::Html })
                }
            }
        }
        sorted
    }
}

impl UnparsedBlock {
    fn lay_out(
        self,
        leaf: Leaf,
        reader: &mut HtmlReader,
        builder: &mut LayoutBuilder,
    ) -> Result<(), DocumentError> {
        let Self { span, kind } = self;
        match kind {
            UnparsedKind::Definition => title::lay_out(leaf.source, span, builder),
            UnparsedKind::Syntax(fields) => {
                let read_title = |written: &str| title_layout(written, leaf);
                let content = fields::content(leaf.source.text, &span, &fields, read_title);
                builder.put(span, content);
            }
            UnparsedKind::Tag(token) => reader.lone_tag(token, builder)?,
            UnparsedKind::Html => reader.blocks(span, Role::Break, builder)?,
        }
        Ok(())
    }
}

/// Lays out a title of Markdown that stands in the mark of a block.
fn title_layout(written: &str, leaf: Leaf) -> Option<Layout> {
    let heading = format!("{HEADING}{written}");
    let findings = scan::inline_text(&heading, leaf.grammar).ok()?;
    let mut builder = LayoutBuilder::new(&heading, HEADING.len());
    lay_out(&heading, findings, leaf.grammar, Some(Rc::clone(leaf.labels)), &mut builder).ok()?;
    Some(builder.finish(heading.len()))
}
