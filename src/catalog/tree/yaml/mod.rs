//! YAML, plain or as Rails writes it.

mod parser;
mod plural_shapes;
mod rails;
mod scalar;
mod style;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::{HashMap, HashSet};

use plural_shapes::ShapeDifferences;

use super::change::Changes;
use super::node::{NodeOrigin, NodeValue, Quoting, ROOT, Tree};
use super::plan::{self, EditTree, LocaleRoot};
use super::syntax::TreeSyntax;
use super::{entries, plurals, rename};
use crate::catalog::edits::OwnedEdit;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::plural_keys::nested_forms;
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms};
use crate::message::Dialect;

/// The format `yaml`.
pub struct Yaml;

impl Format for Yaml {
    fn id(&self) -> &'static str {
        "yaml"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["yml", "yaml"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Rails
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        entries_of(&parse(file.text)?, file.locale)
    }

    fn read_target(&self, target: File, source: File) -> Result<Vec<Entry>, CatalogError> {
        let entries = self.read(target)?;
        let differences = ShapeDifferences::new(&entries, &self.read(source)?, target.locale);
        Ok(entries.iter().flat_map(|entry| differences.as_in_source(entry)).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let model = parse(source.text)?;
        let old = parse(target.text)?;
        let source_root = rails::root(&model, source.locale);
        let root_name = root_name(&old, target.locale, source_root.is_some())?;
        let locale_root = match (source_root, &root_name) {
            (Some(in_source), Some(name)) => Some(LocaleRoot { in_source, name_in_target: name }),
            _ => None,
        };

        let old_entries = entries_of(&old, target.locale)?;
        let source_entries = entries_of(&model, source.locale)?;
        let edits =
            ShapeDifferences::new(&old_entries, &source_entries, target.locale).as_in_target(edits);
        let edits: Vec<Edit> = edits.iter().map(OwnedEdit::as_edit).collect();
        let edit_tree = EditTree::new(root_name.as_deref(), &edits)?;
        let text = plan::repeat_until_done(YamlSyntax.text_or_new(target, &model), |text| {
            let tree = parse(text)?;
            let changes = plan::changes(&tree, &model, locale_root, &edit_tree)?;
            Ok(YamlSyntax.apply_if_any(&tree, &changes, &model))
        })?;
        check_neighbours(&old, File { text: &text, ..target }, &edits)?;
        Ok(text)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        nested_forms(target.locale)
    }
}

impl KeyEditing for Yaml {
    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::HASH)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let tree = parse(file.text)?;
        let root = rails::root(&tree, file.locale).unwrap_or(ROOT);
        Ok(rename::in_place(&YamlSyntax, &tree, root, renaming.moves))
    }
}

/// Any YAML document, whatever is at its root.
pub struct YamlSyntax;

impl TreeSyntax for YamlSyntax {
    fn parse<'t>(&self, text: &'t str) -> Result<Tree<'t>, CatalogError> {
        parser::parse(text)
    }

    fn new_file(&self, model: &Tree) -> String {
        if model.text.starts_with("---") {
            format!("---{}", line_end(model.text))
        } else {
            String::new()
        }
    }

    fn apply(&self, tree: &Tree, changes: &Changes, model: &Tree) -> String {
        writer::apply(tree, changes, model)
    }

    fn spell_name(&self, name: &str) -> String {
        scalar::inline(name, Quoting::Plain, true)
    }
}

/// The tree of a catalog, which is a map or empty.
fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    let tree = parser::parse(text)?;
    let cause = match tree[ROOT].value {
        NodeValue::Map | NodeValue::Null => return Ok(tree),
        NodeValue::List => {
            "a catalog must be a map of keys; a list of `id` and `translation` is the format go-i18n"
        }
        _ => "a catalog must be a map of keys",
    };
    Err(tree.invalid(ROOT, cause))
}

fn entries_of(tree: &Tree, locale: &str) -> Result<Vec<Entry>, CatalogError> {
    let root = rails::root(tree, locale);
    let mut entries = entries::read(tree, root.unwrap_or(ROOT), |entry, id| {
        entry.dialect = Some(Dialect::of_yaml(&entry.value));
        let is_setting = root.is_some() && rails::is_setting(&entry.key, &entry.value);
        entry.is_not_prose |= is_setting || rails::is_symbol(&tree[id]);
    })?;
    plurals::mark_groups(&mut entries, '.', locale);
    Ok(entries)
}

/// The name that stands, or is to stand, above all keys of a Rails target. `None` in plain YAML.
fn root_name(
    target: &Tree,
    locale: &str,
    is_source_rails: bool,
) -> Result<Option<String>, CatalogError> {
    if let Some(root) = rails::root(target, locale) {
        return Ok(Some(target[root].name.to_string()));
    }
    if !is_source_rails {
        return Ok(None);
    }
    if let Some(first) = target.children(ROOT).next() {
        let cause = format!("as in the source, the only key at the top must be `{locale}`");
        return Err(target.invalid(first, cause));
    }
    Ok(Some(locale.into()))
}

/// Refuses an edit that changed any other text. Where a YAML text ends depends on the indent of
/// what follows it, so that can happen. Only the copies that aliases make may change with an edited
/// key.
fn check_neighbours(old: &Tree, new: File, edits: &[Edit]) -> Result<(), CatalogError> {
    let edited: HashSet<&str> = edits.iter().map(|edit| edit.key).collect();
    let entries = Yaml.read(new)?;
    let values: HashMap<&str, &str> = entries.iter().map(|e| (&*e.key, &*e.value)).collect();
    let mut damaged = None;
    entries::each_text(old, rails::root(old, new.locale).unwrap_or(ROOT), &mut |key, id| {
        let is_copy = old[id].origin != NodeOrigin::Written || old[id].span.is_empty();
        if !is_copy && !edited.contains(key) && values.get(key).copied() != old[id].text() {
            damaged = Some(old.invalid(id, format!("the edit would also change {key:?}")));
        }
    })?;
    damaged.map_or(Ok(()), Err)
}
