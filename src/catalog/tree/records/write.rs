//! From edits of messages to edits of the paths that hold them, such as `greeting.message`.

use std::collections::{HashMap, HashSet};

use super::record::{self, MessageRecord, RecordFile, RecordForm};
use super::schema::{ID, NodeInTree, OTHER, RecordSchema};
use crate::catalog::edits::{MessageEdits, OwnedEdit, PartEdit, by_message, writes_any};
use crate::catalog::plural_keys::FormKey;
use crate::catalog::tree::change::{Changes, NewValue};
use crate::catalog::tree::node::{NodeId, NodeValue, ROOT, Tree};
use crate::catalog::tree::plan::{self, EditTree};
use crate::catalog::tree::syntax::TreeSyntax;
use crate::catalog::tree::{entries, key};
use crate::catalog::{CatalogError, Edit, File};

/// An edit of the plural form that its `part` names, or of a message that is a lone text.
type CategoryEdit<'a> = PartEdit<'a, Option<&'static str>>;

impl RecordSchema {
    /// The text of `target` with `edits` made.
    pub fn write(
        &self,
        syntax: &dyn TreeSyntax,
        target: File,
        source: File,
        edits: &[Edit],
    ) -> Result<String, CatalogError> {
        let target_records = RecordFile::parse(self, syntax, target)?;
        let source_records = RecordFile::parse(self, syntax, source)?;
        let mut planner = PathPlanner::new(self, &target_records, &source_records);
        for MessageEdits { name, edits } in by_message(edits, |key| planner.split(key)) {
            planner.plan(name, &edits);
        }
        let mut text = target.text.to_owned();
        if !planner.removed.is_empty() {
            let tree = syntax.parse(target.text)?;
            text = syntax.apply(&tree, &removals(&target_records.tree, &planner.removed), &tree);
        }
        write_paths(syntax, &text, source, planner.is_list, &planner.edits)
    }
}

/// `text` with `edits` made, whose keys are paths in the tree. In a list, an id stands for its
/// item.
pub fn write_paths(
    syntax: &dyn TreeSyntax,
    text: &str,
    source: File,
    is_list: bool,
    edits: &[OwnedEdit],
) -> Result<String, CatalogError> {
    let edits: Vec<Edit> = edits.iter().map(OwnedEdit::as_edit).collect();
    let edits = EditTree::new(None, &edits)?;
    let model = syntax.parse(source.text)?;
    let model_as_map = record::as_map(model.clone())?;
    plan::repeat_until_done(syntax.text_or_new(File { text, ..source }, &model), |text| {
        let tree = syntax.parse(text)?;
        let as_map = record::as_map(tree.clone())?;
        let mut changes = plan::changes(&as_map, &model_as_map, None, &edits)?;
        if is_list {
            keep_root_a_list(&mut changes);
        }
        Ok(syntax.apply_if_any(&tree, &changes, &model))
    })
}

/// The key of the path to `id`.
pub fn path_of(tree: &Tree, id: NodeId) -> String {
    key::join(tree.names_to(id))
}

/// The edits that give the map at `path` a copy of the texts in `member`.
pub fn copy_edits(member: NodeInTree, path: &str) -> Vec<OwnedEdit> {
    let NodeInTree { tree, id } = member;
    let path = format!("{path}.{}", key::join([&*tree[id].name]));
    if let Some(text) = tree[id].text() {
        return vec![OwnedEdit::new(path, Some(text))];
    }
    let mut edits = Vec::new();
    // This cannot fail, since the whole tree's keys have been found short enough.
    _ = entries::each_text(tree, id, &mut |key, id| {
        edits.push(OwnedEdit::new(format!("{path}.{key}"), tree[id].text()));
    });
    edits
}

/// Removes whole `records`, and the earlier ones of their names, which would come back.
fn removals(tree: &Tree, records: &[NodeId]) -> Changes<'static> {
    let parent_and_name = |id: NodeId| (tree[id].parent, &*tree[id].name);
    let removed: HashSet<_> = records.iter().copied().map(parent_and_name).collect();
    let mut changes = Changes::default();
    for id in tree.ids_below_root() {
        if removed.contains(&parent_and_name(id)) {
            changes.remove(tree, id);
        }
    }
    changes
}

/// Changes are planned as if the root were a map, so a new root must be turned back into a list.
fn keep_root_a_list(changes: &mut Changes) {
    for (_, new) in changes.replaced.iter_mut().filter(|(id, _)| *id == ROOT) {
        if let NewValue::Map(members) = new {
            *new = NewValue::List(members.drain(..).map(|member| member.value).collect());
        }
    }
}

fn category_of(edit: &CategoryEdit) -> &'static str {
    edit.part.unwrap_or(OTHER)
}

struct PathPlanner<'a> {
    schema: &'a RecordSchema,
    target: &'a Tree<'a>,
    source: &'a Tree<'a>,
    in_target: HashMap<&'a str, &'a MessageRecord>,
    in_source: HashMap<&'a str, &'a MessageRecord>,
    /// Whether the target is, or will be, a list of records.
    is_list: bool,
    /// Whether new records are laid out as the source's, and not as the target's others.
    follows_source: bool,
    /// Their keys are paths in the tree.
    edits: Vec<OwnedEdit>,
    /// The target's records that go as a whole.
    removed: Vec<NodeId>,
}

