//! ngx-translate's JSON. A file is either nested or flat, and both give the same keys.

use std::collections::HashMap;

use super::node::{NodeId, NodeValue, ROOT, Tree};
use super::syntax::TreeSyntax;
use super::{entries, json, key};
use crate::catalog::key_editing::{KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, KeyMove};
use crate::message::Dialect;

/// The format `ngx-translate-json`.
pub struct NgxTranslate;

impl Format for NgxTranslate {
    fn id(&self) -> &'static str {
        "ngx-translate-json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Mustache
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        entries::read(&load(file.text)?, ROOT, |entry, _| {
            if entry.key.contains('\\') {
                entry.key = key::with_bare_dots(&entry.key);
            }
        })
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let (target_tree, source_tree) = (load(target.text)?, load(source.text)?);
        let (in_target, in_source) = (paths(&target_tree)?, paths(&source_tree)?);
        let source_style = key_style(&source_tree);
        let style = key_style(&target_tree).or(source_style);
        let path = |key: &str| match (in_target.get(key), in_source.get(key)) {
            (Some(path), _) => path.clone(),
            (_, Some(path)) if style == source_style => path.clone(),
            _ if style == Some(KeyStyle::Flat) => key.replace('.', r"\."),
            _ => key.into(),
        };
        let paths: Vec<String> = edits.iter().map(|edit| path(edit.key)).collect();
        let edits = paths.iter().zip(edits).map(|(key, edit)| Edit { key, value: edit.value });
        json::Json(load).write(target, source, &edits.collect::<Vec<_>>())
    }
}

impl KeyEditing for NgxTranslate {
    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        if key_style(&load(file.text)?) != Some(KeyStyle::Flat) {
            return json::rename(file.text, renaming.moves);
        }
        let flat = |key: &str| key.replace('.', r"\.");
        let moves =
            renaming.moves.iter().map(|it| KeyMove { from: flat(&it.from), to: flat(&it.to) });
        json::rename(file.text, &moves.collect::<Vec<_>>())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum KeyStyle {
    Flat,
    Nested,
}

/// How a file spells its keys. `None` while it has only plain names at its top.
fn key_style(tree: &Tree) -> Option<KeyStyle> {
    tree.children(ROOT).find_map(|id| style_of_member(tree, id))
}

fn style_of_member(tree: &Tree, id: NodeId) -> Option<KeyStyle> {
    match tree[id].value {
        NodeValue::Map => Some(KeyStyle::Nested),
        _ => tree[id].name.contains('.').then_some(KeyStyle::Flat),
    }
}

fn load(text: &str) -> Result<Tree<'_>, CatalogError> {
    let tree = json::load(text)?;
    let style = key_style(&tree);
    let differs = |&id: &NodeId| style_of_member(&tree, id).is_some_and(|own| Some(own) != style);
    let mut maps = tree.subtree(ROOT).iter().filter(|node| node.value == NodeValue::Map);
    let dotted_map = maps.find(|map| map.name.contains('.'));
    if let Some(node) = tree.children(ROOT).find(differs).map(|id| &tree[id]).or(dotted_map) {
        let cause = format!("names with dots are mixed with nested objects at {:?}", node.name);
        return Err(CatalogError::at("MIXED_STRUCTURE", text, node.start, cause));
    }
    Ok(tree)
}

/// For each key, its path in the tree, in which the dots inside a name are escaped.
fn paths(tree: &Tree) -> Result<HashMap<String, String>, CatalogError> {
    let mut paths = HashMap::new();
    entries::each_text(tree, ROOT, &mut |path, _| {
        paths.insert(key::with_bare_dots(path), path.into());
    })?;
    Ok(paths)
}
