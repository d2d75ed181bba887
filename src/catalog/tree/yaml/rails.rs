//! What Ruby's I18n expects of a file.

use crate::catalog::tree::node::{NodeId, NodeValue, Quoting, ROOT, Tree, TreeNode};

/// The member that is named for the file's language and holds all its keys. Beside it there may
/// be only anchors.
pub fn root(tree: &Tree, locale: &str) -> Option<NodeId> {
    let locale = normal(locale);
    // Ruby may spell the name as a symbol, `:de`.
    let name_of = |id: NodeId| normal(tree[id].name.trim_start_matches(':'));
    let mut candidates =
        tree.children(ROOT).filter(|&id| !is_anchored(tree, id) || name_of(id) == locale);
    let (Some(only), None) = (candidates.next(), candidates.next()) else { return None };
    let holds_keys = matches!(tree[only].value, NodeValue::Map | NodeValue::Null);
    let is_same_language = name_of(only).split('-').next() == locale.split('-').next();
    (holds_keys && is_same_language).then_some(only)
}

fn normal(locale: &str) -> String {
    locale.to_ascii_lowercase().replace('_', "-")
}

fn is_anchored(tree: &Tree, id: NodeId) -> bool {
    let after_name = tree.text.get(tree[id].name_span().end..).unwrap_or_default();
    after_name.trim_start_matches([':', ' ', '\t']).starts_with('&')
}

/// Whether `node` is a Ruby symbol such as `:day`, which is a name in the code.
pub fn is_symbol(node: &TreeNode) -> bool {
    matches!(node.value, NodeValue::Text(_, Quoting::Symbol))
}

/// Whether Rails reads this entry as a pattern or a switch, not as words.
pub fn is_setting(key: &str, value: &str) -> bool {
    let names: Vec<&str> = key.split('.').collect();
    match names[..] {
        ["date" | "time" | "datetime", "formats", ..] => value.contains('%'),
        ["date", "order", _] | ["time", "am" | "pm"] | ["i18n", "plural" | "transliterate", ..] => {
            true
        }
        ["number", "human", "storage_units", "units", unit] => unit != "byte",
        ["number", "format", _]
        | ["number", "currency" | "human" | "percentage" | "precision", "format", _]
        | ["number", "human", _, "format"] => true,
        _ => false,
    }
}
