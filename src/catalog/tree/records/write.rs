//! From edits of messages to edits of the paths that hold them.

use std::collections::{HashMap, HashSet};

use super::record::{self, ID, OTHER, Record, Records};
use super::{Located, Schema};
use crate::catalog::edits::{grouped, latest};
use crate::catalog::tree::change::{Changes, New};
use crate::catalog::tree::node::{Id, ROOT, Tree, Value};
use crate::catalog::tree::syntax::Syntax;
use crate::catalog::tree::{entries, key, plan, plurals};
use crate::catalog::{CatalogError, Edit, File};
use crate::message::plural::CATEGORIES;

/// An edit whose key is a path in the tree.
pub struct PathEdit {
    path: String,
    value: Option<String>,
}

/// An edit within one message.
#[derive(Clone, Copy)]
struct FormEdit<'a> {
    /// `None` where the message is a lone text.
    category: Option<&'static str>,
    value: Option<&'a str>,
}

impl PathEdit {
    /// Sets the text at `id` of `tree`.
    pub fn at(tree: &Tree, id: Id, value: &str) -> Self {
        Self::new(path_of(tree, id), Some(value))
    }

    fn new(path: String, value: Option<&str>) -> Self {
        Self { path, value: value.map(String::from) }
    }
}

impl Schema {
    /// `target` with `edits` made.
    pub fn write(
        &self,
        syntax: &dyn Syntax,
        target: File,
        source: File,
        edits: &[Edit],
    ) -> Result<String, CatalogError> {
        let (own, originals) =
            (Records::parse(self, syntax, target)?, Records::parse(self, syntax, source)?);
        let mut planner = PathPlanner::new(self, &own, &originals);
        let by_message = latest(edits).map(|(key, value)| {
            let (name, category) = planner.split(key);
            (name, FormEdit { category, value })
        });
        for (name, edits) in grouped(by_message) {
            planner.plan(name, &edits);
        }
        let PathPlanner { is_list, edits, removed, .. } = planner;
        let edits: Vec<Edit> =
            edits.iter().map(|it| Edit { key: &it.path, value: it.value.as_deref() }).collect();
        let mut text = target.text.to_owned();
        if !removed.is_empty() {
            let tree = syntax.parse(target.text)?;
            text = syntax.apply(&tree, &removals(&own.tree, &removed), &tree);
        }
        write_paths(syntax, &text, source, is_list, &edits)
    }
}

/// `text` with `edits` made, whose keys are paths in the tree. In a list, an id stands for its item.
pub fn write_paths(
    syntax: &dyn Syntax,
    text: &str,
    source: File,
    is_list: bool,
    edits: &[Edit],
) -> Result<String, CatalogError> {
    let wanted = plan::Wanted::new(None, edits)?;
    let model = syntax.parse(source.text)?;
    let model_as_map = record::as_map(model.clone())?;
    plan::settle(syntax.text_or_new(File { text, ..source }, &model), |text| {
        let tree = syntax.parse(text)?;
        let as_map = record::as_map(tree.clone())?;
        let mut changes = plan::changes(&as_map, &model_as_map, None, &wanted)?;
        if is_list {
            keep_root_a_list(&mut changes);
        }
        Ok((!changes.is_empty()).then(|| syntax.apply(&tree, &changes, &model)))
    })
}

/// Removes whole `records`, and the earlier ones of their names, which would come back.
fn removals(tree: &Tree, records: &[Id]) -> Changes<'static> {
    let names: HashSet<(Id, &str)> =
        records.iter().map(|&id| (tree[id].parent, &*tree[id].name)).collect();
    let mut changes = Changes::default();
    for id in 1..tree.subtree(ROOT).len() {
        if names.contains(&(tree[id].parent, &*tree[id].name)) {
            changes.remove(tree, id);
        }
    }
    changes
}

/// Changes are planned as if the root were a map.
fn keep_root_a_list(changes: &mut Changes) {
    for (_, new) in changes.replaced.iter_mut().filter(|(id, _)| *id == ROOT) {
        if let New::Map(members) = new {
            *new = New::List(members.drain(..).map(|member| member.value).collect());
        }
    }
}

/// The key of the path to `id`.
pub fn path_of(tree: &Tree, id: Id) -> String {
    key::join(tree.names_to(id))
}

struct PathPlanner<'a> {
    schema: &'a Schema,
    target: &'a Tree<'a>,
    source: &'a Tree<'a>,
    own: HashMap<&'a str, &'a Record>,
    originals: HashMap<&'a str, &'a Record>,
    /// Whether the target is, or will be, a list of records.
    is_list: bool,
    /// Whether new records are shaped as the source's, and not as the target's others.
    follows_source: bool,
    edits: Vec<PathEdit>,
    removed: Vec<Id>,
}

