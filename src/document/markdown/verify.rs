//! Whether emphasis opens and closes depends on the characters around it, so what was written is
//! parsed again.

use super::events::{self, Labels, OPTIONS};
use super::input::ParserInput;
use super::leaf_kind::LeafKind;
use super::scan::{self, FlavorGrammar};
use super::token_syntax::TokenSyntax;
use crate::document::prose::wrap::Chunk;
use crate::document::prose::{Span, lines, slice, tail};
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::collections::BTreeMap;

/// Whether all the markup among `chunks` still is markup, and nothing else has become so.
pub fn reads_as_meant(
    chunks: &[Chunk],
    syntax: &[Option<&TokenSyntax>],
    block: LeafKind,
    grammar: FlavorGrammar,
    labels: &Labels,
) -> bool {
    let Some(mut probe) = Probe::new(chunks, syntax, block) else { return false };
    let Ok(findings) = scan::inline_text(&probe.text, grammar) else { return false };
    let input = ParserInput::new(&findings);
    // The old kind of footnote needs no definition.
    let options = OPTIONS | Options::ENABLE_OLD_FOOTNOTES;
    let resolve = Some(|link| labels.resolve(&link));
    let parser = Parser::new_with_broken_link_callback(&input.text, options, resolve);
    let mut parsed = parser.into_offset_iter().map(|(event, span)| (event, input.in_page(&span)));
    let is_one_block = match parsed.next() {
        Some((Event::Start(Tag::Paragraph), span)) => span.end >= probe.text.trim_end().len(),
        Some((Event::Start(Tag::Heading { .. }), _)) => block != LeafKind::Paragraph,
        _ => false,
    };
    let is_in_token = |span: &Span| {
        let token = probe.tokens.range(..=span.start).next_back();
        token.is_some_and(|(_, &end)| span.end <= end)
    };
    let is_expected = |(event, span): (Event, Span)| {
        let span = match event {
            Event::Text(_) | Event::SoftBreak | Event::End(_) => return true,
            Event::Start(tag) => events::whole_span(&tag, span, &findings.disguised),
            _ => span,
        };
        if let Some(Some(end)) = probe.markup.remove(&span.start) {
            // Attributes, or a label that is not defined, may follow in the same token.
            return span.end == end
                || span.end < end && tail(&probe.text, span.end).starts_with(['{', '[']);
        }
        is_in_token(&span)
    };
    // Escaped brackets around a few letters only look like a formula.
    let is_escape = |span: &Span| tail(&probe.text, span.start).starts_with('\\');
    let is_marked =
        |start: &usize| findings.marks.binary_search_by_key(start, |mark| mark.span.start).is_ok();
    is_one_block
        && probe.opening_marks.iter().all(is_marked)
        && findings.marks.iter().all(|mark| is_in_token(&mark.span) || is_escape(&mark.span))
        && parsed.all(is_expected)
        && probe.markup.is_empty()
}

/// A written passage as a document of its own, with what a parser must find in it.
struct Probe {
    text: String,
    /// Where each token starts and ends.
    tokens: BTreeMap<usize, usize>,
    /// Where markup must start, and for a pair, where it must end.
    markup: BTreeMap<usize, Option<usize>>,
    /// Where the scan must find a mark.
    opening_marks: Vec<usize>,
}

impl Probe {
    fn new(chunks: &[Chunk], syntax: &[Option<&TokenSyntax>], block: LeafKind) -> Option<Self> {
        // No block can start in a cell, nor in a heading.
        let mut text = String::from(if block == LeafKind::Paragraph { "" } else { "# " });
        let (mut tokens, mut markup) = (BTreeMap::new(), BTreeMap::new());
        let (mut open, mut opening_marks) = (Vec::new(), Vec::new());
        for (chunk, syntax) in chunks.iter().zip(syntax) {
            let start = text.len();
            if chunk.is_words {
                text.push_str(&chunk.bytes);
                continue;
            }
            push_without_prefixes(&mut text, &chunk.bytes);
            tokens.insert(start, text.len());
            match syntax {
                Some(TokenSyntax::Open) => open.push(start),
                Some(TokenSyntax::Atom) => {
                    markup.insert(start, None);
                }
                Some(TokenSyntax::OpeningMark) => opening_marks.push(start),
                Some(TokenSyntax::Mark) | None => {}
                Some(TokenSyntax::Close | TokenSyntax::CloseLabel(_)) => {
                    markup.insert(open.pop()?, Some(text.len()));
                }
            }
        }
        Some(Self { text, tokens, markup, opening_marks })
    }
}

/// The quote marks and indents in a token belong to the blocks around the passage. A deep indent
/// stands in for them, after which no line starts a block.
fn push_without_prefixes(text: &mut String, token: &str) {
    let mut lines = lines(token).map(|line| slice(token, &line));
    text.push_str(lines.next().unwrap_or_default());
    for line in lines {
        let rest = line.trim_start_matches([' ', '\t', '>']);
        text.push_str(if rest.is_empty() { "\n" } else { "\n    " });
        text.push_str(if rest.is_empty() && token.starts_with('<') { "    >" } else { rest });
    }
    if token.ends_with(['\r', '\n']) {
        text.push('\n');
    }
}
