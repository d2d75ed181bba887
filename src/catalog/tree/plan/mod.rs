//! From edits by key to changes of a tree.
//!
//! The edits are arranged as an [`EditTree`], which is walked side by side with the target's tree.
//! Each step also knows the node's *counterpart*, which is the source's node at the same key, so
//! that `model` can build what the target lacks.

mod edit_tree;
mod form_names;
mod model;

use std::collections::{HashMap, HashSet};

use super::change::{Changes, Member, NewValue};
use super::node::{NodeId, NodeOrigin, NodeValue, ROOT, Tree};
use crate::catalog::CatalogError;
use form_names::FormName;
use model::Model;

pub use edit_tree::EditTree;
pub use model::LocaleRoot;

/// One round makes the edits and one finds nothing left to do. Writing out a YAML alias takes two
/// more, and may change what another alias stands for.
const MAX_ROUNDS: usize = 8;

/// Repeats `round`, which parses a text and gives it changed, until it has nothing to change. So
/// whatever is returned has been parsed again, and found to hold every edit.
pub fn repeat_until_done(
    mut text: String,
    round: impl Fn(&str) -> Result<Option<String>, CatalogError>,
) -> Result<String, CatalogError> {
    for rounds_done in 0..MAX_ROUNDS {
        match round(&text) {
            Ok(Some(changed)) => text = changed,
            Ok(None) => return Ok(text),
            Err(error) if rounds_done == 0 => return Err(error),
            Err(error) => {
                let cause = format!("the edit would break the file: {}", error.cause);
                return Err(CatalogError { cause, ..error });
            }
        }
    }
    Err(CatalogError::invalid(&text, 0, "the edit does not read back as written"))
}

/// The changes that `target` still needs for `edits` to be made.
pub fn changes<'a>(
    target: &'a Tree,
    source: &'a Tree,
    locale_root: Option<LocaleRoot<'a>>,
    edits: &'a EditTree,
) -> Result<Changes<'a>, CatalogError> {
    let mut planner = ChangePlanner::new(target, Model { source, locale_root });
    if planner.visit(ROOT, Some(ROOT), edits)? == NodeFate::Goes {
        planner.changes.replace(ROOT, NewValue::Map(Vec::new()));
    }
    // An alias is written out only in a round with nothing else to do, since the edit of its anchor
    // may give it the wanted value.
    if planner.changes.is_empty() {
        for id in std::mem::take(&mut planner.copies_to_write_out) {
            planner.overwrite(id, NewValue::copy_of(target, id));
        }
    }
    Ok(planner.changes)
}

struct ChangePlanner<'a> {
    target: &'a Tree<'a>,
    model: Model<'a>,
    changes: Changes<'a>,
    /// YAML's aliases and merged members that have edits, but no bytes of their own to edit.
    copies_to_write_out: Vec<NodeId>,
}

/// What the edits do to a node as a whole.
#[derive(PartialEq)]
enum NodeFate {
    Stays,
    /// Nothing is left of it, and its parent is to remove it.
    Goes,
}

impl<'a> ChangePlanner<'a> {
    fn new(target: &'a Tree<'a>, model: Model<'a>) -> Self {
        Self { target, model, changes: Changes::default(), copies_to_write_out: Vec::new() }
    }