impl<'a> PathPlanner<'a> {
    fn new(schema: &'a Schema, target: &'a Records, source: &'a Records) -> Self {
        let is_empty = target.list.is_empty();
        let is_list = if is_empty { source.is_list || target.is_list } else { target.is_list };
        // FormatJS's compiled files are plain texts by id.
        let is_compiled = !schema.has_plural_forms
            && !is_empty
            && target.list.iter().all(|it| it.holder == Some(it.id));
        Self {
            schema,
            target: &target.tree,
            source: &source.tree,
            own: target.by_name(),
            originals: source.by_name(),
            is_list,
            follows_source: is_list == source.is_list && !is_compiled,
            edits: Vec::new(),
            removed: Vec::new(),
        }
    }

    /// The message that `key` is about, and the plural form if it names one.
    fn split<'k>(&self, key: &'k str) -> (&'k str, Option<&'static str>) {
        let is_message = self.originals.contains_key(key) || self.own.contains_key(key);
        match plurals::split_form(key, '.') {
            Some((name, form)) if self.schema.has_plural_forms && !is_message => {
                (name, Some(CATEGORIES[form]))
            }
            _ => (key, None),
        }
    }

    fn plan(&mut self, name: &str, edits: &[FormEdit]) {
        let original = self.originals.get(name).copied();
        let writes = edits.iter().any(|edit| edit.value.is_some());
        let Some(record) = self.own.get(name).copied() else {
            if writes {
                self.add(name, original, edits);
            }
            return;
        };
        let is_removed =
            |category| edits.iter().any(|it| it.category.is_none_or(|own| own == category));
        if !writes && record.forms.iter().all(|form| is_removed(form.category)) {
            return self.removed.push(record.id);
        }
        let current =
            |edit: &FormEdit| self.target[record.form(edit.category.unwrap_or(OTHER))?].text();
        if edits.iter().all(|edit| current(edit) == edit.value) {
            return;
        }
        self.change(record, edits);
        if let Some(original) = original {
            let own = Located { tree: self.target, id: record.id };
            self.edits
                .extend((self.schema.updates)(own, Located { tree: self.source, id: original.id }));
        }
    }

    fn change(&mut self, record: &Record, edits: &[FormEdit]) {
        let tree = self.target;
        let holder = match record.holder {
            Some(holder) => path_of(tree, holder),
            None => format!("{}.{}", path_of(tree, record.id), self.schema.text_fields[0]),
        };
        let had_forms = record.holder.is_some_and(|id| tree[id].value == Value::Map);
        let needs_forms =
            edits.iter().any(|it| it.value.is_some() && it.category.is_some_and(|it| it != OTHER));
        let mut edits = edits.to_vec();
        if needs_forms && !had_forms {
            self.edits.push(PathEdit::new(holder.clone(), None));
            if edits.iter().all(|edit| edit.category.is_some_and(|it| it != OTHER)) {
                // The lone text becomes the form `other`.
                let value = record.form(OTHER).and_then(|id| tree[id].text());
                edits.push(FormEdit { category: Some(OTHER), value });
            }
        }
        for edit in edits {
            let category = edit.category.unwrap_or(OTHER);
            let path = match record.form(category) {
                Some(id) if had_forms => path_of(tree, id),
                _ if had_forms || needs_forms => format!("{holder}.{category}"),
                _ if category == OTHER => holder.clone(),
                _ => continue,
            };
            self.edits.push(PathEdit::new(path, edit.value));
        }
    }

    fn add(&mut self, name: &str, original: Option<&Record>, edits: &[FormEdit]) {
        let mut has_forms = edits.iter().any(|edit| edit.category.is_some());
        let model = original.filter(|_| self.follows_source);
        let path = model.map_or_else(|| key::join([name]), |model| path_of(self.source, model.id));
        if self.is_list {
            self.edits.push(PathEdit::new(format!("{path}.{ID}"), Some(name)));
        }
        let holder = match model.and_then(|model| model.holder) {
            Some(holder) => {
                has_forms |= self.source[holder].value == Value::Map;
                path_of(self.source, holder)
            }
            None if self.is_list || !self.schema.allows_plain_texts => {
                format!("{path}.{}", self.schema.text_fields[0])
            }
            None => {
                has_forms |= self.schema.has_plural_forms;
                path.clone()
            }
        };
        for edit in edits {
            let form = format!("{holder}.{}", edit.category.unwrap_or(OTHER));
            self.edits
                .push(PathEdit::new(if has_forms { form } else { holder.clone() }, edit.value));
        }
        if let Some(model) = model {
            let fields =
                self.schema.copied_fields.iter().filter_map(|it| self.source.member(model.id, it));
            self.edits.extend(fields.flat_map(|id| copy(Located { tree: self.source, id }, &path)));
        }
    }
}

/// The edits that give the map at `path` a copy of the texts in `member`.
pub fn copy(member: Located, path: &str) -> Vec<PathEdit> {
    let Located { tree, id } = member;
    let path = format!("{path}.{}", key::join([&*tree[id].name]));
    if let Some(text) = tree[id].text() {
        return vec![PathEdit::new(path, Some(text))];
    }
    let mut edits = Vec::new();
    // The whole tree's keys have been found short enough.
    let _ = entries::each_text(tree, id, &mut |key, id| {
        edits.push(PathEdit::new(format!("{path}.{key}"), tree[id].text()));
    });
    edits
}
