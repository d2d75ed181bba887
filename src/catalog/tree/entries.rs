//! The texts of a tree, as entries.

use std::fmt::Write;

use super::node::{Id, Tree, Value};
use super::{key, pattern};
use crate::catalog::{CatalogError, Entry};

/// Every key repeats the names above it, so a small file could spell gigabytes of keys.
const MAX_KEY_BYTES: usize = 64 << 20;

/// The entries below `root`. `finish` adds what only the format knows.
pub fn read(
    tree: &Tree,
    root: Id,
    mut finish: impl FnMut(&mut Entry, Id),
) -> Result<Vec<Entry>, CatalogError> {
    let texts = tree.subtree(root).iter().filter_map(|node| node.text());
    let mut entries = Vec::with_capacity(texts.count());
    each_text(tree, root, &mut |key, id| {
        let value = tree[id].text().unwrap_or_default();
        let is_not_prose = pattern::is_date_pattern(value);
        let mut entry = Entry {
            key: key.into(),
            value: value.into(),
            offset: tree[id].start,
            is_not_prose,
            ..Entry::default()
        };
        finish(&mut entry, id);
        entries.push(entry);
    })?;
    Ok(entries)
}

/// Visits each text below `root` with its key, in file order.
pub fn each_text(
    tree: &Tree,
    root: Id,
    visit: &mut impl FnMut(&str, Id),
) -> Result<(), CatalogError> {
    walk(tree, root, &mut String::new(), &mut 0, visit)
}

fn walk(
    tree: &Tree,
    parent: Id,
    key: &mut String,
    spelled: &mut usize,
    visit: &mut impl FnMut(&str, Id),
) -> Result<(), CatalogError> {
    let (prefix, is_list) = (key.len(), tree[parent].value == Value::List);
    for (index, id) in tree.children(parent).enumerate() {
        key.truncate(prefix);
        if is_list {
            let _ = write!(key, "{index}");
        } else {
            key::push_escaped(key, &tree[id].name);
        }
        if tree[id].is_collection() {
            key.push('.');
            walk(tree, id, key, spelled, visit)?;
        } else if tree[id].text().is_some() {
            *spelled += key.len();
            if *spelled > MAX_KEY_BYTES {
                let cause = format!("the keys add up to more than {} MiB", MAX_KEY_BYTES >> 20);
                return Err(tree.invalid(id, cause));
            }
            visit(key, id);
        }
    }
    Ok(())
}
