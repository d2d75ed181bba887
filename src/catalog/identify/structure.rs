//! Tests on the structure of a tree, whether it came from JSON, YAML or TOML.

use crate::catalog::tree::node::{NodeId, NodeValue, ROOT, Tree, TreeNode};

/// Whether a file has go-i18n's list, its tables with notes or a lone `other`, or Go's templates.
pub fn looks_like_go_i18n(tree: &Tree) -> bool {
    let has = |id: NodeId, name: &str| tree.member(id, name).is_some();
    if tree[ROOT].value == NodeValue::List {
        return most(tree, |id| has(id, "id") && (has(id, "translation") || has(id, "other")));
    }
    let mut texts = tree.subtree(ROOT).iter().filter_map(TreeNode::text);
    most(tree, |id| is_go_i18n_table(tree, id)) || texts.any(has_go_template)
}

/// Whether more than half of the root's members pass `test`.
pub fn most(tree: &Tree, test: impl Fn(NodeId) -> bool) -> bool {
    2 * tree.children(ROOT).filter(|&id| test(id)).count() > tree.children(ROOT).count()
}

fn is_go_i18n_table(tree: &Tree, id: NodeId) -> bool {
    let is_reserved =
        |member: NodeId| matches!(&*tree[member].name, "other" | "description" | "hash");
    tree.text_of(id, "other").is_some() && tree.children(id).all(is_reserved)
}

/// Whether `text` has a field such as `{{ .Count }}`.
fn has_go_template(text: &str) -> bool {
    let mut actions = text.split("{{").skip(1);
    actions.any(|action| action.trim_start_matches([' ', '-']).starts_with('.'))
}
