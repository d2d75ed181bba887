//! YAML, plain or as Rails writes it.

mod parser;
mod rails;
mod scalar;
mod shapes;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::{HashMap, HashSet};

use shapes::Differences;

use super::change::Changes;
use super::node::{Id, Origin, Quoting, ROOT, Tree, Value};
use super::syntax::Syntax;
use super::{entries, plan, plurals, rename};
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::splice::{end_of_line, line_end, line_start};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms, cldr_forms};
use crate::message::Dialect;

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
        let differences = Differences::new(&entries, &self.read(source)?, target.locale);
        Ok(entries.iter().flat_map(|entry| differences.as_in_source(entry)).collect())
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let model = parse(source.text)?;
        let model_root = rails::root(&model, source.locale);
        let old = parse(target.text)?;
        let root = root_name(&old, target.locale, model_root)?;
        let (own, models) = (entries_of(&old, target.locale)?, entries_of(&model, source.locale)?);
        let edits = Differences::new(&own, &models, target.locale).as_in_target(edits);
        let edits: Vec<Edit> =
            edits.iter().map(|(key, value)| Edit { key, value: *value }).collect();
        let wanted = plan::Wanted::new(root.as_deref(), &edits)?;
        let text = plan::settle(YamlSyntax.text_or_new(target, &model), |text| {
            let tree = parse(text)?;
            let changes = plan::changes(&tree, &model, model_root.zip(root.as_deref()), &wanted)?;
            Ok((!changes.is_empty()).then(|| writer::apply(&tree, &changes, &model)))
        })?;
        check_neighbours(&old, File { text: &text, ..target }, &edits)?;
        Ok(text)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        cldr_forms(target.locale, |group, category| format!("{group}.{category}"))
    }
}

impl KeyEditing for Yaml {
    fn is_part(&self, suffix: &str) -> bool {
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

impl Syntax for YamlSyntax {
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

fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    let tree = parser::parse(text)?;
    match tree[ROOT].value {
        Value::Map | Value::Null => Ok(tree),
        Value::List => Err(tree.invalid(ROOT, "a catalog must be a map of keys; a list of `id` and `translation` is the format go-i18n")),
        _ => Err(tree.invalid(ROOT, "a catalog must be a map of keys")),
    }
}

fn entries_of(tree: &Tree, locale: &str) -> Result<Vec<Entry>, CatalogError> {
    let root = rails::root(tree, locale);
    let mut entries = entries::read(tree, root.unwrap_or(ROOT), |entry, id| {
        entry.dialect = Some(Dialect::of_yaml(&entry.value));
        entry.is_not_prose |= rails::is_symbol(&tree[id])
            || root.is_some() && rails::is_setting(&entry.key, &entry.value);
    })?;
    plurals::mark_groups(&mut entries, '.', locale);
    Ok(entries)
}

/// The name that stands above all keys of a Rails target.
fn root_name(
    target: &Tree,
    locale: &str,
    model_root: Option<Id>,
) -> Result<Option<String>, CatalogError> {
    match (rails::root(target, locale), model_root, target.children(ROOT).next()) {
        (Some(root), ..) => Ok(Some(target[root].name.to_string())),
        (None, None, _) => Ok(None),
        (None, Some(_), None) => Ok(Some(locale.into())),
        (None, Some(_), Some(first)) => {
            let cause = format!("as in the source, the only key at the top must be `{locale}`");
            Err(target.invalid(first, cause))
        }
    }
}

/// A scalar ends where the indent says so, and an edit could move that for a neighbour. Only what
/// an alias copies may change along with an edited key.
fn check_neighbours(old: &Tree, new: File, edits: &[Edit]) -> Result<(), CatalogError> {
    let edited: HashSet<&str> = edits.iter().map(|edit| edit.key).collect();
    let entries = Yaml.read(new)?;
    let values: HashMap<&str, &str> = entries.iter().map(|e| (&*e.key, &*e.value)).collect();
    let mut damaged = None;
    entries::each_text(old, rails::root(old, new.locale).unwrap_or(ROOT), &mut |key, id| {
        let is_copy = old[id].origin != Origin::Written || old[id].span.is_empty();
        if !is_copy && !edited.contains(key) && values.get(key).copied() != old[id].text() {
            damaged = Some(old.invalid(id, format!("the edit would also change {key:?}")));
        }
    })?;
    damaged.map_or(Ok(()), Err)
}

/// The pair in `[a: b]` is in flow style too.
fn is_flow(tree: &Tree, id: Id) -> bool {
    has_brackets(tree, id) || has_brackets(tree, tree[id].parent)
}

fn has_brackets(tree: &Tree, id: Id) -> bool {
    let first_byte = tree.text.as_bytes().get(tree[id].span.start);
    matches!((&tree[id].value, first_byte), (Value::Map, Some(b'{')) | (Value::List, Some(b'[')))
}
