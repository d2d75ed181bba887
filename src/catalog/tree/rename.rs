//! Renames members of a tree where they stand.

use std::collections::BTreeMap;

use super::key;
use super::node::{NodeId, Tree};
use super::syntax::TreeSyntax;
use crate::catalog::KeyMove;
use crate::catalog::splice::Splices;

/// The text of `tree` with `moves` made below `root`. `None` unless each changes one name in its
/// path.
pub fn in_place(
    syntax: &dyn TreeSyntax,
    tree: &Tree,
    root: NodeId,
    moves: &[KeyMove],
) -> Option<String> {
    let mut names = BTreeMap::new();
    for KeyMove { from, to } in moves {
        let (from, to) = (key::split(from), key::split(to));
        let depth = from.iter().zip(&to).position(|(old, new)| old != new)?;
        if from[depth + 1..] != to[depth + 1..] {
            return None;
        }
        let id = from[..=depth].iter().try_fold(root, |map, name| tree.member(map, name))?;
        names.insert(id, to[depth].clone());
    }
    Some(with_names(syntax, tree, names))
}

/// The text of `tree` with new names for some members.
pub fn with_names(
    syntax: &dyn TreeSyntax,
    tree: &Tree,
    names: impl IntoIterator<Item = (NodeId, String)>,
) -> String {
    let mut splices = Splices::default();
    for (id, name) in names {
        splices.replace(tree[id].name_span(), syntax.spell_name(&name));
    }
    splices.apply(tree.text)
}
