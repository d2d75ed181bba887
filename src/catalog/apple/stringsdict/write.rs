//! Edits to a `.stringsdict` file.
//!
//! A string works only when it is whole, so a new one is copied from the source with all its
//! rules. The texts that it needs and that are not translated yet are marked as stand-ins.

use std::collections::{HashMap, HashSet};

use super::file::{DictEntry, DictFile, DictText, TextDict, entries_in, is_plural_rule};
use crate::catalog::plural_keys::{FormKey, category_rank};
use crate::catalog::xml::editor::{Editor, InsertionPoint, stand_in};
use crate::catalog::xml::markup::{self, check_characters, escape, text_element};
use crate::catalog::xml::node::{self, XmlNode, unwritable};
use crate::catalog::{CatalogError, Edit};

/// The text of `target` with `edits` made.
pub fn write<'a>(
    target: &'a DictFile<'a>,
    source: &'a DictFile<'a>,
    edits: &[Edit<'a>],
) -> Result<String, CatalogError> {
    let mut writer = Writer {
        target,
        source,
        source_texts: source.texts.iter().map(|text| (text.entry.key, text)).collect(),
        editor: Editor::new(target.root, source.root),
        new_texts: HashMap::new(),
        new_strings: Vec::new(),
        written_strings: HashSet::new(),
    };
    let mut removed = HashSet::new();
    for &Edit { key, value } in edits {
        match value {
            Some(value) => writer.set(key, value)?,
            None => _ = removed.insert(key),
        }
    }
    writer.remove(&removed);
    writer.finish()
}

/// The texts to add to one dictionary, by their names in it.
type NewTexts<'a> = HashMap<String, &'a str>;

struct Writer<'a> {
    target: &'a DictFile<'a>,
    source: &'a DictFile<'a>,
    /// The source's texts, by their `<key>` elements.
    source_texts: HashMap<XmlNode<'a>, &'a DictText<'a>>,
    editor: Editor<'a>,
    /// By the dictionary that they go in: the target's, or the source's that is to be copied.
    new_texts: HashMap<XmlNode<'a>, NewTexts<'a>>,
    /// The source's strings that are to be copied.
    new_strings: Vec<DictEntry<'a>>,
    /// The `<key>` of each string that gets a text.
    written_strings: HashSet<XmlNode<'a>>,
}

impl<'a> Writer<'a> {
    fn set(&mut self, key: &str, value: &'a str) -> Result<(), CatalogError> {
        let existing = self.target.get(key);
        let at = existing.map_or(self.target.dict, |text| text.entry.value);
        check_characters(value).map_err(|cause| unwritable(at, key, cause))?;
        if let Some(text) = existing {
            if text.is_stand_in() || node::text(text.entry.value) != value {
                self.editor.set_content(text.entry.value, &escape(value));
            }
            self.written_strings.insert(text.string.key);
            return Ok(());
        }

        // A format says which variables its string has, so it cannot be added to one that is there.
        let is_format = self.source.get(key).is_some_and(|text| text.entry.is_reserved());
        if !is_format && let Some(dict) = self.dict_for(key, self.target) {
            let (_, name) = split_name(key);
            self.new_texts.entry(dict.element).or_default().insert(name.into(), value);
            self.written_strings.insert(dict.string.key);
            return Ok(());
        }
        match self.dict_for(key, self.source) {
            Some(dict) => self.set_in_new_string(dict, key, value),
            None => Err(unwritable(at, key, "the source has no such string")),
        }
    }

    /// Plans a copy of the source's string that has `dict`, with `value` in it.
    fn set_in_new_string(
        &mut self,
        dict: TextDict<'a>,
        key: &str,
        value: &'a str,
    ) -> Result<(), CatalogError> {
        if let Some(string) = self.target.strings.get(&dict.string.name()) {
            let cause = "its variables here are not the source's; delete it to have it rebuilt";
            return Err(unwritable(string.key, key, cause));
        }
        let (element, name) = match self.source.get(key) {
            Some(text) => (text.entry.key.parent().unwrap_or(dict.element), text.entry.name()),
            None => (dict.element, split_name(key).1.to_owned()),
        };
        self.new_texts.entry(element).or_default().insert(name, value);
        if self.written_strings.insert(dict.string.key) {
            self.new_strings.push(dict.string);
        }
        Ok(())
    }

