//! What the syntaxes of a tree have in common.
//!
//! A `model` is the tree of the source. Writers follow it in all that the target does not show yet,
//! such as its indent.

use super::change::Changes;
use super::node::Tree;
use super::plan::{self, EditTree};
use crate::catalog::{CatalogError, Edit, File};

/// JSON, YAML, TOML or PHP: how a tree is read from text, and changes are written into it.
pub trait TreeSyntax {
    /// A blank text has an empty root.
    fn parse<'t>(&self, text: &'t str) -> Result<Tree<'t>, CatalogError>;

    /// A file with nothing in it yet, laid out as `model` is.
    fn new_file(&self, model: &Tree) -> String;

    /// The text of `tree` with `changes`. What it does not show of the layout is taken from
    /// `model`.
    fn apply(&self, tree: &Tree, changes: &Changes, model: &Tree) -> String;

    /// A member's name as it is written.
    fn spell_name(&self, name: &str) -> String;

    /// The text to edit: `target`, or a new file if that is blank.
    fn text_or_new(&self, target: File, model: &Tree) -> String {
        if target.is_blank() { self.new_file(model) } else { target.text.into() }
    }

    /// `target` with `edits` made, whose keys are paths in the tree.
    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        let model = self.parse(source.text)?;
        let edits = EditTree::new(None, edits)?;
        plan::repeat_until_done(self.text_or_new(target, &model), |text| {
            let tree = self.parse(text)?;
            let changes = plan::changes(&tree, &model, None, &edits)?;
            Ok(self.apply_if_any(&tree, &changes, &model))
        })
    }

    /// As [`Self::apply`], but `None` if there are no changes.
    fn apply_if_any(&self, tree: &Tree, changes: &Changes, model: &Tree) -> Option<String> {
        if changes.is_empty() { None } else { Some(self.apply(tree, changes, model)) }
    }
}
