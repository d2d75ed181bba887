//! Finds the records of a file, and their texts.

use std::collections::{HashMap, HashSet};

use super::schema::{DESCRIPTION, ID, OTHER, RecordSchema};
use crate::catalog::tree::node::{NodeId, NodeValue, ROOT, Tree};
use crate::catalog::tree::syntax::TreeSyntax;
use crate::catalog::tree::{date_pattern, entries, plurals};
use crate::catalog::{CatalogError, Entry, File, Plural};
use crate::message::plural::{CATEGORIES, CldrRules};

/// Beside the plural categories, the members by which go-i18n tells a message from a group.
const RESERVED: [&str; 5] = [ID, DESCRIPTION, "hash", "leftdelim", "rightdelim"];

impl RecordSchema {
    /// The entries of `file`, in which a message is a plural if it has forms there.
    pub fn read(&self, syntax: &dyn TreeSyntax, file: File) -> Result<Vec<Entry>, CatalogError> {
        let file = RecordFile::parse(self, syntax, file)?;
        Ok(file
            .list
            .iter()
            .flat_map(|record| record.entries(&file.tree, record.is_plural))
            .collect())
    }

    /// The entries of `target`, in which a message is a plural if it is one in `source`.
    pub fn read_target(
        &self,
        syntax: &dyn TreeSyntax,
        target: File,
        source: File,
    ) -> Result<Vec<Entry>, CatalogError> {
        let source = RecordFile::parse(self, syntax, source)?;
        let in_source = source.by_name();
        let target = RecordFile::parse(self, syntax, target)?;
        let mut entries = Vec::new();
        for record in &target.list {
            let is_plural = in_source.get(&*record.name).unwrap_or(&record).is_plural;
            entries.extend(record.entries(&target.tree, is_plural));
        }
        Ok(entries)
    }
}

/// A parsed file, with its records.
pub struct RecordFile<'t> {
    /// A list of records is a map here, by their ids.
    pub tree: Tree<'t>,
    /// Whether the file itself has them in a list.
    pub is_list: bool,
    pub list: Vec<MessageRecord>,
}

/// One message.
pub struct MessageRecord {
    /// The names of its groups and its own, joined by dots.
    pub name: String,
    pub id: NodeId,
    /// The node that is its text, or the map of its plural forms. `None` while it has neither.
    pub holder: Option<NodeId>,
    pub forms: Vec<RecordForm>,
    pub is_plural: bool,
}

/// One text of a record. A lone text is the form `other`.
pub struct RecordForm {
    pub category: &'static str,
    pub id: NodeId,
}

