//! Flutter's ARB: ICU messages in JSON, each described by a member with an `@` before its name.

use std::collections::{HashMap, HashSet};

use super::change::{Changes, Member, NewValue};
use super::node::{NodeId, ROOT, Tree};
use super::syntax::TreeSyntax;
use super::{entries, json, key, next_intl, rename};
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten, is_identifier};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

/// The format `arb`.
pub struct Arb;

impl Format for Arb {
    fn id(&self) -> &'static str {
        "arb"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["arb"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Flutter
    }

    /// The nearest `l10n.yaml` above the file says whether apostrophes quote.
    fn configured_dialect(
        &self,
        path: &str,
        read_file: &dyn Fn(&str) -> Option<String>,
    ) -> Option<Dialect> {
        let mut folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""]);
        let settings = folders.find_map(|folder| read_file(&format!("{folder}l10n.yaml")))?;
        let mut values = settings.lines().filter_map(|line| line.strip_prefix("use-escaping:"));
        let is_on = values.any(|value| value.trim_start().starts_with("true"));
        Some(if is_on { Dialect::FlutterEscaped } else { Dialect::Flutter })
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let tree = load(file.text)?;
        let metadata: HashMap<&str, NodeId> = metadata(&tree).collect();
        let mut entries = entries::read(&tree, ROOT, |entry, id| {
            if tree[id].parent == ROOT
                && let Some(&about) = metadata.get(&*tree[id].name)
            {
                entry.description = tree.text_of(about, "description").map(String::from);
            }
            entry.is_plural = next_intl::is_plural(&entry.value);
        })?;
        if file.is_source {
            let dialect = Dialect::of_arb(entries.iter().map(|entry| entry.value.as_str()));
            for entry in &mut entries {
                entry.dialect = Some(dialect);
            }
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        if let Some(Edit { key, .. }) = edits.iter().find(|edit| edit.key.starts_with('@')) {
            let cause = format!("{key:?} names metadata, not a message");
            return Err(CatalogError::invalid(target.text, 0, cause));
        }
        let text = if target.is_blank() {
            new_file(target.locale, source)?
        } else {
            without_metadata_of_removed(target.text, edits)?
        };
        json::Json(load).write(File { text: &text, ..target }, source, edits)
    }
}

impl KeyEditing for Arb {
    fn broken_naming_rule(&self, key: &str) -> Option<&'static str> {
        if is_identifier(key, "_") {
            return None;
        }
        Some("Flutter makes a method of it, so it has letters, digits and _")
    }

    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        let Some(description) = entry.description else { return Ok(None) };
        let text =
            self.write(source, source, &[Edit { key: entry.key, value: Some(entry.value) }])?;
        let (file, key) = (File { text: &text, ..source }, format!("@{}.description", entry.key));
        json::PLAIN.write(file, file, &[Edit { key: &key, value: Some(description) }]).map(Some)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let tree = json::load(file.text)?;
        let named = |prefix: &str| {
            let id = tree.member(ROOT, &format!("{prefix}{}", renaming.from))?;
            Some((id, format!("{prefix}{}", renaming.to)))
        };
        Ok(Some(rename::with_names(&json::PLAIN, &tree, ["", "@"].into_iter().filter_map(named))))
    }
}

/// The tree of `text`, with its metadata hidden.
fn load(text: &str) -> Result<Tree<'_>, CatalogError> {
    let mut tree = json::load(text)?;
    let metadata: Vec<NodeId> = metadata(&tree).map(|(_, id)| id).collect();
    for id in metadata {
        tree.hide(id);
    }
    Ok(tree)
}

/// Each `@` member, with the name of what it describes.
fn metadata<'t>(tree: &'t Tree) -> impl Iterator<Item = (&'t str, NodeId)> {
    tree.all_children(ROOT).filter_map(|id| Some((tree[id].name.strip_prefix('@')?, id)))
}

fn new_file(locale: &str, source: File) -> Result<String, CatalogError> {
    let layout = json::JsonStyle::of(&json::load(source.text)?);
    // Flutter compares it with the file's name, which it spells `pt_BR`.
    let (empty, locale) = (layout.empty_file(), locale.replace('-', "_"));
    let mut changes = Changes::default();
    changes.add(ROOT, None, Member::new("@@locale", NewValue::text(&locale)));
    Ok(json::apply(&json::parse(&empty)?, &changes, &layout))
}

fn without_metadata_of_removed(text: &str, edits: &[Edit]) -> Result<String, CatalogError> {
    let removed: HashSet<&str> =
        edits.iter().filter(|edit| edit.value.is_none()).map(|edit| edit.key).collect();
    if removed.is_empty() {
        return Ok(text.into());
    }
    let (tree, mut changes) = (json::load(text)?, Changes::default());
    for (_, id) in metadata(&tree).filter(|(name, _)| removed.contains(&*key::join([*name]))) {
        changes.remove(&tree, id);
    }
    Ok(json::apply(&tree, &changes, &json::JsonStyle::of(&tree)))
}
