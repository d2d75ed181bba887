//! HTML: every block's text is a passage, in which inline tags are tokens.

mod attributes;
mod elements;
mod links;
mod reader;
mod tokens;
mod write;

pub use attributes::is_prose_name;
pub use elements::{is_block, is_component, is_void};
pub use links::{declare_language, links, page_links};
pub use reader::HtmlReader;
pub use tokens::{HtmlAttribute, HtmlTag, HtmlToken, tag_name, tokens};

use super::DocumentError;
use super::prose::{LayoutBuilder, SourceText};
use crate::message::Role;

/// Lays out `text` from `start`, where its front matter ends.
pub fn lay_out(text: &str, start: usize, builder: &mut LayoutBuilder) -> Result<(), DocumentError> {
    HtmlReader::new(&SourceText::html(text)).blocks(start..text.len(), Role::Break, builder)
}
