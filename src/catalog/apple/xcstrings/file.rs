//! A whole string catalog, as one locale sees it.

use std::collections::HashSet;

use super::localization::{Localization, StringUnit};
use super::object;
use crate::catalog::tree::change::{Changes, NewValue};
use crate::catalog::tree::json;
use crate::catalog::tree::node::{NodeId, NodeValue, ROOT, Tree, TreeNode};
use crate::catalog::{CatalogError, Entry, File, Plural};

/// The member of a string that holds its languages.
pub const LOCALIZATIONS: &str = "localizations";

/// The JSON values of one string in one language: six forms on each of eight devices take 250.
/// The texts of a string are compared with each other.
const MAX_VALUES: usize = 500;

/// For one string, whose names are repeated in the key of each variant. A plural whose key is a
/// text of 40,000 bytes stays within it.
const MAX_KEY_BYTES: usize = 1 << 20;

/// A parsed file, and the locale that is read or written in it.
pub struct XcStringsFile<'a> {
    pub tree: Tree<'a>,
    /// The object that holds all strings.
    pub strings: NodeId,
    pub source_language: String,
    pub locale: String,
    is_source: bool,
}

impl<'a> XcStringsFile<'a> {
    /// Refuses JSON that is no string catalog.
    pub fn parse(file: File<'a>) -> Result<Self, CatalogError> {
        let tree = json::parse(file.text)?;
        let is_object = |&id: &NodeId| tree[id].value == NodeValue::Map;
        let strings = tree.member(ROOT, "strings").filter(is_object);
        let language = tree.text_of(ROOT, "sourceLanguage").map(str::to_owned);
        let (Some(strings), Some(source_language)) = (strings, language) else {
            let cause = "a string catalog needs \"sourceLanguage\" and \"strings\"";
            return Err(tree.invalid(ROOT, cause));
        };
        let languages =
            tree.children(strings).filter_map(|string| tree.member(string, LOCALIZATIONS));
        if let Some(id) = tree.children(strings).chain(languages).find(|id| !is_object(id)) {
            return Err(tree.invalid(id, format!("\"{}\" must be an object", tree[id].name)));
        }
        let locale = file.locale.replace('_', "-");
        Ok(Self { tree, strings, source_language, locale, is_source: file.is_source })
    }

    /// The entries of the locale.
    pub fn entries(&self) -> Result<Vec<Entry>, CatalogError> {
        let mut entries = Vec::new();
        let mut keys = HashSet::new();
        for string in self.translatable_strings() {
            let comment = self.tree.text_of(string, "comment").filter(|it| !it.is_empty());
            for unit in self.units(&self.localization(string)?, &self.source(string)?) {
                if !keys.insert(unit.key.clone()) {
                    let cause = format!("\"{}\" is the key of two texts", unit.key);
                    return Err(self.tree.invalid(string, cause));
                }
                let entry = Entry::new(&unit.key, unit.value, self.offset_of(string, &unit));
                let entry = entry.in_plural(unit.form().map(Plural::from));
                if self.is_source {
                    entries.push(Entry { description: comment.map(String::from), ..entry });
                } else {
                    entries.push(entry.marked(unit.mark));
                }
            }
        }
        Ok(entries)
    }

    /// The string of this name.
    pub fn string(&self, name: &str) -> Option<NodeId> {
        self.tree.member(self.strings, name)
    }

    /// Refuses a `name` that a string already has, even one that is not to be translated.
    pub fn check_is_free(&self, name: &str) -> Result<(), CatalogError> {
        match self.string(name) {
            Some(string) => Err(self.unwritable(string, name, "it is already there")),
            None => Ok(()),
        }
    }

    /// The strings that are to be translated. SwiftUI's `Text("")` leaves one with no name.
    pub fn translatable_strings(&self) -> impl Iterator<Item = NodeId> {
        self.tree.children(self.strings).filter(|&string| {
            let flag = self.tree.member(string, "shouldTranslate").map(|id| &self.tree[id].value);
            flag != Some(&NodeValue::Other("false")) && !self.tree[string].name.is_empty()
        })
    }

    /// The object that holds `string` in `language`, if the file has one.
    pub fn node_in_language(&self, string: NodeId, language: &str) -> Option<NodeId> {
        self.tree.member(self.tree.member(string, LOCALIZATIONS)?, language)
    }

    /// A copy of `string` in the source language.
    pub fn source(&self, string: NodeId) -> Result<Localization<'_>, CatalogError> {
        self.in_language(string, &self.source_language)
    }

    /// A copy of `string` in the locale. It is empty if the file has none.
    pub fn localization(&self, string: NodeId) -> Result<Localization<'_>, CatalogError> {
        self.in_language(string, &self.locale)
    }

    fn in_language(
        &self,
        string: NodeId,
        language: &str,
    ) -> Result<Localization<'_>, CatalogError> {
        let (tree, key) = (&self.tree, &*self.tree[string].name);
        match self.node_in_language(string, language) {
            Some(id) if is_too_large(key, tree.subtree(id)) => {
                Err(tree.invalid(id, format!("\"{key}\" has too many variants")))
            }
            Some(id) => Ok(Localization { key, json: NewValue::copy_of(tree, id) }),
            None if language == self.source_language => Ok(Localization::of_key(key)),
            None => Ok(Localization { key, json: object::empty() }),
        }
    }

    /// The texts of the locale's `localization`, under the keys that `source` has for them.
    pub fn units<'t>(
        &self,
        localization: &Localization<'t>,
        source: &Localization,
    ) -> Vec<StringUnit<'t>> {
        if self.is_source {
            localization.units()
        } else {
            localization.units_keyed_as(&source.units())
        }
    }

    /// Whether `unit` holds a real text. Xcode leaves a source's texts in the state `new`.
    pub fn is_in_use(&self, unit: &StringUnit) -> bool {
        self.is_source || !unit.is_new()
    }

    /// Where the value of `unit` stands, or else the innermost object around it that the file has.
    fn offset_of(&self, string: NodeId, unit: &StringUnit) -> usize {
        let inner = unit.path.iter().map(String::as_str).chain(["stringUnit", "value"]);
        let mut id = string;
        for name in [LOCALIZATIONS, &self.locale].into_iter().chain(inner) {
            let Some(member) = self.tree.member(id, name) else { break };
            id = member;
        }
        self.tree[id].start
    }

    /// The file's text with `changes`.
    pub fn text_with(&self, changes: &Changes) -> String {
        json::apply(&self.tree, changes, &json::JsonStyle::of(&self.tree))
    }

    /// Why the value of `key` cannot be written.
    pub fn unwritable(&self, at: NodeId, key: &str, cause: &str) -> CatalogError {
        self.tree.invalid(at, format!("\"{key}\" cannot be written: {cause}"))
    }
}

fn is_too_large(key: &str, localization: &[TreeNode]) -> bool {
    let names = localization.iter().map(|node| node.name.len()).sum::<usize>() + key.len();
    localization.len() > MAX_VALUES || names.saturating_mul(localization.len()) > MAX_KEY_BYTES
}
