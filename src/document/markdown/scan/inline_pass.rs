//! Applies the inline rules to a line, past its code, its escapes and its links' destinations.

use super::line::{ContentLine, is_heading};
use super::{
    FlavorGrammar, InlineRule, LinkKind, MarkKind, MarkLevel, Scanner, SyntaxMark, containers,
};
use crate::document::html;
use crate::document::prose::{ItemKind, Span, slice, tail};

/// Longer than a formula, a destination or a span of code. It bounds each search for an end.
const MAX_INLINE_BYTES: usize = 2000;

impl<'t> Scanner<'t> {
    /// Scans from `at` to the end of a line, and says where that is. A mark may span several.
    pub(super) fn inlines(&mut self, mut at: usize) -> usize {
        let mut end = self.line_end(at);
        at = at.max(self.code_until.min(end));
        while self.error.is_none()
            && let Some(length) =
                slice(self.text, &(at..end)).bytes().position(|byte| byte.is_ascii_punctuation())
        {
            let reached = self.step(at + length);
            if reached > end {
                end = self.line_end(reached);
                self.line.end = end;
            }
            at = reached.max(self.code_until.min(end));
        }
        end
    }

    /// Scans HTML, in which only templates and links are looked for.
    pub fn literals(&mut self, span: Span) -> usize {
        self.literal_until = self.literal_until.max(span.end);
        let mut end = self.inlines(span.start);
        while end < span.end && self.error.is_none() {
            let start = self.next_line(end);
            self.line = start..self.line_end(start);
            end = self.inlines(start);
        }
        end
    }

    /// The text from `at` to the end of its paragraph, or as much of it as inline syntax may span.
    pub fn nearby(&mut self, at: usize) -> &'t str {
        if at >= self.paragraph_end {
            let mut end = self.line_end(at);
            for line in self.lines_after(at).take_while(|line| !ends_paragraph(line.text)) {
                end = line.end();
            }
            self.paragraph_end = end;
        }
        let end = self.text.floor_char_boundary(self.paragraph_end.min(at + MAX_INLINE_BYTES));
        slice(self.text, &(at..end))
    }

    /// Marks `opener`, and later `closer`, around words that stay part of their sentence.
    pub fn pair(&mut self, opener: Span, closer: Span) -> Option<usize> {
        let name = format!("pair at {}", opener.start);
        let kind =
            MarkKind::Syntax { item_kind: ItemKind::End(name.clone().into()), fields: Vec::new() };
        self.pending_closers.push(SyntaxMark { span: closer, kind, placement: MarkLevel::Inline });
        self.inline(opener, ItemKind::Start(name.into()))
    }

    /// Whether the line at hand is a heading.
    pub fn is_in_heading(&self) -> bool {
        let is_underline = |line: ContentLine| {
            !line.text.is_empty() && line.text.trim_matches(['=', '-']).is_empty()
        };
        is_heading(self.current_line())
            || self.lines_after(self.line.start).next().is_some_and(is_underline)
    }

    /// Says whether `line` is a link definition, and notes its destination.
    pub(super) fn link_definition(&mut self, line: &ContentLine) -> bool {
        let Some((label, rest)) =
            line.text.strip_prefix('[').and_then(|rest| rest.split_once("]:"))
        else {
            return false;
        };
        if label.contains(']') || !is_destination_and_title(rest) {
            return false;
        }
        let start = line.start_of(rest);
        let destination = destination(self.nearby(start));
        self.link(start + destination.start..start + destination.end, LinkKind::Url);
        self.literal_until = self.line_end(start + destination.end);
        true
    }

    /// Reads what starts with the punctuation at `at`, and says where the scan goes on.
    fn step(&mut self, at: usize) -> usize {
        while let Some(closer) = self.pending_closers.pop_if(|closer| closer.span.start <= at) {
            // One that the scan has passed stood inside other markup.
            if closer.span.contains(&at) {
                return self.mark(closer).unwrap_or(at + 1);
            }
        }
        if let Some(end) = self.try_rules(|grammar| grammar.templates, at) {
            return end;
        }
        let rest = self.rest(at);
        if at < self.literal_until {
            self.html_links(at);
            return at + 1;
        }
        if let Some(end) = self.try_rules(|grammar| grammar.inlines, at) {
            return end;
        }
        match rest.as_bytes() {
            [b'\\', next, ..] if next.is_ascii_punctuation() => return at + 2,
            [b'`', ..] => return self.code(at),
            [b']', b'(', ..] => self.inline_link(at + "](".len()),
            [b'<', b'!', b'-', b'-', ..] => {
                self.code_until = self.nearby(at).find("-->").map_or(0, |end| at + end)
            }
            [b'<', next, ..] if next.is_ascii_alphabetic() => {
                self.html_links(at);
                self.literal_until = self.nearby(at).find('>').map_or(0, |end| at + end);
            }
            _ => {}
        }
        at + 1
    }

    /// Tries the rules that `list` picks from the grammar, and then those from its fallback.
    fn try_rules(
        &mut self,
        list: fn(&FlavorGrammar) -> &'static [InlineRule],
        at: usize,
    ) -> Option<usize> {
        let (own, fallback) = (list(&self.grammar), self.grammar.fallback.map(list));
        own.iter().chain(fallback.unwrap_or_default()).find_map(|rule| rule(self, at))
    }

    /// Passes the run of backticks at `at`, and notes where the code ends that it opens.
    fn code(&mut self, at: usize) -> usize {
        let near = self.nearby(at);
        if let Some(length) = code_length(near) {
            self.code_until = at + length;
            if self.grammar.code_holds_pipes || slice(near, &(0..length)).contains("{{") {
                for (pipe, _) in slice(near, &(0..length)).match_indices('|') {
                    self.disguise(at + pipe..at + pipe + 1, "", '.');
                }
            }
        }
        self.text.len() - self.rest(at).trim_start_matches('`').len()
    }

    /// Notes the destination that starts at `start`, inside the parentheses of a link.
    fn inline_link(&mut self, start: usize) {
        let near = self.nearby(start);
        let destination = destination(near);
        let after = tail(near, destination.end).trim_start_matches('>').trim_ascii_start();
        let title = match after.chars().next() {
            Some(')') => Some(0),
            Some(quote @ ('"' | '\'')) => tail(after, 1).find(quote).map(|end| end + 1),
            Some('(') => after.find(')'),
            _ => None,
        };
        if let Some(length) = title {
            self.link(start + destination.start..start + destination.end, LinkKind::Url);
            self.literal_until = start + near.len() - after.len() + length;
        }
    }

    fn html_links(&mut self, at: usize) {
        if at < self.tags_read_until || html::tag_name(self.rest(at)).is_none() {
            return;
        }
        let end = at + self.nearby(at).len();
        let Some(token) = html::tokens(self.text, at..end).next() else { return };
        self.tags_read_until = token.span().end;
        if let html::HtmlToken::Start(tag) = token {
            self.tag_links(&tag);
        }
    }

    /// Notes the URLs among the attributes of `tag`.
    pub fn tag_links(&mut self, tag: &html::HtmlTag) {
        for span in html::links(tag, self.text) {
            self.link(span, LinkKind::Url);
        }
    }
}

