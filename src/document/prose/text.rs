//! Spans and lines of a text, taken without a panic.

use std::borrow::Cow;

/// A range of byte offsets in a text.
pub type Span = std::ops::Range<usize>;

/// The text at `span`. Spans come from parsers, and a wrong one must not end the call.
pub fn slice<'t>(text: &'t str, span: &Span) -> &'t str {
    text.get(span.clone()).unwrap_or_default()
}

/// The text from `start` on, or nothing if that is no offset of it.
pub fn tail(text: &str, start: usize) -> &str {
    text.get(start..).unwrap_or_default()
}

/// Each line's span, without its line end.
pub fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = start..start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        start = line.end + if tail(text, line.end).starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// `text` at the same length, with a line feed for each carriage return that ends a line alone.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let mut view = Cow::Borrowed(text);
    for (at, _) in text.match_indices('\r') {
        if !tail(text, at + 1).starts_with('\n') {
            view.to_mut().replace_range(at..=at, "\n");
        }
    }
    view
}
