//! Mozilla's Fluent. A value is keyed `id`, an attribute `id.name`, and a term's id keeps its `-`.

mod nesting;
mod pattern;
mod scan;
#[cfg(test)]
mod tests;
mod write;

use super::lines::unless_blank;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

/// Attributes that hold a key or CSS, by Mozilla's conventions.
const NOT_PROSE: [&str; 4] = ["key", "keycode", "style", "commandkey"];

/// The format `fluent`.
pub struct Fluent;

impl Format for Fluent {
    fn id(&self) -> &'static str {
        "fluent"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ftl"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Fluent
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let text = unless_blank(file.text);
        let mut entries = Vec::new();
        for message in scan::messages(text)? {
            let description = message.description();
            for part in &message.parts {
                let Some(value) = part.value(text) else { continue };
                entries.push(Entry {
                    description: description.clone(),
                    is_not_prose: is_not_prose(message.id, part.name),
                    ..Entry::new(scan::key(message.id, part.name), value, part.pattern.start)
                });
            }
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        write::write(target, source, edits)
    }
}

impl KeyEditing for Fluent {
    fn is_message_part(&self, suffix: &str) -> bool {
        suffix.starts_with('.')
    }

    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::HASH)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let messages = scan::messages(file.text)?;
        let Some(message) = messages.iter().find(|it| it.id == renaming.from) else {
            return Ok(None);
        };
        let start = message.span.start + message.comment.len();
        let end = start + message.id.len();
        Ok(Some([&file.text[..start], renaming.to, &file.text[end..]].concat()))
    }
}

/// Whether a part of the message `id` is for code to read. The value's `attribute` is empty.
fn is_not_prose(id: &str, attribute: &str) -> bool {
    // A term's attributes are grammar, such as its gender, for other messages to select by.
    let is_grammar = scan::is_term(id) && !attribute.is_empty();
    let is_brand = scan::is_term(id) && id.contains("brand");
    let is_access_key = attribute.to_ascii_lowercase().ends_with("accesskey");
    is_grammar || is_brand || is_access_key || NOT_PROSE.contains(&attribute)
}
