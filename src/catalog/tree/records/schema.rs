//! What one format's records are made of.

use crate::catalog::edits::OwnedEdit;
use crate::catalog::tree::node::{NodeId, Tree};

/// The member that names an item of a list of records.
pub const ID: &str = "id";
/// The member that holds a note for translators.
pub const DESCRIPTION: &str = "description";
/// The plural form that a lone text counts as.
pub const OTHER: &str = "other";

/// The members of a format's records.
pub struct RecordSchema {
    /// The members that may hold a record's text. A new record gets the first.
    pub text_fields: &'static [&'static str],
    /// Whether a plain text may stand in place of a record.
    pub allows_plain_texts: bool,
    /// go-i18n's way: a record may hold plural forms, and records may stand in nested groups.
    pub has_plural_forms: bool,
    /// The members that a new translation takes over from the source's record.
    pub copied_fields: &'static [&'static str],
    /// What else an existing translation needs of the source's record when its text changes. The
    /// keys of these edits are paths in the target's tree.
    pub updates: fn(in_target: NodeInTree, in_source: NodeInTree) -> Vec<OwnedEdit>,
}

/// A node, with its tree.
#[derive(Clone, Copy)]
pub struct NodeInTree<'a> {
    pub tree: &'a Tree<'a>,
    pub id: NodeId,
}
