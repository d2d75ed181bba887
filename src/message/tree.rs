//! The tree that every dialect parses a string to. Layouts and the gate both work on it.

use super::layout::Role;
use super::plural::{self, Counts, Scheme};
use std::ops::Range;

/// Real messages nest four or five levels deep, and everything that walks a tree recurses.
pub const MAX_DEPTH: usize = 24;

/// What [`visible`] shows for a piece of syntax: the object replacement character.
pub const OBJECT: char = '\u{fffc}';

/// Why a string is not valid in its dialect.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause} at character {character}")]
pub struct SyntaxError {
    pub cause: &'static str,
    /// Counted from 1.
    pub character: usize,
}

impl SyntaxError {
    /// An error at the byte offset `at` of `text`.
    pub fn new(cause: &'static str, text: &str, at: usize) -> Self {
        Self { cause, character: text.char_indices().take_while(|(i, _)| *i < at).count() + 1 }
    }

    /// The error for nesting past [`MAX_DEPTH`].
    pub fn too_deep(text: &str, at: usize) -> Self {
        Self::new("more than 24 levels of nesting", text, at)
    }
}

/// The result of parsing a string or a part of one.
pub type ParseResult<T> = Result<T, SyntaxError>;

/// One piece of a string, with the bytes that it was read from.
#[derive(Clone, Debug)]
pub struct Node {
    pub span: Range<usize>,
    pub kind: NodeKind,
}

/// What a node is.
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// Words, unescaped.
    Text(String),
    /// A character that can start syntax in this dialect but does not here, such as a lone `%`.
    Stray(char),
    /// Syntax that a model must not touch, but that a translator may add or drop.
    Literal(Role),
    Placeholder(Placeholder),
    Choice(Choice),
}

/// Syntax that the program fills in, and that a translation must keep.
#[derive(Clone, Debug)]
pub struct Placeholder {
    /// Equal for two spellings that do the same, such as a first `%s` and `%1$s`.
    pub id: String,
    /// How a refusal names it.
    pub label: String,
    /// Whether it stands for a word, or is one end of a pair.
    pub role: Role,
    pub requirement: Requirement,
    pub position: ArgumentOrder,
    /// Whether it holds words of the source language, which stay untranslated.
    pub holds_words: bool,
}

/// What a translation may do with a placeholder of its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Requirement {
    /// It must show, once or more. Only the count of a plural form may be put in words.
    Shown,
    /// It must show in every plural form too, or the program fails.
    ShownAlways,
    /// It must show just as often as in the source.
    ShownAsOften,
    /// It may be left out, since it may be only words in braces.
    Droppable,
    /// It must show, and may also be added where the source lacks it.
    Addable,
}

/// How a placeholder finds its argument, and so whether a translation may move it.
#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentOrder {
    /// It names its argument, as `{name}` and `%2$s` do, so it may move.
    Free,
    /// It takes the next argument, as Python's `%s` does, so it must keep its turn.
    InTurn,
    /// It takes the next argument, but may move once it is numbered. This is that spelling, such as
    /// `%2$s`.
    Numberable(String),
}

/// A plural or a select: several wordings, of which the program shows one.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The id of the placeholder that picks the branch.
    pub selector: Option<String>,
    pub by: PickedBy,
    pub branches: Vec<Branch>,
}

/// How a choice picks its branch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PickedBy {
    /// By the name of the count's plural category, after the offset is taken from the count.
    Plural { is_ordinal: bool, offset: u32 },
    /// By a word, such as a gender.
    Keyword,
    /// By lower limits, as Java's `choice` does.
    Limits,
    /// By their order or by an interval, among forms with a separator such as `|` between them.
    Separated(Placement),
}

/// Which of the separated forms a count picks, when no interval such as `[2,5]` holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// The same one in every language.
    Fixed,
    /// The language's rule gives an index among the forms that have no interval, as in Symfony.
    AmongBare(Scheme),
    /// The language's rule gives an index among all forms, as in Laravel. If that form is missing,
    /// the first one shows.
    AmongAll(Scheme),
}

impl Placement {
    /// Whose rules give a count its place, unless that is the same in every language.
    pub fn scheme(self) -> Option<Scheme> {
        match self {
            Self::Fixed => None,
            Self::AmongBare(scheme) | Self::AmongAll(scheme) => Some(scheme),
        }
    }
}

/// One wording of a choice.
#[derive(Clone, Debug)]
pub struct Branch {
    /// What picks it, such as `one` or `male`. A key for given numbers starts with `=`, in every
    /// dialect.
    pub key: String,
    /// Whether it serves when no other does.
    pub is_default: bool,
    /// The counts that pick it in every language, if it names any.
    pub exact: Option<Counts>,
    pub served: ServedCounts,
    /// All of it, with the white space before it.
    pub span: Range<usize>,
    pub key_span: Range<usize>,
    /// The bytes of its wording.
    pub body: Range<usize>,
    pub frame: Frame,
    pub nodes: Vec<Node>,
}

/// What is known of the counts that pick a branch. A parser guesses it from the key, and the
/// planner corrects it once the language is known.
#[derive(Clone, Copy, Debug)]
pub struct ServedCounts {
    /// One count that picks the branch.
    pub sample: u8,
    /// Whether so few numbers pick it that it may say the count in words, as "one file" does.
    pub may_drop_count: bool,
    /// Whether more than one count is known to pick it.
    pub is_several: bool,
}

