//! TOML. Its tables are the maps of a tree, wherever in the file their parts stand.

mod parser;
mod scalar;
#[cfg(test)]
mod tests;
mod writer;

use super::change::Changes;
use super::node::{ROOT, Tree};
use super::syntax::TreeSyntax;
use super::{entries, plurals, rename};
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::plural_keys::nested_forms;
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms};
use crate::message::Dialect;

/// The format `toml`.
pub struct Toml;

impl Format for Toml {
    fn id(&self) -> &'static str {
        "toml"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["toml"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Generic
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let mut entries = entries::read(&TomlSyntax.parse(file.text)?, ROOT, |_, _| {})?;
        plurals::mark_groups(&mut entries, '.', file.locale);
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        TomlSyntax.write(target, source, edits)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        nested_forms(target.locale)
    }
}

impl KeyEditing for Toml {
    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::HASH)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        Ok(rename::in_place(&TomlSyntax, &TomlSyntax.parse(file.text)?, ROOT, renaming.moves))
    }
}

/// Any TOML document.
pub struct TomlSyntax;

impl TreeSyntax for TomlSyntax {
    fn parse<'t>(&self, text: &'t str) -> Result<Tree<'t>, CatalogError> {
        parser::parse(text)
    }

    fn new_file(&self, _model: &Tree) -> String {
        String::new()
    }

    fn apply(&self, tree: &Tree, changes: &Changes, model: &Tree) -> String {
        writer::apply(tree, changes, model)
    }

    fn spell_name(&self, name: &str) -> String {
        scalar::name(name)
    }
}
