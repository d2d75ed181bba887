//! A browser extension's `_locales/LOCALE/messages.json`. Only `message` is text.

use std::collections::HashMap;

use super::record::DESCRIPTION;
use super::write::{PathEdit, copy, path_of};
use super::{Located, Schema};
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::tree::json::{self, Json};
use crate::catalog::tree::node::Id;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

const PLACEHOLDERS: &str = "placeholders";
const CONTENT: &str = "content";

const SYNTAX: Json = Json(json::parse_with_comments);
const SCHEMA: Schema = Schema {
    text_fields: &["message"],
    allows_plain_texts: false,
    has_plural_forms: false,
    copied_fields: &[DESCRIPTION, PLACEHOLDERS],
    updates: placeholder_updates,
};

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
        (!key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_'))
            .then_some("browsers allow only letters, digits and _")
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
fn placeholder_updates(own: Located, original: Located) -> Vec<PathEdit> {
    let (target, source) = (own.tree, original.tree);
    let defined: HashMap<String, Id> =
        placeholders(own).map(|id| (target[id].name.to_lowercase(), id)).collect();
    let path = format!("{}.{PLACEHOLDERS}", path_of(target, own.id));
    let mut edits = Vec::new();
    for id in placeholders(original) {
        let Some(&counterpart) = defined.get(&source[id].name.to_lowercase()) else {
            edits.extend(copy(Located { tree: source, id }, &path));
            continue;
        };
        if let Some(content) = source.text_of(id, CONTENT).filter(|content| content.contains('$'))
            && let Some(old) = target.member(counterpart, CONTENT)
        {
            edits.push(PathEdit::at(target, old, content));
        }
    }
    edits
}

fn placeholders(record: Located<'_>) -> impl Iterator<Item = Id> {
    let map = record.tree.member(record.id, PLACEHOLDERS);
    map.into_iter().flat_map(move |map| record.tree.children(map))
}