impl<'a> PathPlanner<'a> {
    fn new(schema: &'a RecordSchema, target: &'a RecordFile, source: &'a RecordFile) -> Self {
        let is_empty = target.list.is_empty();
        let is_list = target.is_list || (is_empty && source.is_list);
        // FormatJS's compiled files are plain texts by id.
        let is_compiled = !schema.has_plural_forms
            && !is_empty
            && target.list.iter().all(|record| record.holder == Some(record.id));
        Self {
            schema,
            target: &target.tree,
            source: &source.tree,
            in_target: target.by_name(),
            in_source: source.by_name(),
            is_list,
            follows_source: is_list == source.is_list && !is_compiled,
            edits: Vec::new(),
            removed: Vec::new(),
        }
    }

    /// The message that `key` is about, and the plural form if it names one.
    fn split<'k>(&self, key: &'k str) -> (&'k str, Option<&'static str>) {
        let is_message = self.in_source.contains_key(key) || self.in_target.contains_key(key);
        match FormKey::split(key, '.') {
            Some(form) if self.schema.has_plural_forms && !is_message => {
                (form.group, Some(form.category))
            }
            _ => (key, None),
        }
    }

    fn plan(&mut self, name: &str, edits: &[CategoryEdit]) {
        let in_source = self.in_source.get(name).copied();
        let Some(record) = self.in_target.get(name).copied() else {
            if writes_any(edits) {
                self.add(name, in_source, edits);
            }
            return;
        };
        let is_edited = |form: &RecordForm| {
            edits.iter().any(|edit| edit.part.is_none_or(|category| category == form.category))
        };
        if !writes_any(edits) && record.forms.iter().all(is_edited) {
            self.removed.push(record.id);
            return;
        }
        let current = |edit: &CategoryEdit| self.target[record.form(category_of(edit))?].text();
        if edits.iter().all(|edit| current(edit) == edit.value) {
            return;
        }
        self.change(record, edits);
        if let Some(in_source) = in_source {
            let in_target = NodeInTree { tree: self.target, id: record.id };
            let in_source = NodeInTree { tree: self.source, id: in_source.id };
            self.edits.extend((self.schema.updates)(in_target, in_source));
        }
    }

    fn change(&mut self, record: &MessageRecord, edits: &[CategoryEdit]) {
        let tree = self.target;
        let holder = match record.holder {
            Some(holder) => path_of(tree, holder),
            None => format!("{}.{}", path_of(tree, record.id), self.schema.text_fields[0]),
        };
        let path_of_form = |category| format!("{holder}.{category}");
        let has_forms = record.holder.is_some_and(|id| tree[id].value == NodeValue::Map);
        let needs_forms =
            edits.iter().any(|edit| edit.value.is_some() && category_of(edit) != OTHER);
        if has_forms {
            for edit in edits {
                // A form that is there may be spelled in another case.
                let path = match record.form(category_of(edit)) {
                    Some(id) => path_of(tree, id),
                    None => path_of_form(category_of(edit)),
                };
                self.edits.push(OwnedEdit::new(path, edit.value));
            }
        } else if needs_forms {
            // The lone text gives way to a map, in which it is the form `other`.
            self.edits.push(OwnedEdit::new(&holder, None));
            for edit in edits {
                self.edits.push(OwnedEdit::new(path_of_form(category_of(edit)), edit.value));
            }
            if edits.iter().all(|edit| category_of(edit) != OTHER) {
                let lone_text = record.form(OTHER).and_then(|id| tree[id].text());
                self.edits.push(OwnedEdit::new(path_of_form(OTHER), lone_text));
            }
        } else {
            for edit in edits.iter().filter(|edit| category_of(edit) == OTHER) {
                self.edits.push(OwnedEdit::new(&holder, edit.value));
            }
        }
    }

    fn add(&mut self, name: &str, in_source: Option<&MessageRecord>, edits: &[CategoryEdit]) {
        let model = if self.follows_source { in_source } else { None };
        let path = model.map_or_else(|| key::join([name]), |model| path_of(self.source, model.id));
        if self.is_list {
            self.edits.push(OwnedEdit::new(format!("{path}.{ID}"), Some(name)));
        }
        let mut has_forms = edits.iter().any(|edit| edit.part.is_some());
        let holder = if let Some(holder) = model.and_then(|model| model.holder) {
            has_forms |= self.source[holder].value == NodeValue::Map;
            path_of(self.source, holder)
        } else if self.is_list || !self.schema.allows_plain_texts {
            format!("{path}.{}", self.schema.text_fields[0])
        } else {
            has_forms |= self.schema.has_plural_forms;
            path.clone()
        };
        for edit in edits {
            let key =
                if has_forms { format!("{holder}.{}", category_of(edit)) } else { holder.clone() };
            self.edits.push(OwnedEdit::new(key, edit.value));
        }
        let Some(model) = model else { return };
        for field in self.schema.copied_fields {
            if let Some(id) = self.source.member(model.id, field) {
                self.edits.extend(copy_edits(NodeInTree { tree: self.source, id }, &path));
            }
        }
    }
}
