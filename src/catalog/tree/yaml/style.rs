//! Tells YAML's two styles of collection apart: *flow*, with brackets, and *block*, with indents.

use crate::catalog::tree::node::{NodeId, NodeValue, Tree};

/// Whether `id` is a collection in flow style. The pair in `[a: b]` is one too, without brackets.
pub fn is_flow(tree: &Tree, id: NodeId) -> bool {
    has_brackets(tree, id) || has_brackets(tree, tree[id].parent)
}

/// Whether `id` is a collection that starts with a bracket.
pub fn has_brackets(tree: &Tree, id: NodeId) -> bool {
    let first_byte = tree.text.as_bytes().get(tree[id].span.start);
    matches!(
        (&tree[id].value, first_byte),
        (NodeValue::Map, Some(b'{')) | (NodeValue::List, Some(b'['))
    )
}
