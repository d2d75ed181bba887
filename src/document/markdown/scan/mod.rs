//! Finds a flavor's own syntax in a page, so that a CommonMark parser can read the rest.
//!
//! No one parser knows every flavor and also reports where things stand. So a page is scanned
//! first, line by line, with the rules of its flavor's [`FlavorGrammar`]. What a rule finds becomes
//! a [`SyntaxMark`], and is disguised: a block as an empty heading, anything else as punctuation.

mod block_pass;
mod containers;
mod findings;
mod inline_pass;
mod line;

pub use containers::{CODE_INDENT, Container, Fence, indent};
pub use findings::{
    FieldNotation, Link, LinkKind, MarkKind, MarkLevel, ProseField, ScanFindings, SyntaxMark,
};
pub use inline_pass::{code_length, is_destination_and_title};
pub use line::ContentLine;

use crate::document::DocumentError;
use crate::document::prose::{
    FILLER, ItemKind, Span, lines, reads_as_prose, slice, tail, template,
};
use crate::message::Role;
use std::collections::HashMap;

/// Far more kinds of closing tag than a page has. Each may cost one search through the whole page.
const MAX_CLOSERS: usize = 100;

/// Looks at a line, and says where what it found ends. The scan goes on from there.
pub type BlockRule = fn(&mut Scanner, &ContentLine) -> Option<usize>;
/// Looks at an offset that holds ASCII punctuation, and says where what it found ends.
pub type InlineRule = fn(&mut Scanner, usize) -> Option<usize>;

/// What a flavor reads otherwise than CommonMark does.
#[derive(Clone, Copy)]
pub struct FlavorGrammar {
    pub blocks: &'static [BlockRule],
    pub inlines: &'static [InlineRule],
    /// Tags that are expanded before Markdown is read, so also in HTML and in destinations.
    pub templates: &'static [InlineRule],
    /// Rules that are tried after these, for a page whose flavor is only a guess.
    pub fallback: Option<&'static FlavorGrammar>,
    /// In MDX an indent never makes code, and braces and imports are JavaScript.
    pub is_mdx: bool,
    /// Whether a page is compiled, so that a tag without its end tag is an error.
    pub needs_end_tags: bool,
    /// Whether each line end in a paragraph shows as one.
    pub keeps_line_ends: bool,
    /// Whether a `|` in inline code leaves a table's cell whole.
    pub code_holds_pipes: bool,
    /// Whether `[words][label]` is read as `[words]` when only that is defined.
    pub tries_own_text: bool,
    /// The punctuation that a backslash does not escape.
    pub unescapable: &'static str,
}

/// What the last line left open.
#[derive(Clone, Copy, PartialEq)]
enum OpenBlock {
    None,
    Paragraph,
    Code(Fence),
    /// HTML that ends with this text, or else at a blank line.
    Html(Option<&'static str>),
}

/// An element around Markdown whose end tag is still to come.
pub struct OpenTag {
    pub name: String,
    pub start: usize,
    /// Whether what it holds may be indented without becoming code.
    pub allows_indent: bool,
    /// Whether its end tag may come after the end of the paragraph at hand.
    pub holds_blocks: bool,
}

/// A scan in progress, which rules look at and add their marks to.
pub struct Scanner<'t> {
    pub text: &'t str,
    pub found: ScanFindings,
    pub open_tags: Vec<OpenTag>,
    /// The fences of the open directives that hold Markdown.
    pub open_fences: Vec<Fence>,
    /// Up to this offset, an indent makes no code.
    pub indent_allowed_until: usize,
    /// Whether the tabs of the tab pane at hand hold code.
    pub tabs_hold_code: bool,
    pub templates: template::TemplateFinder,
    grammar: FlavorGrammar,
    /// The marks that end the inline pairs which have been opened.
    pending_closers: Vec<SyntaxMark>,
    containers: Vec<Container>,
    open: OpenBlock,
    /// The line at hand, from its content on.
    line: Span,
    follows_table_row: bool,
    /// Whether a tag that seems to lack its partner really does, and the flavor refuses that.
    sees_all_tags: bool,
    /// Up to this offset runs inline code, in which no rule applies.
    code_until: usize,
    /// Up to this offset runs a destination or a tag, in which only templates apply.
    literal_until: usize,
    /// Up to this offset, tags have been searched for links.
    tags_read_until: usize,
    /// Where the paragraph at hand ends, once `nearby` has looked.
    paragraph_end: usize,
    /// Where each closer that has been searched for comes next.
    closers: HashMap<String, Option<usize>>,
    error: Option<DocumentError>,
}

