//! What becomes of an orphan: a value whose key the source no longer has.

use super::options::TidyOptions;
use crate::project::lock::Origin;
use crate::project::state::{Orphan, Target, protects};

/// What a run does with an orphan, and how it reports that.
#[derive(Clone, Copy)]
pub enum OrphanFate {
    /// It is nobody's translation, and stays without a word.
    Ignored,
    /// It is nobody's translation, and is removed without a word.
    Discarded,
    /// It stays, since the run does not prune.
    Kept,
    /// It stays, since it is a person's.
    Protected,
    Pruned,
    /// It is a paragraph of a page that is written anew. A person's text then stays in the lock.
    LeavesPage {
        is_by_person: bool,
    },
}

impl OrphanFate {
    pub fn of(target: &Target, orphan: &Orphan, options: TidyOptions) -> Self {
        let source = target.source;
        let origin = orphan.origin(source);
        let is_paragraph = source.document.is_some();
        if origin == Origin::Nobody {
            return if options.follows_keys && !is_paragraph {
                Self::Discarded
            } else {
                Self::Ignored
            };
        }
        if is_paragraph && target.is_due_for_rewriting() {
            return Self::LeavesPage { is_by_person: origin.may_be_a_person() };
        }
        // A source that was emptied by mistake must not empty every target.
        if is_paragraph || !options.prunes || source.entries.is_empty() {
            return Self::Kept;
        }
        if protects(source.set().human_edits, origin) { Self::Protected } else { Self::Pruned }
    }
}
