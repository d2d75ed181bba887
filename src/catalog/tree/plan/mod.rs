//! From edits by key to changes of a tree.

mod model;
mod wanted;

use std::collections::{HashMap, HashSet};

use model::{Model, form_of};
pub use wanted::Wanted;

use super::change::{Changes, Member, New};
use super::node::{Id, Origin, ROOT, Tree, Value};
use crate::catalog::CatalogError;

/// One round makes the edits and one finds nothing left to do. Writing out a YAML alias takes two
/// more, and may change what another alias stands for.
const MAX_ROUNDS: usize = 8;

/// Repeats `step` until it has nothing to change. So whatever is returned has been parsed again,
/// and found to hold every edit.
pub fn settle(
    mut text: String,
    step: impl Fn(&str) -> Result<Option<String>, CatalogError>,
) -> Result<String, CatalogError> {
    for round in 0..MAX_ROUNDS {
        match step(&text) {
            Ok(Some(changed)) => text = changed,
            Ok(None) => return Ok(text),
            Err(error) if round == 0 => return Err(error),
            Err(error) => {
                let cause = format!("the edit would break the file: {}", error.cause);
                return Err(CatalogError { cause, ..error });
            }
        }
    }
    Err(CatalogError::at("INVALID_STRUCTURE", &text, 0, "the edit does not read back as written"))
}

/// What `target` lacks of `wanted`. `renamed` is a member at the top of `source`, with the name that
/// it has in `target`.
pub fn changes<'a>(
    target: &'a Tree,
    source: &'a Tree,
    renamed: Option<(Id, &'a str)>,
    wanted: &'a Wanted,
) -> Result<Changes<'a>, CatalogError> {
    let model = Model { source, renamed };
    let mut plan = Plan { target, model, changes: Changes::default(), shared: Vec::new() };
    if let Fate::Gone = plan.visit(ROOT, Some(ROOT), wanted)? {
        plan.changes.replace(ROOT, New::Map(Vec::new()));
    }
    // An alias stays if the edit of its anchor gives it the wanted value.
    if plan.changes.is_empty() {
        for id in std::mem::take(&mut plan.shared) {
            plan.overwrite(id, New::copy_of(target, id));
        }
    }
    Ok(plan.changes)
}

struct Plan<'a> {
    target: &'a Tree<'a>,
    model: Model<'a>,
    changes: Changes<'a>,
    /// Copies in YAML that must be written out before they can be edited.
    shared: Vec<Id>,
}

#[derive(PartialEq)]
enum Fate {
    Stays,
    /// Nothing is left of it, and its parent is to remove it.
    Gone,
}

impl<'a> Plan<'a> {
    /// `like` is the source's node at the same key.
    fn visit(
        &mut self,
        id: Id,
        like: Option<Id>,
        wanted: &'a Wanted,
    ) -> Result<Fate, CatalogError> {
        if self.target[id].origin == Origin::Written {
            return self.edit(id, like, wanted);
        }
        let mut trial = Plan { changes: Changes::default(), shared: Vec::new(), ..*self };
        let fate = trial.edit(id, like, wanted)?;
        if !trial.changes.is_empty() || !trial.shared.is_empty() {
            self.shared.push(id);
        }
        Ok(fate)
    }

    fn edit(&mut self, id: Id, like: Option<Id>, wanted: &'a Wanted) -> Result<Fate, CatalogError> {
        let node = &self.target[id];
        if self.target.all_children(id).next().is_some() {
            // The map of a key that is to be a text may only go by the removal of all its entries.
            let fate = match node.value {
                Value::List => self.edit_list(id, like, wanted)?,
                _ => self.edit_map(id, like, wanted)?,
            };
            return match wanted.text() {
                None => Ok(fate),
                Some(_) if fate == Fate::Gone => Ok(fate),
                Some(_) => Err(self.mismatch(id, "holds nested keys here, so it cannot be a text")),
            };
        }
        match (wanted.text(), &node.value) {
            (Some(text), Value::Text(old, _)) if text == old && !wanted.adds_below() => {}
            (Some(text), Value::Text(_, quoting)) if !wanted.adds_below() => {
                self.changes.replace(id, New::Text(text, *quoting));
            }
            (None, Value::Text(..)) if wanted.is_removal() && !wanted.adds() => {
                return Ok(Fate::Gone);
            }
            _ if !wanted.adds() => {}
            (None, Value::Text(old, _)) if !old.is_empty() && !wanted.is_removal() => {
                return Err(self.mismatch(id, "is a text here, so it cannot hold nested keys"));
            }
            _ => {
                let new = self.model.build(like, wanted).map_err(|why| self.mismatch(id, why))?;
                self.changes.replace(id, new);
            }
        }
        Ok(Fate::Stays)
    }