/// Scans a page from offset `start`, where its front matter ends.
pub fn page(
    text: &str,
    start: usize,
    grammar: FlavorGrammar,
) -> Result<ScanFindings, DocumentError> {
    let mut scanner = Scanner::new(text, grammar);
    // Docusaurus also reads the tags in fenced code of this language.
    scanner.sees_all_tags = grammar.needs_end_tags && !text.contains("mdx-code-block");
    scanner.disguise(0..start, "", '\n');
    scanner.blocks(start);
    scanner.finish()
}

/// Scans text that is known to be the content of one block.
pub fn inline_text(text: &str, grammar: FlavorGrammar) -> Result<ScanFindings, DocumentError> {
    let mut scanner = Scanner::new(text, grammar);
    let mut at = 0;
    while at < text.len() && scanner.error.is_none() {
        scanner.line = at..scanner.line_end(at);
        let end = scanner.inlines(at);
        at = scanner.next_line(end);
    }
    scanner.finish()
}

impl<'t> Scanner<'t> {
    fn new(text: &'t str, grammar: FlavorGrammar) -> Self {
        Self {
            text,
            found: ScanFindings { disguised: text.into(), ..ScanFindings::default() },
            open_tags: Vec::new(),
            open_fences: Vec::new(),
            pending_closers: Vec::new(),
            indent_allowed_until: 0,
            tabs_hold_code: false,
            templates: template::TemplateFinder::default(),
            grammar,
            containers: Vec::new(),
            open: OpenBlock::None,
            line: 0..0,
            follows_table_row: false,
            sees_all_tags: false,
            code_until: 0,
            literal_until: 0,
            tags_read_until: 0,
            paragraph_end: 0,
            closers: HashMap::new(),
            error: None,
        }
    }

    fn finish(self) -> Result<ScanFindings, DocumentError> {
        self.error.map_or(Ok(self.found), Err)
    }

    /// Ends the scan: the flavor's own parser would refuse the page.
    pub fn refuse(&mut self, at: usize, problem: impl Into<String>) {
        self.error.get_or_insert_with(|| DocumentError::syntax(self.text, at, problem));
    }

    /// Refuses a tag that lacks its partner, if the flavor needs one and the scan sees all the
    /// page's tags.
    pub fn refuse_unpaired(&mut self, at: usize, problem: String) {
        if self.sees_all_tags {
            self.refuse(at, problem);
        }
    }

