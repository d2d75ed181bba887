//! JSON, read strictly and edited in place.

mod parser;
mod writer;

use std::collections::HashSet;

pub use parser::{parse, parse_with_comments};
pub use writer::{JsonStyle, apply, quoted};

use super::change::Changes;
use super::node::{ROOT, Tree, Value};
use super::syntax::Syntax;
use super::{entries, key, rename};
use crate::catalog::key_editing::Rewritten;
use crate::catalog::{CatalogError, Entry, KeyMove};

/// JSON, with the function that parses one format's catalog.
pub(super) struct Json(pub fn(&str) -> Result<Tree<'_>, CatalogError>);

/// A catalog of plain keys and texts.
pub(super) const PLAIN: Json = Json(load);

impl Syntax for Json {
    fn parse<'t>(&self, text: &'t str) -> Result<Tree<'t>, CatalogError> {
        self.0(if text.trim().is_empty() { "{}" } else { text })
    }

    fn new_file(&self, model: &Tree) -> String {
        JsonStyle::of(model).empty_file()
    }

    fn apply(&self, tree: &Tree, changes: &Changes, model: &Tree) -> String {
        let has_layout = tree.all_children(ROOT).next().is_some();
        apply(tree, changes, &JsonStyle::of(if has_layout { tree } else { model }))
    }

    fn spell_name(&self, name: &str) -> String {
        quoted(name)
    }
}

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

/// A catalog of plain keys and texts, with `moves` made where its members stand.
pub(super) fn rename(text: &str, moves: &[KeyMove]) -> Rewritten {
    Ok(rename::in_place(&PLAIN, &load(text)?, ROOT, moves))
}

pub(super) fn read(text: &str, finish: impl Fn(&mut Entry)) -> Result<Vec<Entry>, CatalogError> {
    entries::read(&load(text)?, ROOT, |entry, _| finish(entry))
}
