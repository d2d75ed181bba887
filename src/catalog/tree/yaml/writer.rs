//! Writes changes into YAML text, indented and quoted as the text around them.

use std::ops::Range;

use super::scalar::{self, BlockScalar};
use super::style::is_flow;
use crate::catalog::splice::{Splices, before_line_end, end_of_line, line_end_or, line_start};
use crate::catalog::tree::change::{Arrangement, Changes, CollectionChange, Member, NewValue};
use crate::catalog::tree::flow;
use crate::catalog::tree::node::{NodeId, NodeOrigin, NodeValue, Quoting, ROOT, Tree, TreeNode};

/// A longer key needs a `?` before it. The limit is 1024 characters, and libyaml counts bytes.
const MAX_SIMPLE_KEY: usize = 1000;

/// For a file that shows no indent yet.
const DEFAULT_INDENT: usize = 2;

/// A wider indent is an accident, and no style to follow.
const MAX_STYLE_INDENT: usize = 8;

/// The text of `tree` with `changes`. What `tree` does not show of the layout is taken from
/// `model`.
pub fn apply(tree: &Tree, changes: &Changes, model: &Tree) -> String {
    let indent = |kind| indent_of(tree, kind).or_else(|| indent_of(model, kind));
    let map_indent = indent(&NodeValue::Map).unwrap_or(DEFAULT_INDENT);
    let writer = Writer {
        tree,
        line_end: line_end_or(tree.text, model.text),
        map_indent,
        list_indent: indent(&NodeValue::List).unwrap_or(map_indent),
        may_use_block_scalars: true,
    };
    let mut splices = Splices::default();
    for (id, new) in &changes.replaced {
        writer.replace(*id, new, &mut splices);
    }
    // Collections that end on one line get their new members innermost first.
    for (&id, change) in changes.collections.iter().rev() {
        if is_flow(tree, id) {
            let write = |member: &Member, _: &str| match tree[id].value {
                NodeValue::Map => flow_member(member),
                _ => flow_value(&member.value),
            };
            flow::rearrange(tree, id, change, " ", write, &mut splices);
        } else {
            writer.rearrange(id, change, &mut splices);
        }
    }
    let written = splices.apply(tree.text);
    // A line is removed with the line end before it. The first line has none, and so leaves its
    // own.
    match written.strip_prefix(writer.line_end) {
        Some(rest) if !tree.text.starts_with(writer.line_end) => rest.into(),
        _ => written,
    }
}

/// How far the first block collection of this `kind` is indented from its key.
fn indent_of(tree: &Tree, kind: &NodeValue) -> Option<usize> {
    let is_block = |id: NodeId| tree[id].origin == NodeOrigin::Written && !is_flow(tree, id);
    let id = tree.ids_below_root().find(|&id| {
        let node = &tree[id];
        let is_member = tree[node.parent].value == NodeValue::Map && node.start < node.span.start;
        node.value == *kind && is_member && is_block(id) && is_block(node.parent)
    })?;
    let key_column = column_of(tree.text, tree[id].start);
    let indent = column_of(tree.text, tree[id].span.start).checked_sub(key_column)?;
    // A list's dashes may stand right below its key.
    let is_style = indent <= MAX_STYLE_INDENT && (indent > 0 || *kind == NodeValue::List);
    is_style.then_some(indent)
}

fn column_of(text: &str, offset: usize) -> usize {
    offset - line_start(text, offset)
}

/// Writes in block style.
#[derive(Clone, Copy)]
struct Writer<'a> {
    tree: &'a Tree<'a>,
    line_end: &'static str,
    map_indent: usize,
    list_indent: usize,
    may_use_block_scalars: bool,
}

