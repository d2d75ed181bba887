//! Builds the values that a target lacks, with the order, names and quoting that the source has.
//!
//! A node's *counterpart* is the source's node at the same key.

use std::collections::HashMap;

use super::edit_tree::EditTree;
use super::form_names::FormName;
use crate::catalog::tree::change::{Member, NewValue};
use crate::catalog::tree::node::{NodeId, NodeValue, Quoting, Tree};
use crate::message::plural::CATEGORIES;

/// Why edits do not fit a value. It completes a sentence that starts with that value's name.
type Misfit = &'static str;

/// The member that holds all keys of a Rails file. It is named for the file's locale, so it is the
/// one node whose name differs between a source and a target.
#[derive(Clone, Copy)]
pub struct LocaleRoot<'a> {
    pub in_source: NodeId,
    pub name_in_target: &'a str,
}

/// The source's tree, as a model for new values.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub source: &'a Tree<'a>,
    pub locale_root: Option<LocaleRoot<'a>>,
}

/// A member of a map that has edits at or below it.
pub struct EditedMember<'a> {
    pub name: &'a str,
    pub counterpart: Option<NodeId>,
    pub edits: &'a EditTree<'a>,
}

/// Where a member goes among the members of the source's map.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    /// The source's member that it stands at. It is past them all for a name that the source lacks.
    anchor: NodeId,
    side: AnchorSide,
}

/// Each number orders the members on one side of the same anchor.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum AnchorSide {
    Before(usize),
    At,
    After(usize),
}

impl<'a> Model<'a> {
    /// A value that holds the texts of `edits`, and the numbers and switches that its `counterpart`
    /// has beside them.
    pub fn build(
        &self,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Result<NewValue<'a>, Misfit> {
        let model = counterpart.map(|id| &self.source[id].value);
        match (edits.text(), model) {
            (Some(_), _) if edits.writes_below() => {
                Err("would get a key with a text and more keys")
            }
            (Some(text), Some(NodeValue::Text(_, quoting))) => Ok(NewValue::Text(text, *quoting)),
            (Some(text), _) => Ok(NewValue::Text(text, Quoting::Plain)),
            (None, Some(NodeValue::List)) if edits.fits_a_list() => {
                self.items_to_append(0, &self.items(counterpart), edits).map(NewValue::List)
            }
            (None, _) => self.build_map(counterpart, edits),
        }
    }

    fn build_map(
        &self,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Result<NewValue<'a>, Misfit> {
        let is_written = |id| edits.children.get(self.name(id)).is_some_and(EditTree::writes);
        let is_copied = |&id: &NodeId| !is_written(id) && self.is_constant(id);
        let mut constants = self.members(counterpart).filter(is_copied).peekable();
        let copy = |id| Member::like(self.source, id, NewValue::copy_of(self.source, id));
        let mut members = Vec::new();
        for member in self.edited_members(counterpart, edits) {
            if !member.edits.writes() {
                continue;
            }
            let comes_first = |&id: &NodeId| member.counterpart.is_some_and(|own| id < own);
            while let Some(id) = constants.next_if(comes_first) {
                members.push(copy(id));
            }
            members.push(self.build_member(&member)?);
        }
        members.extend(constants.map(copy));
        Ok(NewValue::Map(members))
    }

