//! Mozilla's Fluent. A value is keyed `id`, an attribute `id.name`, and a term's id keeps its `-`.

mod nesting;
mod pattern;
mod scan;
#[cfg(test)]
mod tests;
mod write;

use self::scan::Part;
use super::lines::unless_blank;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

/// Fluent falls back to another locale by whole messages, and shows nothing for a part that one
/// lacks. So until a part is translated, the source's text stands in, as the only variant of this.
const STAND_IN: &str = r#"{ "untranslated" ->"#;

/// Attributes that hold a key or CSS, by Mozilla's conventions.
const NOT_PROSE: [&str; 4] = ["key", "keycode", "style", "commandkey"];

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
        let (text, mut entries) = (unless_blank(file.text), Vec::new());
        for message in scan::messages(text)? {
            let notes: Vec<_> =
                message.comment.lines().map(|line| line.get(2..).unwrap_or_default()).collect();
            for part in &message.parts {
                let Some(value) = value_of(text, part) else { continue };
                // A term's attributes are grammar, such as its gender, for other messages to select by.
                let is_grammar = message.id.starts_with('-') && !part.name.is_empty();
                let is_brand = message.id.starts_with('-') && message.id.contains("brand");
                let is_access_key = part.name.to_ascii_lowercase().ends_with("accesskey");
                entries.push(Entry {
                    key: key(message.id, part.name),
                    value,
                    offset: part.pattern.start,
                    description: (!notes.is_empty()).then(|| notes.join("\n")),
                    is_not_prose: is_grammar
                        || is_brand
                        || is_access_key
                        || NOT_PROSE.contains(&part.name),
                    ..Entry::default()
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
    fn is_part(&self, suffix: &str) -> bool {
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
        Ok(Some(
            [&file.text[..start], renaming.to, &file.text[start + message.id.len()..]].concat(),
        ))
    }
}

fn key(id: &str, attribute: &str) -> String {
    if attribute.is_empty() { id.into() } else { format!("{id}.{attribute}") }
}

/// `None` where there is no pattern, or only a stand-in.
fn value_of(text: &str, part: &Part) -> Option<String> {
    let source = &text[part.pattern.clone()];
    (!source.is_empty() && !source.trim_start().starts_with(STAND_IN))
        .then(|| pattern::value(source))
}