impl Writer<'_> {
    fn replace(&self, id: NodeId, new: &NewValue, splices: &mut Splices) {
        let (text, node) = (self.tree.text, &self.tree[id]);
        let span = node.span.clone();
        let old = text.get(span.clone()).unwrap_or_default();
        // An omitted value has no space after its colon yet.
        let space = if span.is_empty() { " " } else { "" };
        if id != ROOT && is_flow(self.tree, node.parent) {
            splices.replace(span, format!("{space}{}", flow_value(new)));
        } else if let NewValue::Text(value, _) = new
            && old.starts_with(['|', '>'])
        {
            let can_end_line = span.end < text.len();
            splices.replace(span, self.in_place_of_block_scalar(old, value, can_end_line));
        } else if !new.has_children() {
            splices.replace(span, format!("{space}{}", inline(new, false)));
        } else if id == ROOT {
            self.replace_root(new, splices);
        } else {
            self.replace_by_collection(node, new, splices);
        }
    }

    fn replace_root(&self, new: &NewValue, splices: &mut Splices) {
        let (text, span) = (self.tree.text, &self.tree[ROOT].span);
        let start = text.get(..span.start).unwrap_or_default().trim_end_matches([' ', '\t']).len();
        let opening = if line_start(text, start) == start { "" } else { self.line_end };
        let lines = self.followed_by(span.end, 0).children(new, 0);
        let closing = if span.end == text.len() { self.line_end } else { "" };
        splices.replace(start..span.end, [opening, &lines, closing].concat());
    }

    fn replace_by_collection(&self, node: &TreeNode, new: &NewValue, splices: &mut Splices) {
        let text = self.tree.text;
        let before = text.get(..node.span.start).unwrap_or_default();
        // The new value starts right after the colon, unless a comment stands between the two.
        let has_comment = before.get(node.start..).is_some_and(|head| head.contains('#'));
        let start = if before.trim_end().ends_with(':') && !has_comment {
            before.trim_end().len()
        } else {
            before.trim_end_matches([' ', '\t']).len()
        };
        let column = column_of(text, node.start);
        let writer = self.followed_by(node.span.end, column);
        let written = match self.tree[node.parent].value {
            NodeValue::Map => writer.after_colon(new, column),
            _ => writer.after_dash(new, column),
        };
        splices.replace(start..node.span.end, written);
    }

    /// `value` in place of the block scalar `old`, with its indent and the comment on its header.
    fn in_place_of_block_scalar(&self, old: &str, value: &str, can_end_line: bool) -> String {
        let (header, body) = old.split_at(end_of_line(old, 0));
        let comment = header.trim_start_matches(|c: char| !c.is_ascii_whitespace());
        if let Some(first_line) = body.lines().find(|line| !line.trim().is_empty())
            && let Some(block) = scalar::block(value, old.starts_with('>'), can_end_line)
        {
            let indent = first_line.len() - first_line.trim_start_matches(' ').len();
            return format!("{}{comment}{}", block.header, self.block_lines(&block, indent));
        }
        scalar::inline(value, Quoting::Double, false) + comment
    }

    fn rearrange(&self, parent: NodeId, change: &CollectionChange, splices: &mut Splices) {
        let (tree, text) = (self.tree, self.tree.text);
        let Arrangement { children, appended } = change.arrange(tree, parent);
        let Some(last) = children.last() else { return };
        let column = column_of(text, tree[last.id].start);
        let write = |writer: &Self, member: &Member| match tree[parent].value {
            NodeValue::Map => writer.member(member, column),
            _ => writer.item(&member.value, column),
        };
        for child in &children {
            let node = &tree[child.id];
            for member in &child.preceded_by {
                splices.insert(node.start, write(self, member) + &self.new_line(column));
            }
            if child.is_removed {
                splices.remove(lines_of(text, node));
            }
        }
        let end = end_of_line(text, tree[last.id].span.end);
        let at_end = self.followed_by(end, column);
        for member in appended {
            splices.insert(end, self.new_line(column) + &write(&at_end, member));
        }
    }

    /// A writer for members at `column` that the text from `offset` on will follow. A block scalar
    /// would swallow what follows it on its last line, and any line that is indented further.
    fn followed_by(&self, offset: usize, column: usize) -> Self {
        let rest = self.tree.text.get(offset..).unwrap_or_default();
        let gap = &rest[..rest.len() - rest.trim_start().len()];
        let is_clear =
            gap.starts_with(['\r', '\n']) && gap.lines().all(|line| line.len() <= column);
        Self { may_use_block_scalars: is_clear || self.tree.text.is_empty(), ..*self }
    }

    fn member(&self, member: &Member, column: usize) -> String {
        let name = name(member, false);
        let value = self.after_colon(&member.value, column);
        if name.len() > MAX_SIMPLE_KEY {
            format!("? {name}{}:{value}", self.new_line(column))
        } else {
            format!("{name}:{value}")
        }
    }

    fn item(&self, item: &NewValue, column: usize) -> String {
        format!("-{}", self.after_dash(item, column))
    }

    /// What follows the colon of a member at `column`.
    fn after_colon(&self, new: &NewValue, column: usize) -> String {
        if !new.has_children() {
            return self.leaf(new, column);
        }
        let indent =
            if matches!(new, NewValue::List(_)) { self.list_indent } else { self.map_indent };
        self.new_line(column + indent) + &self.children(new, column + indent)
    }

    /// What follows the dash of an item at `column`.
    fn after_dash(&self, new: &NewValue, column: usize) -> String {
        if !new.has_children() {
            return self.leaf(new, column);
        }
        format!(" {}", self.children(new, column + "- ".len()))
    }

    /// A value without children, with the space before it.
    fn leaf(&self, new: &NewValue, column: usize) -> String {
        if let NewValue::Text(text, Quoting::Block) = new
            && self.may_use_block_scalars
            && let Some(block) = scalar::block(text, false, true)
        {
            return format!(
                " {}{}",
                block.header,
                self.block_lines(&block, column + self.map_indent)
            );
        }
        format!(" {}", inline(new, false))
    }

    /// The members or items of `new`. The first one is not indented, and the others are to
    /// `column`.
    fn children(&self, new: &NewValue, column: usize) -> String {
        let children: Vec<String> = match new {
            NewValue::Map(members) => members.iter().map(|it| self.member(it, column)).collect(),
            NewValue::List(items) => items.iter().map(|item| self.item(item, column)).collect(),
            _ => Vec::new(),
        };
        children.join(&self.new_line(column))
    }

    fn block_lines(&self, block: &BlockScalar, column: usize) -> String {
        let indented = |line: &&str| self.new_line(if line.is_empty() { 0 } else { column }) + line;
        block.lines.iter().map(indented).collect()
    }

    fn new_line(&self, column: usize) -> String {
        String::from(self.line_end) + &" ".repeat(column)
    }
}

