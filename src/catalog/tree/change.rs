//! Changes to a tree, in no particular syntax.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::node::{Id, Origin, Quoting, Tree, Value};

/// A value to be written.
#[derive(Clone, Debug)]
pub enum New<'a> {
    /// With the quoting to use where the text allows it.
    Text(&'a str, Quoting),
    Null,
    /// Written as it is.
    Raw(&'a str),
    Map(Vec<Member<'a>>),
    List(Vec<New<'a>>),
}

#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// Empty for a list's item.
    pub name: Cow<'a, str>,
    /// The name as another file writes it, or else empty.
    pub spelling: &'a str,
    pub value: New<'a>,
}

impl<'a> Member<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>, value: New<'a>) -> Self {
        Self { name: name.into(), spelling: "", value }
    }

    /// A member that is named as node `id` is.
    pub fn like(tree: &'a Tree, id: Id, value: New<'a>) -> Self {
        Self { name: Cow::Borrowed(&tree[id].name), spelling: tree[id].spelling, value }
    }
}

impl<'a> New<'a> {
    /// Whether it is a collection that holds something.
    pub fn has_children(&self) -> bool {
        match self {
            Self::Map(members) => !members.is_empty(),
            Self::List(items) => !items.is_empty(),
            _ => false,
        }
    }

    pub fn text(text: &'a str) -> Self {
        Self::Text(text, Quoting::Double)
    }

    pub fn copy_of(tree: &'a Tree, id: Id) -> Self {
        let copy = |child| Self::copy_of(tree, child);
        match &tree[id].value {
            Value::Text(text, quoting) => Self::Text(text, *quoting),
            Value::Null => Self::Null,
            Value::Other(raw) => Self::Raw(raw),
            Value::List => Self::List(tree.children(id).map(copy).collect()),
            Value::Map => {
                Self::Map(tree.children(id).map(|id| Member::like(tree, id, copy(id))).collect())
            }
        }
    }
}

/// Nothing inside a replaced or removed node may be changed as well.
#[derive(Default)]
pub struct Changes<'a> {
    pub(super) replaced: Vec<(Id, New<'a>)>,
    pub(super) collections: BTreeMap<Id, Rearranged<'a>>,
}

/// What one collection gains and loses.
#[derive(Default)]
pub(super) struct Rearranged<'a> {
    /// By the child that they go before; `None` is the end.
    added: BTreeMap<Option<Id>, Vec<Member<'a>>>,
    removed: BTreeSet<Id>,
}

/// A child of a collection, and what happens at its place.
pub(super) struct ChildChange<'c, 'a> {
    pub id: Id,
    pub is_removed: bool,
    pub preceded_by: Vec<&'c Member<'a>>,
}

impl<'a> Changes<'a> {
    pub fn replace(&mut self, id: Id, value: New<'a>) {
        self.replaced.push((id, value));
    }

    /// Adds a member or item to `parent`, before one of its children or else at its end.
    pub fn add(&mut self, parent: Id, before: Option<Id>, member: Member<'a>) {
        self.collections.entry(parent).or_default().added.entry(before).or_default().push(member);
    }

    pub fn remove(&mut self, tree: &Tree, id: Id) {
        self.collections.entry(tree[id].parent).or_default().removed.insert(id);
    }

    pub fn is_empty(&self) -> bool {
        self.replaced.is_empty() && self.collections.is_empty()
    }
}

impl<'a> Rearranged<'a> {
    /// The children that have bytes, and the members to append. Only a child that stays is
    /// preceded by new members.
    pub fn slots(&self, tree: &Tree, parent: Id) -> (Vec<ChildChange<'_, 'a>>, Vec<&Member<'a>>) {
        let (mut slots, mut waiting) = (Vec::new(), Vec::new());
        for id in tree.all_children(parent) {
            waiting.extend(self.added.get(&Some(id)).into_iter().flatten());
            if tree[id].origin != Origin::Merged {
                let is_removed = self.removed.contains(&id);
                let preceded_by =
                    if is_removed { Vec::new() } else { std::mem::take(&mut waiting) };
                slots.push(ChildChange { id, is_removed, preceded_by });
            }
        }
        waiting.extend(self.added.get(&None).into_iter().flatten());
        (slots, waiting)
    }
}
