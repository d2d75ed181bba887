//! Xcode's string catalogs, where one JSON file holds every language.

mod key_editing;
mod localization;
mod object;

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::catalog::tree::change::{Changes, Member, New};
use crate::catalog::tree::json;
use crate::catalog::tree::node::{Id, Node, ROOT, Tree, Value};
use crate::catalog::xml::keys;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use localization::{Localization, Text};

const LOCALIZATIONS: &str = "localizations";
/// The JSON values of one string in one language: six forms on each of eight devices take 250.
/// The texts of a string are compared with each other.
const MAX_VALUES: usize = 500;
/// For one string, whose names are repeated in the key of each variant. A plural whose key is a
/// text of 40,000 bytes stays within it.
const MAX_KEY_BYTES: usize = 1 << 20;

pub struct XcStrings;

impl Format for XcStrings {
    fn id(&self) -> &'static str {
        "apple-xcstrings"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["xcstrings"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::StringCatalog
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        if file.text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let catalog = Catalog::parse(file)?;
        let entries = catalog.entries()?;
        if file.is_source && entries.is_empty() && catalog.locale != catalog.source_language {
            let cause =
                format!("its source language is {}, not {}", catalog.source_language, file.locale);
            return Err(catalog.tree.invalid(ROOT, cause));
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let text = if target.text.trim().is_empty() { source.text } else { target.text };
        let catalog = Catalog::parse(File { text, ..target })?;
        // A file that cannot be read is not rewritten.
        catalog.entries()?;
        let mut changes = Changes::default();
        for (string, edits) in catalog.by_string(keys::distinct(edits))? {
            let (source, mut edited) = (catalog.source(string)?, catalog.localization(string)?);
            let mut has_changed = false;
            for Edit { key, value } in edits {
                let texts = catalog.texts(&edited, &source);
                let current = texts.iter().find(|text| text.key == key && catalog.counts(text));
                if current.map(|text| text.value) == value {
                    continue;
                }
                has_changed = true;
                match value {
                    None => edited.remove(key, &source),
                    Some(value) if edited.set(key, value, &source) => {}
                    Some(_) => {
                        let cause =
                            "this language varies the string in another way than the source";
                        return Err(catalog.unwritable(string, key, cause));
                    }
                }
            }
            if has_changed {
                if let Some(name) = edited.undefined_substitution() {
                    let cause = format!("it uses %#@{name}@, which this language does not define");
                    return Err(catalog.unwritable(string, edited.key, &cause));
                }
                catalog.store(string, edited.json, &mut changes);
            }
        }
        Ok(catalog.with(&changes))
    }

    fn has_review_marks(&self) -> bool {
        true
    }

    fn set_review_marks(
        &self,
        target: File,
        _source: File,
        keys: &[&str],
        is_marked: bool,
    ) -> Result<String, CatalogError> {
        let catalog = Catalog::parse(target)?;
        let keys: HashSet<&str> = keys.iter().copied().collect();
        let mut changes = Changes::default();
        for string in catalog.strings() {
            let mut localization = catalog.localization(string)?;
            let mut texts = catalog.texts(&localization, &catalog.source(string)?);
            texts.retain(|text| keys.contains(&*text.key) && !text.is_new());
            if !texts.is_empty() {
                texts.iter().for_each(|text| localization.set_review_mark(text, is_marked));
                catalog.store(string, localization.json, &mut changes);
            }
        }
        Ok(catalog.with(&changes))
    }

    fn holds_all_locales(&self) -> bool {
        true
    }
}

fn is_too_large(key: &str, localization: &[Node]) -> bool {
    let names = localization.iter().map(|node| node.name.len()).sum::<usize>() + key.len();
    localization.len() > MAX_VALUES || names.saturating_mul(localization.len()) > MAX_KEY_BYTES
}

/// The file, as one locale sees it.
struct Catalog<'a> {
    tree: Tree<'a>,
    strings: Id,
    source_language: String,
    locale: String,
    is_source: bool,
}

impl<'a> Catalog<'a> {
    fn parse(file: File<'a>) -> Result<Self, CatalogError> {
        let tree = json::parse(file.text)?;
        let strings = tree.member(ROOT, "strings").filter(|&id| tree[id].value == Value::Map);
        let language = tree.member(ROOT, "sourceLanguage").and_then(|id| tree[id].text());
        let (Some(strings), Some(source_language)) = (strings, language.map(str::to_owned)) else {
            return Err(
                tree.invalid(ROOT, "a string catalog needs \"sourceLanguage\" and \"strings\"")
            );
        };
        let lists = tree.children(strings).filter_map(|string| tree.member(string, LOCALIZATIONS));
        if let Some(id) =
            tree.children(strings).chain(lists).find(|&id| tree[id].value != Value::Map)
        {
            return Err(tree.invalid(id, format!("\"{}\" must be an object", tree[id].name)));
        }
        let locale = file.locale.replace('_', "-");
        Ok(Self { tree, strings, source_language, locale, is_source: file.is_source })
    }