/// The lines of `node`, with the line end before them and without the one after.
fn lines_of(text: &str, node: &TreeNode) -> Range<usize> {
    let indent_start = text.get(..node.start).unwrap_or_default().trim_end_matches(' ').len();
    before_line_end(text, indent_start)..end_of_line(text, node.span.end)
}

/// A member's name, in the source's spelling where possible: a loader tells `404` from `"404"`.
fn name(member: &Member, in_flow: bool) -> String {
    let spelling = member.spelling;
    let is_simple = spelling == member.name || spelling.starts_with(['"', '\'']);
    let is_unfit = |c| "\r\n".contains(c) || (in_flow && ",[]{}".contains(c));
    if spelling.is_empty() || !is_simple || spelling.contains(is_unfit) {
        return scalar::inline(&member.name, Quoting::Plain, in_flow);
    }
    spelling.into()
}

fn flow_member(member: &Member) -> String {
    let name = name(member, true);
    let mark = if name.len() > MAX_SIMPLE_KEY { "? " } else { "" };
    format!("{mark}{name}: {}", flow_value(&member.value))
}

fn flow_value(new: &NewValue) -> String {
    inline(new, true)
}

/// `new` on one line. `in_flow` says that it stands between brackets.
fn inline(new: &NewValue, in_flow: bool) -> String {
    let join = |children: Vec<String>| children.join(", ");
    match new {
        NewValue::Text(text, quoting) => scalar::inline(text, *quoting, in_flow),
        NewValue::Null => "~".into(),
        NewValue::Raw(raw) => (*raw).into(),
        NewValue::Map(members) => {
            format!("{{{}}}", join(members.iter().map(flow_member).collect()))
        }
        NewValue::List(items) => format!("[{}]", join(items.iter().map(flow_value).collect())),
    }
}
