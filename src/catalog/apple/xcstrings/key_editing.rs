//! Adds, renames and removes a string, in all its languages at once.

use super::localization::Localization;
use super::{Catalog, LOCALIZATIONS, XcStrings, object};
use crate::catalog::File;
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::splice::Splices;
use crate::catalog::tree::change::{Changes, Member, New};
use crate::catalog::tree::json;

impl KeyEditing for XcStrings {
    fn fixed_key_advice(&self, source: File, key: &str) -> Option<&'static str> {
        let catalog = Catalog::parse(source).ok()?;
        let tree = &catalog.tree;
        let languages = tree.member(tree.member(catalog.strings, key)?, LOCALIZATIONS);
        let is_own_text =
            languages.and_then(|all| tree.member(all, &catalog.source_language)).is_none();
        is_own_text.then_some("This key is the text, which Xcode extracts from the code. Change it there, build, then sync.")
    }

    fn is_part(&self, suffix: &str) -> bool {
        suffix.starts_with('[')
    }

    /// Xcode keeps a string that is marked `manual`, though no code uses it yet.
    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        let catalog = Catalog::parse(source)?;
        if let Some(untranslatable) = catalog.tree.member(catalog.strings, entry.key) {
            return Err(catalog.unwritable(untranslatable, entry.key, "it is already there"));
        }
        let mut string = object::empty();
        if let Some(description) = entry.description {
            object::set(&mut string, &["comment"], New::text(description));
        }
        object::set(&mut string, &["extractionState"], New::text("manual"));
        object::set(
            &mut string,
            &[LOCALIZATIONS, &catalog.source_language],
            Localization::of_key(entry.value).json,
        );
        let mut changes = Changes::default();
        object::add(&catalog.tree, catalog.strings, Member::new(entry.key, string), &mut changes);
        Ok(Some(catalog.with(&changes)))
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let catalog = Catalog::parse(file)?;
        let Some(string) = catalog.tree.member(catalog.strings, renaming.from) else {
            return Ok(None);
        };
        if let Some(other) = catalog.tree.member(catalog.strings, renaming.to) {
            return Err(catalog.unwritable(other, renaming.to, "it is already there"));
        }
        let (node, mut splices) = (&catalog.tree[string], Splices::default());
        splices.replace(node.start..node.start + node.spelling.len(), json::quoted(renaming.to));
        Ok(Some(splices.apply(file.text)))
    }

    fn remove_message(&self, file: File, name: &str) -> Rewritten {
        let catalog = Catalog::parse(file)?;
        let Some(string) = catalog.tree.member(catalog.strings, name) else { return Ok(None) };
        let mut changes = Changes::default();
        changes.remove(&catalog.tree, string);
        Ok(Some(catalog.with(&changes)))
    }
}
