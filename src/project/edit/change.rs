//! What can be done to one entry, and the record that each leaves in the lock.

use super::refusal::EntryRefusal;
use crate::project::file_failure::FileFailure;
use crate::project::lock::{Notes, Origin, Record};
use crate::project::save::{EntryId, MarkUpdate, Save, SavePlan, SaveScope, TextUpdate, Update};
use crate::project::state::{Slot, Source, Translations};
use crate::project::{Project, ProjectError, ReviewReason};
use crate::runtime::Call;
use std::collections::HashMap;

/// Something to do to one entry.
pub struct EntryChange<'s> {
    /// The entry as it was when the change was asked for.
    pub slot: Slot<'s>,
    pub action: EntryAction,
}

/// What a change does.
pub enum EntryAction {
    /// LibreTranslate's text, or text that was reused or copied in its place.
    Translate {
        text: String,
        reasons: Vec<ReviewReason>,
        /// Whether a caller asked for it, to replace machine text that was in the review queue.
        is_second_try: bool,
    },
    /// A caller's own text.
    Edit { text: String },
    /// Makes the value a person's, and current.
    Approve { accepts_finding: bool },
    /// Removes the machine's text.
    Reject,
}

/// What became of one change.
pub type ChangeOutcome = Result<(), EntryRefusal>;

/// Saves `changes` to one locale, with one write of each file. Of two for one entry, the later
/// counts.
pub fn save_changes<'s>(
    project: &'s Project,
    locale: &'s str,
    changes: &[EntryChange<'s>],
    call: Call,
) -> Result<Vec<ChangeOutcome>, ProjectError> {
    if changes.is_empty() {
        return Ok(Vec::new());
    }
    let mut sources: Vec<&Source> = changes.iter().map(|change| change.slot.source).collect();
    sources.sort_by_key(|source| &source.catalog.name);
    sources.dedup_by(|one, other| std::ptr::eq(*one, *other));
    let save = Save { project, sources, locale, scope: SaveScope::Entries };
    let saved = save.commit(call, |translations| plan(changes, translations))?;
    let outcome = |planned: Result<EntryId, EntryRefusal>| {
        let entry = planned?;
        if let Some(error) = saved.unsaved.unwritable.get(&entry) {
            return Err(EntryRefusal::Format(error.clone()));
        }
        match saved.unsaved.failed.get(&entry.target) {
            Some(failure) => Err(EntryRefusal::File(failure.clone())),
            None => Ok(()),
        }
    };
    Ok(saved.outcome.into_iter().map(outcome).collect())
}

/// The updates for `changes`, and for each change its entry or why it is refused.
pub fn plan(
    changes: &[EntryChange],
    translations: &Translations,
) -> (SavePlan, Vec<Result<EntryId, EntryRefusal>>) {
    let mut updates = HashMap::new();
    let mut outcomes = Vec::new();
    for change in changes {
        match change.update(translations) {
            Ok(update) => {
                outcomes.push(Ok(update.entry.clone()));
                updates.insert(update.entry.clone(), update);
            }
            Err(refusal) => outcomes.push(Err(refusal)),
        }
    }
    let mut plan = SavePlan { updates: updates.into_values().collect(), ..SavePlan::default() };
    plan.sort(translations);
    (plan, outcomes)
}

