//! Markdown: every paragraph, heading and table cell is a passage, in which inline markup is tokens.
//!
//! A page is scanned with the `rules` of its `flavor`, and a CommonMark parser reads what is left.

mod abbreviations;
mod escape;
mod events;
mod fields;
mod flanking;
mod flavor;
mod inline;
mod input;
mod outline;
mod rules;
mod scan;
mod title;
mod verify;
mod write;

pub use flavor::{Anchors, Flavor, HeadingIds, JUPYTER_ANCHORS};
pub use outline::{Heading, Outline};
pub use scan::{Link, LinkKind};

use super::DocumentError;
use super::html::{Reader, Token};
use super::prose::{Draft, Item, Source, Span};
use crate::message::Role;
use events::{Event, Labels, Parsed};
use inline::Leaf;
use input::Input;
use scan::{Field, Findings, Grammar, Mark, MarkKind, Standing};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What holds a passage.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    Paragraph,
    /// One that starts with `#`. An underlined one is written as a paragraph is.
    Heading,
    Cell,
}

/// What stands between the parser's blocks, and may hold prose or open an element.
enum Interlude {
    Definition,
    Syntax(Vec<Field>),
    Tag(Token),
    Html,
}

/// A page with its flavor's syntax found.
pub struct Scanned<'t> {
    text: &'t str,
    grammar: Grammar,
    findings: Findings,
}

impl<'t> Scanned<'t> {
    /// Scans `text` from `start`, where its front matter ends. Only a `flavor` that is given, and
    /// not guessed, can refuse a page.
    pub fn new(text: &'t str, start: usize, flavor: Option<Flavor>) -> Result<Self, DocumentError> {
        let with =
            |grammar| Ok(Self { text, grammar, findings: scan::page(text, start, grammar)? });
        match flavor.map(Flavor::definition) {
            Some(definition) => (definition.check)(text).and_then(|()| with(definition.grammar)),
            None => with(flavor::lenient_grammar(Flavor::guess(text)))
                .or_else(|_| with(flavor::lenient_grammar(None))),
        }
    }

    /// Where each stretch starts that reads like prose and is copied.
    pub fn skipped(&self) -> &[usize] {
        &self.findings.skipped
    }

    pub fn lay_out(self, draft: &mut Draft) -> Result<(), DocumentError> {
        lay_out(self.text, self.findings, self.grammar, None, draft)
    }

    pub fn outline(self) -> Outline {
        Outline::of(self.text, self.findings)
    }
}

/// Lays out a page, or a title that stands in a page which defines `outer` labels.
fn lay_out(
    text: &str,
    findings: Findings,
    grammar: Grammar,
    outer: Option<Rc<Labels>>,
    draft: &mut Draft,
) -> Result<(), DocumentError> {
    let input = Input::new(&findings);
    let SortedMarks { inline, tags, mut interludes } = SortedMarks::new(text, findings.marks);
    let mut source =
        Source::marked(text, abbreviations::added(inline, text, &findings.abbreviations));
    let Parsed { events, labels, definitions } =
        events::parse(&input, Labels::new(&findings.labels, outer), &mut source)?;
    interludes.extend(definitions.into_iter().map(|span| (span, Interlude::Definition)));
    interludes.sort_by_key(|(span, _)| span.start);
    let mut interludes = interludes.into_iter().peekable();

    let labels = Rc::new(labels);
    let leaf =
        Leaf { source: &source, labels: &labels, tags: &tags, grammar, block: Block::Paragraph };
    let mut reader = Reader::new(&source);
    let mut block = Block::Paragraph;
    for run in events.chunk_by(|(a, _), (b, _)| a.is_inline() && b.is_inline()) {
        let Some((first, span)) = run.first() else { continue };
        if let Event::Boundary(next) = first {
            block = *next;
            continue;
        }
        while let Some((span, interlude)) = interludes.next_if(|(next, _)| next.start < span.start)
        {
            interlude.lay_out(span, leaf, &mut reader, draft)?;
        }
        if let Event::HtmlBlock { opening } = first {
            // What makes this a block of HTML is how its first line starts and ends.
            reader.blocks(span.start..*opening, Role::Break, draft)?;
            reader.blocks(*opening..span.end, Role::Break, draft)?;
        } else {
            let leaf = Leaf { block, ..leaf };
            reader.scoped(|reader| leaf.lay_out(run, reader, draft, false))?;
        }
    }
    interludes.try_for_each(|(span, interlude)| interlude.lay_out(span, leaf, &mut reader, draft))
}

/// A page's marks, by who takes them up.
#[derive(Default)]
struct SortedMarks {
    inline: Vec<Item>,
    /// The tags inside blocks, by where they start.
    tags: BTreeMap<usize, Token>,
    interludes: Vec<(Span, Interlude)>,
}

impl SortedMarks {
    fn new(text: &str, marks: Vec<Mark>) -> Self {
        let mut sorted = Self::default();
        for Mark { span, kind, standing } in marks {
            match (kind, standing) {
                (MarkKind::Syntax { fields, .. }, Standing::Block) => {
                    sorted.interludes.push((span, Interlude::Syntax(fields)));
                }
                (MarkKind::Syntax { sort, fields }, _) => {
                    let content =
                        (!fields.is_empty()).then(|| fields::content(text, &span, &fields, None));
                    sorted.inline.push(Item { span, sort, content });
                }
                (MarkKind::Tag(token), Standing::Block) => {
                    sorted.interludes.push((span, Interlude::Tag(token)))
                }
                (MarkKind::Tag(token), _) => drop(sorted.tags.insert(span.start, token)),
                (MarkKind::Html, _) => sorted.interludes.push((span, Interlude::Html)),
            }
        }
        sorted
    }
}

impl Interlude {
    fn lay_out(
        self,
        span: Span,
        leaf: Leaf,
        reader: &mut Reader,
        draft: &mut Draft,
    ) -> Result<(), DocumentError> {
        match self {
            Self::Definition => title::lay_out(leaf.source, span, draft),
            Self::Syntax(fields) => {
                let content = fields::content(leaf.source.text, &span, &fields, Some(leaf));
                draft.put(span, content);
            }
            Self::Tag(token) => reader.lone_tag(token, draft)?,
            Self::Html => reader.blocks(span, Role::Break, draft)?,
        }
        Ok(())
    }
}
