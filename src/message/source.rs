//! A string of the source catalog, parsed once for all its translations.

use super::dialect::Dialect;
use super::layout::Role;
use super::syntax::Syntax;
use super::tag;
use super::tree::{self, Node, NodeKind, ParseResult};
use std::cell::OnceCell;
use std::ops::Range;

/// A source string in its dialect. It is parsed when first needed.
#[derive(Clone)]
pub struct SourceMessage {
    dialect: Dialect,
    text: String,
    locked_terms: Vec<String>,
    parsed: OnceCell<Box<ParsedSource>>,
}

/// What parsing a source gave.
#[derive(Clone)]
pub struct ParsedSource {
    /// How its translations must be read and written.
    pub syntax: Syntax,
    pub nodes: ParseResult<Vec<Node>>,
    /// Where its placeholders and tags stand, if it has no choices and only plain tags like `<b>`.
    pub simple_tokens: Option<Vec<Range<usize>>>,
}

impl SourceMessage {
    /// Keeps a copy of `text`, and parses nothing yet.
    pub fn new(dialect: Dialect, text: &str) -> Self {
        Self { dialect, text: text.into(), locked_terms: Vec::new(), parsed: OnceCell::new() }
    }

    /// The message in which `terms` are placeholders: no model sees them, and the gate wants them.
    #[must_use]
    pub fn with_locked_terms(self, terms: &[String]) -> Self {
        Self { locked_terms: terms.to_vec(), parsed: OnceCell::new(), ..self }
    }

    /// The string as the catalog has it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The dialect that it is read in.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Its syntax and its tree.
    pub fn parsed(&self) -> &ParsedSource {
        self.parsed.get_or_init(|| {
            let mut syntax = Syntax::lenient(self.dialect.definition());
            for term in &self.locked_terms {
                syntax.lock_term(term);
            }
            let nodes = syntax.learn(&self.text);
            let simple_tokens =
                nodes.as_deref().ok().and_then(|nodes| simple_tokens(&self.text, nodes));
            Box::new(ParsedSource { syntax, nodes, simple_tokens })
        })
    }

    /// Its tree, which is empty if the string is not valid.
    pub fn nodes(&self) -> &[Node] {
        self.parsed().nodes.as_deref().unwrap_or_default()
    }

    /// Whether `translation` has just this source's placeholders, but in another order.
    pub fn is_reordered_in(&self, translation: &str) -> bool {
        fn ids(nodes: &[Node]) -> Vec<&str> {
            tree::placeholders(nodes).map(|placeholder| placeholder.id.as_str()).collect()
        }
        let syntax = &self.parsed().syntax;
        let translated = syntax.parse(translation).unwrap_or_default();
        let mut theirs = ids(&translated);
        let is_in_order = theirs == ids(self.nodes());
        theirs.sort_unstable();
        !is_in_order && theirs == syntax.usage.source_ids
    }

    /// Whether words stay untranslated inside a placeholder, as in `${inclusive ? 'or equal' :
    /// ''}`.
    pub fn has_words_in_code(&self) -> bool {
        tree::placeholders(self.nodes()).any(|placeholder| placeholder.holds_words)
    }
}

/// The spans of the placeholders and plain tags of `source`. `None` if it has any other structure.
fn simple_tokens(source: &str, nodes: &[Node]) -> Option<Vec<Range<usize>>> {
    let mut spans = Vec::new();
    let (mut has_tags, mut has_escapes) = (false, false);
    for node in nodes {
        match &node.kind {
            NodeKind::Choice(_) => return None,
            _ if node.role() != Role::Word => return None,
            NodeKind::Placeholder(_) => spans.push(node.span.clone()),
            NodeKind::Stray(_) | NodeKind::Literal(_) => has_escapes = true,
            NodeKind::Text(text) => {
                has_escapes |= source.get(node.span.clone()) != Some(text);
                for at in memchr::memchr_iter(b'<', text.as_bytes()) {
                    let start = node.span.start + at;
                    spans.push(start..start + tag::plain_tag_length(&text[at..])?);
                    has_tags = true;
                }
            }
        }
    }
    // An escape or a CDATA section may be what makes text of a tag, and a translation may lack it.
    if has_tags && has_escapes { None } else { Some(spans) }
}
