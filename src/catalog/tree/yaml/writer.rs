//! Writes changes into YAML text, indented and quoted as the text around them.

use super::{end_of_line, is_flow, line_start, scalar};
use crate::catalog::splice::{Splices, line_end};
use crate::catalog::tree::change::{Changes, Member, New, Rearranged};
use crate::catalog::tree::flow;
use crate::catalog::tree::node::{Id, Origin, Quoting, ROOT, Tree, Value};

/// A longer key needs a `?` before it. The limit is 1024 characters, and libyaml counts bytes.
const MAX_SIMPLE_KEY: usize = 1000;

/// What `tree` does not show of the layout is taken from `model`.
pub fn apply(tree: &Tree, changes: &Changes, model: &Tree) -> String {
    let indent = |kind| indent_of(tree, kind).or_else(|| indent_of(model, kind));
    let map_indent = indent(&Value::Map).unwrap_or(2);
    let writer = Writer {
        tree,
        line_end: line_end(if tree.text.contains('\n') { tree.text } else { model.text }),
        map_indent,
        list_indent: indent(&Value::List).unwrap_or(map_indent),
        may_use_blocks: true,
    };
    let mut splices = Splices::default();
    for (id, new) in &changes.replaced {
        writer.replace(*id, new, &mut splices);
    }
    // Collections that end on one line get their new members innermost first.
    for (&id, change) in changes.collections.iter().rev() {
        if is_flow(tree, id) {
            let write = |member: &Member, _: &str| match tree[id].value {
                Value::Map => flow_member(member),
                _ => flow_value(&member.value),
            };
            flow::rearrange(tree, id, change, " ", write, &mut splices);
        } else {
            writer.rearrange(id, change, &mut splices);
        }
    }
    let written = splices.apply(tree.text);
    // The first line had no line end before it to be removed with.
    match written.strip_prefix(writer.line_end) {
        Some(rest) if !tree.text.starts_with(writer.line_end) => rest.into(),
        _ => written,
    }
}

/// How far the first block collection of this kind stands from its key.
fn indent_of(tree: &Tree, kind: &Value) -> Option<usize> {
    let is_block = |id: Id| tree[id].origin == Origin::Written && !is_flow(tree, id);
    let id = (1..tree.subtree(ROOT).len()).find(|&id| {
        let node = &tree[id];
        let is_member = tree[node.parent].value == Value::Map && node.start < node.span.start;
        node.value == *kind && is_member && is_block(id) && is_block(node.parent)
    })?;
    let indent =
        column(tree.text, tree[id].span.start).checked_sub(column(tree.text, tree[id].start));
    indent.filter(|&indent| indent <= 8 && (indent > 0 || *kind == Value::List))
}

fn column(text: &str, offset: usize) -> usize {
    offset - line_start(text, offset)
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    tree: &'a Tree<'a>,
    line_end: &'static str,
    map_indent: usize,
    list_indent: usize,
    /// A block scalar would swallow a comment that follows it on its line, or is indented as far.
    may_use_blocks: bool,
}

