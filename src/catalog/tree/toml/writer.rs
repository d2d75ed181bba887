//! Writes changes into TOML text.
//!
//! A new text joins the last statement of its table, and a new table goes to the end of the file,
//! where any header may stand.

use super::scalar;
use crate::catalog::splice::{
    Splices, before_line_end, end_of_line, indent_at, line_end_or, line_start,
};
use crate::catalog::tree::change::{Arrangement, Changes, CollectionChange, Member, NewValue};
use crate::catalog::tree::flow;
use crate::catalog::tree::node::{NodeId, NodeValue, ROOT, Tree};

/// The text of `tree` with `changes`. A file without a line end yet takes that of `model`.
pub fn apply(tree: &Tree, changes: &Changes, model: &Tree) -> String {
    let line_end = line_end_or(tree.text, model.text);
    let mut writer = Writer { tree, line_end, splices: Splices::default(), sections: Vec::new() };
    for (id, new) in &changes.replaced {
        writer.replace(*id, new);
    }
    for (&id, change) in &changes.collections {
        writer.rearrange(id, change);
    }
    writer.finish()
}

/// How a node is written.
#[derive(Clone, Copy, PartialEq)]
enum TomlNotation {
    /// After an `=`, or inside what is.
    Value,
    /// The root, or a table with a header.
    Section,
    /// A table that only dotted keys or deeper headers imply, or an array of tables.
    Implied,
}

struct Writer<'a> {
    tree: &'a Tree<'a>,
    line_end: &'static str,
    splices: Splices,
    /// The lines of each new section, from its header on.
    sections: Vec<Vec<String>>,
}

