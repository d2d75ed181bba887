//! Adds to and removes from a collection with brackets and commas, which YAML calls *flow style*.
//! JSON has no other, and TOML has it too.

use super::change::{Arrangement, CollectionChange, Member};
use super::node::{NodeId, Tree};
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

/// Makes `change` to the collection `parent`, which has children. `write` spells a new member,
/// given the gap that goes before it. `space` is the gap in a collection that is on one line.
pub fn rearrange(
    tree: &Tree,
    parent: NodeId,
    change: &CollectionChange,
    space: &str,
    write: impl Fn(&Member, &str) -> String,
    splices: &mut Splices,
) {
    let Arrangement { children, appended } = change.arrange(tree, parent);
    let (Some(first), Some(last)) = (children.first(), children.last()) else { return };
    let last_gap = gap_before(tree.text, tree[last.id].start);
    let gap = if last_gap.contains('\n') { last_gap } else { space };
    let appended: Vec<String> = appended.iter().map(|member| write(member, gap)).collect();
    let end = tree[last.id].span.end;

    let Some(last_kept) = children.iter().rposition(|child| !child.is_removed) else {
        if appended.is_empty() {
            let with_brackets = &tree[parent].span;
            splices.remove(with_brackets.start + 1..with_brackets.end.saturating_sub(1));
        } else {
            splices.replace(tree[first.id].start..end, appended.join(&format!(",{gap}")));
        }
        return;
    };
    // A child before the last one that stays goes with the comma after it.
    for (child, next) in children[..last_kept].iter().zip(&children[1..]) {
        if child.is_removed {
            splices.remove(tree[child.id].start..tree[next.id].start);
        }
    }
    for child in &children {
        for member in &child.preceded_by {
            splices.insert(tree[child.id].start, format!("{},{gap}", write(member, gap)));
        }
    }
    // The children after it go with the commas before them, and the new ones take their place.
    let tail: String = appended.iter().flat_map(|member| [",", gap, member]).collect();
    splices.replace(tree[children[last_kept].id].span.end..end, tail);
}