/// The length of the inline code that `text` starts with.
pub fn code_length(text: &str) -> Option<usize> {
    let run = |at: usize| tail(text, at).bytes().take_while(|&byte| byte == b'`').count();
    let opener = run(0);
    let mut at = opener;
    loop {
        at += tail(text, at).find('`')?;
        let closer = run(at);
        at += closer;
        if closer == opener {
            return Some(at);
        }
    }
}

/// The destination at the start of `text`, without its angle brackets. A template tag in it may
/// hold spaces.
fn destination(text: &str) -> Span {
    let start = text.len() - text.trim_ascii_start().len();
    if let Some(inside) = tail(text, start).strip_prefix('<') {
        return start + 1..start + 1 + inside.find(['>', '\n']).unwrap_or(0);
    }
    let (mut parentheses, mut braces) = (0_usize, 0_usize);
    for (at, byte) in text.bytes().enumerate().skip(start) {
        match byte {
            b'{' => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            b'(' => parentheses += 1,
            b')' if parentheses == 0 => return start..at,
            b')' => parentheses -= 1,
            _ if byte.is_ascii_whitespace() && braces == 0 => return start..at,
            _ => {}
        }
    }
    start..text.len()
}

/// Whether `text` can follow the `[label]:` of a link definition.
pub fn is_destination_and_title(text: &str) -> bool {
    let after = tail(text, destination(text).end).trim_start_matches('>').trim_ascii();
    after.is_empty() || after.starts_with(['"', '\'', '('])
}

fn ends_paragraph(line: &str) -> bool {
    line.is_empty()
        || is_heading(line)
        || line.starts_with(['-', '*', '+', '1']) && containers::list_marker(line).is_some()
        || ["```", "~~~", ":::", "|"].iter().any(|start| line.starts_with(start))
}
