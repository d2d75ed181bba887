//! What Ruby's I18n expects of a file.

use crate::catalog::tree::node::{Id, Node, Quoting, ROOT, Tree, Value};

/// The member that is named for the file's language and holds all its keys. Beside it there may
/// be only anchors.
pub fn root(tree: &Tree, locale: &str) -> Option<Id> {
    let name = |id: Id| normal(tree[id].name.trim_start_matches(':'));
    let (locale, members) = (normal(locale), tree.children(ROOT));
    let language = |tag: &str| tag.split('-').next().map(String::from);
    let holds_keys = |id: &Id| matches!(tree[*id].value, Value::Map | Value::Null);
    let mut locales = members.filter(|&id| !is_anchored(tree, id) || name(id) == locale);
    let only = locales.next().filter(|_| locales.next().is_none()).filter(holds_keys)?;
    (language(&name(only)) == language(&locale)).then_some(only)
}

fn normal(locale: &str) -> String {
    locale.to_ascii_lowercase().replace('_', "-")
}

fn is_anchored(tree: &Tree, id: Id) -> bool {
    let after_name = tree.text.get(tree[id].start + tree[id].spelling.len()..).unwrap_or_default();
    after_name.trim_start_matches([':', ' ', '\t']).starts_with('&')
}

pub fn is_symbol(node: &Node) -> bool {
    matches!(node.value, Value::Text(_, Quoting::Symbol))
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