    /// The page from `at` on.
    pub fn rest(&self, at: usize) -> &'t str {
        tail(self.text, at)
    }

    /// The page up to `at`.
    pub fn before(&self, at: usize) -> &'t str {
        slice(self.text, &(0..at))
    }

    /// The line at hand from `at` on, or the rest of a later line.
    pub fn rest_of_line(&self, at: usize) -> &'t str {
        slice(self.text, &(at..self.line_end(at)))
    }

    /// Where the line ends that holds `at`.
    pub fn line_end(&self, at: usize) -> usize {
        if self.line.contains(&at) {
            return self.line.end;
        }
        self.rest(at).find(['\r', '\n']).map_or(self.text.len(), |length| at + length)
    }

    /// Where the line starts that follows the line end at `end`.
    pub fn next_line(&self, end: usize) -> usize {
        end + if self.rest(end).starts_with("\r\n") { 2 } else { 1 }
    }

    /// The lines after the one that holds `at`, without their quote marks.
    pub fn lines_after(&self, at: usize) -> impl Iterator<Item = ContentLine<'t>> + use<'t> {
        let (text, first) = (self.text, self.next_line(self.line_end(at)));
        let is_quoted = self.containers.contains(&Container::Quote);
        lines(tail(text, first)).map(move |span| {
            let whole = slice(text, &(first + span.start..first + span.end));
            let content =
                whole.trim_start_matches(|c| c == ' ' || c == '\t' || c == '>' && is_quoted);
            let start = first + span.end - content.len();
            ContentLine { text: content.trim_ascii_end(), start, indent: indent(whole) }
        })
    }

    /// Where `closer` comes next, from `from` on.
    pub fn find_closer(&mut self, from: usize, closer: &str) -> Option<usize> {
        match self.closers.get(closer) {
            Some(&known) if known.is_none_or(|at| at >= from) => return known,
            None if self.closers.len() == MAX_CLOSERS => return None,
            _ => {}
        }
        let found = self.rest(from).find(closer).map(|length| from + length);
        self.closers.insert(closer.into(), found);
        found
    }

    /// Whether `closer` may come after `from`. Past `MAX_CLOSERS` it is not searched for, and so
    /// may.
    pub fn has_closer(&mut self, from: usize, closer: &str) -> bool {
        self.find_closer(from, closer).is_some() || !self.closers.contains_key(closer)
    }

    /// Spares the next search for a `closer` that has turned out to be missing.
    pub fn give_up_on(&mut self, closer: &str) {
        if let Some(known) = self.closers.get_mut(closer) {
            *known = None;
        }
    }

    pub fn is_mdx(&self) -> bool {
        self.grammar.is_mdx
    }

    /// Whether the line before this one left a paragraph open.
    pub fn is_in_paragraph(&self) -> bool {
        self.open == OpenBlock::Paragraph
    }

    /// Whether the line at hand stands in a quote, a list item or an indented body.
    pub fn is_in_container(&self) -> bool {
        !self.containers.is_empty()
    }

    /// The line at hand, from its content on.
    pub fn current_line(&self) -> &'t str {
        slice(self.text, &self.line)
    }

    /// Marks whole lines as a block that is copied, apart from its `fields`.
    pub fn block(&mut self, span: Span, fields: Vec<ProseField>) -> Option<usize> {
        for title in fields.iter().filter(|field| matches!(field.notation, FieldNotation::Markdown))
        {
            let (start, written) = (title.span.start, slice(self.text, &title.span));
            for Link { span, kind } in inline_text(written, self.grammar).unwrap_or_default().links
            {
                self.link(start + span.start..start + span.end, kind);
            }
        }
        let kind = MarkKind::Syntax { item_kind: ItemKind::Token(Role::Break), fields };
        self.mark(SyntaxMark { span, kind, placement: MarkLevel::Block })
    }

    /// Marks syntax that holds no prose, inside a block.
    pub fn inline(&mut self, span: Span, item_kind: ItemKind) -> Option<usize> {
        self.syntax(span, item_kind, Vec::new(), MarkLevel::Inline)
    }

    /// Marks syntax that is copied apart from its `fields`, and says where it ends.
    pub fn syntax(
        &mut self,
        span: Span,
        item_kind: ItemKind,
        fields: Vec<ProseField>,
        placement: MarkLevel,
    ) -> Option<usize> {
        self.mark(SyntaxMark { span, kind: MarkKind::Syntax { item_kind, fields }, placement })
    }

    /// Adds a mark, and says where it ends.
    pub fn mark(&mut self, mark: SyntaxMark) -> Option<usize> {
        let span = mark.span.clone();
        match (&mark.kind, mark.placement) {
            (_, MarkLevel::Block) => self.disguise_as_block(span.clone()),
            (MarkKind::Tag(_), _) => self.disguise(span.start..span.end - 1, "<x", ' '),
            _ => self.disguise(span.clone(), "", FILLER),
        }
        self.found.marks.push(mark);
        Some(span.end)
    }

    /// Notes that `span` names another page or a file.
    pub fn link(&mut self, span: Span, kind: LinkKind) {
        self.found.links.push(Link { span, kind });
    }

    /// Notes that `span` is copied, if a reader would miss its translation.
    pub fn skip(&mut self, span: Span) {
        if reads_as_prose(slice(self.text, &span)) {
            self.found.skipped.push(span.start);
        }
    }

    /// Shows the parser `head` in place of `span`, filled up with an ASCII `filler`.
    pub fn disguise(&mut self, span: Span, head: &str, filler: char) {
        if self.text.get(span.clone()).is_some() {
            let shown: String =
                head.chars().chain(std::iter::repeat(filler)).take(span.len()).collect();
            self.found.disguised.replace_range(span, &shown);
        }
    }

    /// An empty heading ends whatever came before it, apart from HTML, which a blank line ends.
    fn disguise_as_block(&mut self, span: Span) {
        let head = if matches!(self.open, OpenBlock::Html(_)) { "" } else { "#" };
        self.disguise(span, head, ' ');
        self.open = OpenBlock::None;
    }
}
