//! Writes changes into JSON text, laid out as the text around them.

use crate::catalog::splice::{Splices, line_end};
use crate::catalog::tree::change::{Changes, Member, NewValue};
use crate::catalog::tree::flow::{self, gap_before};
use crate::catalog::tree::node::{NodeValue, ROOT, Tree};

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
    /// The style of a file's first member. A file without one gets two spaces and a final line end.
    pub fn of(tree: &Tree<'a>) -> Self {
        let (text, line_end) = (tree.text, line_end(tree.text));
        let Some(first) = tree.all_children(ROOT).next().map(|id| &tree[id]) else {
            return Self { indent: Some("  "), colon: ": ", line_end, ends_with_line_end: true };
        };
        let colon = text.get(first.name_span().end..first.span.start);
        Self {
            indent: gap_before(text, first.start).split_once('\n').map(|(_, indent)| indent),
            colon: colon.filter(|colon| [":", " : "].contains(colon)).unwrap_or(": "),
            line_end,
            ends_with_line_end: text.ends_with('\n'),
        }
    }

    /// `{}` in this style.
    pub fn empty_file(&self) -> String {
        format!("{{}}{}", if self.ends_with_line_end { self.line_end } else { "" })
    }

    /// What follows a comma on one line.
    fn space(&self) -> &'static str {
        if self.colon == ":" { "" } else { " " }
    }

    fn member(&self, member: &Member, gap: &str) -> String {
        let value = self.value(&member.value, gap);
        match member.spelling {
            "" => format!("{}{}{value}", quoted(&member.name), self.colon),
            spelling => format!("{spelling}{}{value}", self.colon),
        }
    }

    /// `gap` is the white space before the member that has this value.
    fn value(&self, value: &NewValue, gap: &str) -> String {
        let inner = || self.inner_gap(gap);
        match value {
            NewValue::Text(text, _) => quoted(text),
            NewValue::Null => "null".into(),
            NewValue::Raw(raw) => (*raw).into(),
            NewValue::Map(members) => {
                let members = members.iter().map(|member| self.member(member, &inner()));
                format!("{{{}}}", self.inside(members.collect(), gap))
            }
            NewValue::List(items) => {
                let items = items.iter().map(|item| self.value(item, &inner()));
                format!("[{}]", self.inside(items.collect(), gap))
            }
        }
    }

    /// The white space before the children of a member that follows `gap`.
    fn inner_gap(&self, gap: &str) -> String {
        match self.indent {
            Some(indent) if gap.contains('\n') => format!("{gap}{indent}"),
            _ => self.space().into(),
        }
    }

    /// What stands between the brackets of a collection.
    fn inside(&self, children: Vec<String>, gap: &str) -> String {
        let inner = self.inner_gap(gap);
        let joined = children.join(&format!(",{inner}"));
        let has_lines = inner.contains('\n') && !children.is_empty();
        if has_lines { format!("{inner}{joined}{gap}") } else { joined }
    }
}

/// `text` as a JSON string.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The text of `tree` with `changes`, which are written in `style`.
pub fn apply(tree: &Tree, changes: &Changes, style: &JsonStyle) -> String {
    let mut splices = Splices::default();
    let gap_of = |id| match id {
        ROOT if tree.text.contains('\n') => line_end(tree.text),
        ROOT => style.line_end,
        _ => gap_before(tree.text, tree[id].start),
    };
    for (id, value) in &changes.replaced {
        splices.replace(tree[*id].span.clone(), style.value(value, gap_of(*id)));
    }
    for (&id, change) in &changes.collections {
        let write = |member: &Member, gap: &str| match tree[id].value {
            NodeValue::Map => style.member(member, gap),
            _ => style.value(&member.value, gap),
        };
        if tree.has_children(id) {
            flow::rearrange(tree, id, change, style.space(), write, &mut splices);
        } else {
            let inner_gap = style.inner_gap(gap_of(id));
            let added = change.arrange(tree, id).appended;
            let members = added.iter().map(|member| write(member, &inner_gap)).collect();
            let span = &tree[id].span;
            splices.replace(span.start + 1..span.end - 1, style.inside(members, gap_of(id)));
        }
    }
    splices.apply(tree.text)
}
