//! Lays out the prose inside a mark: a title, a caption, the words of a link.

use super::scan::{FieldNotation, ProseField};
use crate::document::front_matter::yaml;
use crate::document::prose::{LayoutBuilder, Span, slice, value};
use crate::message::Layout;

/// The mark at `span` of `text`, with its `fields` as prose. `read_markdown` lays out a field of
/// Markdown, which is copied where that gives `None`.
pub fn content(
    text: &str,
    span: &Span,
    fields: &[ProseField],
    read_markdown: impl Fn(&str) -> Option<Layout>,
) -> Layout {
    let mut builder = LayoutBuilder::new(text, span.start);
    for field in fields {
        let written = slice(text, &field.span);
        let layout = match field.notation {
            FieldNotation::Markdown => {
                read_markdown(written).unwrap_or_else(|| Layout::copied(written))
            }
            FieldNotation::Argument => argument(written),
            FieldNotation::YamlPair => yaml::pair_layout(written),
        };
        builder.put(field.span.clone(), layout);
    }
    builder.finish(span.end)
}

/// Lays out the value of a shortcode's argument. One without quotes gets them with its translation.
fn argument(written: &str) -> Layout {
    let given = written.chars().next().filter(|c| "\"'`".contains(*c));
    let quote = given.unwrap_or('"');
    let inside = if given.is_some() { slice(written, &(1..written.len() - 1)) } else { written };
    let escaped = format!("\\{quote}");
    let words = inside.replace(&escaped, &quote.to_string());
    let delimiters =
        |words: &str| ["%}", "{%", "{{", "}}"].map(|delimiter| words.matches(delimiter).count());
    let known = delimiters(&words);
    value::layout(written, &words, move |words| {
        // Between backticks nothing can be escaped.
        let breaks_out = words.ends_with('\\') || quote == '`' && words.contains('`');
        if breaks_out || delimiters(words) != known {
            return None;
        }
        Some(format!("{quote}{}{quote}", words.replace(quote, &escaped)))
    })
}
