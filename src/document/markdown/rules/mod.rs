//! The pieces of syntax that flavors add to CommonMark. Each rule is a function, which a flavor's
//! definition lists. Where its syntax stands, a rule marks it with the scanner and gives the offset
//! at which the scan goes on. Anywhere else it gives `None`, and the next rule is tried.

pub mod admonitions;
mod arguments;
pub mod blocks;
pub mod hugo;
pub mod inlines;
mod javascript;
pub mod liquid;
pub mod math;
pub mod mdx;
pub mod myst;
pub mod tags;

use super::scan::{ContentLine, FieldNotation, ProseField};

/// A template's tag whose closer is still to come.
struct Opener<'t> {
    name: &'t str,
    start: usize,
}

/// The length of the name that `text` starts with. It may hold letters, digits and `signs`.
fn name_length(text: &str, signs: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && !signs.contains(c)).unwrap_or(text.len())
}

/// Whether `text` holds words, and no sign that Markdown would read where the flavor does not.
fn is_plain(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !text.contains(['*', '_', '`', '<', '[', '\\', '{', '$'])
}

/// The one field of a `line` that ends with `title`.
fn title(line: &ContentLine, title: &str) -> Vec<ProseField> {
    let span = line.start_of(title.trim_start())..line.end();
    vec![ProseField { span, notation: FieldNotation::Markdown }]
}
