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
pub use reader::Reader;
pub use tokens::{Attribute, Tag, Token, tag_name, tokens};

use super::DocumentError;
use super::prose::{Draft, Source};
use crate::message::Role;

/// Lays out `text` from `start`, where its front matter ends.
pub fn lay_out(text: &str, start: usize, draft: &mut Draft) -> Result<(), DocumentError> {
    Reader::new(&Source::html(text)).blocks(start..text.len(), Role::Break, draft)
}
