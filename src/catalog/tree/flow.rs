//! Adds to and removes from a collection with brackets and commas, in JSON or YAML.

use super::change::{Member, Rearranged};
use super::node::{Id, Tree};
use crate::catalog::splice::Splices;

/// No editor indents further, and each new member would repeat it.
const MAX_GAP: usize = 1024;

/// The line end and indent before byte `offset`, or the spaces if it does not begin a line.
pub fn gap_before(text: &str, offset: usize) -> &str {
    let before = text.get(..offset).unwrap_or_default();
    let code = before.trim_end_matches([' ', '\t']);
    let code = code.strip_suffix('\n').unwrap_or(code);
    let gap = &before[code.strip_suffix('\r').unwrap_or(code).len()..];
    gap.get(..MAX_GAP).unwrap_or(gap)
}

/// `write` is given a member and the gap that goes before it. `space` follows a comma on one line.
pub fn rearrange(
    tree: &Tree,
    parent: Id,
    change: &Rearranged,
    space: &str,
    write: impl Fn(&Member, &str) -> String,
    splices: &mut Splices,
) {
    let (slots, appended) = change.slots(tree, parent);
    let (Some(first), Some(last)) = (slots.first(), slots.last()) else { return };
    let gap = Some(gap_before(tree.text, tree[last.id].start)).filter(|gap| gap.contains('\n'));
    let gap = gap.unwrap_or(space);
    let appended: Vec<String> = appended.iter().map(|member| write(member, gap)).collect();
    let end = tree[last.id].span.end;

    let Some(last_kept) = slots.iter().rposition(|slot| !slot.is_removed) else {
        let span = &tree[parent].span;
        let inside = span.start + 1..span.end.saturating_sub(1);
        let range = if appended.is_empty() { inside } else { tree[first.id].start..end };
        return splices.replace(range, appended.join(&format!(",{gap}")));
    };
    for (slot, next) in slots[..last_kept].iter().zip(&slots[1..]) {
        if slot.is_removed {
            splices.replace(tree[slot.id].start..tree[next.id].start, "");
        }
    }
    for slot in &slots {
        for member in &slot.preceded_by {
            splices.insert(tree[slot.id].start, format!("{},{gap}", write(member, gap)));
        }
    }
    let tail: String = appended.iter().flat_map(|member| [",", gap, member]).collect();
    splices.replace(tree[slots[last_kept].id].span.end..end, tail);
}
