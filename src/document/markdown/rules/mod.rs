//! The pieces of syntax that flavors add to CommonMark. Each rule is a function, which a flavor's
//! definition lists.

pub mod admonitions;
mod arguments;
pub mod blocks;
pub mod hugo;
pub mod inlines;
pub mod liquid;
pub mod math;
pub mod mdx;
pub mod myst;
pub mod tags;

use super::scan::{Field, Line, Notation};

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

/// The field of a title with which `line` ends.
fn title(line: &Line, title: &str) -> Vec<Field> {
    let span = line.start_of(title.trim_start())..line.end();
    vec![Field { span, notation: Notation::Markdown }]
}