    fn edit_map(
        &mut self,
        map: Id,
        like: Option<Id>,
        wanted: &'a Wanted,
    ) -> Result<Fate, CatalogError> {
        let target = self.target;
        let members: HashMap<&str, Id> =
            target.children(map).map(|id| (&*target[id].name, id)).collect();
        let (mut gone, mut adds) = (HashSet::new(), false);
        for (name, like, wanted) in self.model.in_order(like, wanted) {
            if let Some(&id) = members.get(name) {
                match self.visit(id, like, wanted)? {
                    Fate::Stays => {}
                    // Rails refuses a file without its locale.
                    Fate::Gone if map == ROOT && self.model.renamed.is_some() => {
                        self.changes.replace(id, New::Map(Vec::new()));
                    }
                    Fate::Gone => _ = gone.insert(name),
                }
            } else if wanted.adds() {
                let new = self.model.build(like, wanted).map_err(|why| self.mismatch(map, why))?;
                let before = place_in_group(target, &members, name);
                self.changes.add(map, before, self.model.member(name, like, new));
                adds = true;
            }
        }
        // With the members that a removed one overrides, which would come back in its place.
        let goes = |&id: &Id| gone.contains(&*target[id].name);
        if !adds && target.all_children(map).all(|id| goes(&id)) {
            return Ok(Fate::Gone);
        }
        target.all_children(map).filter(goes).for_each(|id| self.remove(id));
        Ok(Fate::Stays)
    }

    fn edit_list(
        &mut self,
        list: Id,
        like: Option<Id>,
        wanted: &'a Wanted,
    ) -> Result<Fate, CatalogError> {
        let target = self.target;
        let (items, likes) = (target.children(list).collect::<Vec<_>>(), self.model.items(like));
        let (mut gone, mut filled) = (HashSet::new(), HashSet::new());
        for (index, wanted) in wanted.by_index() {
            let Some(&id) = items.get(index) else { continue };
            if self.visit(id, likes.get(index).copied(), wanted)? == Fate::Gone {
                gone.insert(id);
            } else if wanted.adds() {
                filled.insert(id);
            }
        }
        let added = self.model.items_from(items.len(), &likes, wanted);
        let added = added.map_err(|why| self.mismatch(list, why))?;
        // An item that others follow leaves a null, so that they keep their keys.
        let stays_null = |id: &Id| target[*id].value == Value::Null && !filled.contains(id);
        let is_spare = |id: &Id| gone.contains(id) || stays_null(id);
        let kept = match items.iter().rposition(|id| !is_spare(id)) {
            _ if gone.is_empty() || !added.is_empty() => items.len(),
            Some(last) => last + 1,
            None => return Ok(Fate::Gone),
        };
        for id in items[..kept].iter().filter(|id| gone.contains(id)) {
            self.changes.replace(*id, New::Null);
        }
        items[kept..].iter().for_each(|&id| self.remove(id));
        added.into_iter().for_each(|new| self.changes.add(list, None, Member::new("", new)));
        Ok(Fate::Stays)
    }

    fn remove(&mut self, id: Id) {
        match self.target[id].origin {
            Origin::Merged if self.target[id].is_hidden => {}
            Origin::Merged => self.overwrite(id, New::Null),
            _ => self.changes.remove(self.target, id),
        }
    }

    /// A merged member has no bytes to replace, so it is overridden.
    fn overwrite(&mut self, id: Id, new: New<'a>) {
        let node = &self.target[id];
        match node.origin {
            Origin::Merged => {
                self.changes.add(node.parent, None, Member::like(self.target, id, new))
            }
            _ => self.changes.replace(id, new),
        }
    }

    fn mismatch(&self, id: Id, why: &str) -> CatalogError {
        let cause = match &*self.target[id].name {
            "" => format!("this value {why}"),
            name => format!("{name:?} {why}"),
        };
        self.target.invalid(id, cause)
    }
}

/// The member that a new plural form goes before, to stand with its group in CLDR's order.
fn place_in_group(target: &Tree, members: &HashMap<&str, Id>, name: &str) -> Option<Id> {
    let (stem, form) = form_of(name)?;
    let mut siblings = model::sibling_names(stem).map(|name| members.get(&*name).copied());
    let earlier = siblings.by_ref().take(form).flatten().max();
    siblings.flatten().next().or_else(|| target.next_sibling(earlier?))
}
