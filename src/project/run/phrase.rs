//! What makes two keys' source strings one thing to translate.

use crate::message::Dialect;
use crate::message::planner::NewCategories;
use crate::project::state::Slot;

/// Keys with the same phrase can share a translation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Phrase<'s> {
    pub text: &'s str,
    pub languages: LanguagePair<'s>,
    /// The count that a plural form is worded for.
    sample: Option<u8>,
    dialect: Dialect,
    new_categories: NewCategories,
    /// Set where the text depends on its place, and so is shared with no other key.
    own_entry: Option<OwnEntry<'s>>,
}

/// The codes that LibreTranslate is asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LanguagePair<'s> {
    pub source: &'s str,
    pub target: &'s str,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct OwnEntry<'s> {
    catalog: &'s str,
    key: &'s str,
}

impl<'s> Phrase<'s> {
    /// What `slot` needs translated into `locale`.
    pub fn of(slot: &Slot<'s>, locale: &'s str) -> Self {
        let (set, entry) = (slot.source.set(), slot.source_entry());
        let stands_alone = slot.source.document.is_some() || !entry.locked.is_empty();
        let own_entry = OwnEntry { catalog: &slot.source.catalog.name, key: &entry.key };
        Self {
            text: &entry.value,
            languages: LanguagePair {
                source: set.instance_code(&set.source_locale),
                target: set.instance_code(locale),
            },
            sample: slot.form.sample,
            dialect: slot.translated_from.message.dialect(),
            new_categories: set.new_categories(),
            own_entry: if stands_alone { Some(own_entry) } else { None },
        }
    }
}
