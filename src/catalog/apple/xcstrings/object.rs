//! JSON objects that are changed in memory, and then compared with the file.

use std::collections::{HashMap, HashSet};

use crate::catalog::tree::change::{Changes, Member, New};
use crate::catalog::tree::node::{Id, Tree, Value};

pub fn empty<'a>() -> New<'a> {
    New::Map(Vec::new())
}

pub fn members<'o, 'a>(object: &'o New<'a>) -> &'o [Member<'a>] {
    if let New::Map(members) = object { members } else { &[] }
}

pub fn get<'o, 'a>(object: &'o New<'a>, path: &[impl AsRef<str>]) -> Option<&'o New<'a>> {
    path.iter().try_fold(object, |object, name| {
        members(object).iter().find(|member| member.name == name.as_ref()).map(|it| &it.value)
    })
}

pub fn text<'a>(object: &New<'a>, path: &[&str]) -> Option<&'a str> {
    if let Some(New::Text(text, _)) = get(object, path) { Some(text) } else { None }
}

/// Makes the objects on the way to `path`, each in its sorted place.
pub fn set<'a>(object: &mut New<'a>, path: &[impl AsRef<str>], value: New<'a>) {
    let Some((name, rest)) = path.split_first() else {
        *object = value;
        return;
    };
    let name = name.as_ref();
    let New::Map(members) = object else {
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

pub fn take<'a>(object: &mut New<'a>, path: &[impl AsRef<str>]) -> Option<New<'a>> {
    let (New::Map(members), Some((name, rest))) = (object, path.split_first()) else { return None };
    let at = members.iter().position(|member| member.name == name.as_ref())?;
    if rest.is_empty() {
        Some(members.remove(at).value)
    } else {
        take(&mut members[at].value, rest)
    }
}

/// Xcode ignores case: `zh-Hant`, then `zh-HK`.
fn sorts_after(name: &str, other: &str) -> bool {
    name.bytes()
        .map(|it| it.to_ascii_lowercase())
        .gt(other.bytes().map(|it| it.to_ascii_lowercase()))
}

/// Adds a member to the file's object `parent`, in its sorted place.
pub fn add<'a>(tree: &Tree, parent: Id, member: Member<'a>, changes: &mut Changes<'a>) {
    let before = tree.children(parent).find(|&id| sorts_after(&tree[id].name, &member.name));
    changes.add(parent, before, member);
}

/// The fewest changes that turn the file's value `id` into `new`.
pub fn compare<'a>(tree: &Tree, id: Id, new: New<'a>, changes: &mut Changes<'a>) {
    match new {
        New::Map(members) if tree[id].value == Value::Map => {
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
            tree.children(id)
                .filter(|id| !kept.contains(id))
                .for_each(|id| changes.remove(tree, id));
        }
        New::Text(text, _) if tree[id].text() != Some(text) => changes.replace(id, new),
        New::Map(_) => changes.replace(id, new),
        // Nothing else is ever set, so it is a copy of what is there.
        _ => {}
    }
}