    fn visit(
        &mut self,
        id: NodeId,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Result<NodeFate, CatalogError> {
        if self.target[id].origin == NodeOrigin::Written {
            return self.edit(id, counterpart, edits);
        }
        // A copy cannot be changed, so a trial only finds out whether it would have to be.
        let mut trial = Self::new(self.target, self.model);
        let fate = trial.edit(id, counterpart, edits)?;
        if !trial.changes.is_empty() || !trial.copies_to_write_out.is_empty() {
            self.copies_to_write_out.push(id);
        }
        Ok(fate)
    }

    fn edit(
        &mut self,
        id: NodeId,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Result<NodeFate, CatalogError> {
        if !self.target.has_children(id) {
            return self.edit_leaf(id, counterpart, edits);
        }
        let fate = match self.target[id].value {
            NodeValue::List => self.edit_list(id, counterpart, edits)?,
            _ => self.edit_map(id, counterpart, edits)?,
        };
        // A text can take a collection's place only if the edits remove all that it holds.
        if edits.text().is_some() && fate == NodeFate::Stays {
            return Err(self.misfit(id, "holds nested keys here, so it cannot be a text"));
        }
        Ok(fate)
    }

    /// Edits a text, a null, a number or an empty collection.
    fn edit_leaf(
        &mut self,
        id: NodeId,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Result<NodeFate, CatalogError> {
        if let NodeValue::Text(old, quoting) = &self.target[id].value {
            match edits.text() {
                Some(text) if !edits.writes_below() => {
                    if text != old {
                        self.changes.replace(id, NewValue::Text(text, *quoting));
                    }
                    return Ok(NodeFate::Stays);
                }
                None if edits.is_removal() && !edits.writes_below() => return Ok(NodeFate::Goes),
                None if !edits.is_removal() && edits.writes_below() && !old.is_empty() => {
                    return Err(self.misfit(id, "is a text here, so it cannot hold nested keys"));
                }
                _ => {}
            }
        }
        if edits.writes() {
            let new = self.model.build(counterpart, edits).map_err(|why| self.misfit(id, why))?;
            self.changes.replace(id, new);
        }
        Ok(NodeFate::Stays)
    }

    fn edit_map(
        &mut self,
        map: NodeId,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Result<NodeFate, CatalogError> {
        let target = self.target;
        let existing: HashMap<&str, NodeId> =
            target.children(map).map(|id| (&*target[id].name, id)).collect();
        let mut removed_names = HashSet::new();
        let mut has_added = false;
        for member in self.model.edited_members(counterpart, edits) {
            if let Some(&id) = existing.get(member.name) {
                match self.visit(id, member.counterpart, member.edits)? {
                    NodeFate::Stays => {}
                    // Rails refuses a file without its locale.
                    NodeFate::Goes if map == ROOT && self.model.locale_root.is_some() => {
                        self.changes.replace(id, NewValue::Map(Vec::new()));
                    }
                    NodeFate::Goes => _ = removed_names.insert(member.name),
                }
            } else if member.edits.writes() {
                let new = self.model.build_member(&member).map_err(|why| self.misfit(map, why))?;
                self.changes.add(map, successor_of_form(target, &existing, member.name), new);
                has_added = true;
            }
        }
        // Hidden members of a removed name go too, or they would come back in its place.
        let is_removed = |id: NodeId| removed_names.contains(&*target[id].name);
        if !has_added && target.all_children(map).all(is_removed) {
            return Ok(NodeFate::Goes);
        }
        for id in target.all_children(map).filter(|&id| is_removed(id)) {
            self.remove(id);
        }
        Ok(NodeFate::Stays)
    }

    fn edit_list(
        &mut self,
        list: NodeId,
        counterpart: Option<NodeId>,
        edits: &'a EditTree,
    ) -> Result<NodeFate, CatalogError> {
        let target = self.target;
        let items: Vec<NodeId> = target.children(list).collect();
        let source_items = self.model.items(counterpart);
        let (mut removed, mut written) = (HashSet::new(), HashSet::new());
        for (index, edits) in edits.by_index() {
            let Some(&id) = items.get(index) else { continue };
            if self.visit(id, source_items.get(index).copied(), edits)? == NodeFate::Goes {
                removed.insert(id);
            } else if edits.writes() {
                written.insert(id);
            }
        }
        let appended = self.model.items_to_append(items.len(), &source_items, edits);
        let appended = appended.map_err(|why| self.misfit(list, why))?;

        // A removed item that others follow leaves a null, so that they keep their keys. The list
        // only shrinks from its end.
        let mut new_length = items.len();
        if !removed.is_empty() && appended.is_empty() {
            let is_null =
                |id: &NodeId| target[*id].value == NodeValue::Null && !written.contains(id);
            let Some(last) = items.iter().rposition(|id| !removed.contains(id) && !is_null(id))
            else {
                return Ok(NodeFate::Goes);
            };
            new_length = last + 1;
        }
        for (index, &id) in items.iter().enumerate() {
            if index >= new_length {
                self.remove(id);
            } else if removed.contains(&id) {
                self.changes.replace(id, NewValue::Null);
            }
        }
        for item in appended {
            self.changes.add(list, None, Member::new("", item));
        }
        Ok(NodeFate::Stays)
    }

    fn remove(&mut self, id: NodeId) {
        match self.target[id].origin {
            NodeOrigin::Merged if self.target[id].is_hidden => {}
            NodeOrigin::Merged => self.overwrite(id, NewValue::Null),
            NodeOrigin::Written | NodeOrigin::Alias => self.changes.remove(self.target, id),
        }
    }

    /// Gives `id` a value of its own. A merged member has no bytes to replace, so it is overridden.
    fn overwrite(&mut self, id: NodeId, new: NewValue<'a>) {
        let node = &self.target[id];
        if node.origin == NodeOrigin::Merged {
            self.changes.add(node.parent, None, Member::like(self.target, id, new));
        } else {
            self.changes.replace(id, new);
        }
    }

    fn misfit(&self, id: NodeId, why: &str) -> CatalogError {
        let cause = match &*self.target[id].name {
            "" => format!("this value {why}"),
            name => format!("{name:?} {why}"),
        };
        self.target.invalid(id, cause)
    }
}

/// If `name` is a plural form, the member that it goes before, to stand with its group in CLDR's
/// order.
fn successor_of_form(target: &Tree, members: &HashMap<&str, NodeId>, name: &str) -> Option<NodeId> {
    let form = FormName::of(name)?;
    form.next_form(members).or_else(|| target.next_sibling(form.last_earlier_form(members)?))
}