    /// The dictionary of `file` in which `key` may go. A plural rule takes any form, and other
    /// dictionaries only what the source has.
    fn dict_for(&self, key: &str, file: &DictFile<'a>) -> Option<TextDict<'a>> {
        let (prefix, _) = split_name(key);
        let dict = *file.dicts.get(prefix)?;
        let belongs = match FormKey::split(key, '_') {
            Some(_) => entries_in(dict.element).is_ok_and(|entries| is_plural_rule(&entries)),
            None => self.source.get(key).is_some(),
        };
        belongs.then_some(dict)
    }

    /// Removes the texts of `keys`. One that an app needs becomes a stand-in, and a string goes as
    /// a whole when its last translated text does.
    fn remove(&mut self, keys: &HashSet<&str>) {
        for texts in self.target.texts.chunk_by(|one, next| one.string.key == next.string.key) {
            let (removed, kept): (Vec<_>, Vec<_>) =
                texts.iter().partition(|text| keys.contains(&*text.key));
            let Some(string) = removed.first().map(|text| text.string) else { continue };
            let is_emptied = kept.iter().all(|text| text.is_stand_in());
            if is_emptied && !self.written_strings.contains(&string.key) {
                string.remove(&mut self.editor);
                continue;
            }
            for text in removed {
                if text.is_essential() {
                    self.editor.mark_as_stand_in(text.entry.value);
                } else {
                    text.entry.remove(&mut self.editor);
                }
            }
        }
    }

    fn finish(mut self) -> Result<String, CatalogError> {
        for string in std::mem::take(&mut self.new_strings) {
            self.copy(string, InsertionPoint::In(self.target.dict))?;
        }
        // The copies have taken their texts, so what is left goes in the target's dictionaries.
        for (dict, texts) in std::mem::take(&mut self.new_texts) {
            let existing = entries_in(dict)?;
            for (name, value) in in_cldr_order(texts) {
                let point = match later_form(&existing, &name) {
                    Some(later) => InsertionPoint::Before(later.key),
                    None => InsertionPoint::In(dict),
                };
                self.add(point, &name, string_element(value));
            }
        }
        self.editor.finish()
    }

    /// Copies the source's `entry`, which holds a dictionary, with the new texts in place of its
    /// own.
    fn copy(
        &mut self,
        entry: DictEntry<'a>,
        point: InsertionPoint<'a>,
    ) -> Result<(), CatalogError> {
        self.editor.add(point, text_element("key", &entry.name()));
        let inside = self.editor.open(point, "dict", &[]);
        let mut texts = self.new_texts.remove(&entry.value).unwrap_or_default();
        let mut other_stand_in = None;
        for part in entries_in(entry.value)? {
            if part.is_dict() {
                self.copy(part, inside)?;
                continue;
            }
            let name = part.name();
            let source_text = || stand_in(&string_element(&node::text(part.value)));
            match self.source_texts.get(&part.key) {
                None => {
                    let content = node::inner_xml(part.value);
                    self.add(inside, &name, markup::element(node::name(part.value), &[], &content));
                }
                // The target's language has forms of its own, which follow all else.
                Some(text) if text.is_form => {
                    if name == "other" && !texts.contains_key(&name) {
                        other_stand_in = Some(source_text());
                    }
                }
                Some(_) => {
                    let xml = texts.remove(&name).map_or_else(source_text, string_element);
                    self.add(inside, &name, xml);
                }
            }
        }
        for (name, value) in in_cldr_order(texts) {
            self.add(inside, &name, string_element(value));
        }
        if let Some(xml) = other_stand_in {
            self.add(inside, "other", xml);
        }
        Ok(())
    }

    fn add(&mut self, point: InsertionPoint<'a>, name: &str, value_xml: String) {
        self.editor.add(point, text_element("key", name));
        self.editor.add(point, value_xml);
    }
}

/// Splits `prefix_one` or `prefix[name]` into the prefix and the name.
fn split_name(key: &str) -> (&str, &str) {
    if let Some(form) = FormKey::split(key, '_') {
        return (form.group, form.category);
    }
    key.strip_suffix(']').and_then(|key| key.rsplit_once('[')).unwrap_or((key, ""))
}

/// The first of `entries` whose category comes after `category`.
fn later_form<'a>(entries: &[DictEntry<'a>], category: &str) -> Option<DictEntry<'a>> {
    let rank = category_rank(category)?;
    entries.iter().copied().find(|entry| category_rank(&entry.name()) > Some(rank))
}

fn in_cldr_order(texts: NewTexts<'_>) -> Vec<(String, &str)> {
    let mut texts = Vec::from_iter(texts);
    texts.sort_by_cached_key(|(name, _)| (category_rank(name), name.clone()));
    texts
}

fn string_element(value: &str) -> String {
    text_element("string", value)
}