impl Writer<'_> {
    fn notation(&self, id: NodeId) -> TomlNotation {
        let node = &self.tree[id];
        let has_header =
            node.value == NodeValue::Map && self.tree.text[node.span.clone()].starts_with('[');
        if id == ROOT || has_header {
            TomlNotation::Section
        } else if node.span.is_empty() {
            TomlNotation::Implied
        } else {
            TomlNotation::Value
        }
    }

    fn replace(&mut self, id: NodeId, new: &NewValue) {
        let tree = self.tree;
        match new {
            _ if self.notation(id) == TomlNotation::Value => {
                self.splices.replace(tree[id].span.clone(), inline(new, self.line_end));
            }
            NewValue::Map(members) => {
                self.remove_children(id);
                self.append(id, members.iter().collect());
            }
            // An item of an array of tables keeps its place by its header alone.
            NewValue::Null => self.remove_children(id),
            // The next round of edits adds what is wanted in its place.
            _ => self.remove(id),
        }
    }

    fn rearrange(&mut self, parent: NodeId, change: &CollectionChange) {
        let tree = self.tree;
        if self.notation(parent) == TomlNotation::Value {
            let line_end = self.line_end;
            let write = |member: &Member, _: &str| match tree[parent].value {
                NodeValue::Map => statement("", member, line_end),
                _ => inline(&member.value, line_end),
            };
            return flow::rearrange(tree, parent, change, " ", write, &mut self.splices);
        }
        let Arrangement { children, mut appended } = change.arrange(tree, parent);
        for child in children {
            if child.is_removed {
                self.remove(child.id);
            }
            for member in child.preceded_by {
                if self.notation(child.id) == TomlNotation::Value {
                    // What stands before the name on its line is the indent and the dotted path.
                    let start = tree[child.id].start;
                    let lead = line_start(tree.text, start)..start;
                    let line = statement(&tree.text[lead.clone()], member, self.line_end);
                    self.splices.insert(lead.start, line + self.line_end);
                } else {
                    appended.push(member);
                }
            }
        }
        self.append(parent, appended);
    }

    /// Removes the lines of every statement and header in `id`.
    fn remove(&mut self, id: NodeId) {
        let (tree, notation) = (self.tree, self.notation(id));
        if notation != TomlNotation::Value {
            self.remove_children(id);
        }
        if notation != TomlNotation::Implied {
            let (text, span) = (tree.text, &tree[id].span);
            let mut start = before_line_end(text, line_start(text, span.start));
            if notation == TomlNotation::Section {
                start = before_line_end(text, start);
            }
            self.splices.remove(start..end_of_line(text, span.end));
        }
    }

    fn append(&mut self, parent: NodeId, members: Vec<&Member>) {
        let tree = self.tree;
        let path: Vec<String> = tree.names_to(parent).into_iter().map(scalar::name).collect();
        if tree[parent].value == NodeValue::List {
            for item in members {
                self.add_item(&path, &item.value);
            }
            return;
        }
        // Inside an array of tables, a header at the end of the file would join its last item.
        let is_in_array = tree.ancestors(parent).any(|id| tree[id].value == NodeValue::List);
        let is_table = |member: &&Member| matches!(member.value, NewValue::Map(_)) && !is_in_array;
        let (tables, values): (Vec<_>, Vec<_>) = members.into_iter().partition(is_table);
        if !values.is_empty() {
            self.add_statements(parent, &path, &values);
        }
        for table in tables {
            self.add_table(&path, table);
        }
    }

    /// Adds `members` to the table `parent`, whose names from the root are `path`.
    fn add_statements(&mut self, parent: NodeId, path: &[String], members: &[&Member]) {
        let (tree, line_end) = (self.tree, self.line_end);
        let lines = |lead: &str| -> Vec<String> {
            members.iter().map(|member| statement(lead, member, line_end)).collect()
        };
        if let Some(last) = self.last_statement(parent) {
            let lead =
                indent_at(tree.text, tree[last].start).to_owned() + &self.dotted_path(parent, path);
            let end = end_of_line(tree.text, tree[last].span.end);
            self.splices.insert(end, format!("{line_end}{}", lines(&lead).join(line_end)));
        } else if self.notation(parent) != TomlNotation::Section {
            self.add_section(format!("[{}]", path.join(".")), members.to_vec());
        } else if parent != ROOT {
            let header_end = tree[parent].span.end;
            self.splices.insert(header_end, format!("{line_end}{}", lines("").join(line_end)));
        } else if tree.has_children(ROOT) {
            // The root's own statements must stand above all headers.
            self.splices.insert(0, lines("").join(line_end) + line_end + line_end);
        } else {
            self.sections.push(lines(""));
        }
    }

    /// The `a.b.` that leads from the section around `table` to its members.
    fn dotted_path(&self, table: NodeId, path: &[String]) -> String {
        let is_implied = |&id: &NodeId| self.notation(id) == TomlNotation::Implied;
        let depth = self.tree.ancestors(table).take_while(is_implied).count();
        path[path.len() - depth..].iter().flat_map(|name| [name, "."]).collect()
    }

    /// The last value that is written as a member of `table`, or under a dotted key of it.
    fn last_statement(&self, table: NodeId) -> Option<NodeId> {
        let statements = self.tree.all_children(table).filter_map(|id| match self.notation(id) {
            TomlNotation::Value => Some(id),
            TomlNotation::Implied => self.last_statement(id),
            TomlNotation::Section => None,
        });
        statements.max_by_key(|&id| self.tree[id].span.end)
    }

    fn add_table(&mut self, outer: &[String], table: &Member) {
        let NewValue::Map(members) = &table.value else { return };
        let path = [outer, &[name_of(table)]].concat();
        let (tables, values): (Vec<_>, Vec<_>) =
            members.iter().partition(|it| matches!(it.value, NewValue::Map(_)));
        if !values.is_empty() || tables.is_empty() {
            self.add_section(format!("[{}]", path.join(".")), values);
        }
        for inner in tables {
            self.add_table(&path, inner);
        }
    }

    fn add_item(&mut self, path: &[String], item: &NewValue) {
        let members =
            if let NewValue::Map(members) = item { members.iter().collect() } else { Vec::new() };
        self.add_section(format!("[[{}]]", path.join(".")), members);
    }

    fn add_section(&mut self, header: String, members: Vec<&Member>) {
        let statements = members.into_iter().map(|member| statement("", member, self.line_end));
        self.sections.push(std::iter::once(header).chain(statements).collect());
    }

    fn remove_children(&mut self, id: NodeId) {
        for child in self.tree.all_children(id) {
            self.remove(child);
        }
    }

    fn finish(self) -> String {
        let (old, line_end) = (self.tree.text, self.line_end);
        let mut text = self.splices.apply(old);
        // A line is removed with the line end before it. The first line has none, and so leaves its
        // own.
        if !old.starts_with(['\r', '\n']) {
            text = text.trim_start_matches(['\r', '\n']).into();
        }
        for lines in self.sections {
            text.truncate(text.trim_end_matches(['\r', '\n']).len());
            if !text.is_empty() {
                text.extend([line_end, line_end]);
            }
            text.extend([&*lines.join(line_end), line_end]);
        }
        text
    }
}

fn name_of(member: &Member) -> String {
    if member.spelling.is_empty() { scalar::name(&member.name) } else { member.spelling.into() }
}

/// `name = value`, after `lead`.
fn statement(lead: &str, member: &Member, line_end: &str) -> String {
    format!("{lead}{} = {}", name_of(member), inline(&member.value, line_end))
}

fn inline(new: &NewValue, line_end: &str) -> String {
    match new {
        NewValue::Text(text, quoting) => scalar::string(text, *quoting, line_end),
        NewValue::Null => r#""""#.into(),
        NewValue::Raw(raw) => (*raw).into(),
        NewValue::Map(members) if members.is_empty() => "{}".into(),
        NewValue::Map(members) => {
            let members: Vec<_> = members.iter().map(|it| statement("", it, line_end)).collect();
            format!("{{ {} }}", members.join(", "))
        }
        NewValue::List(items) => {
            let items: Vec<_> = items.iter().map(|item| inline(item, line_end)).collect();
            format!("[{}]", items.join(", "))
        }
    }
}