impl Writer<'_> {
    fn replace(&self, id: Id, new: &New, splices: &mut Splices) {
        let (text, node) = (self.tree.text, &self.tree[id]);
        let (span, old) = (node.span.clone(), text.get(node.span.clone()).unwrap_or_default());
        let space = if span.is_empty() { " " } else { "" };
        if id != ROOT && is_flow(self.tree, node.parent) {
            return splices.replace(span, format!("{space}{}", flow_value(new)));
        }
        if let (New::Text(value, _), true) = (new, old.starts_with(['|', '>'])) {
            return splices
                .replace(span.clone(), self.block_like(old, value, span.end < text.len()));
        }
        if !new.has_children() {
            return splices.replace(span, format!("{space}{}", inline(new, false)));
        }
        let before = text.get(..span.start).unwrap_or_default();
        let mut start = before.trim_end_matches([' ', '\t']).len();
        if id != ROOT
            && before.trim_end().ends_with(':')
            && !before.get(node.start..).is_some_and(|head| head.contains('#'))
        {
            start = before.trim_end().len();
        }
        let column = column(text, node.start);
        let written = if id == ROOT {
            let lines = self.before(span.end, 0).children(new, 0);
            let opening = if line_start(text, start) == start { "" } else { self.line_end };
            format!("{opening}{lines}{}", if span.end == text.len() { self.line_end } else { "" })
        } else {
            let is_named = self.tree[node.parent].value == Value::Map;
            self.before(span.end, column).value(new, is_named, column)
        };
        splices.replace(start..span.end, written);
    }

    /// In place of the block scalar `old`, with its indent and the comment on its header.
    fn block_like(&self, old: &str, value: &str, can_end_line: bool) -> String {
        let (header, body) = old.split_at(end_of_line(old, 0));
        let comment = header.trim_start_matches(|char: char| !char.is_ascii_whitespace());
        let first_line = body.lines().find(|line| !line.trim().is_empty());
        let indent = first_line.map(|line| line.len() - line.trim_start_matches(' ').len());
        match scalar::block(value, old.starts_with('>'), can_end_line).zip(indent) {
            Some(((header, lines), indent)) => {
                format!("{header}{comment}{}", self.block_lines(&lines, indent))
            }
            None => scalar::inline(value, Quoting::Double, false) + comment,
        }
    }

    fn rearrange(&self, parent: Id, change: &Rearranged, splices: &mut Splices) {
        let (tree, text) = (self.tree, self.tree.text);
        let (slots, appended) = change.slots(tree, parent);
        let Some(last) = slots.last() else { return };
        let is_named = tree[parent].value == Value::Map;
        let column = column(text, tree[last.id].start);
        for slot in &slots {
            let node = &tree[slot.id];
            for member in &slot.preceded_by {
                splices
                    .insert(node.start, self.child(member, is_named, column) + &self.line(column));
            }
            if slot.is_removed {
                splices.replace(lines_of(text, node.start, node.span.end), "");
            }
        }
        let end = end_of_line(text, tree[last.id].span.end);
        let writer = self.before(end, column);
        for member in appended {
            splices.insert(end, self.line(column) + &writer.child(member, is_named, column));
        }
    }

    /// A writer for members at `column` that the text from `offset` on will follow.
    fn before(&self, offset: usize, column: usize) -> Self {
        let rest = self.tree.text.get(offset..).unwrap_or_default();
        let gap = &rest[..rest.len() - rest.trim_start().len()];
        let is_clear =
            gap.starts_with(['\r', '\n']) && gap.lines().all(|line| line.len() <= column);
        Self { may_use_blocks: is_clear || self.tree.text.is_empty(), ..*self }
    }

    fn child(&self, member: &Member, is_named: bool, column: usize) -> String {
        let value = self.value(&member.value, is_named, column);
        match is_named.then(|| name(member, false)) {
            None => format!("-{value}"),
            Some(name) if name.len() > MAX_SIMPLE_KEY => {
                format!("? {name}{}:{value}", self.line(column))
            }
            Some(name) => format!("{name}:{value}"),
        }
    }

    /// What follows the colon or the dash of a child at `column`.
    fn value(&self, new: &New, is_named: bool, column: usize) -> String {
        if let New::Text(text, Quoting::Block) = new
            && self.may_use_blocks
            && let Some((header, lines)) = scalar::block(text, false, true)
        {
            return format!(" {header}{}", self.block_lines(&lines, column + self.map_indent));
        }
        let indent = if matches!(new, New::List(_)) { self.list_indent } else { self.map_indent };
        match (new.has_children(), is_named) {
            (false, _) => format!(" {}", inline(new, false)),
            (true, false) => format!(" {}", self.children(new, column + 2)),
            (true, true) => self.line(column + indent) + &self.children(new, column + indent),
        }
    }

    fn children(&self, new: &New, column: usize) -> String {
        let item = |item| format!("-{}", self.value(item, false, column));
        let children: Vec<String> = match new {
            New::Map(members) => {
                members.iter().map(|each| self.child(each, true, column)).collect()
            }
            New::List(items) => items.iter().map(item).collect(),
            _ => Vec::new(),
        };
        children.join(&self.line(column))
    }

    fn block_lines(&self, lines: &[&str], column: usize) -> String {
        lines
            .iter()
            .map(|line| self.line(if line.is_empty() { 0 } else { column }) + line)
            .collect()
    }

    /// Starts a line.
    fn line(&self, column: usize) -> String {
        String::from(self.line_end) + &" ".repeat(column)
    }
}

/// The lines of a child with the line end before them, so that what is appended can follow.
fn lines_of(text: &str, start: usize, end: usize) -> std::ops::Range<usize> {
    let (before, end) = (text.get(..start).unwrap_or_default(), end_of_line(text, end));
    let above = before.trim_end_matches(' ');
    let above = above.strip_suffix('\n').unwrap_or(above);
    above.strip_suffix('\r').unwrap_or(above).len()..end
}

/// The source's spelling where possible: a loader tells `404` from `"404"`.
fn name(member: &Member, in_flow: bool) -> String {
    let spelling = member.spelling;
    let is_own = spelling == member.name || spelling.starts_with(['"', '\'']);
    let is_unfit = |char| "\r\n".contains(char) || in_flow && ",[]{}".contains(char);
    if spelling.is_empty() || !is_own || spelling.contains(is_unfit) {
        return scalar::inline(&member.name, Quoting::Plain, in_flow);
    }
    spelling.into()
}

fn flow_member(member: &Member) -> String {
    let name = name(member, true);
    let mark = if name.len() > MAX_SIMPLE_KEY { "? " } else { "" };
    format!("{mark}{name}: {}", flow_value(&member.value))
}

fn flow_value(new: &New) -> String {
    inline(new, true)
}

fn inline(new: &New, in_flow: bool) -> String {
    let join = |children: Vec<String>| children.join(", ");
    match new {
        New::Text(text, quoting) => scalar::inline(text, *quoting, in_flow),
        New::Null => "~".into(),
        New::Raw(raw) => (*raw).into(),
        New::Map(members) => format!("{{{}}}", join(members.iter().map(flow_member).collect())),
        New::List(items) => format!("[{}]", join(items.iter().map(flow_value).collect())),
    }
}
