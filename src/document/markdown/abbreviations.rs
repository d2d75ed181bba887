//! A page's own abbreviations stay as they are, or they would lose the tooltips that it defines.

use crate::document::prose::{ItemKind, ProseItem, slice, tail};
use crate::message::Role;

/// More than a page defines. Each costs a search through the whole page.
const MAX_ABBREVIATIONS: usize = 200;

/// `marks`, which are in order, with one more for each use of `abbreviations` in `text`.
pub fn added(mut marks: Vec<ProseItem>, text: &str, abbreviations: &[String]) -> Vec<ProseItem> {
    let mut uses = Vec::new();
    for abbreviation in abbreviations.iter().take(MAX_ABBREVIATIONS).filter(|one| !one.is_empty()) {
        for (start, _) in text.match_indices(abbreviation.as_str()) {
            let span = start..start + abbreviation.len();
            // Beside such a sign it is part of a name, a path or a tag.
            let joins = |c: char| c.is_alphanumeric() || "_/<#@=".contains(c);
            let is_word = !slice(text, &(0..start)).ends_with(joins)
                && !tail(text, span.end).starts_with(joins);
            let next_mark = marks.get(marks.partition_point(|mark| mark.span.end <= start));
            if is_word && next_mark.is_none_or(|mark| mark.span.start >= span.end) {
                uses.push(ProseItem::new(span, ItemKind::Token(Role::Word)));
            }
        }
    }
    marks.append(&mut uses);
    marks.sort_by_key(|mark| mark.span.start);
    marks.dedup_by(|next, kept| next.span.start < kept.span.end);
    marks
}
