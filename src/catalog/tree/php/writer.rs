//! Writes changes into a PHP array. Its comments stay, and its commas stand as they stood.

use std::ops::Range;

use super::scanner::Scanner;
use super::string::quoted;
use crate::catalog::splice::{Splices, before_line_end, line_end};
use crate::catalog::tree::change::{Arrangement, Changes, CollectionChange, Member, NewValue};
use crate::catalog::tree::flow::gap_before;
use crate::catalog::tree::node::{NodeId, NodeValue, Quoting, ROOT, Tree};

/// PSR-12's, for a file that shows none.
const INDENT: &str = "    ";

/// The text of `tree` with `changes`. What `tree` does not show of the layout is taken from
/// `model`.
pub fn apply(tree: &Tree, changes: &Changes, model: &Tree) -> String {
    let indent = indent_of(tree).or_else(|| indent_of(model)).unwrap_or(INDENT);
    let writer = Writer { tree, indent, brackets: brackets(tree) };
    let mut splices = Splices::default();
    for (id, new) in &changes.replaced {
        writer.replace(*id, new, &mut splices);
    }
    for (&id, change) in &changes.collections {
        writer.rearrange(id, change, &mut splices);
    }
    splices.apply(tree.text)
}

/// How the file opens and closes an array.
pub fn brackets(tree: &Tree) -> [&'static str; 2] {
    if tree.text[tree[ROOT].start..].starts_with('[') { ["[", "]"] } else { ["array(", ")"] }
}

fn indent_of<'a>(tree: &Tree<'a>) -> Option<&'a str> {
    let first = tree.all_children(ROOT).next()?;
    gap_before(tree.text, tree[first].start).split_once('\n').map(|(_, indent)| indent)
}

struct Writer<'a> {
    tree: &'a Tree<'a>,
    indent: &'a str,
    brackets: [&'static str; 2],
}

impl Writer<'_> {
    fn replace(&self, id: NodeId, new: &NewValue, splices: &mut Splices) {
        let (node, gap) = (&self.tree[id], self.gap_of(id));
        if node.is_collection() && new.has_children() {
            // It is empty but for comments, which stay above the new items.
            let closer = node.span.end - 1;
            let inside_end = self.tree.text[..closer].trim_end().len();
            let gap = if gap.contains('\n') { gap } else { line_end(self.tree.text) };
            return splices.replace(inside_end..closer, self.items(new, gap));
        }
        splices.replace(node.span.clone(), self.value(new, gap));
    }

    fn rearrange(&self, parent: NodeId, change: &CollectionChange, splices: &mut Splices) {
        let Arrangement { children, appended } = change.arrange(self.tree, parent);
        let Some(last) = children.last() else { return };
        let gap = self.gap_of(last.id);
        let write = |member: &Member| match self.tree[parent].value {
            NodeValue::Map => self.member(member, gap),
            _ => self.value(&member.value, gap),
        };
        for child in &children {
            for member in &child.preceded_by {
                splices.insert(self.tree[child.id].start, format!("{},{gap}", write(member)));
            }
            if child.is_removed {
                splices.remove(self.extent(child.id));
            }
        }
        if appended.is_empty() {
            return;
        }
        let has_last_comma = self.after_comma(last.id).is_some();
        if !has_last_comma && !last.is_removed {
            splices.insert(self.tree[last.id].span.end, ",");
        }
        let members: Vec<String> =
            appended.into_iter().map(|it| format!("{gap}{}", write(it))).collect();
        let comma = if has_last_comma { "," } else { "" };
        splices.insert(self.extent(last.id).end, members.join(",") + comma);
    }

    /// The line end and indent before a member, or a space if it does not begin a line.
    fn gap_of(&self, id: NodeId) -> &str {
        match gap_before(self.tree.text, self.tree[id].start) {
            _ if id == ROOT => line_end(self.tree.text),
            gap if gap.contains('\n') => gap,
            _ => " ",
        }
    }

    /// The end of the comma after `id`, if it has one.
    fn after_comma(&self, id: NodeId) -> Option<usize> {
        let mut scanner = Scanner { text: self.tree.text, at: self.tree[id].span.end };
        scanner.take(",").then_some(scanner.at)
    }

    /// A member with its comma. If it has its lines to itself, also the line end before them and
    /// the comment after it.
    fn extent(&self, id: NodeId) -> Range<usize> {
        let (text, node) = (self.tree.text, &self.tree[id]);
        let end = self.after_comma(id).unwrap_or(node.span.end);
        let before = text[..node.start].trim_end_matches([' ', '\t']);
        let after = text[end..].trim_start_matches([' ', '\t']);
        let ends_line = after.starts_with(['\r', '\n', '#']) || after.starts_with("//");
        if !before.ends_with('\n') || !ends_line {
            return node.start..end;
        }
        let rest_of_line = after.find(['\r', '\n']).unwrap_or(after.len());
        before_line_end(text, before.len())..text.len() - after.len() + rest_of_line
    }

    fn member(&self, member: &Member, gap: &str) -> String {
        let value = self.value(&member.value, gap);
        match member.spelling {
            "" => format!("{} => {value}", quoted(&member.name, Quoting::Single)),
            spelling => format!("{spelling} => {value}"),
        }
    }

    /// `gap` is the white space before the member that has this value.
    fn value(&self, new: &NewValue, gap: &str) -> String {
        let [open, close] = self.brackets;
        match new {
            NewValue::Text(text, quoting) => quoted(text, *quoting),
            NewValue::Null => "null".into(),
            NewValue::Raw(raw) => (*raw).into(),
            NewValue::Map(_) | NewValue::List(_) => {
                format!("{open}{}{close}", self.items(new, gap))
            }
        }
    }

    /// What stands between the brackets of an array.
    fn items(&self, array: &NewValue, gap: &str) -> String {
        let has_lines = gap.contains('\n');
        let inner = if has_lines { format!("{gap}{}", self.indent) } else { gap.into() };
        let items: Vec<String> = match array {
            NewValue::Map(members) => members.iter().map(|it| self.member(it, &inner)).collect(),
            NewValue::List(items) => items.iter().map(|item| self.value(item, &inner)).collect(),
            _ => Vec::new(),
        };
        if !has_lines || items.is_empty() {
            return items.join(", ");
        }
        items.iter().flat_map(|item| [&inner, item, ","]).chain([gap]).collect()
    }
}
