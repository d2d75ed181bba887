//! Laravel's language files: PHP that returns an array. It is parsed, and never run.
//!
//! A value that is code, such as a call or a string with a variable in it, is no entry. It is
//! hidden in the tree, so that it is neither translated, copied nor removed.

mod parser;
mod scanner;
mod string;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::HashMap;

use super::change::Changes;
use super::node::{NodeId, NodeValue, Quoting, ROOT, Tree};
use super::syntax::TreeSyntax;
use super::{entries, key, rename};
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten, is_list_item};
use crate::catalog::splice::line_end;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;

/// The format `php-array`.
pub struct PhpArray;

impl Format for PhpArray {
    fn id(&self) -> &'static str {
        "php-array"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["php"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Laravel
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        entries::read(&Php.parse(file.text)?, ROOT, |_, _| {})
    }

    /// Leaves out what a target has where the source has code, so that it is not taken for an
    /// orphan.
    fn read_target(&self, target: File, source: File) -> Result<Vec<Entry>, CatalogError> {
        let code = CodeMembers::of(&Php.parse(source.text)?);
        let mut entries = self.read(target)?;
        entries.retain(|entry| code.around(&entry.key).is_none());
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let tree = Php.parse(target.text)?;
        let code = CodeMembers::of(&tree);
        for edit in edits.iter().filter(|edit| edit.value.is_some()) {
            if let Some(id) = code.around(edit.key) {
                let cause =
                    format!("{:?} is PHP code here, not a plain string; edit it by hand", edit.key);
                return Err(tree.invalid(id, cause));
            }
        }
        Php.write(target, source, edits)
    }
}

impl KeyEditing for PhpArray {
    fn is_message_part(&self, suffix: &str) -> bool {
        is_list_item(suffix)
    }

    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::SLASHES)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        Ok(rename::in_place(&Php, &Php.parse(file.text)?, ROOT, renaming.moves))
    }
}

/// The syntax of a file that returns an array.
pub struct Php;

impl TreeSyntax for Php {
    fn parse<'t>(&self, text: &'t str) -> Result<Tree<'t>, CatalogError> {
        parser::parse(if text.trim().is_empty() { "<?php return [];" } else { text })
    }

    fn new_file(&self, model: &Tree) -> String {
        let is_strict = model.text[..model[ROOT].start].contains("declare(strict_types=1);");
        let declaration = if is_strict { "declare(strict_types=1);\n\n" } else { "" };
        let [open, close] = writer::brackets(model);
        format!("<?php\n\n{declaration}return {open}{close};\n").replace('\n', line_end(model.text))
    }

    fn apply(&self, tree: &Tree, changes: &Changes, model: &Tree) -> String {
        writer::apply(tree, changes, model)
    }

    fn spell_name(&self, name: &str) -> String {
        string::quoted(name, Quoting::Single)
    }
}

/// The members of a file whose values are code, by their keys.
struct CodeMembers(HashMap<String, NodeId>);

impl CodeMembers {
    fn of(tree: &Tree) -> Self {
        let is_code =
            |&id: &NodeId| tree[id].is_hidden && matches!(tree[id].value, NodeValue::Other(_));
        let members = tree.ids_below_root().filter(is_code);
        Self(members.map(|id| (key::join(tree.names_to(id)), id)).collect())
    }

    /// The code that stands at `key` or above it.
    fn around(&self, key: &str) -> Option<NodeId> {
        if self.0.is_empty() {
            return None;
        }
        let ends = key.match_indices('.').map(|(dot, _)| dot).chain([key.len()]);
        ends.filter_map(|end| self.0.get(&key[..end])).next().copied()
    }
}
