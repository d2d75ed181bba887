//! The texts of a `.stringsdict` file, by their keys.
//!
//! Each top-level entry is one *string*: a format such as `%#@files@ left`, and a dictionary of
//! plural forms for each variable in it. A form is keyed `string_one`, or `string[files]_one` where
//! the string has several variables. The format is keyed `string[format]`, unless it is just one
//! variable, which leaves nothing to translate.

use std::collections::HashMap;

use crate::catalog::CatalogError;
use crate::catalog::limits::KeyBudget;
use crate::catalog::xml::editor::Editor;
use crate::catalog::xml::node::{self, XmlNode, child, elements, invalid, stand_in_mark};
use crate::message::plural::CATEGORIES;

const FORMAT: &str = "NSStringLocalizedFormatKey";
const RULE_TYPE: &str = "NSStringFormatSpecTypeKey";
const VALUE_TYPE: &str = "NSStringFormatValueTypeKey";

/// A `<key>` in a `<dict>`, and the element after it.
#[derive(Clone, Copy)]
pub struct DictEntry<'a> {
    pub key: XmlNode<'a>,
    pub value: XmlNode<'a>,
}

/// A text to translate.
pub struct DictText<'a> {
    pub key: String,
    pub entry: DictEntry<'a>,
    /// The top-level entry that it belongs to.
    pub string: DictEntry<'a>,
    /// Whether it is a plural form.
    pub is_form: bool,
}

/// A dictionary that holds texts.
#[derive(Clone, Copy)]
pub struct TextDict<'a> {
    pub element: XmlNode<'a>,
    /// The top-level entry that it belongs to.
    pub string: DictEntry<'a>,
}

/// A whole file, indexed.
pub struct DictFile<'a> {
    pub root: XmlNode<'a>,
    /// The top-level dictionary.
    pub dict: XmlNode<'a>,
    /// In file order, so those of one string stand together.
    pub texts: Vec<DictText<'a>>,
    /// The top-level entries, by name.
    pub strings: HashMap<String, DictEntry<'a>>,
    /// The innermost dictionary for each prefix of keys, such as `string[files]`.
    pub dicts: HashMap<String, TextDict<'a>>,
    by_key: HashMap<String, usize>,
    budget: KeyBudget,
}

impl DictEntry<'_> {
    /// The text of its `<key>`.
    pub fn name(&self) -> String {
        node::text(self.key)
    }

    /// Whether its value is a dictionary.
    pub fn is_dict(&self) -> bool {
        node::name(self.value) == "dict"
    }

    /// Whether its name is one of Apple's own, and not a variable, a category or a device.
    pub fn is_reserved(&self) -> bool {
        self.name().starts_with("NSString")
    }

    /// Removes both its elements.
    pub fn remove(self, editor: &mut Editor) {
        editor.remove(self.key);
        editor.remove(self.value);
    }
}

impl DictText<'_> {
    /// Whether an app needs it. For a missing plural form, it falls back on `other`.
    pub fn is_essential(&self) -> bool {
        !self.is_form || self.key.ends_with("_other")
    }

    /// Whether it only holds the source's text until it is translated.
    pub fn is_stand_in(&self) -> bool {
        stand_in_mark(self.entry.value).is_some()
    }
}

/// The entries of a `<dict>`.
pub fn entries_in<'a>(dict: XmlNode<'a>) -> Result<Vec<DictEntry<'a>>, CatalogError> {
    let mut entries = Vec::new();
    let mut children = elements(dict);
    while let Some(key) = children.next() {
        match children.next() {
            Some(value) if node::name(key) == "key" && node::name(value) != "key" => {
                entries.push(DictEntry { key, value });
            }
            _ => return Err(invalid(key, "a <dict> must hold a <key> and a value in turn")),
        }
    }
    Ok(entries)
}

/// Whether the dictionary with these `entries` holds plural forms.
pub fn is_plural_rule(entries: &[DictEntry]) -> bool {
    let mut types = entries.iter().filter(|entry| entry.name() == RULE_TYPE);
    types.any(|entry| node::text(entry.value) == "NSStringPluralRuleType")
}

impl<'a> DictFile<'a> {
    /// Indexes the `<plist>` at `root`. A name or a key that is there twice is an error.
    pub fn of(root: XmlNode<'a>) -> Result<Self, CatalogError> {
        let dict = child(root, "dict").ok_or_else(|| invalid(root, "the <plist> has no <dict>"))?;
        let mut file = Self {
            root,
            dict,
            texts: Vec::new(),
            strings: HashMap::new(),
            dicts: HashMap::new(),
            by_key: HashMap::new(),
            budget: KeyBudget::default(),
        };
        for string in entries_in(dict)? {
            let name = string.name();
            if !string.is_dict() {
                return Err(invalid(string.value, format!("\"{name}\" must be a <dict>")));
            }
            if file.strings.insert(name.clone(), string).is_some() {
                return Err(invalid(string.key, format!("\"{name}\" is defined twice")));
            }
            file.collect(TextDict { element: string.value, string }, &name)?;
        }
        Ok(file)
    }

    /// The text that has `key`.
    pub fn get(&self, key: &str) -> Option<&DictText<'a>> {
        self.by_key.get(key).map(|&index| &self.texts[index])
    }

    /// Indexes the texts in `dict` at any depth, whose keys start with `prefix`.
    fn collect(&mut self, dict: TextDict<'a>, prefix: &str) -> Result<(), CatalogError> {
        let entries = entries_in(dict.element)?;
        self.budget.spend(prefix.len(), entries.len()).map_err(|it| invalid(dict.element, it))?;
        self.dicts.insert(prefix.into(), dict);
        let is_form = is_plural_rule(&entries);
        let has_one_variable = entries.iter().any(|entry| entry.name() == FORMAT)
            && entries.iter().filter(|entry| entry.is_dict()).count() == 1;
        for entry in entries {
            if entry.is_dict() {
                let inner = TextDict { element: entry.value, ..dict };
                // A rule for devices or widths has no name of its own.
                if has_one_variable || entry.is_reserved() {
                    self.collect(inner, prefix)?;
                } else {
                    self.collect(inner, &format!("{prefix}[{}]", entry.name()))?;
                }
            } else if let Some(key) = text_key(entry, prefix, is_form)? {
                if self.by_key.insert(key.clone(), self.texts.len()).is_some() {
                    return Err(invalid(entry.key, format!("\"{key}\" is defined twice")));
                }
                self.texts.push(DictText { key, entry, string: dict.string, is_form });
            }
        }
        Ok(())
    }
}

/// The key of `entry`, if it is a text to translate.
fn text_key(entry: DictEntry, prefix: &str, is_form: bool) -> Result<Option<String>, CatalogError> {
    if node::name(entry.value) != "string" {
        return Ok(None);
    }
    match entry.name().as_str() {
        RULE_TYPE | VALUE_TYPE => Ok(None),
        FORMAT if is_one_variable(&node::text(entry.value)) => Ok(None),
        FORMAT => Ok(Some(format!("{prefix}[format]"))),
        name if !is_form => Ok(Some(format!("{prefix}[{name}]"))),
        name if CATEGORIES.contains(&name) => Ok(Some(format!("{prefix}_{name}"))),
        name => Err(invalid(entry.key, format!("\"{name}\" is not a plural category"))),
    }
}

fn is_one_variable(format: &str) -> bool {
    let name = format.strip_prefix("%#@").or(format.strip_prefix("%1$#@"));
    name.and_then(|name| name.strip_suffix('@')).is_some_and(|name| !name.contains('@'))
}
