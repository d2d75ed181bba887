//! TOML. Its tables are the maps of a tree, wherever in the file their parts stand.

mod parser;
mod scalar;
#[cfg(test)]
mod tests;
mod writer;

use super::change::Changes;
use super::node::{ROOT, Tree};
use super::syntax::Syntax;
use super::{entries, plurals, rename};
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms, cldr_forms};
use crate::message::Dialect;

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
        cldr_forms(target.locale, |group, category| format!("{group}.{category}"))
    }
}

impl KeyEditing for Toml {
    fn is_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::HASH)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        Ok(rename::in_place(&TomlSyntax, &TomlSyntax.parse(file.text)?, ROOT, renaming.moves))
    }
}

pub struct TomlSyntax;

impl Syntax for TomlSyntax {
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