    /// A new member, whose name is spelled as the source spells it.
    pub fn build_member(&self, member: &EditedMember<'a>) -> Result<Member<'a>, Misfit> {
        let value = self.build(member.counterpart, member.edits)?;
        Ok(match member.counterpart {
            Some(id) if self.source[id].name == member.name => Member::like(self.source, id, value),
            _ => Member::new(member.name, value),
        })
    }

    /// The items to append to a list that has `length`. A null, which reads as missing, holds the
    /// place of each that is not translated yet.
    pub fn items_to_append(
        &self,
        length: usize,
        source_items: &[NodeId],
        edits: &'a EditTree,
    ) -> Result<Vec<NewValue<'a>>, Misfit> {
        let is_new = |&(index, edits): &(usize, &EditTree)| index >= length && edits.writes();
        let new_items: HashMap<usize, &EditTree> = edits.by_index().filter(is_new).collect();
        let last_new = new_items.keys().max().copied();
        // A list of plural forms may be longer than the source's.
        let max_length = length.max(source_items.len()).max(CATEGORIES.len()) + new_items.len();
        if !edits.fits_a_list() || last_new.is_some_and(|last| last >= max_length) {
            return Err("would get a list item that the source's list has no place for");
        }
        let Some(last_new) = last_new else { return Ok(Vec::new()) };
        let last_constant = source_items.iter().rposition(|&id| self.is_constant(id)).unwrap_or(0);
        let item = |index| match (new_items.get(&index), source_items.get(index).copied()) {
            (Some(edits), counterpart) => self.build(counterpart, edits),
            (None, Some(id)) if self.is_constant(id) => Ok(NewValue::copy_of(self.source, id)),
            (None, _) => Ok(NewValue::Null),
        };
        (length..=last_new.max(last_constant)).map(item).collect()
    }

    /// Whether `id` holds no text. No edit will ever bring such a value into a target, so it is
    /// copied along with its neighbours.
    fn is_constant(&self, id: NodeId) -> bool {
        self.source.subtree(id).iter().all(|node| node.text().is_none())
    }

    /// The children of `edits` in the order of the map `counterpart`. A plural form stands with its
    /// group, and other names that the source lacks come last, in the order of their edits.
    pub fn edited_members(
        &self,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Vec<EditedMember<'a>> {
        let in_source: HashMap<&str, NodeId> =
            self.members(counterpart).map(|id| (self.name(id), id)).collect();
        let mut members = Vec::new();
        for (name, edits) in &edits.children {
            members.push(EditedMember {
                name,
                counterpart: in_source.get(&**name).copied(),
                edits,
            });
        }
        members.sort_by_cached_key(|member| sort_key(member, &in_source));
        members
    }

    /// The items of `counterpart`, if that is a list.
    pub fn items(&self, counterpart: Option<NodeId>) -> Vec<NodeId> {
        self.children_if(counterpart, NodeValue::List).collect()
    }

    fn members(&self, counterpart: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        self.children_if(counterpart, NodeValue::Map)
    }

    fn children_if(&self, parent: Option<NodeId>, kind: NodeValue) -> impl Iterator<Item = NodeId> {
        let parent = parent.filter(|&id| self.source[id].value == kind);
        parent.into_iter().flat_map(|id| self.source.children(id))
    }

    /// The name that the source's member `id` has in the target.
    fn name(&self, id: NodeId) -> &'a str {
        match self.locale_root {
            Some(root) if root.in_source == id => root.name_in_target,
            _ => &self.source[id].name,
        }
    }
}

fn sort_key(member: &EditedMember, in_source: &HashMap<&str, NodeId>) -> SortKey {
    if let Some(anchor) = member.counterpart {
        return SortKey { anchor, side: AnchorSide::At };
    }
    if let Some(form) = FormName::of(member.name) {
        if let Some(anchor) = form.next_form(in_source) {
            return SortKey { anchor, side: AnchorSide::Before(form.rank) };
        }
        if let Some(anchor) = form.last_earlier_form(in_source) {
            return SortKey { anchor, side: AnchorSide::After(form.rank) };
        }
    }
    // i18next's older layout numbers its forms, where the source has `files_plural`.
    if let Some((stem, number)) = member.name.rsplit_once('_')
        && let Ok(number) = number.parse()
        && number < CATEGORIES.len()
        && let Some(&anchor) = in_source.get(&*format!("{stem}_plural"))
    {
        return SortKey { anchor, side: AnchorSide::Before(number) };
    }
    SortKey { anchor: NodeId::MAX, side: AnchorSide::After(member.edits.order) }
}
