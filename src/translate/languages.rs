//! The two languages of a job.

use crate::language::Language;
use crate::libretranslate::Pair;

/// The language that a job translates from, and the one that it translates into.
#[derive(Clone, Default)]
pub struct Languages {
    /// It is the neutral language until it has been detected.
    pub source: Language,
    pub target: Language,
    /// Whether the instance takes both for one language, and so echoes everything.
    pub are_same: bool,
}

impl Languages {
    /// The languages whose codes are sent to LibreTranslate.
    pub fn of(pair: &Pair) -> Self {
        Self {
            source: pair.source.as_deref().map(Language::of).unwrap_or_default(),
            target: Language::of(&pair.target),
            are_same: pair.is_one_language(),
        }
    }
}
