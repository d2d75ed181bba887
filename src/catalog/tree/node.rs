//! A parsed file: its values in one list, in file order, each with the bytes it came from.

use std::borrow::Cow;
use std::ops::{Index, Range};

use foldhash::{HashSet, HashSetExt};

use crate::catalog::{CatalogError, MAX_DEPTH};

/// More than the densest real catalog holds in 16 MiB. It bounds the memory that one file takes.
pub const MAX_NODES: usize = 1_000_000;

/// Up to this many names are compared in pairs, which is quicker than hashing them.
const FEW_NAMES: usize = 16;

pub type Id = usize;

pub const ROOT: Id = 0;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Written,
    /// A copy of what a YAML alias names. Its bytes are the alias.
    Alias,
    /// A copy that a YAML merge key brings in. It has no bytes.
    Merged,
}

#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// Empty for a list's item.
    pub name: Cow<'a, str>,
    /// The name as it is written.
    pub spelling: &'a str,
    /// Where the member begins: at its name, if it has one.
    pub start: usize,
    /// The bytes of its value.
    pub span: Range<usize>,
    pub value: Value<'a>,
    pub origin: Origin,
    /// No part of the catalog: metadata, or a member that a later one of its name overrides.
    pub is_hidden: bool,
    pub parent: Id,
    /// The first node that is not inside this one.
    end: Id,
}

impl<'a> Node<'a> {
    pub fn new(value: Value<'a>, span: Range<usize>) -> Self {
        Self {
            name: Cow::Borrowed(""),
            spelling: "",
            start: span.start,
            span,
            value,
            origin: Origin::Written,
            is_hidden: false,
            parent: ROOT,
            end: ROOT,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self.value, Value::Map | Value::List)
    }
}

/// Once built, it has a `ROOT`.
#[derive(Clone)]
pub struct Tree<'a> {
    pub text: &'a str,
    nodes: Vec<Node<'a>>,
    /// The collections that are not closed yet, outermost first.
    open: Vec<Id>,
}

impl<'a> Index<Id> for Tree<'a> {
    type Output = Node<'a>;

    fn index(&self, id: Id) -> &Node<'a> {
        &self.nodes[id]
    }
}

impl<'a> Tree<'a> {
    /// Every member or item, hidden ones too.
    pub fn all_children(&self, parent: Id) -> impl Iterator<Item = Id> + Clone {
        let end = self[parent].end;
        let inside = move |id: Id| (id < end).then_some(id);
        std::iter::successors(inside(parent + 1), move |&id| inside(self[id].end))
    }

    pub fn children(&self, parent: Id) -> impl Iterator<Item = Id> + Clone {
        self.all_children(parent).filter(|&id| !self[id].is_hidden)
    }

    pub fn next_sibling(&self, id: Id) -> Option<Id> {
        Some(self[id].end).filter(|&next| next < self[self[id].parent].end)
    }

    /// Takes time in step with the number of members.
    pub fn member(&self, map: Id, name: &str) -> Option<Id> {
        self.children(map).find(|&id| self[id].name == name)
    }

    /// `id` and all that is inside it.
    pub fn subtree(&self, id: Id) -> &[Node<'a>] {
        &self.nodes[id..self[id].end]
    }

    /// The text of the member `name` of `map`.
    pub fn text_of(&self, map: Id, name: &str) -> Option<&str> {
        self[self.member(map, name)?].text()
    }

    /// `id` and the nodes around it, innermost first and without the root.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent)).take_while(|&id| id != ROOT)
    }

    /// The names on the way to `id`, which stands in maps only.
    pub fn names_to(&self, id: Id) -> Vec<&str> {
        let mut names: Vec<&str> = self.ancestors(id).map(|id| &*self[id].name).collect();
        names.reverse();
        names
    }

    /// A copy in which the list at the root is a map, with each item named by its member `field`.
    /// Every node keeps its id.
    pub fn keyed_by(&self, field: &str) -> Result<Self, CatalogError> {
        let mut keyed = self.clone();
        for item in self.children(ROOT) {
            let name = self.member(item, field).and_then(|id| match &self[id].value {
                Value::Text(name, _) => Some(name.clone()),
                _ => None,
            });
            let unnamed =
                || self.invalid(item, format!("an item of the list has no text in `{field}`"));
            keyed.nodes[item].name = name.ok_or_else(unnamed)?;
        }
        keyed.nodes[ROOT].value = Value::Map;
        keyed.overridden(ROOT).into_iter().for_each(|item| keyed.hide(item));
        Ok(keyed)
    }

    pub fn hide(&mut self, id: Id) {
        self.nodes[id].is_hidden = true;
    }

    pub fn invalid(&self, id: Id, cause: impl Into<String>) -> CatalogError {
        CatalogError::at("INVALID_STRUCTURE", self.text, self[id].start, cause)
    }

    pub(super) fn new(text: &'a str) -> Self {
        Self { text, nodes: Vec::new(), open: Vec::new() }
    }

    /// The collection that the next node goes into.
    pub(super) fn innermost(&self) -> Option<Id> {
        self.open.last().copied()
    }

    /// Adds a node. A collection takes the nodes that follow, until `close`.
    pub(super) fn push(&mut self, mut node: Node<'a>) -> Result<Id, CatalogError> {
        let id = self.nodes.len();
        if id >= MAX_NODES {
            let cause = format!("the file holds more than {MAX_NODES} values");
            return Err(CatalogError::at("INVALID_STRUCTURE", self.text, node.start, cause));
        }
        (node.parent, node.end) = (self.innermost().unwrap_or(ROOT), id + 1);
        if node.is_collection() {
            if self.open.len() >= MAX_DEPTH {
                let cause = format!("values are nested more than {MAX_DEPTH} deep");
                return Err(CatalogError::at("MAX_DEPTH_EXCEEDED", self.text, node.start, cause));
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
        if self[id].value == Value::Map {
            self.overridden(id).into_iter().for_each(|member| self.hide(member));
        }
    }

    /// The members that lose to another of their name. As in the loaders, the last written one
    /// wins, and failing that the first merged one.
    fn overridden(&self, map: Id) -> Vec<Id> {
        let mut members: Vec<Id> = self.all_children(map).collect();
        let written = members.partition_point(|&id| self[id].origin != Origin::Merged);
        members[..written].reverse();
        if members.len() > FEW_NAMES {
            let mut names = HashSet::with_capacity(members.len());
            members.retain(|&id| !names.insert(&*self[id].name));
            return members;
        }
        let loses = |at: &usize| {
            members[..*at].iter().any(|&winner| self[winner].name == self[members[*at]].name)
        };
        (0..members.len()).filter(loses).map(|at| members[at]).collect()
    }
}
