//! JSON objects that are changed in memory, and then compared with the file.

use std::collections::{HashMap, HashSet};

use crate::catalog::tree::change::{Changes, Member, NewValue};
use crate::catalog::tree::node::{NodeId, NodeValue, Tree};

/// `{}`.
pub fn empty<'a>() -> NewValue<'a> {
    NewValue::Map(Vec::new())
}

/// The members of `object`. What is no object has none.
pub fn members<'o, 'a>(object: &'o NewValue<'a>) -> &'o [Member<'a>] {
    if let NewValue::Map(members) = object { members } else { &[] }
}

/// The members of the member `name` of `object`.
pub fn members_of<'o, 'a>(object: &'o NewValue<'a>, name: &str) -> &'o [Member<'a>] {
    get(object, &[name]).map_or(&[], members)
}

/// The value that the names of `path` lead to.
pub fn get<'o, 'a>(object: &'o NewValue<'a>, path: &[impl AsRef<str>]) -> Option<&'o NewValue<'a>> {
    path.iter().try_fold(object, |object, name| {
        members(object).iter().find(|member| member.name == name.as_ref()).map(|it| &it.value)
    })
}

/// The text at `path`.
pub fn text<'a>(object: &NewValue<'a>, path: &[&str]) -> Option<&'a str> {
    if let Some(NewValue::Text(text, _)) = get(object, path) { Some(text) } else { None }
}

/// Puts `value` at `path`. The objects on the way are made if need be, each in its sorted place.
pub fn set<'a>(object: &mut NewValue<'a>, path: &[impl AsRef<str>], value: NewValue<'a>) {
    let Some((name, rest)) = path.split_first() else {
        *object = value;
        return;
    };
    let name = name.as_ref();
    let NewValue::Map(members) = object else {
        *object = empty();
        return set(object, path, value);
    };
    let at = members.iter().position(|member| member.name == name).unwrap_or_else(|| {
        let at = members.iter().position(|it| sorts_after(&it.name, name)).unwrap_or(members.len());
        members.insert(at, Member::new(name.to_owned(), empty()));
        at
    });
    set(&mut members[at].value, rest, value);
}

/// Removes the value at `path`, and gives it.
pub fn take<'a>(object: &mut NewValue<'a>, path: &[impl AsRef<str>]) -> Option<NewValue<'a>> {
    let (NewValue::Map(members), Some((name, rest))) = (object, path.split_first()) else {
        return None;
    };
    let at = members.iter().position(|member| member.name == name.as_ref())?;
    if rest.is_empty() {
        Some(members.remove(at).value)
    } else {
        take(&mut members[at].value, rest)
    }
}

/// Whether Xcode puts `name` after `other`. It ignores case: `zh-Hant`, then `zh-HK`.
fn sorts_after(name: &str, other: &str) -> bool {
    let lower = |byte: u8| byte.to_ascii_lowercase();
    name.bytes().map(lower).gt(other.bytes().map(lower))
}

/// Adds a member to the file's object `parent`, in its sorted place.
pub fn add<'a>(tree: &Tree, parent: NodeId, member: Member<'a>, changes: &mut Changes<'a>) {
    let before = tree.children(parent).find(|&id| sorts_after(&tree[id].name, &member.name));
    changes.add(parent, before, member);
}

/// Adds the fewest changes that turn the file's value `id` into `new`.
pub fn compare<'a>(tree: &Tree, id: NodeId, new: NewValue<'a>, changes: &mut Changes<'a>) {
    match new {
        NewValue::Map(members) if tree[id].value == NodeValue::Map => {
            let old: HashMap<_, _> = tree.children(id).map(|id| (&*tree[id].name, id)).collect();
            let mut kept = HashSet::new();
            for member in members {
                match old.get(&*member.name) {
                    Some(&child) => {
                        kept.insert(child);
                        compare(tree, child, member.value, changes);
                    }
                    None => add(tree, id, member, changes),
                }
            }
            for child in tree.children(id).filter(|child| !kept.contains(child)) {
                changes.remove(tree, child);
            }
        }
        NewValue::Text(text, _) if tree[id].text() != Some(text) => changes.replace(id, new),
        NewValue::Map(_) => changes.replace(id, new),
        // Nothing else is ever set, so it is a copy of what is there.
        _ => {}
    }
}