impl<'t> RecordFile<'t> {
    /// Finds the records of `file`. A key that is there twice is an error.
    pub fn parse(
        schema: &RecordSchema,
        syntax: &dyn TreeSyntax,
        file: File<'t>,
    ) -> Result<Self, CatalogError> {
        let tree = syntax.parse(file.text)?;
        let is_list = tree[ROOT].value == NodeValue::List;
        let tree = as_map(tree)?;
        // This only refuses a tree whose keys would be too long to spell.
        entries::each_text(&tree, ROOT, &mut |_, _| {})?;
        let has_one_form =
            schema.has_plural_forms && CldrRules::cardinal(file.locale).categories().len() == 1;
        let mut finder = RecordFinder { schema, tree: &tree, has_one_form, found: Vec::new() };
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

    /// The records, by their whole names.
    pub fn by_name(&self) -> HashMap<&str, &MessageRecord> {
        self.list.iter().map(|record| (&*record.name, record)).collect()
    }
}

/// `tree` with a list at its root turned into a map, by the ids of its records.
pub fn as_map(tree: Tree<'_>) -> Result<Tree<'_>, CatalogError> {
    match tree[ROOT].value {
        NodeValue::List => tree.keyed_by(ID),
        NodeValue::Map | NodeValue::Null => Ok(tree),
        _ => Err(tree.invalid(ROOT, "a catalog must be a map or a list of messages")),
    }
}

struct RecordFinder<'a> {
    schema: &'a RecordSchema,
    tree: &'a Tree<'a>,
    /// Whether the file's language has no plural form but `other`.
    has_one_form: bool,
    found: Vec<MessageRecord>,
}

impl RecordFinder<'_> {
    fn search(&mut self, group: NodeId) -> Result<(), CatalogError> {
        let (tree, schema) = (self.tree, self.schema);
        for id in tree.children(group) {
            match tree[id].value {
                NodeValue::Map => {
                    match schema.text_fields.iter().find_map(|it| tree.member(id, it)) {
                        None if schema.has_plural_forms && self.is_message(id) => {
                            self.add(id, Some(id))?
                        }
                        None if schema.has_plural_forms => self.search(id)?,
                        holder => self.add(id, holder)?,
                    }
                }
                NodeValue::Text(..) | NodeValue::Null if schema.allows_plain_texts => {
                    self.add(id, Some(id))?
                }
                NodeValue::List => return Err(tree.invalid(id, "a message cannot be a list")),
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether go-i18n takes `map` for a message, and not for a group of them.
    fn is_message(&self, map: NodeId) -> bool {
        self.tree.children(map).map(|id| &self.tree[id]).any(|member| {
            let mut reserved = RESERVED.iter().chain(&CATEGORIES);
            member.text().is_some() && reserved.any(|name| name.eq_ignore_ascii_case(&member.name))
        })
    }

    fn add(&mut self, id: NodeId, holder: Option<NodeId>) -> Result<(), CatalogError> {
        let tree = self.tree;
        let forms = match holder {
            Some(holder) => self.forms_in(holder)?,
            None => Vec::new(),
        };
        let is_plural = match &forms[..] {
            [only] if only.category == OTHER => {
                self.has_one_form && tree[only.id].text().is_some_and(plurals::mentions_count)
            }
            forms => !forms.is_empty(),
        };
        self.found.push(MessageRecord {
            name: tree.names_to(id).join("."),
            id,
            holder,
            forms,
            is_plural,
        });
        Ok(())
    }

    fn forms_in(&self, holder: NodeId) -> Result<Vec<RecordForm>, CatalogError> {
        let tree = self.tree;
        let form = |id: NodeId| {
            let category = CATEGORIES.iter().find(|it| it.eq_ignore_ascii_case(&tree[id].name))?;
            tree[id].text().is_some().then_some(RecordForm { category, id })
        };
        match tree[holder].value {
            NodeValue::Text(..) => Ok(vec![RecordForm { category: OTHER, id: holder }]),
            NodeValue::Map if self.schema.has_plural_forms => {
                Ok(tree.children(holder).filter_map(form).collect())
            }
            NodeValue::Null | NodeValue::Other(_) => Ok(Vec::new()),
            _ => Err(tree.invalid(holder, format!("{:?} must be a text", tree[holder].name))),
        }
    }
}

impl MessageRecord {
    /// Its entries. Unless it counts as a plural, it has one, for its form `other`.
    pub fn entries(&self, tree: &Tree, is_plural: bool) -> Vec<Entry> {
        let description = self.description(tree);
        let entry = |form: &RecordForm| {
            let value = tree[form.id].text().unwrap_or_default();
            let plural =
                if is_plural { Some(Plural::new(&self.name, form.category)) } else { None };
            Entry {
                description: description.clone(),
                is_not_prose: date_pattern::is_date_pattern(value),
                ..Entry::new(self.key_of(form, is_plural), value, tree[form.id].start)
                    .in_plural(plural)
            }
        };
        self.forms.iter().filter(|form| is_plural || form.category == OTHER).map(entry).collect()
    }

    /// The text node of one of its forms.
    pub fn form(&self, category: &str) -> Option<NodeId> {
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