    fn entries(&self) -> Result<Vec<Entry>, CatalogError> {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        for string in self.strings() {
            let comment =
                self.tree.text_of(string, "comment").filter(|it| self.is_source && !it.is_empty());
            for text in self.texts(&self.localization(string)?, &self.source(string)?) {
                if !seen.insert(text.key.clone()) {
                    let cause = format!("\"{}\" is the key of two texts", text.key);
                    return Err(self.tree.invalid(string, cause));
                }
                let entry = keys::entry(&text.key, text.value.into(), text.form());
                let entry = Entry {
                    offset: self.offset_of(string, &text),
                    description: comment.map(String::from),
                    ..entry
                };
                entries.push(if self.is_source { entry } else { entry.marked(text.mark) });
            }
        }
        Ok(entries)
    }

    /// Those that are to be translated. SwiftUI's `Text("")` leaves one with no key.
    fn strings(&self) -> impl Iterator<Item = Id> {
        self.tree.children(self.strings).filter(|&string| {
            let flag = self.tree.member(string, "shouldTranslate").map(|id| &self.tree[id].value);
            flag != Some(&Value::Other("false")) && !self.tree[string].name.is_empty()
        })
    }

    fn source(&self, string: Id) -> Result<Localization<'_>, CatalogError> {
        self.in_language(string, &self.source_language)
    }

    fn localization(&self, string: Id) -> Result<Localization<'_>, CatalogError> {
        self.in_language(string, &self.locale)
    }

    fn in_language(&self, string: Id, language: &str) -> Result<Localization<'_>, CatalogError> {
        let (tree, key) = (&self.tree, &*self.tree[string].name);
        match tree.member(string, LOCALIZATIONS).and_then(|all| tree.member(all, language)) {
            Some(id) if is_too_large(key, tree.subtree(id)) => {
                Err(tree.invalid(id, format!("\"{key}\" has too many variants")))
            }
            Some(id) => Ok(Localization { key, json: New::copy_of(tree, id) }),
            None if language == self.source_language => Ok(Localization::of_key(key)),
            None => Ok(Localization { key, json: object::empty() }),
        }
    }

    fn texts<'t>(&self, localization: &Localization<'t>, source: &Localization) -> Vec<Text<'t>> {
        if self.is_source {
            return localization.texts();
        }
        localization.texts_for(&source.texts())
    }

    /// Whether `text` is in use. Xcode leaves a source's texts in the state `new`.
    fn counts(&self, text: &Text) -> bool {
        self.is_source || !text.is_new()
    }

    /// Where the value of `text` stands, or else as much of the way to it as the file has.
    fn offset_of(&self, string: Id, text: &Text) -> usize {
        let inner = text.path.iter().map(String::as_str).chain(["stringUnit", "value"]);
        let mut id = string;
        for name in [LOCALIZATIONS, &self.locale].into_iter().chain(inner) {
            let Some(member) = self.tree.member(id, name) else { break };
            id = member;
        }
        self.tree[id].start
    }

    fn by_string<'e>(
        &self,
        edits: Vec<Edit<'e>>,
    ) -> Result<BTreeMap<Id, Vec<Edit<'e>>>, CatalogError> {
        let (mut by_key, mut by_group) = (HashMap::new(), HashMap::new());
        for string in self.strings() {
            for text in self.source(string)?.texts() {
                by_group.extend(text.form().map(|(group, _)| (group.to_owned(), string)));
                by_key.insert(text.key, string);
            }
        }
        let mut by_string: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for edit in edits {
            let group = || by_group.get(keys::split_form(edit.key)?.0);
            match by_key.get(edit.key).or_else(group) {
                Some(&string) => by_string.entry(string).or_default().push(edit),
                None if edit.value.is_none() => {}
                None => {
                    return Err(self.unwritable(
                        self.strings,
                        edit.key,
                        "the source has no such string",
                    ));
                }
            }
        }
        Ok(by_string)
    }

    fn store<'c>(&self, string: Id, json: New<'c>, changes: &mut Changes<'c>) {
        let (tree, is_gone) = (&self.tree, object::members(&json).is_empty());
        let all = tree.member(string, LOCALIZATIONS);
        let member = |json| Member::new(self.locale.clone(), json);
        match (all, all.and_then(|all| tree.member(all, &self.locale))) {
            (Some(all), Some(id)) if is_gone => {
                changes.remove(tree, if tree.children(all).count() == 1 { all } else { id });
            }
            (_, Some(id)) => object::compare(tree, id, json, changes),
            (_, None) if is_gone => {}
            (Some(all), None) => object::add(tree, all, member(json), changes),
            (None, None) => {
                let all = Member::new(LOCALIZATIONS, New::Map(vec![member(json)]));
                object::add(tree, string, all, changes);
            }
        }
    }

    /// The file's text with `changes`.
    fn with(&self, changes: &Changes) -> String {
        json::apply(&self.tree, changes, &json::JsonStyle::of(&self.tree))
    }

    fn unwritable(&self, at: Id, key: &str, cause: &str) -> CatalogError {
        self.tree.invalid(at, format!("\"{key}\" cannot be written: {cause}"))
    }
}
