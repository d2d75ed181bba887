//! The texts of a tree, as entries.

use std::fmt::Write;

use super::node::{NodeId, NodeValue, Tree};
use super::{date_pattern, key};
use crate::catalog::limits::KeyBudget;
use crate::catalog::{CatalogError, Entry};

/// The entries below `root`. `finish` adds what only the format knows.
pub fn read(
    tree: &Tree,
    root: NodeId,
    mut finish: impl FnMut(&mut Entry, NodeId),
) -> Result<Vec<Entry>, CatalogError> {
    let texts = tree.subtree(root).iter().filter_map(|node| node.text());
    let mut entries = Vec::with_capacity(texts.count());
    each_text(tree, root, &mut |key, id| {
        let value = tree[id].text().unwrap_or_default();
        let mut entry = Entry::new(key, value, tree[id].start);
        entry.is_not_prose = date_pattern::is_date_pattern(value);
        finish(&mut entry, id);
        entries.push(entry);
    })?;
    Ok(entries)
}

/// Visits each text below `root` with its key, in file order.
pub fn each_text(
    tree: &Tree,
    root: NodeId,
    visit: &mut impl FnMut(&str, NodeId),
) -> Result<(), CatalogError> {
    walk(tree, root, &mut String::new(), &mut KeyBudget::default(), visit)
}

/// `key` holds the key of `parent` with a dot after it, and is reused for each key below.
fn walk(
    tree: &Tree,
    parent: NodeId,
    key: &mut String,
    budget: &mut KeyBudget,
    visit: &mut impl FnMut(&str, NodeId),
) -> Result<(), CatalogError> {
    let prefix_length = key.len();
    let is_list = tree[parent].value == NodeValue::List;
    for (index, id) in tree.children(parent).enumerate() {
        key.truncate(prefix_length);
        if is_list {
            _ = write!(key, "{index}");
        } else {
            key::push_escaped(key, &tree[id].name);
        }
        if tree[id].is_collection() {
            key.push('.');
            walk(tree, id, key, budget, visit)?;
        } else if tree[id].text().is_some() {
            budget.spend(key.len(), 1).map_err(|cause| tree.invalid(id, cause))?;
            visit(key, id);
        }
    }
    Ok(())
}
