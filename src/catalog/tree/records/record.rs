//! Finds the records of a file, and their texts.

use std::collections::{HashMap, HashSet};

use super::Schema;
use crate::catalog::tree::node::{Id, ROOT, Tree, Value};
use crate::catalog::tree::syntax::Syntax;
use crate::catalog::tree::{entries, pattern, plurals};
use crate::catalog::{CatalogError, Entry, File, Plural};
use crate::message::plural::{CATEGORIES, Rules};

/// The member that names an item of a list of records.
pub const ID: &str = "id";
pub const DESCRIPTION: &str = "description";
pub const OTHER: &str = "other";

/// Beside the plural categories, the members by which go-i18n tells a message from a group.
const RESERVED: [&str; 5] = [ID, DESCRIPTION, "hash", "leftdelim", "rightdelim"];

pub struct Records<'t> {
    /// A list of records is a map here, by their ids.
    pub tree: Tree<'t>,
    pub is_list: bool,
    pub list: Vec<Record>,
}

pub struct Record {
    /// The names of its groups and its own, joined by dots.
    pub name: String,
    pub id: Id,
    /// Its text, or the map of its plural forms.
    pub holder: Option<Id>,
    pub forms: Vec<RecordForm>,
    pub is_plural: bool,
}

/// One text of a record. A lone text is the form `other`.
pub struct RecordForm {
    pub category: &'static str,
    pub id: Id,
}

impl<'t> Records<'t> {
    pub fn parse(
        schema: &Schema,
        syntax: &dyn Syntax,
        file: File<'t>,
    ) -> Result<Self, CatalogError> {
        let tree = syntax.parse(file.text)?;
        let is_list = tree[ROOT].value == Value::List;
        let tree = as_map(tree)?;
        // It refuses a tree whose keys would be too long to spell.
        entries::each_text(&tree, ROOT, &mut |_, _| {})?;
        let has_one_form =
            schema.has_plural_forms && Rules::cardinal(file.locale).categories().len() == 1;
        let mut finder = Finder { schema, tree: &tree, has_one_form, found: Vec::new() };
        finder.search(ROOT)?;
        let list = finder.found;
        let mut keys = HashSet::new();
        for record in &list {
            if let Some(key) = record.keys().find(|key| !keys.insert(key.clone())) {
                return Err(tree.invalid(record.id, format!("{key:?} is defined twice")));
            }
        }
        Ok(Self { tree, is_list, list })
    }

    pub fn by_name(&self) -> HashMap<&str, &Record> {
        self.list.iter().map(|record| (&*record.name, record)).collect()
    }
}

/// `tree` with a map at its root, or nothing.
pub fn as_map(tree: Tree<'_>) -> Result<Tree<'_>, CatalogError> {
    match tree[ROOT].value {
        Value::List => tree.keyed_by(ID),
        Value::Map | Value::Null => Ok(tree),
        _ => Err(tree.invalid(ROOT, "a catalog must be a map or a list of messages")),
    }
}

struct Finder<'a> {
    schema: &'a Schema,
    tree: &'a Tree<'a>,
    /// Whether the file's language has no plural form but `other`.
    has_one_form: bool,
    found: Vec<Record>,
}

impl Finder<'_> {
    fn search(&mut self, group: Id) -> Result<(), CatalogError> {
        let (tree, schema) = (self.tree, self.schema);
        for id in tree.children(group) {
            match tree[id].value {
                Value::Map => match schema.text_fields.iter().find_map(|it| tree.member(id, it)) {
                    None if schema.has_plural_forms && self.is_message(id) => {
                        self.add(id, Some(id))?
                    }
                    None if schema.has_plural_forms => self.search(id)?,
                    holder => self.add(id, holder)?,
                },
                Value::Text(..) | Value::Null if schema.allows_plain_texts => {
                    self.add(id, Some(id))?
                }
                Value::List => return Err(tree.invalid(id, "a message cannot be a list")),
                _ => {}
            }
        }
        Ok(())
    }

    fn is_message(&self, map: Id) -> bool {
        self.tree.children(map).map(|id| &self.tree[id]).any(|member| {
            let mut reserved = RESERVED.iter().chain(&CATEGORIES);
            member.text().is_some() && reserved.any(|name| name.eq_ignore_ascii_case(&member.name))
        })
    }

    fn add(&mut self, id: Id, holder: Option<Id>) -> Result<(), CatalogError> {
        let tree = self.tree;
        let forms = holder.map(|holder| self.forms_in(holder)).transpose()?.unwrap_or_default();
        let is_plural = match &forms[..] {
            [only] if only.category == OTHER => {
                self.has_one_form && tree[only.id].text().is_some_and(plurals::mentions_count)
            }
            forms => !forms.is_empty(),
        };
        self.found.push(Record { name: tree.names_to(id).join("."), id, holder, forms, is_plural });
        Ok(())
    }

    fn forms_in(&self, holder: Id) -> Result<Vec<RecordForm>, CatalogError> {
        let tree = self.tree;
        let form = |id: Id| {
            let category = CATEGORIES.iter().find(|it| it.eq_ignore_ascii_case(&tree[id].name))?;
            tree[id].text().map(|_| RecordForm { category, id })
        };
        match tree[holder].value {
            Value::Text(..) => Ok(vec![RecordForm { category: OTHER, id: holder }]),
            Value::Map if self.schema.has_plural_forms => {
                Ok(tree.children(holder).filter_map(form).collect())
            }
            Value::Null | Value::Other(_) => Ok(Vec::new()),
            _ => Err(tree.invalid(holder, format!("{:?} must be a text", tree[holder].name))),
        }
    }
}

impl Record {
    /// Its entries. As a lone text, it is its form `other`, and the rest are left alone.
    pub fn entries(&self, tree: &Tree, is_plural: bool) -> Vec<Entry> {
        let description = self.description(tree);
        let entry = |form: &RecordForm| {
            let value = tree[form.id].text().unwrap_or_default();
            Entry {
                key: self.key_of(form, is_plural),
                value: value.into(),
                offset: tree[form.id].start,
                description: description.clone(),
                is_plural,
                plural: is_plural.then(|| Plural::new(&self.name, form.category)),
                is_not_prose: pattern::is_date_pattern(value),
                ..Entry::default()
            }
        };
        self.forms.iter().filter(|form| is_plural || form.category == OTHER).map(entry).collect()
    }

    pub fn form(&self, category: &str) -> Option<Id> {
        self.forms.iter().find(|form| form.category == category).map(|form| form.id)
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        self.forms.iter().map(|form| self.key_of(form, self.is_plural))
    }

    fn key_of(&self, form: &RecordForm, is_plural: bool) -> String {
        if is_plural { format!("{}.{}", self.name, form.category) } else { self.name.clone() }
    }

    /// FormatJS lets a description be an object, whose texts are then its lines.
    fn description(&self, tree: &Tree) -> Option<String> {
        let nodes = tree.subtree(tree.member(self.id, DESCRIPTION)?);
        let lines: Vec<&str> = nodes.iter().filter_map(|node| node.text()).collect();
        Some(lines.join("\n")).filter(|description| !description.is_empty())
    }
}
