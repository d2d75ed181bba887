//! Writes changes into JSON text, laid out as the text around them.

use crate::catalog::splice::{Splices, line_end};
use crate::catalog::tree::change::{Changes, Member, New};
use crate::catalog::tree::flow::{self, gap_before};
use crate::catalog::tree::node::{ROOT, Tree, Value};

/// The white space of a file.
pub struct JsonStyle<'a> {
    /// One level. `None` in a file that is all on one line.
    pub indent: Option<&'a str>,
    /// With its spaces.
    pub colon: &'a str,
    pub line_end: &'static str,
    pub ends_with_line_end: bool,
}

impl<'a> JsonStyle<'a> {
    /// As the first member has it. Without one: two spaces and a final line end.
    pub fn of(tree: &Tree<'a>) -> Self {
        let (text, line_end) = (tree.text, line_end(tree.text));
        let Some(first) = tree.all_children(ROOT).next().map(|id| &tree[id]) else {
            return Self { indent: Some("  "), colon: ": ", line_end, ends_with_line_end: true };
        };
        let colon = text.get(first.start + first.spelling.len()..first.span.start);
        Self {
            indent: gap_before(text, first.start).split_once('\n').map(|(_, indent)| indent),
            colon: colon.filter(|colon| [":", " : "].contains(colon)).unwrap_or(": "),
            line_end,
            ends_with_line_end: text.ends_with('\n'),
        }
    }

    pub fn empty_file(&self) -> String {
        format!("{{}}{}", if self.ends_with_line_end { self.line_end } else { "" })
    }

    /// What follows a comma on one line.
    fn space(&self) -> &'static str {
        if self.colon == ":" { "" } else { " " }
    }

    fn member(&self, member: &Member, is_named: bool, gap: &str) -> String {
        let value = self.value(&member.value, gap);
        match member.spelling {
            _ if !is_named => value,
            "" => format!("{}{}{value}", quoted(&member.name), self.colon),
            spelling => format!("{spelling}{}{value}", self.colon),
        }
    }

    /// `gap` is the white space before the member that has this value.
    fn value(&self, value: &New, gap: &str) -> String {
        let inner = || self.inner_gap(gap);
        match value {
            New::Text(text, _) => quoted(text),
            New::Null => "null".into(),
            New::Raw(raw) => (*raw).into(),
            New::Map(members) => {
                let members = members.iter().map(|member| self.member(member, true, &inner()));
                format!("{{{}}}", self.inside(members.collect(), gap))
            }
            New::List(items) => {
                let items = items.iter().map(|item| self.value(item, &inner()));
                format!("[{}]", self.inside(items.collect(), gap))
            }
        }
    }

    fn inner_gap(&self, gap: &str) -> String {
        match self.indent {
            Some(indent) if gap.contains('\n') => format!("{gap}{indent}"),
            _ => self.space().into(),
        }
    }

    fn inside(&self, children: Vec<String>, gap: &str) -> String {
        let inner = self.inner_gap(gap);
        let joined = children.join(&format!(",{inner}"));
        let has_lines = inner.contains('\n') && !children.is_empty();
        if has_lines { format!("{inner}{joined}{gap}") } else { joined }
    }
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn apply(tree: &Tree, changes: &Changes, layout: &JsonStyle) -> String {
    let mut splices = Splices::default();
    let gap_of = |id| match id {
        ROOT if tree.text.contains('\n') => line_end(tree.text),
        ROOT => layout.line_end,
        _ => gap_before(tree.text, tree[id].start),
    };
    for (id, value) in &changes.replaced {
        splices.replace(tree[*id].span.clone(), layout.value(value, gap_of(*id)));
    }
    for (&id, change) in &changes.collections {
        let write =
            |member: &Member, gap: &str| layout.member(member, tree[id].value == Value::Map, gap);
        if tree.all_children(id).next().is_some() {
            flow::rearrange(tree, id, change, layout.space(), write, &mut splices);
            continue;
        }
        let (span, inner) = (&tree[id].span, layout.inner_gap(gap_of(id)));
        let members = change.slots(tree, id).1.iter().map(|member| write(member, &inner)).collect();
        splices.replace(span.start + 1..span.end - 1, layout.inside(members, gap_of(id)));
    }
    splices.apply(tree.text)
}
