//! JSON, read strictly and edited in place.

mod parser;
mod writer;

use std::collections::HashSet;

pub use parser::parse;
pub use writer::{Layout, apply};

use super::node::{ROOT, Tree, Value};
use super::{entries, key, plan};
use crate::catalog::{CatalogError, Edit, Entry, File};

/// Parses one format's catalog.
pub(super) type Load = fn(&str) -> Result<Tree<'_>, CatalogError>;

/// A catalog: an object, or a blank text.
pub(super) fn load(text: &str) -> Result<Tree<'_>, CatalogError> {
    let tree = parse(if text.trim().is_empty() { "{}" } else { text })?;
    if tree[ROOT].value != Value::Map {
        return Err(tree.invalid(ROOT, "a catalog must be an object, in { }"));
    }
    refuse_collisions(&tree)?;
    Ok(tree)
}

/// `{"a.b": …}` beside `{"a": {"b": …}}`: the libraries look both up as `a.b`.
fn refuse_collisions(tree: &Tree) -> Result<(), CatalogError> {
    let nodes = tree.subtree(ROOT).iter().skip(1);
    if !nodes.clone().any(|node| node.is_collection())
        || !nodes.clone().any(|node| node.name.contains('.'))
    {
        return Ok(());
    }
    let (mut paths, mut collision) = (HashSet::new(), None);
    entries::each_text(tree, ROOT, &mut |key, id| {
        collision = collision.take().or(paths.replace(key::with_bare_dots(key)).zip(Some(id)));
    })?;
    collision.map_or(Ok(()), |(path, id)| {
        Err(tree.invalid(id, format!("{path:?} is both a name with dots and a nested path")))
    })
}

pub(super) fn read(text: &str, finish: impl Fn(&mut Entry)) -> Result<Vec<Entry>, CatalogError> {
    entries::read(&load(text)?, ROOT, |entry, _| finish(entry))
}

pub(super) fn write(
    load: Load,
    target: File,
    source: File,
    edits: &[Edit],
) -> Result<String, CatalogError> {
    let source = load(source.text)?;
    let wanted = plan::Wanted::new(None, edits)?;
    let is_blank = target.text.trim().is_empty();
    let text = if is_blank { Layout::of(&source).empty_file() } else { target.text.into() };
    plan::settle(text, |text| {
        let target = load(text)?;
        let changes = plan::changes(&target, &source, None, &wanted)?;
        let has_layout = target.all_children(ROOT).next().is_some();
        let layout = Layout::of(if has_layout { &target } else { &source });
        Ok((!changes.is_empty()).then(|| apply(&target, &changes, &layout)))
    })
}
