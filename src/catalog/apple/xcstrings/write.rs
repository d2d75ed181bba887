//! Edits to a string catalog.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::file::{LOCALIZATIONS, XcStringsFile};
use super::localization::{Localization, NoPlace};
use super::object;
use crate::catalog::edits::last_per_key;
use crate::catalog::key_editing::NewEntry;
use crate::catalog::plural_keys::FormKey;
use crate::catalog::tree::change::{Changes, Member, NewValue};
use crate::catalog::tree::node::NodeId;
use crate::catalog::{CatalogError, Edit};

/// The text of `catalog` with `edits` made in its locale.
pub fn write(catalog: &XcStringsFile, edits: &[Edit]) -> Result<String, CatalogError> {
    // A file that cannot be read is not rewritten.
    catalog.entries()?;
    let mut changes = Changes::default();
    for (string, edits) in by_string(catalog, edits)? {
        if let Some(localization) = edited(catalog, string, &edits)? {
            store(catalog, string, localization.json, &mut changes);
        }
    }
    Ok(catalog.text_with(&changes))
}

/// The text of `catalog` with the mark for review set or cleared on `keys`.
pub fn set_review_marks(
    catalog: &XcStringsFile,
    keys: &[&str],
    is_marked: bool,
) -> Result<String, CatalogError> {
    let keys: HashSet<&str> = keys.iter().copied().collect();
    let mut changes = Changes::default();
    for string in catalog.translatable_strings() {
        let mut localization = catalog.localization(string)?;
        let mut units = catalog.units(&localization, &catalog.source(string)?);
        units.retain(|unit| keys.contains(&*unit.key) && !unit.is_new());
        if units.is_empty() {
            continue;
        }
        for unit in &units {
            localization.set_review_mark(unit, is_marked);
        }
        store(catalog, string, localization.json, &mut changes);
    }
    Ok(catalog.text_with(&changes))
}

/// The text of `catalog` with a string for `entry` in the source language.
pub fn add_string(catalog: &XcStringsFile, entry: &NewEntry) -> Result<String, CatalogError> {
    catalog.check_is_free(entry.key)?;
    let mut string = object::empty();
    if let Some(description) = entry.description {
        object::set(&mut string, &["comment"], NewValue::text(description));
    }
    // Xcode keeps a string that is marked `manual`, though no code uses it yet.
    object::set(&mut string, &["extractionState"], NewValue::text("manual"));
    let localization = Localization::of_key(entry.value).json;
    object::set(&mut string, &[LOCALIZATIONS, &catalog.source_language], localization);
    let mut changes = Changes::default();
    object::add(&catalog.tree, catalog.strings, Member::new(entry.key, string), &mut changes);
    Ok(catalog.text_with(&changes))
}

/// Sorts `edits` by the string that each belongs to.
fn by_string<'e>(
    catalog: &XcStringsFile,
    edits: &[Edit<'e>],
) -> Result<BTreeMap<NodeId, Vec<Edit<'e>>>, CatalogError> {
    let (mut by_key, mut by_group) = (HashMap::new(), HashMap::new());
    for string in catalog.translatable_strings() {
        for unit in catalog.source(string)?.units() {
            if let Some(form) = unit.form() {
                by_group.insert(form.group.to_owned(), string);
            }
            by_key.insert(unit.key, string);
        }
    }
    let mut sorted: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for edit in last_per_key(edits) {
        // A target may have plural forms that the source lacks.
        let of_group = || by_group.get(FormKey::split(edit.key, '_')?.group);
        if let Some(&string) = by_key.get(edit.key).or_else(of_group) {
            sorted.entry(string).or_default().push(edit);
        } else if edit.value.is_some() {
            return Err(catalog.unwritable(
                catalog.strings,
                edit.key,
                "the source has no such string",
            ));
        }
    }
    Ok(sorted)
}

/// The locale's `string` after `edits`, or `None` if they change nothing.
fn edited<'a>(
    catalog: &'a XcStringsFile,
    string: NodeId,
    edits: &[Edit<'a>],
) -> Result<Option<Localization<'a>>, CatalogError> {
    let source = catalog.source(string)?;
    let mut localization = catalog.localization(string)?;
    let mut has_changed = false;
    for &Edit { key, value } in edits {
        let units = catalog.units(&localization, &source);
        let current = units.iter().find(|unit| unit.key == key && catalog.is_in_use(unit));
        if current.map(|unit| unit.value) == value {
            continue;
        }
        match value {
            None => localization.remove(key, &source),
            Some(value) => localization.set(key, value, &source).map_err(|NoPlace| {
                let cause = "this language varies the string in another way than the source";
                catalog.unwritable(string, key, cause)
            })?,
        }
        has_changed = true;
    }
    if !has_changed {
        return Ok(None);
    }
    if let Some(name) = localization.undefined_substitution() {
        let cause = format!("it uses %#@{name}@, which this language does not define");
        return Err(catalog.unwritable(string, localization.key, &cause));
    }
    Ok(Some(localization))
}

/// Adds the changes that make `json` the locale's `string`. An empty object removes it.
fn store<'c>(
    catalog: &XcStringsFile,
    string: NodeId,
    json: NewValue<'c>,
    changes: &mut Changes<'c>,
) {
    let tree = &catalog.tree;
    let is_empty = object::members(&json).is_empty();
    match catalog.node_in_language(string, &catalog.locale) {
        Some(old) if is_empty => {
            let languages = tree[old].parent;
            let is_last = tree.children(languages).count() == 1;
            changes.remove(tree, if is_last { languages } else { old });
        }
        Some(old) => object::compare(tree, old, json, changes),
        None if is_empty => {}
        None => {
            let member = Member::new(catalog.locale.clone(), json);
            if let Some(languages) = tree.member(string, LOCALIZATIONS) {
                object::add(tree, languages, member, changes);
            } else {
                let languages = Member::new(LOCALIZATIONS, NewValue::Map(vec![member]));
                object::add(tree, string, languages, changes);
            }
        }
    }
}
