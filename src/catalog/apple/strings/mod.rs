//! `.strings` files: `"key" = "value";`.

mod scan;

#[cfg(test)]
mod tests;
mod write;

use super::stringsdict::StringsDict;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::splice::Splices;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use scan::{StringsFile, quoted};

/// The format `apple-strings`.
pub struct AppleStrings;

impl Format for AppleStrings {
    fn id(&self) -> &'static str {
        "apple-strings"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["strings"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Apple
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let mut entries = Vec::new();
        for (key, statements) in StringsFile::scan(file.text)?.by_key() {
            let Some(last) = statements.last() else { continue };
            let entry = Entry::new(key, &last.value, last.span.start);
            entries.push(Entry { description: last.description(), ..entry });
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        write::write(target, source, edits)
    }

    fn companion(&self) -> Option<&'static dyn Format> {
        Some(&StringsDict)
    }
}

impl KeyEditing for AppleStrings {
    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::BLOCK)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let mut splices = Splices::default();
        for statement in StringsFile::scan(file.text)?.statements {
            if statement.key == renaming.from {
                splices.replace(statement.span.start..statement.key_end, quoted(renaming.to));
            }
        }
        Ok(Some(splices.apply(file.text)))
    }
}
