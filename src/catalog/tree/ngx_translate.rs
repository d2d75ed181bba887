//! ngx-translate's JSON. A file is either nested or flat, and both give the same keys.

use std::collections::HashMap;

use super::node::{Id, ROOT, Tree, Value};
use super::syntax::Syntax;
use super::{entries, json, key};
use crate::catalog::key_editing::{KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, KeyMove};
use crate::message::Dialect;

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
        let source_shape = shape(&source_tree);
        let shape = shape(&target_tree).or(source_shape);
        let path = |edit: &Edit| match (in_target.get(edit.key), in_source.get(edit.key)) {
            (Some(path), _) => path.clone(),
            (_, Some(path)) if shape == source_shape => path.clone(),
            _ if shape == Some(KeyStyle::Flat) => edit.key.replace('.', r"\."),
            _ => edit.key.into(),
        };
        let paths: Vec<String> = edits.iter().map(path).collect();
        let edits = paths.iter().zip(edits).map(|(key, edit)| Edit { key, value: edit.value });
        json::Json(load).write(target, source, &edits.collect::<Vec<_>>())
    }
}

impl KeyEditing for NgxTranslate {
    fn is_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        if shape(&load(file.text)?) != Some(KeyStyle::Flat) {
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

/// `None` while a file has only plain names at its top.
fn shape(tree: &Tree) -> Option<KeyStyle> {
    tree.children(ROOT).find_map(|id| shape_of_member(tree, id))
}

fn shape_of_member(tree: &Tree, id: Id) -> Option<KeyStyle> {
    match tree[id].value {
        Value::Map => Some(KeyStyle::Nested),
        _ => tree[id].name.contains('.').then_some(KeyStyle::Flat),
    }
}

fn load(text: &str) -> Result<Tree<'_>, CatalogError> {
    let tree = json::load(text)?;
    let shape = shape(&tree);
    let differs = |&id: &Id| shape_of_member(&tree, id).is_some_and(|own| Some(own) != shape);
    let mut maps = tree.subtree(ROOT).iter().filter(|node| node.value == Value::Map);
    let dotted_map = maps.find(|map| map.name.contains('.'));
    if let Some(node) = tree.children(ROOT).find(differs).map(|id| &tree[id]).or(dotted_map) {
        let cause = format!("names with dots are mixed with nested objects at {:?}", node.name);
        return Err(CatalogError::at("MIXED_STRUCTURE", text, node.start, cause));
    }
    Ok(tree)
}

/// For each key, the one that says which of its dots are inside a name.
fn paths(tree: &Tree) -> Result<HashMap<String, String>, CatalogError> {
    let mut paths = HashMap::new();
    entries::each_text(tree, ROOT, &mut |path, _| {
        paths.insert(key::with_bare_dots(path), path.into());
    })?;
    Ok(paths)
}
