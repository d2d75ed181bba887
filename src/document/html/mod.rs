//! HTML: every block's text is a passage, in which inline tags are tokens.

mod attributes;
mod elements;
mod reader;
mod tokens;
mod write;

pub use reader::Reader;

use super::DocumentError;
use super::prose::{Draft, Source};
use crate::message::{Layout, Role};

pub fn layout(text: &str) -> Result<Layout, DocumentError> {
    let source = Source::html(text);
    let mut draft = Draft::new(text, 0);
    Reader::new(&source).blocks(0..text.len(), Role::Break, &mut draft)?;
    Ok(draft.finish(text.len()))
}
