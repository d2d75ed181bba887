//! Replacements in the text of a page.

use crate::document::prose::{Span, slice};

/// New text for a span of a page.
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

/// `text` with `edits` made. Of two that overlap, only the earlier is.
pub fn apply(text: &str, mut edits: Vec<TextEdit>) -> String {
    edits.sort_by_key(|edit| edit.span.start);
    let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        if edit.span.start >= done {
            edited += slice(text, &(done..edit.span.start));
            edited += &edit.text;
            done = edit.span.end;
        }
    }
    edited + slice(text, &(done..text.len()))
}
