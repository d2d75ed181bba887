//! Follows CommonMark's blocks just far enough to know which lines are code, and where the
//! content of the others starts.

use super::containers::{self, CODE_INDENT, Container, Fence, indent};
use super::line::{ContentLine, is_heading, is_rule};
use super::{LinkKind, MarkLevel, OpenBlock, Scanner};
use crate::document::prose::template::included_file;
use crate::document::prose::{Span, slice};
use crate::document::{DocumentError, MAX_DEPTH, html};

/// How the blocks of HTML start and end that may hold blank lines.
const RAW_HTML: [(&str, &str); 5] = [
    ("<!--", "-->"),
    ("<script", "</script>"),
    ("<style", "</style>"),
    ("<pre", "</pre>"),
    ("<textarea", "</textarea>"),
];
/// Plugins give these languages of fenced code a body of prose.
const PROSE_FENCES: [&str; 3] = ["admonish", "ad-", "mdx-code-block"];
/// The indent of a footnote's later paragraphs.
const FOOTNOTE: Container = Container::Indented { width: 4, hidden: 0 };

impl<'t> Scanner<'t> {
    /// Scans the page line by line, from the offset `at` on.
    pub(super) fn blocks(&mut self, mut at: usize) {
        while at < self.text.len() && self.error.is_none() {
            self.line = at..self.line_end(at);
            let end = self.read_line();
            self.follows_table_row = self.current_line().starts_with('|');
            at = self.next_line(end);
        }
        if let Some(tag) = self.open_tags.pop() {
            self.refuse_unpaired(tag.start, format!("<{}> is never closed", tag.name));
        }
    }

    /// Has the following lines stand in `container`.
    pub fn enter(&mut self, container: Container) {
        if self.containers.len() == MAX_DEPTH {
            self.error = Some(DocumentError::too_deep(self.text, self.line.start));
        }
        self.containers.push(container);
        self.open = OpenBlock::None;
    }

    /// Reads the line at hand, and says where the last line that it took ends.
    fn read_line(&mut self) -> usize {
        let continued =
            containers::follow(&self.containers, self.text, &self.line, &mut self.found.cuts);
        self.line.start = continued.start;
        let left = self.containers.split_off(continued.count);
        let is_blank = self.current_line().trim_ascii().is_empty();
        match self.open {
            OpenBlock::Code(fence) if left.is_empty() => return self.code_line(fence),
            OpenBlock::Html(Some(closer)) if left.is_empty() => return self.raw_html_line(closer),
            OpenBlock::Html(None) if left.is_empty() && !is_blank => return self.html_line(),
            OpenBlock::Paragraph if !is_blank => {}
            _ => self.open = OpenBlock::None,
        }
        if is_blank {
            self.end_inline_tags();
            return self.line.end;
        }
        let was_in_paragraph = self.is_in_paragraph();
        let end = self.new_blocks();
        // A paragraph's later lines need not repeat its containers' prefixes.
        if was_in_paragraph && self.is_in_paragraph() && self.containers.len() == continued.count {
            self.containers.extend(left);
        }
        end
    }

    /// A tag that opens inside a paragraph must be closed in it.
    fn end_inline_tags(&mut self) {
        while let Some(tag) = self.open_tags.pop_if(|tag| !tag.holds_blocks) {
            self.refuse_unpaired(
                tag.start,
                format!("<{}> is not closed in its paragraph", tag.name),
            );
        }
    }

    fn code_line(&mut self, fence: Fence) -> usize {
        let line = self.content();
        if let Some(path) = included_file(line.text) {
            self.link(line.start + path.start..line.start + path.end, LinkKind::File);
        }
        if fence.is_closed_by(line.text) && (self.cut_indent(&line) || line.indent < CODE_INDENT) {
            self.open = OpenBlock::None;
        }
        self.line.end
    }

    fn raw_html_line(&mut self, closer: &str) -> usize {
        if self.current_line().contains(closer) {
            self.open = OpenBlock::None;
        }
        self.literals(self.line.clone())
    }

    /// Directives are found before the HTML in them is, so their fences end it.
    fn html_line(&mut self) -> usize {
        let line = self.content();
        let is_fence = line.text.starts_with(":::")
            || self.open_fences.last().is_some_and(|fence| fence.is_closed_by(line.text));
        if is_fence && let Some(end) = self.try_block_rules(&line) {
            return self.line_end(end);
        }
        self.literals(self.line.clone())
    }

    /// Opens the containers that start in the line at hand, and reads what is left of it.
    fn new_blocks(&mut self) -> usize {
        while self.error.is_none() {
            let line = self.content();
            if line.text.is_empty() {
                break;
            }
            let hidden = if self.cut_indent(&line) { line.indent } else { 0 };
            if line.indent - hidden >= CODE_INDENT {
                return if self.is_in_paragraph() {
                    self.inlines(line.start)
                } else {
                    self.line.end
                };
            }
            self.line.start = line.start;
            let content =
                self.try_block_rules(&line).or_else(|| self.open_container(&line, hidden));
            match content {
                Some(start) if start < line.end() => self.line.start = start,
                Some(end) => return self.line_end(end),
                None => return self.leaf(&line),
            }
        }
        self.line.end
    }

