//! Writes changes into TOML text.
//!
//! A new text joins the last statement of its table, and a new table goes to the end of the file,
//! where any header may stand.

use super::scalar;
use crate::catalog::splice::{Splices, before_line_end, end_of_line, line_end, line_start};
use crate::catalog::tree::change::{Changes, Member, New, Rearranged};
use crate::catalog::tree::flow;
use crate::catalog::tree::node::{Id, ROOT, Tree, Value};

/// A file without a line end yet takes that of `model`.
pub fn apply(tree: &Tree, changes: &Changes, model: &Tree) -> String {
    let line_end = line_end(if tree.text.contains('\n') { tree.text } else { model.text });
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
enum Notation {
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
    fn shape(&self, id: Id) -> Notation {
        let node = &self.tree[id];
        if id == ROOT
            || (node.value == Value::Map && self.tree.text[node.span.clone()].starts_with('['))
        {
            Notation::Section
        } else if node.span.is_empty() {
            Notation::Implied
        } else {
            Notation::Value
        }
    }

    fn replace(&mut self, id: Id, new: &New) {
        let tree = self.tree;
        match new {
            _ if self.shape(id) == Notation::Value => {
                self.splices.replace(tree[id].span.clone(), self.inline(new));
            }
            New::Map(members) => {
                tree.all_children(id).for_each(|child| self.remove(child));
                self.append(id, members.iter().collect());
            }
            // An item of an array of tables keeps its place by its header alone.
            New::Null => tree.all_children(id).for_each(|child| self.remove(child)),
            // The next round of edits adds what is wanted in its place.
            _ => self.remove(id),
        }
    }

    fn rearrange(&mut self, parent: Id, change: &Rearranged) {
        let tree = self.tree;
        if self.shape(parent) == Notation::Value {
            let line_end = self.line_end;
            let write = |member: &Member, _: &str| match tree[parent].value {
                Value::Map => statement("", member, line_end),
                _ => inline(&member.value, line_end),
            };
            return flow::rearrange(tree, parent, change, " ", write, &mut self.splices);
        }
        let (slots, mut appended) = change.slots(tree, parent);
        for slot in slots {
            if slot.is_removed {
                self.remove(slot.id);
            }
            for member in slot.preceded_by {
                if self.shape(slot.id) == Notation::Value {
                    // What stands before the name on its line is the indent and the dotted path.
                    let start = tree[slot.id].start;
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

    /// Takes the lines of every statement and header in `id`.
    fn remove(&mut self, id: Id) {
        let (tree, shape) = (self.tree, self.shape(id));
        if shape != Notation::Value {
            tree.all_children(id).for_each(|child| self.remove(child));
        }
        if shape != Notation::Implied {
            let (text, span) = (tree.text, &tree[id].span);
            let mut start = before_line_end(text, line_start(text, span.start));
            if shape == Notation::Section {
                start = before_line_end(text, start);
            }
            self.splices.replace(start..end_of_line(text, span.end), "");
        }
    }

    fn append(&mut self, parent: Id, members: Vec<&Member>) {
        let tree = self.tree;
        let path: Vec<String> = tree.names_to(parent).into_iter().map(scalar::name).collect();
        if tree[parent].value == Value::List {
            return members.into_iter().for_each(|item| self.add_item(&path, &item.value));
        }
        // Inside an array of tables, a header at the end of the file would join its last item.
        let is_in_array = tree.ancestors(parent).any(|id| tree[id].value == Value::List);
        let is_table = |member: &&Member| matches!(member.value, New::Map(_)) && !is_in_array;
        let (tables, values): (Vec<_>, Vec<_>) = members.into_iter().partition(is_table);
        if !values.is_empty() {
            self.add_statements(parent, &path, &values);
        }
        tables.into_iter().for_each(|table| self.add_table(&path, table));
    }

    fn add_statements(&mut self, parent: Id, path: &[String], members: &[&Member]) {
        let (tree, text, line_end) = (self.tree, self.tree.text, self.line_end);
        let lines = |lead: &str| -> Vec<String> {
            members.iter().map(|member| statement(lead, member, line_end)).collect()
        };
        let last = self.last_statement(parent);
        let (end, lead) = match (last, self.shape(parent)) {
            (Some(last), _) => {
                let line = &text[line_start(text, tree[last].start)..];
                let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
                let dotted =
                    tree.ancestors(parent).take_while(|&id| self.shape(id) == Notation::Implied);
                let names = &path[path.len() - dotted.count()..];
                let lead = names.iter().fold(indent.to_owned(), |lead, name| lead + name + ".");
                (end_of_line(text, tree[last].span.end), lead)
            }
            (None, Notation::Section) if parent != ROOT => (tree[parent].span.end, String::new()),
            (None, Notation::Section) if tree.all_children(ROOT).next().is_some() => {
                return self.splices.insert(0, lines("").join(line_end) + line_end + line_end);
            }
            (None, Notation::Section) => return self.sections.push(lines("")),
            (None, _) => {
                return self
                    .sections
                    .push([vec![format!("[{}]", path.join("."))], lines("")].concat());
            }
        };
        self.splices.insert(end, format!("{line_end}{}", lines(&lead).join(line_end)));
    }

    /// The last value that is written as a member of `table`, or under a dotted key of it.
    fn last_statement(&self, table: Id) -> Option<Id> {
        let statements = self.tree.all_children(table).filter_map(|id| match self.shape(id) {
            Notation::Value => Some(id),
            Notation::Implied => self.last_statement(id),
            Notation::Section => None,
        });
        statements.max_by_key(|&id| self.tree[id].span.end)
    }

    fn add_table(&mut self, outer: &[String], table: &Member) {
        let New::Map(members) = &table.value else { return };
        let path = [outer, &[name_of(table)]].concat();
        let (tables, values): (Vec<_>, Vec<_>) =
            members.iter().partition(|it| matches!(it.value, New::Map(_)));
        if !values.is_empty() || tables.is_empty() {
            self.add_section(format!("[{}]", path.join(".")), values);
        }
        tables.into_iter().for_each(|inner| self.add_table(&path, inner));
    }

    fn add_item(&mut self, path: &[String], item: &New) {
        let members =
            if let New::Map(members) = item { members.iter().collect() } else { Vec::new() };
        self.add_section(format!("[[{}]]", path.join(".")), members);
    }

    fn add_section(&mut self, header: String, members: Vec<&Member>) {
        let statements = members.into_iter().map(|member| statement("", member, self.line_end));
        self.sections.push(std::iter::once(header).chain(statements).collect());
    }

    fn inline(&self, new: &New) -> String {
        inline(new, self.line_end)
    }

    fn finish(self) -> String {
        let (old, line_end) = (self.tree.text, self.line_end);
        let mut text = self.splices.apply(old);
        // The first line had no line end before it to be removed with.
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

fn inline(new: &New, line_end: &str) -> String {
    match new {
        New::Text(text, quoting) => scalar::string(text, *quoting, line_end),
        New::Null => r#""""#.into(),
        New::Raw(raw) => (*raw).into(),
        New::Map(members) if members.is_empty() => "{}".into(),
        New::Map(members) => {
            let members: Vec<_> = members.iter().map(|it| statement("", it, line_end)).collect();
            format!("{{ {} }}", members.join(", "))
        }
        New::List(items) => {
            let items: Vec<_> = items.iter().map(|item| inline(item, line_end)).collect();
            format!("[{}]", items.join(", "))
        }
    }
}
