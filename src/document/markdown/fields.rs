//! Lays out the prose inside a mark: a title, a caption, the words of a link.

use super::inline::Leaf;
use super::scan::{self, Field, Notation};
use crate::document::front_matter::yaml;
use crate::document::prose::{Draft, Span, slice, value};
use crate::message::Layout;
use std::rc::Rc;

/// To the parser a title is a heading, in which no other block can start.
const HEADING: &str = "# ";

/// The mark at `span` of `text`, with its `fields` as prose. Only the mark of a block, which comes
/// with the `leaf` of its page, can hold Markdown.
pub fn content(text: &str, span: &Span, fields: &[Field], leaf: Option<Leaf>) -> Layout {
    let mut draft = Draft::new(text, span.start);
    for field in fields {
        let written = slice(text, &field.span);
        let layout = match field.notation {
            Notation::Markdown => leaf
                .and_then(|leaf| title(written, leaf))
                .unwrap_or_else(|| Layout::copied(written)),
            Notation::Argument => argument(written),
            Notation::YamlPair => yaml::pair_layout(written),
        };
        draft.put(field.span.clone(), layout);
    }
    draft.finish(span.end)
}

fn title(written: &str, leaf: Leaf) -> Option<Layout> {
    let heading = format!("{HEADING}{written}");
    let findings = scan::inline_text(&heading, leaf.grammar).ok()?;
    let mut draft = Draft::new(&heading, HEADING.len());
    super::lay_out(&heading, findings, leaf.grammar, Some(Rc::clone(leaf.labels)), &mut draft)
        .ok()?;
    Some(draft.finish(heading.len()))
}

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
        (!breaks_out && delimiters(words) == known)
            .then(|| format!("{quote}{}{quote}", words.replace(quote, &escaped)))
    })
}
