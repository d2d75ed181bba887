//! The tree that every dialect parses a string to. Layouts and the gate both work on it.

use crate::message::{Role, plural};
use std::ops::Range;

/// Real messages nest four or five levels deep, and everything that walks a tree recurses.
pub const MAX_DEPTH: usize = 24;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause} at character {character}")]
pub struct SyntaxError {
    pub cause: &'static str,
    /// Counted from 1.
    pub character: usize,
}

impl SyntaxError {
    pub fn new(cause: &'static str, text: &str, at: usize) -> Self {
        Self { cause, character: text.char_indices().take_while(|(i, _)| *i < at).count() + 1 }
    }

    pub fn too_deep(text: &str, at: usize) -> Self {
        Self::new("more than 24 levels of nesting", text, at)
    }
}

pub type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Unescaped.
    Text(String),
    /// A character that starts syntax in this dialect, but starts none here.
    Stray(char),
    /// Syntax that a model must not touch, but that a translator may add or drop.
    Literal(Role),
    Placeholder(Placeholder),
    Choice(Choice),
}

#[derive(Clone, Debug)]
pub struct Placeholder {
    /// Equal for two spellings that do the same, such as a first `%s` and `%1$s`.
    pub id: String,
    /// How a refusal names it.
    pub label: String,
    pub role: Role,
    pub need: Need,
    pub position: Position,
}

/// How often a translation must hold a placeholder, beside its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Exactly,
    AtMost,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Position {
    /// It names its argument, so it may move.
    Free,
    /// It takes the next argument, so it must keep its turn.
    InTurn,
    /// It takes the next argument, and may move when it is spelled as given here.
    Numberable(String),
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// The id of the placeholder that picks the branch.
    pub selector: Option<String>,
    pub by: Selection,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Plural {
        is_ordinal: bool,
        offset: u32,
    },
    Keyword,
    /// Java's `choice`.
    Limits,
    /// Forms separated by `|`.
    Pipes,
}

#[derive(Clone, Debug)]
pub struct Branch {
    /// A key for given numbers starts with `=`, in every dialect.
    pub key: String,
    /// Whether it serves when no other does.
    pub is_default: bool,
    /// Whether it is for so few numbers that words can say the count.
    pub may_drop_count: bool,
    /// All of it, with the white space before it.
    pub span: Range<usize>,
    pub key_span: Range<usize>,
    pub body: Range<usize>,
    pub nodes: Vec<Node>,
}

impl Placeholder {
    pub fn new(id: impl Into<String>) -> Self {
        let id = id.into();
        Self::labelled(id.clone(), &id)
    }

    pub fn labelled(id: String, label: &str) -> Self {
        let (role, need, position) = (Role::Word, Need::Exactly, Position::Free);
        Self { id, label: label.into(), role, need, position }
    }
}

impl From<Placeholder> for Kind {
    fn from(placeholder: Placeholder) -> Self {
        Self::Placeholder(placeholder)
    }
}

impl Node {
    pub fn placeholder(&self) -> Option<&Placeholder> {
        if let Kind::Placeholder(placeholder) = &self.kind { Some(placeholder) } else { None }
    }

    pub fn choice(&self) -> Option<&Choice> {
        if let Kind::Choice(choice) = &self.kind { Some(choice) } else { None }
    }

    pub fn role(&self) -> Role {
        match &self.kind {
            Kind::Literal(role) | Kind::Placeholder(Placeholder { role, .. }) => *role,
            _ => Role::Word,
        }
    }
}

impl Choice {
    /// The id of the placeholder that shows the number that it chooses by.
    pub fn count(&self) -> Option<&str> {
        self.selector.as_deref().filter(|_| self.by != Selection::Keyword)
    }

    pub fn default(&self) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.is_default)
    }
}

pub fn is_small_number(key: &str) -> bool {
    key.starts_with('=') || plural::NUMBERED.contains(&key)
}

/// Appends a node, joining text to text.
pub fn push(nodes: &mut Vec<Node>, span: Range<usize>, kind: Kind) {
    match (nodes.last_mut(), &kind) {
        (Some(Node { span: last_span, kind: Kind::Text(last) }), Kind::Text(text)) => {
            last.push_str(text);
            last_span.end = span.end;
        }
        _ => nodes.push(Node { span, kind }),
    }
}

/// `nodes` themselves, then the nodes of each branch at any depth.
pub fn levels(nodes: &[Node]) -> impl Iterator<Item = &[Node]> {
    let mut pending = vec![nodes];
    std::iter::from_fn(move || {
        let level = pending.pop()?;
        let branches = level.iter().filter_map(Node::choice).flat_map(|choice| &choice.branches);
        pending.extend(branches.rev().map(|branch| branch.nodes.as_slice()));
        Some(level)
    })
}

pub fn placeholders(nodes: &[Node]) -> impl Iterator<Item = &Placeholder> {
    levels(nodes).flatten().filter_map(Node::placeholder)
}

pub fn choices(nodes: &[Node]) -> impl Iterator<Item = &Choice> {
    levels(nodes).flatten().filter_map(Node::choice)
}

/// The text of one level, with an object replacement character for each piece of syntax.
pub fn visible(nodes: &[Node]) -> String {
    let mut shown = String::new();
    for node in nodes {
        match &node.kind {
            Kind::Text(text) => shown.push_str(text),
            Kind::Stray(character) => shown.push(*character),
            _ => shown.push(OBJECT),
        }
    }
    shown
}

pub const OBJECT: char = '\u{fffc}';

/// The length in bytes of the start of `text` whose characters all pass `test`.
pub fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|character| !test(character)).unwrap_or(text.len())
}
