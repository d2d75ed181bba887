//! Sorts the nodes of one level into prose and tokens. The dialect has found its own syntax, and
//! `protect` now finds the URLs, tags and code in the text between.

use crate::message::tree::{Choice, Node, NodeKind};
use crate::message::{Inline, Role, protect};
use std::ops::Range;

/// What `protect` sees for a piece of syntax, so that it finds the tag or URL around one whole.
const STAND_IN: &str = "{0}";

/// A stem is copied into every branch, and a longer run of letters is not one word.
const MAX_STEM_BYTES: usize = 40;

/// A stretch of text, or a node that is syntax.
pub enum Fragment<'a> {
    Text(String),
    Syntax {
        node: &'a Node,
        /// For a choice between word endings, the letters before it: `file` in `file{n, plural,
        /// …{s}}`. They move into each branch, so that the model sees whole words.
        stem: String,
    },
}

/// The fragments that make one inline of a passage.
pub struct InlineGroup<'a> {
    /// `None` for prose.
    pub role: Option<Role>,
    pub fragments: Vec<Fragment<'a>>,
}

impl<'a> InlineGroup<'a> {
    /// Whether it holds words to translate.
    pub fn has_prose(&self) -> bool {
        self.fragments.iter().any(|fragment| match fragment {
            Fragment::Text(text) => self.role.is_none() && text.contains(char::is_alphabetic),
            Fragment::Syntax { stem, .. } => !stem.is_empty(),
        })
    }

    /// The nodes among its fragments.
    pub fn nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.fragments.iter().filter_map(|fragment| match fragment {
            Fragment::Syntax { node, .. } => Some(*node),
            Fragment::Text(_) => None,
        })
    }
}

/// The groups of `nodes`, which follow the letters of `stem`.
pub fn groups<'a>(stem: &str, nodes: &'a [Node]) -> Vec<InlineGroup<'a>> {
    let fragments = fragments(stem, nodes);
    let mut grouper =
        Grouper { spans: spans(&fragments), groups: Vec::new(), at: 0, last_span: None };
    for fragment in fragments {
        match fragment {
            Fragment::Text(text) => grouper.text(&text),
            Fragment::Syntax { node, stem } => grouper.syntax(node, stem),
        }
    }
    unpair_lone_ends(&mut grouper.groups);
    grouper.groups
}

fn fragments<'a>(stem: &str, nodes: &'a [Node]) -> Vec<Fragment<'a>> {
    let mut fragments = Vec::new();
    let mut text = stem.to_owned();
    for node in nodes {
        match &node.kind {
            NodeKind::Text(more) => text.push_str(more),
            NodeKind::Stray(character) => text.push(*character),
            _ => {
                let word_start = text.trim_end_matches(char::is_alphabetic).len();
                let is_stem = node.choice().is_some_and(is_of_endings)
                    && text.len() - word_start <= MAX_STEM_BYTES;
                let stem = if is_stem { text.split_off(word_start) } else { String::new() };
                fragments.extend([
                    Fragment::Text(std::mem::take(&mut text)),
                    Fragment::Syntax { node, stem },
                ]);
            }
        }
    }
    fragments.push(Fragment::Text(text));
    fragments
}

/// Whether a branch starts with a small letter, and so may finish the word before the choice.
fn is_of_endings(choice: &Choice) -> bool {
    choice.branches.iter().any(|branch| {
        matches!(branch.nodes.first(), Some(Node { kind: NodeKind::Text(text), .. })
            if text.starts_with(char::is_lowercase))
    })
}

/// A stretch of the text that `protect` was shown.
struct ProtectedSpan {
    range: Range<usize>,
    /// `None` for prose.
    role: Option<Role>,
}

fn spans(fragments: &[Fragment]) -> Vec<ProtectedSpan> {
    let shown = fragments.iter().map(|fragment| match fragment {
        Fragment::Text(text) => text.as_str(),
        Fragment::Syntax { .. } => STAND_IN,
    });
    let mut spans = Vec::new();
    let mut at = 0;
    for inline in protect::inlines(&shown.collect::<String>()) {
        let (length, role) = match inline {
            Inline::Text(text) => (text.len(), None),
            Inline::Token(token) => (token.content.original().len(), Some(token.role)),
        };
        spans.push(ProtectedSpan { range: at..at + length, role });
        at += length;
    }
    spans
}

/// Walks the fragments and the spans side by side.
struct Grouper<'a> {
    spans: Vec<ProtectedSpan>,
    groups: Vec<InlineGroup<'a>>,
    /// The offset in the text that `protect` was shown.
    at: usize,
    /// The index of the span that the last fragment lay in.
    last_span: Option<usize>,
}

impl<'a> Grouper<'a> {
    fn span_index(&self) -> usize {
        self.spans.partition_point(|span| span.range.end <= self.at)
    }

    fn text(&mut self, mut text: &str) {
        while !text.is_empty() {
            let index = self.span_index();
            let Some(span) = self.spans.get(index) else { return };
            let (piece, rest) = text.split_at(text.len().min(span.range.end - self.at));
            self.add(span.role, Some(index), Fragment::Text(piece.into()));
            self.at += piece.len();
            text = rest;
        }
    }

    fn syntax(&mut self, node: &'a Node, stem: String) {
        let index = self.span_index();
        let around = self.spans.get(index).and_then(|span| span.role);
        let fragment = Fragment::Syntax { node, stem };
        match (own_role(node), around) {
            (Role::Word, Some(around)) => self.add(Some(around), Some(index), fragment),
            (own, _) => self.add(Some(own), None, fragment),
        }
        self.at += STAND_IN.len();
    }

    /// Adds a fragment to the last group, or starts a new one. Tokens that stand for words and
    /// touch each other become one, since a model garbles markers that touch.
    fn add(&mut self, role: Option<Role>, span: Option<usize>, fragment: Fragment<'a>) {
        let continues_span = span.is_some() && span == self.last_span;
        self.last_span = span;
        let joins = continues_span || matches!(role, None | Some(Role::Word));
        match self.groups.last_mut() {
            Some(last) if joins && last.role == role => {
                match (last.fragments.last_mut(), &fragment) {
                    (Some(Fragment::Text(text)), Fragment::Text(more)) => text.push_str(more),
                    _ => last.fragments.push(fragment),
                }
            }
            _ => self.groups.push(InlineGroup { role, fragments: vec![fragment] }),
        }
    }
}

/// The role of `node`. A choice whose branches are whole sentences is a break, and no word of the
/// next.
fn own_role(node: &Node) -> Role {
    let last = node.choice().and_then(Choice::default).and_then(|branch| branch.nodes.last());
    match last.map(|last| &last.kind) {
        Some(NodeKind::Text(text)) if text.trim_end().ends_with(['.', '!', '?', '。']) => {
            Role::Break
        }
        _ => node.role(),
    }
}

/// Makes a word of each `Open` or `Close` that has no partner.
fn unpair_lone_ends(groups: &mut [InlineGroup]) {
    let mut open = Vec::new();
    for group in groups {
        match group.role {
            Some(Role::Open) => open.push(group),
            Some(Role::Close) if open.pop().is_none() => group.role = Some(Role::Word),
            _ => {}
        }
    }
    for unclosed in open {
        unclosed.role = Some(Role::Word);
    }
}
