//! Changes to a tree, in no particular syntax.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::node::{NodeId, NodeOrigin, NodeValue, Quoting, Tree};

/// A value to be written.
#[derive(Clone, Debug)]
pub enum NewValue<'a> {
    /// With the quoting to use where the text allows it.
    Text(&'a str, Quoting),
    Null,
    /// Written as it is.
    Raw(&'a str),
    Map(Vec<Member<'a>>),
    List(Vec<NewValue<'a>>),
}

/// A value to be written, with its name.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// Empty for a list's item.
    pub name: Cow<'a, str>,
    /// The name as another file writes it, or else empty.
    pub spelling: &'a str,
    pub value: NewValue<'a>,
}

impl<'a> Member<'a> {
    /// A member whose name each syntax spells in its own way.
    pub fn new(name: impl Into<Cow<'a, str>>, value: NewValue<'a>) -> Self {
        Self { name: name.into(), spelling: "", value }
    }

    /// A member that is named as node `id` is.
    pub fn like(tree: &'a Tree, id: NodeId, value: NewValue<'a>) -> Self {
        Self { name: Cow::Borrowed(&tree[id].name), spelling: tree[id].spelling, value }
    }
}

impl<'a> NewValue<'a> {
    /// Whether it is a collection that holds something.
    pub fn has_children(&self) -> bool {
        match self {
            Self::Map(members) => !members.is_empty(),
            Self::List(items) => !items.is_empty(),
            _ => false,
        }
    }

    /// A text in double quotes.
    pub fn text(text: &'a str) -> Self {
        Self::Text(text, Quoting::Double)
    }

    /// A copy of node `id`, without what is hidden in it.
    pub fn copy_of(tree: &'a Tree, id: NodeId) -> Self {
        let copy = |child| Self::copy_of(tree, child);
        match &tree[id].value {
            NodeValue::Text(text, quoting) => Self::Text(text, *quoting),
            NodeValue::Null => Self::Null,
            NodeValue::Other(raw) => Self::Raw(raw),
            NodeValue::List => Self::List(tree.children(id).map(copy).collect()),
            NodeValue::Map => {
                Self::Map(tree.children(id).map(|id| Member::like(tree, id, copy(id))).collect())
            }
        }
    }
}

/// All changes to one tree. Nothing inside a replaced or removed node may be changed as well.
#[derive(Default)]
pub struct Changes<'a> {
    pub(super) replaced: Vec<(NodeId, NewValue<'a>)>,
    pub(super) collections: BTreeMap<NodeId, CollectionChange<'a>>,
}

/// What one collection gains and loses.
#[derive(Default)]
pub(super) struct CollectionChange<'a> {
    /// By the child that they go before; `None` is the end.
    added: BTreeMap<Option<NodeId>, Vec<Member<'a>>>,
    removed: BTreeSet<NodeId>,
}

/// A child of a collection, and what happens at its place.
pub(super) struct ChildChange<'c, 'a> {
    pub id: NodeId,
    pub is_removed: bool,
    pub preceded_by: Vec<&'c Member<'a>>,
}

/// A collection's children in order, with all that it gains and loses.
pub(super) struct Arrangement<'c, 'a> {
    /// Those that have bytes in the file.
    pub children: Vec<ChildChange<'c, 'a>>,
    /// The new members that go after them all.
    pub appended: Vec<&'c Member<'a>>,
}

impl<'a> Changes<'a> {
    /// Gives `id` another value.
    pub fn replace(&mut self, id: NodeId, value: NewValue<'a>) {
        self.replaced.push((id, value));
    }

    /// Adds a member or item to `parent`, before one of its children or else at its end.
    pub fn add(&mut self, parent: NodeId, before: Option<NodeId>, member: Member<'a>) {
        self.collections.entry(parent).or_default().added.entry(before).or_default().push(member);
    }

    /// Takes `id` out of its collection.
    pub fn remove(&mut self, tree: &Tree, id: NodeId) {
        self.collections.entry(tree[id].parent).or_default().removed.insert(id);
    }

    /// Whether nothing is to change.
    pub fn is_empty(&self) -> bool {
        self.replaced.is_empty() && self.collections.is_empty()
    }
}

impl<'a> CollectionChange<'a> {
    /// Lines the change up with the children of `parent`. New members that were to go before a
    /// removed child go before the next one that stays.
    pub fn arrange(&self, tree: &Tree, parent: NodeId) -> Arrangement<'_, 'a> {
        let mut children = Vec::new();
        let mut waiting = Vec::new();
        for id in tree.all_children(parent) {
            waiting.extend(self.added.get(&Some(id)).into_iter().flatten());
            if tree[id].origin != NodeOrigin::Merged {
                let is_removed = self.removed.contains(&id);
                let preceded_by =
                    if is_removed { Vec::new() } else { std::mem::take(&mut waiting) };
                children.push(ChildChange { id, is_removed, preceded_by });
            }
        }
        waiting.extend(self.added.get(&None).into_iter().flatten());
        Arrangement { children, appended: waiting }
    }
}
