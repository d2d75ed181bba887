//! Lays out the prose inside a mark: a title, a caption, the words of a link.

use super::scan::{self, Field, Grammar, Notation};
use crate::document::front_matter::yaml;
use crate::document::prose::{Draft, Span, slice, value};
use crate::message::{Layout, Part};

/// To the parser a title is a heading, in which no other block can start.
const HEADING: &str = "# ";

/// The mark at `span` of `text`, with its `fields` as prose.
pub fn content(text: &str, span: &Span, fields: &[Field], grammar: Grammar) -> Layout {
    let mut draft = Draft::new(text, span.start);
    for field in fields {
        let written = slice(text, &field.span);
        let layout = match field.notation {
            Notation::Markdown => {
                title(written, grammar).unwrap_or_else(|| Layout::copied(written))
            }
            Notation::Argument => argument(written),
            Notation::YamlPair => yaml::pair_layout(written),
        };
        draft.put(field.span.clone(), layout);
    }
    draft.finish(span.end)
}

fn title(written: &str, grammar: Grammar) -> Option<Layout> {
    let heading = format!("{HEADING}{written}");
    let findings = scan::inline_text(&heading, grammar).ok()?;
    let mut draft = Draft::new(&heading, HEADING.len());
    super::lay_out(&heading, findings, grammar, &mut draft).ok()?;
    let layout = draft.finish(heading.len());
    layout.parts.iter().any(|part| matches!(part, Part::Prose(_))).then_some(layout)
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
