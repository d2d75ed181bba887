//! What planning one choice gives: its branches in the target, each made from one of the source's.

use crate::message::SourceMessage;
use crate::message::plural::LocaleForms;
use crate::message::syntax::PluralConventions;
use crate::message::tree::{Branch, Choice};

/// A choice of a source string, and the language to plan it for.
#[derive(Clone, Copy)]
pub struct ChoiceToPlan<'a> {
    pub source: &'a SourceMessage,
    pub choice: &'a Choice,
    pub target: &'a LocaleForms,
    pub new_categories: NewCategories,
}

/// What to do about the plural categories that the target's language has, and the source lacks.
/// It does not reach forms that are picked by their place, since a program fails without those.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NewCategories {
    Add,
    /// The general plural then serves their counts.
    LeaveOut,
}

impl ChoiceToPlan<'_> {
    /// How the source's platform treats plurals.
    pub fn plurals(&self) -> &'static PluralConventions {
        &self.source.dialect().definition().plurals
    }
}

/// The branches of a choice in the target, in order.
pub struct BranchPlan<'a> {
    pub branches: Vec<PlannedBranch<'a>>,
    /// Whether the source has no wording for one of them.
    pub has_guess: bool,
}

/// A branch of the source, with what changes in it.
pub struct PlannedBranch<'a> {
    pub from: &'a Branch,
    pub new_key: Option<String>,
    pub new_body: Option<String>,
}

impl<'a> PlannedBranch<'a> {
    /// The branch as it is.
    pub fn copied(from: &'a Branch) -> Self {
        Self { from, new_key: None, new_body: None }
    }

    /// The branch's wording under another key.
    pub fn renamed(from: &'a Branch, key: &str) -> Self {
        Self { from, new_key: Some(key.into()), new_body: None }
    }

    /// The branch's key with another wording.
    pub fn reworded(from: &'a Branch, body: String) -> Self {
        Self { from, new_key: None, new_body: Some(body) }
    }
}
