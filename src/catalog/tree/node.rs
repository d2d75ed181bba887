//! A parsed file: its values in one list, in file order, each with the bytes it came from.

use std::borrow::Cow;
use std::ops::{Index, Range};

use foldhash::{HashSet, HashSetExt};

use crate::catalog::CatalogError;
use crate::catalog::limits::MAX_DEPTH;

/// More than the densest real catalog holds in 16 MiB. It bounds the memory that one file takes.
pub const MAX_NODES: usize = 1_000_000;

/// Up to this many names are compared in pairs, which is quicker than hashing them.
const FEW_NAMES: usize = 16;

/// A node's index in its tree. A node's descendants follow it directly.
pub type NodeId = usize;

/// The value that the whole file is.
pub const ROOT: NodeId = 0;

/// What a node holds. The children of a map or a list are nodes of their own.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeValue<'a> {
    Text(Cow<'a, str>, Quoting),
    Null,
    /// A number, a boolean or a tagged value, as it is written.
    Other(&'a str),
    Map,
    List,
}

/// How a text is written. JSON has only `Double`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoting {
    Plain,
    /// Ruby's `:day`, which quotes would turn into a string.
    Symbol,
    Single,
    Double,
    Block,
}

/// Whether a node stands in the file itself. Only YAML has nodes that do not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeOrigin {
    Written,
    /// A copy of what a YAML alias names. Its bytes are the alias.
    Alias,
    /// A copy that a YAML merge key brings in. It has no bytes.
    Merged,
}

/// A value, with its name if it is a member of a map.
#[derive(Clone, Debug)]
pub struct TreeNode<'a> {
    /// Empty for a list's item.
    pub name: Cow<'a, str>,
    /// The name as it is written.
    pub spelling: &'a str,
    /// Where the member begins: at its name, if it has one.
    pub start: usize,
    /// The bytes of its value.
    pub span: Range<usize>,
    pub value: NodeValue<'a>,
    pub origin: NodeOrigin,
    /// No part of the catalog: metadata, or a member that a later one of its name overrides.
    pub is_hidden: bool,
    pub parent: NodeId,
    /// The first node that is not inside this one.
    end: NodeId,
}

impl<'a> TreeNode<'a> {
    /// A value without a name, which stands at `span`.
    pub fn new(value: NodeValue<'a>, span: Range<usize>) -> Self {
        Self {
            name: Cow::Borrowed(""),
            spelling: "",
            start: span.start,
            span,
            value,
            origin: NodeOrigin::Written,
            is_hidden: false,
            parent: ROOT,
            end: ROOT,
        }
    }

    /// Its text, if it is one.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            NodeValue::Text(text, _) => Some(text),
            _ => None,
        }
    }

    /// Where its name is written.
    pub fn name_span(&self) -> Range<usize> {
        self.start..self.start + self.spelling.len()
    }

    /// Whether it is a map or a list.
    pub fn is_collection(&self) -> bool {
        matches!(self.value, NodeValue::Map | NodeValue::List)
    }
}

/// A parsed file. A parser builds it with `push` and `close`, and always gives it a [`ROOT`].
#[derive(Clone)]
pub struct Tree<'a> {
    pub text: &'a str,
    nodes: Vec<TreeNode<'a>>,
    /// The collections that are not closed yet, outermost first.
    open: Vec<NodeId>,
}

impl<'a> Index<NodeId> for Tree<'a> {
    type Output = TreeNode<'a>;

    fn index(&self, id: NodeId) -> &TreeNode<'a> {
        &self.nodes[id]
    }
}