/// The syntax to put around a branch's body to make a whole message of it. A translated body is
/// parsed inside its frame, to check it without the rest of the string.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub before: &'static str,
    pub after: &'static str,
}

impl Placeholder {
    /// A placeholder that has only one spelling.
    pub fn new(spelling: &str) -> Self {
        Self::labelled(spelling.into(), spelling)
    }

    /// A placeholder that is compared by `id`, and is named by `label`.
    pub fn labelled(id: String, label: &str) -> Self {
        Self {
            id,
            label: label.into(),
            role: Role::Word,
            requirement: Requirement::Shown,
            position: ArgumentOrder::Free,
            holds_words: false,
        }
    }
}

impl From<Placeholder> for NodeKind {
    fn from(placeholder: Placeholder) -> Self {
        Self::Placeholder(placeholder)
    }
}

impl Node {
    /// The placeholder that this node is, if it is one.
    pub fn placeholder(&self) -> Option<&Placeholder> {
        if let NodeKind::Placeholder(placeholder) = &self.kind { Some(placeholder) } else { None }
    }

    /// The choice that this node is, if it is one.
    pub fn choice(&self) -> Option<&Choice> {
        if let NodeKind::Choice(choice) = &self.kind { Some(choice) } else { None }
    }

    /// The part that the node plays in its sentence.
    pub fn role(&self) -> Role {
        match &self.kind {
            NodeKind::Literal(role) | NodeKind::Placeholder(Placeholder { role, .. }) => *role,
            _ => Role::Word,
        }
    }
}

impl Choice {
    /// The id of the placeholder that shows the number that it chooses by.
    pub fn count(&self) -> Option<&str> {
        if self.by == PickedBy::Keyword { None } else { self.selector.as_deref() }
    }

    /// The branch that serves when no other does.
    pub fn default(&self) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.is_default)
    }

    /// The branch with this key.
    pub fn branch(&self, key: &str) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.key == key)
    }

    /// Whether its forms are parted by a separator, and so have no selector of their own.
    pub fn is_separated(&self) -> bool {
        matches!(self.by, PickedBy::Separated(_))
    }

    /// The counts that some branch names outright.
    pub fn exact_counts(&self) -> Counts {
        self.branches.iter().filter_map(|branch| branch.exact).fold(Counts::NONE, Counts::union)
    }
}

impl ServedCounts {
    /// What a key such as `one` or `=0` means in most languages.
    pub fn of_key(key: &str, is_default: bool) -> Self {
        let names_a_number = key.starts_with('=') || plural::NUMBERED.contains(&key);
        Self {
            sample: plural::sample(key),
            may_drop_count: names_a_number && !is_default,
            is_several: false,
        }
    }

    /// For a branch that just these counts pick.
    pub fn of_counts(counts: Counts, category: &str) -> Self {
        Self {
            sample: counts.sample(category),
            may_drop_count: counts.tolerates_words(),
            is_several: counts.are_several(),
        }
    }
}

/// Appends a node, joining text to text.
pub fn push(nodes: &mut Vec<Node>, span: Range<usize>, kind: NodeKind) {
    match (nodes.last_mut(), &kind) {
        (Some(Node { span: last_span, kind: NodeKind::Text(last) }), NodeKind::Text(text)) => {
            last.push_str(text);
            last_span.end = span.end;
        }
        _ => nodes.push(Node { span, kind }),
    }
}

/// Each *level* of a tree: `nodes` themselves, then the nodes of each branch at any depth.
pub fn levels(nodes: &[Node]) -> impl Iterator<Item = &[Node]> {
    // The top level is kept apart so that a string without choices allocates nothing.
    let mut top = Some(nodes);
    let mut pending = Vec::new();
    std::iter::from_fn(move || {
        let level = top.take().or_else(|| pending.pop())?;
        let branches = level.iter().filter_map(Node::choice).flat_map(|choice| &choice.branches);
        pending.extend(branches.rev().map(|branch| branch.nodes.as_slice()));
        Some(level)
    })
}

/// The placeholders at any depth.
pub fn placeholders(nodes: &[Node]) -> impl Iterator<Item = &Placeholder> {
    levels(nodes).flatten().filter_map(Node::placeholder)
}

/// The choices at any depth.
pub fn choices(nodes: &[Node]) -> impl Iterator<Item = &Choice> {
    levels(nodes).flatten().filter_map(Node::choice)
}

/// Whether there is any choice.
pub fn has_choice(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| node.choice().is_some())
}

/// Whether the placeholder with this id stands at any depth.
pub fn shows(nodes: &[Node], id: &str) -> bool {
    placeholders(nodes).any(|placeholder| placeholder.id == id)
}

/// The ids of all arguments that the string shows or chooses by, repeats included.
pub fn argument_ids(nodes: &[Node]) -> impl Iterator<Item = &str> {
    let selectors = choices(nodes).filter_map(|choice| choice.selector.as_deref());
    placeholders(nodes).map(|placeholder| placeholder.id.as_str()).chain(selectors)
}

/// The text of one level, with an [`OBJECT`] for each piece of syntax.
pub fn visible(nodes: &[Node]) -> String {
    let mut shown = String::new();
    for node in nodes {
        match &node.kind {
            NodeKind::Text(text) => shown.push_str(text),
            NodeKind::Stray(character) => shown.push(*character),
            _ => shown.push(OBJECT),
        }
    }
    shown
}
