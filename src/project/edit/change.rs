//! What can be done to one entry, and the record that each leaves in the lock.

use super::refusal::EntryRefusal;
use super::review::Reason;
use crate::project::file_failure::FileFailure;
use crate::project::lock::{Notes, Origin, Record};
use crate::project::save::{EntryId, MarkUpdate, Save, SavePlan, SaveScope, TextUpdate, Update};
use crate::project::state::{Slot, Source, Translations};
use crate::project::{Project, ProjectError};
use crate::runtime::Call;
use std::collections::HashMap;

pub struct Change<'s> {
    /// The entry as it was when the change was asked for.
    pub slot: Slot<'s>,
    pub action: Action,
}

pub enum Action {
    /// LibreTranslate's text, or text that was reused or copied in its place.
    Translate {
        text: String,
        reasons: Vec<Reason>,
        /// It was asked for, to replace machine text that was in doubt.
        is_second_try: bool,
    },
    Edit {
        text: String,
    },
    Approve {
        accepts_finding: bool,
    },
    Reject,
}

/// What became of one change.
pub type ChangeOutcome = Result<(), EntryRefusal>;

/// Saves `changes` to one locale, with one write of each file. Of two for one entry, the later counts.
pub fn save_changes<'s>(
    project: &'s Project,
    locale: &'s str,
    changes: &[Change<'s>],
    call: Call,
) -> Result<Vec<ChangeOutcome>, ProjectError> {
    if changes.is_empty() {
        return Ok(Vec::new());
    }
    let mut sources: Vec<&Source> = changes.iter().map(|change| change.slot.catalog).collect();
    sources.sort_by_key(|source| &source.catalog.name);
    sources.dedup_by(|one, other| std::ptr::eq(*one, *other));
    let save = Save { project, sources, locale, scope: SaveScope::Entries };
    let saved = save.commit(call, |translations| plan(changes, translations))?;
    let outcome = |planned: Result<EntryId, EntryRefusal>| {
        let entry = planned?;
        if let Some(error) = saved.unsaved.unfit.get(&entry) {
            return Err(EntryRefusal::Format(error.clone()));
        }
        let failure = saved.unsaved.failed.get(&entry.target);
        failure.map_or(Ok(()), |failure| Err(EntryRefusal::File(failure.clone())))
    };
    Ok(saved.outcome.into_iter().map(outcome).collect())
}

pub fn plan(
    changes: &[Change],
    translations: &Translations,
) -> (SavePlan, Vec<Result<EntryId, EntryRefusal>>) {
    let mut updates = HashMap::new();
    let mut plan_one = |change: &Change| {
        let update = change.update(translations)?;
        let entry = update.entry.clone();
        updates.insert(entry.clone(), update);
        Ok(entry)
    };
    let outcomes = changes.iter().map(&mut plan_one).collect();
    let mut plan = SavePlan { updates: updates.into_values().collect(), ..SavePlan::default() };
    plan.sort(translations);
    (plan, outcomes)
}

impl Change<'_> {
    /// The text of a person's, or of unknown origin, that this change replaces.
    pub fn replaced_text(&self) -> Option<&str> {
        let Action::Translate { text, .. } = &self.action else { return None };
        self.slot.persons_text().filter(|old| old != text)
    }

    /// Why its text deserves a look.
    pub fn reasons(&self) -> &[Reason] {
        match &self.action {
            Action::Translate { reasons, .. } => reasons,
            _ => &[],
        }
    }

    fn update(&self, translations: &Translations) -> Result<Update, EntryRefusal> {
        let Some(target) = translations.position_of(self.slot.catalog) else {
            let is_at_fault = |one: &&FileFailure| one.catalog == self.slot.catalog.catalog.name;
            let failure = translations.failures.iter().find(is_at_fault).cloned();
            return Err(failure.map_or(EntryRefusal::Changed, EntryRefusal::File));
        };
        let now = translations.targets[target].slot(&self.slot.key);
        let now = now.filter(|now| self.still_applies_to(now)).ok_or(EntryRefusal::Changed)?;
        let entry = EntryId { target, key: now.key.to_string() };
        let mut update = Update::of_record(entry, now.file, Some(self.record(now)));
        match &self.action {
            Action::Translate { text, .. } => {
                update.text = TextUpdate::Set(text.clone());
                if now.catalog.set().mark_for_review && !now.is_copied() {
                    update.mark = MarkUpdate::Set;
                }
            }
            Action::Edit { text } => {
                update.text = TextUpdate::Set(text.clone());
                update.is_edit = true;
            }
            Action::Approve { .. } => match &now.value {
                Some(value) if value.has_review_mark() => update.mark = MarkUpdate::Clear,
                Some(value) if value.is_unfinished() => {
                    update.text = TextUpdate::Set(value.text.clone());
                }
                _ => {}
            },
            Action::Reject if now.value.is_none() => {}
            // The items after it must keep their places.
            Action::Reject if now.is_array_item() => update.text = TextUpdate::Set(String::new()),
            Action::Reject => update.text = TextUpdate::Remove,
        }
        Ok(update)
    }

    /// Nobody's newer work is lost to a change that was decided before it. A save that is made
    /// again finds its own work done.
    fn still_applies_to(&self, now: &Slot) -> bool {
        let has_same_text = now.text() == self.slot.text();
        // A page that was written meanwhile has the source's words for a paragraph still to come.
        let is_still_missing = now.text().is_none() && !now.is_rejected();
        let is_untouched = has_same_text
            && now.origin() == self.slot.origin()
            && (is_still_missing || now.has_current_source() == self.slot.has_current_source());
        match &self.action {
            Action::Edit { .. } => true,
            Action::Approve { .. } => has_same_text,
            Action::Reject => is_untouched || now.is_rejected(),
            Action::Translate { text, .. } => {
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
            Action::Translate { text, reasons, is_second_try } => {
                let mut notes = self.notes_on_previous(Some(text));
                if *is_second_try && reasons.is_empty() && !notes.is_previous_a_persons {
                    notes.previous = None;
                }
                notes.reasons = reasons.iter().map(|reason| reason.code().into()).collect();
                if notes.previous.is_some() {
                    notes.reasons.push(Reason::TranslationReplaced.code().into());
                }
                Record::new(source, None, Origin::Machine).with_notes(notes)
            }
            Action::Edit { .. } => Record::new(source, None, Origin::Person),
            Action::Approve { accepts_finding } => {
                let was_accepted = now.is_accepted();
                let is_accepted = was_accepted || (*accepts_finding && now.finding().is_some());
                let notes = Notes { is_accepted, ..Notes::default() };
                Record::new(source, value, Origin::Person).with_notes(notes)
            }
            Action::Reject => {
                let notes = Notes { is_rejected: true, ..self.notes_on_previous(None) };
                Record::new(source, None, Origin::Machine).with_notes(notes)
            }
        }
    }

    /// What to remember of the text that `new` replaces. A person's stays until someone has looked.
    fn notes_on_previous(&self, new: Option<&str>) -> Notes {
        let earlier = self.slot.record.as_ref().map(Record::notes);
        let earlier = earlier.filter(|notes| notes.is_previous_a_persons);
        let persons = self.replaced_text().or_else(|| earlier?.previous.as_deref());
        let machines = match (self.slot.translation(), new) {
            (Some(old), Some(new)) if old != new => Some(old),
            _ => None,
        };
        Notes {
            previous: persons.or(machines).map(str::to_owned),
            is_previous_a_persons: persons.is_some(),
            ..Notes::default()
        }
    }
}