impl<'a> Tree<'a> {
    /// Every member or item, hidden ones too.
    pub fn all_children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        let end = self[parent].end;
        let inside = move |id: NodeId| (id < end).then_some(id);
        std::iter::successors(inside(parent + 1), move |&id| inside(self[id].end))
    }

    /// The members or items that are a part of the catalog.
    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        self.all_children(parent).filter(|&id| !self[id].is_hidden)
    }

    /// The member or item after `id`, even if that is hidden.
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        let next = self[id].end;
        (next < self[self[id].parent].end).then_some(next)
    }

    /// Whether `id` has any member or item, even a hidden one.
    pub fn has_children(&self, id: NodeId) -> bool {
        self[id].end > id + 1
    }

    /// The ids of all nodes but the root, in file order.
    pub fn ids_below_root(&self) -> Range<NodeId> {
        ROOT + 1..self.nodes.len()
    }

    /// The member `name` of `map`. It takes time in step with the number of members.
    pub fn member(&self, map: NodeId, name: &str) -> Option<NodeId> {
        self.children(map).find(|&id| self[id].name == name)
    }

    /// `id` and all that is inside it.
    pub fn subtree(&self, id: NodeId) -> &[TreeNode<'a>] {
        &self.nodes[id..self[id].end]
    }

    /// The text of the member `name` of `map`.
    pub fn text_of(&self, map: NodeId, name: &str) -> Option<&str> {
        self[self.member(map, name)?].text()
    }

    /// `id` and the nodes around it, innermost first and without the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent)).take_while(|&id| id != ROOT)
    }

    /// The names on the way to `id`, which stands in maps only.
    pub fn names_to(&self, id: NodeId) -> Vec<&str> {
        let mut names: Vec<&str> = self.ancestors(id).map(|id| &*self[id].name).collect();
        names.reverse();
        names
    }

    /// A copy in which the list at the root is a map, with each item named by its member `field`.
    /// Every node keeps its id.
    pub fn keyed_by(&self, field: &str) -> Result<Self, CatalogError> {
        let mut keyed = self.clone();
        for item in self.children(ROOT) {
            let Some(NodeValue::Text(name, _)) = self.member(item, field).map(|id| &self[id].value)
            else {
                return Err(
                    self.invalid(item, format!("an item of the list has no text in `{field}`"))
                );
            };
            keyed.nodes[item].name = name.clone();
        }
        keyed.nodes[ROOT].value = NodeValue::Map;
        keyed.hide_overridden(ROOT);
        Ok(keyed)
    }

    /// Leaves `id` out of the catalog.
    pub fn hide(&mut self, id: NodeId) {
        self.nodes[id].is_hidden = true;
    }

    /// An error on the line of `id`.
    pub fn invalid(&self, id: NodeId, cause: impl Into<String>) -> CatalogError {
        CatalogError::invalid(self.text, self[id].start, cause)
    }

    /// A tree for `text`, with no node yet.
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, nodes: Vec::new(), open: Vec::new() }
    }

    /// The collection that the next node goes into.
    pub(super) fn innermost(&self) -> Option<NodeId> {
        self.open.last().copied()
    }

    /// Adds a node. A collection takes the nodes that follow, until `close`.
    pub(super) fn push(&mut self, mut node: TreeNode<'a>) -> Result<NodeId, CatalogError> {
        let id = self.nodes.len();
        if id >= MAX_NODES {
            let cause = format!("the file holds more than {MAX_NODES} values");
            return Err(CatalogError::invalid(self.text, node.start, cause));
        }
        node.parent = self.innermost().unwrap_or(ROOT);
        node.end = id + 1;
        if node.is_collection() {
            if self.open.len() >= MAX_DEPTH {
                let cause = format!("values are nested more than {MAX_DEPTH} deep");
                return Err(CatalogError::too_deep(self.text, node.start, cause));
            }
            self.open.push(id);
        }
        self.nodes.push(node);
        Ok(id)
    }

    /// Ends the innermost collection at byte `offset`.
    pub(super) fn close(&mut self, offset: usize) {
        let Some(id) = self.open.pop() else { return };
        self.nodes[id].end = self.nodes.len();
        self.nodes[id].span.end = offset;
        if self[id].value == NodeValue::Map {
            self.hide_overridden(id);
        }
    }

    /// Hides the members that lose to another of their name. As in the libraries that load these
    /// files, the last written one wins, and failing that the first merged one.
    fn hide_overridden(&mut self, map: NodeId) {
        let mut by_priority: Vec<NodeId> = self.all_children(map).collect();
        let written = by_priority.partition_point(|&id| self[id].origin != NodeOrigin::Merged);
        by_priority[..written].reverse();
        for id in self.with_repeated_names(&by_priority) {
            self.hide(id);
        }
    }

    /// Those of `members` whose name an earlier one has.
    fn with_repeated_names(&self, members: &[NodeId]) -> Vec<NodeId> {
        if members.len() > FEW_NAMES {
            let mut names = HashSet::with_capacity(members.len());
            return members.iter().copied().filter(|&id| !names.insert(&*self[id].name)).collect();
        }
        let mut repeated = Vec::new();
        for (index, &id) in members.iter().enumerate() {
            if members[..index].iter().any(|&earlier| self[earlier].name == self[id].name) {
                repeated.push(id);
            }
        }
        repeated
    }
}
