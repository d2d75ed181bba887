//! A browser extension's `_locales/LOCALE/messages.json`. Only `message` is text.

use std::collections::HashMap;

use super::schema::{DESCRIPTION, NodeInTree, RecordSchema};
use super::write::{copy_edits, path_of};
use crate::catalog::edits::OwnedEdit;
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::tree::json::{self, Json};
use crate::catalog::tree::node::NodeId;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

const PLACEHOLDERS: &str = "placeholders";
const CONTENT: &str = "content";

const SYNTAX: Json = Json(json::parse_with_comments);
const SCHEMA: RecordSchema = RecordSchema {
    text_fields: &["message"],
    allows_plain_texts: false,
    has_plural_forms: false,
    copied_fields: &[DESCRIPTION, PLACEHOLDERS],
    updates: placeholder_updates,
};

/// The format `webextension-json`.
pub struct WebExtension;

impl Format for WebExtension {
    fn id(&self) -> &'static str {
        "webextension-json"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::WebExtension
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        SCHEMA.read(&SYNTAX, file)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        SCHEMA.write(&SYNTAX, target, source, edits)
    }
}

impl KeyEditing for WebExtension {
    fn broken_naming_rule(&self, key: &str) -> Option<&'static str> {
        let is_valid = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_valid { None } else { Some("browsers allow only letters, digits and _") }
    }

    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        SCHEMA.add_described(&SYNTAX, source, entry)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        SCHEMA.rename_in_place(&SYNTAX, file, renaming)
    }
}

/// A browser refuses the whole extension if a message uses a placeholder that its own record does
/// not define. Names are the same in any case. Content without a `$` may have been translated.
fn placeholder_updates(in_target: NodeInTree, in_source: NodeInTree) -> Vec<OwnedEdit> {
    let (target, source) = (in_target.tree, in_source.tree);
    let defined: HashMap<String, NodeId> =
        placeholders(in_target).map(|id| (target[id].name.to_lowercase(), id)).collect();
    let path = format!("{}.{PLACEHOLDERS}", path_of(target, in_target.id));
    let mut edits = Vec::new();
    for id in placeholders(in_source) {
        let Some(&counterpart) = defined.get(&source[id].name.to_lowercase()) else {
            edits.extend(copy_edits(NodeInTree { tree: source, id }, &path));
            continue;
        };
        if let Some(content) = source.text_of(id, CONTENT).filter(|content| content.contains('$'))
            && let Some(old) = target.member(counterpart, CONTENT)
        {
            edits.push(OwnedEdit::new(path_of(target, old), Some(content)));
        }
    }
    edits
}

fn placeholders(record: NodeInTree<'_>) -> impl Iterator<Item = NodeId> {
    let map = record.tree.member(record.id, PLACEHOLDERS);
    map.into_iter().flat_map(move |map| record.tree.children(map))
}