impl EntryChange<'_> {
    /// The text that this change replaces, if a person may have written that.
    pub fn replaced_text(&self) -> Option<&str> {
        let EntryAction::Translate { text, .. } = &self.action else { return None };
        self.slot.text_by_person().filter(|old| old != text)
    }

    /// Why its text deserves a look.
    pub fn reasons(&self) -> &[ReviewReason] {
        match &self.action {
            EntryAction::Translate { reasons, .. } => reasons,
            _ => &[],
        }
    }

    /// What a save must do for it, now that the locale has been read afresh as `translations`.
    fn update(&self, translations: &Translations) -> Result<Update, EntryRefusal> {
        let Some(target) = translations.position_of(self.slot.source) else {
            let is_at_fault = |one: &&FileFailure| one.catalog == self.slot.source.catalog.name;
            let failure = translations.failures.iter().find(is_at_fault).cloned();
            return Err(failure.map_or(EntryRefusal::Changed, EntryRefusal::File));
        };
        let now = translations.targets[target].slot(&self.slot.key);
        let now = now.filter(|now| self.still_applies_to(now)).ok_or(EntryRefusal::Changed)?;
        let entry = EntryId { target, key: now.key.to_string() };
        let mut update = Update::of_record(entry, now.file, Some(self.record(now)));
        match &self.action {
            EntryAction::Translate { text, .. } => {
                update.text = TextUpdate::Set(text.clone());
                if now.source.set().mark_for_review && !now.is_copied() {
                    update.mark = MarkUpdate::Set;
                }
            }
            EntryAction::Edit { text } => {
                update.text = TextUpdate::Set(text.clone());
                update.is_edit = true;
            }
            EntryAction::Approve { .. } => match &now.value {
                Some(value) if value.has_review_mark() => update.mark = MarkUpdate::Clear,
                Some(value) if value.is_unfinished() => {
                    update.text = TextUpdate::Set(value.text.clone());
                }
                _ => {}
            },
            EntryAction::Reject if now.value.is_none() => {}
            // The items after it must keep their places.
            EntryAction::Reject if now.is_array_item() => {
                update.text = TextUpdate::Set(String::new())
            }
            EntryAction::Reject => update.text = TextUpdate::Remove,
        }
        Ok(update)
    }

    /// Whether the change may be made to the entry as it is `now`. It was decided on an earlier
    /// reading, and must not overwrite what someone has written since. It does apply where an
    /// earlier attempt of the same save has already made it.
    fn still_applies_to(&self, now: &Slot) -> bool {
        let has_same_text = now.text() == self.slot.text();
        // A page that was written meanwhile has the source's words for a paragraph still to come.
        let is_still_missing = now.text().is_none() && !now.is_rejected();
        let is_untouched = has_same_text
            && now.origin() == self.slot.origin()
            && (is_still_missing || now.has_current_source() == self.slot.has_current_source());
        match &self.action {
            EntryAction::Edit { .. } => true,
            EntryAction::Approve { .. } => has_same_text,
            EntryAction::Reject => is_untouched || now.is_rejected(),
            EntryAction::Translate { text, .. } => {
                // Writing one form of a plural can seed its other forms with the source's words.
                let is_only_seeded = now.value.is_some() && now.origin().is_none();
                let is_ours = now.text() == Some(text) && now.origin() == Some(Origin::Machine);
                is_untouched || is_ours || (is_only_seeded && !now.is_rejected())
            }
        }
    }

    fn record(&self, now: &Slot) -> Record {
        let (source, value) = (now.tracked.digest, now.value.as_ref().map(|value| value.digest));
        match &self.action {
            EntryAction::Translate { text, reasons, is_second_try } => {
                let mut notes = self.notes_on_previous(Some(text));
                if *is_second_try && reasons.is_empty() && !notes.is_previous_by_person {
                    notes.previous = None;
                }
                notes.reasons = reasons.clone();
                if notes.previous.is_some() {
                    notes.reasons.push(ReviewReason::TranslationReplaced);
                }
                Record::new(source, None, Origin::Machine).with_notes(notes)
            }
            EntryAction::Edit { .. } => Record::new(source, None, Origin::Person),
            EntryAction::Approve { accepts_finding } => {
                let was_accepted = now.is_accepted();
                let is_accepted = was_accepted || (*accepts_finding && now.finding().is_some());
                let notes = Notes { is_accepted, ..Notes::default() };
                Record::new(source, value, Origin::Person).with_notes(notes)
            }
            EntryAction::Reject => {
                let notes = Notes { is_rejected: true, ..self.notes_on_previous(None) };
                Record::new(source, None, Origin::Machine).with_notes(notes)
            }
        }
    }

    /// What to remember of the text that `new` replaces. A person's text is kept until someone has
    /// reviewed the entry, even through later machine translations.
    fn notes_on_previous(&self, new: Option<&str>) -> Notes {
        let earlier = self.slot.record.as_ref().map(Record::notes);
        let earlier = earlier.filter(|notes| notes.is_previous_by_person);
        let by_person = self.replaced_text().or_else(|| earlier?.previous.as_deref());
        let by_machine = match (self.slot.translation(), new) {
            (Some(old), Some(new)) if old != new => Some(old),
            _ => None,
        };
        Notes {
            previous: by_person.or(by_machine).map(str::to_owned),
            is_previous_by_person: by_person.is_some(),
            ..Notes::default()
        }
    }
}