    fn content(&self) -> ContentLine<'t> {
        let whole = self.current_line();
        let text = whole.trim_ascii_start();
        ContentLine {
            text: text.trim_ascii_end(),
            start: self.line.end - text.len(),
            indent: indent(whole),
        }
    }

    /// Hides the indent of `line` from the parser where it makes no code, and says if it did.
    fn cut_indent(&mut self, line: &ContentLine) -> bool {
        let is_allowed = self.grammar.is_mdx
            || line.start < self.indent_allowed_until
            || self
                .open_tags
                .last()
                .is_some_and(|tag| tag.allows_indent || line.text.starts_with('<'));
        if is_allowed && line.indent > 0 {
            self.found.cuts.push(self.line.start..line.start);
        }
        is_allowed
    }

    fn try_block_rules(&mut self, line: &ContentLine) -> Option<usize> {
        let fallback = self.grammar.fallback.map_or(&[][..], |grammar| grammar.blocks);
        self.grammar.blocks.iter().chain(fallback).find_map(|rule| rule(self, line))
    }

    /// Says where the content starts of the quote, list item or footnote that `line` opens.
    fn open_container(&mut self, line: &ContentLine, hidden: usize) -> Option<usize> {
        if let Some(length) = containers::quote_prefix(line.text) {
            self.enter(Container::Quote);
            return Some(line.start + length);
        }
        if let Some((label, rest)) =
            line.text.strip_prefix("[^").and_then(|rest| rest.split_once("]:"))
            && !label.contains(']')
        {
            self.enter(FOOTNOTE);
            return Some(line.start_of(rest.trim_ascii_start()));
        }
        let marker = containers::list_marker(line.text)?;
        if is_rule(line.text) {
            return None;
        }
        Some(self.open_item(line, marker, hidden))
    }

    /// Opens an item whose marker is `marker` bytes long, and says where its content starts.
    pub fn open_item(&mut self, line: &ContentLine, marker: usize, hidden: usize) -> usize {
        let spaces = line.text.bytes().skip(marker).take_while(u8::is_ascii_whitespace).count();
        let gap = if (1..=CODE_INDENT).contains(&spaces) { spaces } else { 1 };
        self.enter(Container::Indented { width: line.indent + marker + gap, hidden });
        line.end().min(line.start + marker + gap)
    }

    fn leaf(&mut self, line: &ContentLine) -> usize {
        if let Some(fence) = Fence::of_code(line.text) {
            let language = line.text.trim_start_matches([fence.sign, ' ']);
            if PROSE_FENCES.iter().any(|name| language.starts_with(name)) {
                self.found.skipped.push(line.start);
            }
            self.open = OpenBlock::Code(fence);
            return self.line.end;
        }
        let first_mark = self.found.marks.len();
        let is_definition = self.link_definition(line) && !self.is_in_paragraph();
        let end = self.inlines(line.start);
        if self.make_blocks(first_mark, line.start..end) {
            return end;
        }
        let starts_with_mark =
            self.found.marks.get(first_mark).is_some_and(|mark| mark.span.start == line.start);
        self.open = match self.opened_html(line) {
            Some(open) if !starts_with_mark => open,
            _ if is_definition || is_heading(line.text) || is_rule(line.text) => OpenBlock::None,
            _ => OpenBlock::Paragraph,
        };
        end
    }

    /// Makes blocks of the marks from number `first` on, if `span` holds nothing else.
    fn make_blocks(&mut self, first: usize, span: Span) -> bool {
        let is_gap = |gap: Span| slice(self.text, &gap).trim_ascii().is_empty();
        let mut done = span.start;
        for mark in self.found.marks.iter().skip(first) {
            if mark.placement != MarkLevel::BlockIfAlone || !is_gap(done..mark.span.start) {
                return false;
            }
            done = mark.span.end;
        }
        // A loop of a template may stand between the rows of a table, which must go on after it.
        if !is_gap(done..span.end) || self.follows_table_row && !self.grammar.is_mdx {
            return false;
        }
        for mark in self.found.marks.iter_mut().skip(first) {
            mark.placement = MarkLevel::Block;
        }
        for tag in self.open_tags.iter_mut().rev().take_while(|tag| tag.start >= span.start) {
            tag.holds_blocks = true;
        }
        self.disguise_as_block(span);
        true
    }

    /// What is left open if `line` starts a block of HTML.
    fn opened_html(&self, line: &ContentLine) -> Option<OpenBlock> {
        let name = html::tag_name(line.text).unwrap_or_default();
        let starts = |opener: &str| {
            line.text.starts_with(opener) && (name.is_empty() || name.len() + 1 == opener.len())
        };
        if let Some((_, closer)) = RAW_HTML.into_iter().find(|(opener, _)| starts(opener)) {
            let is_closed = line.text.contains(closer);
            return Some(if is_closed { OpenBlock::None } else { OpenBlock::Html(Some(closer)) });
        }
        let is_lone_tag = !name.is_empty() && line.text.find('>') == Some(line.text.len() - 1);
        let is_block =
            html::is_block(&name.to_ascii_lowercase()) || is_lone_tag && !self.is_in_paragraph();
        is_block.then_some(OpenBlock::Html(None))
    }
}
