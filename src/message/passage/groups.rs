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
pub enum Cell<'a> {
    Text(String),
    Syntax {
        node: &'a Node,
        /// The letters that a choice took from the text before it, as in `file{n, plural, …{s}}`.
        stem: String,
    },
}

/// Cells that make one inline.
pub struct Group<'a> {
    /// `None` for prose.
    pub role: Option<Role>,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Group<'a> {
    pub fn has_prose(&self) -> bool {
        self.cells.iter().any(|cell| match cell {
            Cell::Text(text) => self.role.is_none() && text.contains(char::is_alphabetic),
            Cell::Syntax { stem, .. } => !stem.is_empty(),
        })
    }

    /// The nodes among its cells.
    pub fn nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.cells.iter().filter_map(|cell| match cell {
            Cell::Syntax { node, .. } => Some(*node),
            Cell::Text(_) => None,
        })
    }
}

/// The groups of `nodes`, which follow the letters of `stem`.
pub fn groups<'a>(stem: &str, nodes: &'a [Node]) -> Vec<Group<'a>> {
    let cells = cells(stem, nodes);
    let mut grouper = Grouper { spans: spans(&cells), groups: Vec::new(), at: 0, last_span: None };
    for cell in cells {
        match cell {
            Cell::Text(text) => grouper.text(&text),
            Cell::Syntax { node, stem } => grouper.syntax(node, stem),
        }
    }
    unpair_lone_ends(&mut grouper.groups);
    grouper.groups
}

fn cells<'a>(stem: &str, nodes: &'a [Node]) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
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
                cells.extend([Cell::Text(std::mem::take(&mut text)), Cell::Syntax { node, stem }]);
            }
        }
    }
    cells.push(Cell::Text(text));
    cells
}

fn is_of_endings(choice: &Choice) -> bool {
    choice.branches.iter().any(|branch| {
        matches!(branch.nodes.first(), Some(Node { kind: NodeKind::Text(text), .. })
            if text.starts_with(char::is_lowercase))
    })
}

/// A stretch of the text that `protect` was shown.
struct Span {
    range: Range<usize>,
    /// `None` for prose.
    role: Option<Role>,
}

fn spans(cells: &[Cell]) -> Vec<Span> {
    let shown = cells.iter().map(|cell| match cell {
        Cell::Text(text) => text.as_str(),
        Cell::Syntax { .. } => STAND_IN,
    });
    let mut spans = Vec::new();
    let mut at = 0;
    for inline in protect::inlines(&shown.collect::<String>()) {
        let (length, role) = match inline {
            Inline::Text(text) => (text.len(), None),
            Inline::Token(token) => (token.content.original().len(), Some(token.role)),
        };
        spans.push(Span { range: at..at + length, role });
        at += length;
    }
    spans
}

/// Walks the cells and the spans side by side.
struct Grouper<'a> {
    spans: Vec<Span>,
    groups: Vec<Group<'a>>,
    /// The offset in the text that `protect` was shown.
    at: usize,
    /// The index of the span that the last cell lay in.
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
            self.add(span.role, Some(index), Cell::Text(piece.into()));
            self.at += piece.len();
            text = rest;
        }
    }

    fn syntax(&mut self, node: &'a Node, stem: String) {
        let index = self.span_index();
        let around = self.spans.get(index).and_then(|span| span.role);
        let cell = Cell::Syntax { node, stem };
        match (own_role(node), around) {
            (Role::Word, Some(around)) => self.add(Some(around), Some(index), cell),
            (own, _) => self.add(Some(own), None, cell),
        }
        self.at += STAND_IN.len();
    }

    /// Words that touch become one token, since a model garbles markers that do.
    fn add(&mut self, role: Option<Role>, span: Option<usize>, cell: Cell<'a>) {
        let continues_span = span.is_some() && span == self.last_span;
        self.last_span = span;
        let joins = continues_span || matches!(role, None | Some(Role::Word));
        match self.groups.last_mut() {
            Some(last) if joins && last.role == role => match (last.cells.last_mut(), &cell) {
                (Some(Cell::Text(text)), Cell::Text(more)) => text.push_str(more),
                _ => last.cells.push(cell),
            },
            _ => self.groups.push(Group { role, cells: vec![cell] }),
        }
    }
}

/// A choice between sentences is no word of the next one.
fn own_role(node: &Node) -> Role {
    let last = node.choice().and_then(Choice::default).and_then(|branch| branch.nodes.last());
    match last.map(|last| &last.kind) {
        Some(NodeKind::Text(text)) if text.trim_end().ends_with(['.', '!', '?', '。']) => {
            Role::Break
        }
        _ => node.role(),
    }
}

fn unpair_lone_ends(groups: &mut [Group]) {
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
