//! JSON, read strictly and edited in place.

mod parser;
mod writer;

use foldhash::HashSet;

pub use parser::{parse, parse_with_comments};
pub use writer::{JsonStyle, apply, quoted};

use super::change::Changes;
use super::node::{NodeValue, ROOT, Tree, TreeNode};
use super::syntax::TreeSyntax;
use super::{entries, key, rename};
use crate::catalog::key_editing::Rewritten;
use crate::catalog::{CatalogError, Entry, KeyMove};
use crate::message::scan::ByteSet;

/// JSON, with the function that parses one format's catalog.
pub(super) struct Json(pub fn(&str) -> Result<Tree<'_>, CatalogError>);

/// A catalog of plain keys and texts.
pub(super) const PLAIN: Json = Json(load);

impl TreeSyntax for Json {
    fn parse<'t>(&self, text: &'t str) -> Result<Tree<'t>, CatalogError> {
        self.0(if text.trim().is_empty() { "{}" } else { text })
    }

    fn new_file(&self, model: &Tree) -> String {
        JsonStyle::of(model).empty_file()
    }

    fn apply(&self, tree: &Tree, changes: &Changes, model: &Tree) -> String {
        apply(tree, changes, &JsonStyle::of(if tree.has_children(ROOT) { tree } else { model }))
    }

    fn spell_name(&self, name: &str) -> String {
        quoted(name)
    }
}

/// The tree of a catalog, which is an object or a blank text.
pub(super) fn load(text: &str) -> Result<Tree<'_>, CatalogError> {
    let tree = parse(if text.trim().is_empty() { "{}" } else { text })?;
    if tree[ROOT].value != NodeValue::Map {
        return Err(tree.invalid(ROOT, "a catalog must be an object, in { }"));
    }
    refuse_collisions(&tree)?;
    Ok(tree)
}

/// Refuses `{"a.b": …}` beside `{"a": {"b": …}}`, since the libraries look both up as `a.b`.
fn refuse_collisions(tree: &Tree) -> Result<(), CatalogError> {
    const DOT: ByteSet = ByteSet::of(".");
    let nodes = &tree.subtree(ROOT)[1..];
    let is_nested = nodes.iter().any(TreeNode::is_collection);
    if !is_nested || nodes.iter().all(|node| DOT.find_in(&node.name).is_none()) {
        return Ok(());
    }
    let mut paths = HashSet::default();
    let mut collision = None;
    entries::each_text(tree, ROOT, &mut |key, id| {
        if let Some(path) = paths.replace(key::with_bare_dots(key))
            && collision.is_none()
        {
            let cause = format!("{path:?} is both a name with dots and a nested path");
            collision = Some(tree.invalid(id, cause));
        }
    })?;
    collision.map_or(Ok(()), Err)
}

/// A catalog of plain keys and texts, with `moves` made where its members stand.
pub(super) fn rename(text: &str, moves: &[KeyMove]) -> Rewritten {
    Ok(rename::in_place(&PLAIN, &load(text)?, ROOT, moves))
}

/// The entries of a catalog of plain keys and texts. `finish` adds what only the format knows.
pub(super) fn read(text: &str, finish: impl Fn(&mut Entry)) -> Result<Vec<Entry>, CatalogError> {
    entries::read(&load(text)?, ROOT, |entry, _| finish(entry))
}
