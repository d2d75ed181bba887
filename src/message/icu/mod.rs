//! ICU MessageFormat.

mod choice;
mod escape;
mod parse;
#[cfg(test)]
mod tests;

pub(super) use choice::choice;
pub(super) use escape::{append, escape, quote};
pub(super) use parse::{Flavour, parse};

use super::Layout;
use super::dialect::{Syntax, tree};

/// The layout of a valid message that has a plural, select or selectordinal.
pub fn layout(text: &str) -> Option<Layout> {
    if !text.contains("plural") && !text.contains("select") {
        return None;
    }
    let (flavour, nodes) = [Flavour::FormatJs, Flavour::Classic]
        .into_iter()
        .find_map(|flavour| Some((flavour, parse(text, flavour).ok()?)))?;
    tree::choices(&nodes).next()?;
    Some(Syntax::icu(flavour).layout(text, &nodes, None))
}
