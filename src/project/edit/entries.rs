//! What a caller does to entries: writes their values, or decides on the machine's.

use super::change::{Action, Change, ChangeOutcome, save_changes};
use super::refusal::EntryRefusal;
use super::review;
use crate::project::lock::Origin;
use crate::project::state::{Slot, Sources, Translations};
use crate::project::{Project, ProjectError, pages};
use crate::runtime::Call;

/// A caller's translation of one key.
#[derive(Clone, Copy)]
pub struct NewValue<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    /// Makes the value a person's, and current.
    Approve { accepts_finding: bool },
    /// Removes the machine's text, which is then not written again for the same source.
    Reject,
}

/// Writes each value that passes the gate, with one write of each file. The outcomes are in the
/// order of `values`, and one refusal does not stop the others.
pub fn write_entries(
    call: Call,
    locale: &str,
    values: &[NewValue],
) -> Result<Vec<ChangeOutcome>, ProjectError> {
    let keys: Vec<_> = values.iter().map(|new| new.key).collect();
    change_entries(call, locale, &keys, |index, slot| {
        review::admit(slot, values[index].value).map_err(EntryRefusal::Gate)?;
        Ok(Action::Edit { text: values[index].value.into() })
    })
}

/// Approves or rejects the values of `keys`. The outcomes are in their order.
pub fn decide(
    call: Call,
    locale: &str,
    keys: &[String],
    decision: Decision,
) -> Result<Vec<ChangeOutcome>, ProjectError> {
    let keys: Vec<_> = keys.iter().map(String::as_str).collect();
    change_entries(call, locale, &keys, |_, slot| match decision {
        Decision::Reject if slot.is_rejected() => Ok(Action::Reject),
        _ if slot.text().is_none() => Err(EntryRefusal::Missing),
        Decision::Reject if slot.origin() == Some(Origin::Machine) => Ok(Action::Reject),
        Decision::Reject => Err(EntryRefusal::NotMachineText),
        Decision::Approve { accepts_finding: true }
            if slot.catalog.project.paths.is_verbatras && slot.finding().is_some() =>
        {
            Err(EntryRefusal::NotRecordable)
        }
        Decision::Approve { accepts_finding } => Ok(Action::Approve { accepts_finding }),
    })
}

fn change_entries(
    call: Call,
    locale: &str,
    keys: &[&str],
    action_for: impl Fn(usize, &Slot) -> Result<Action, EntryRefusal>,
) -> Result<Vec<ChangeOutcome>, ProjectError> {
    let project = Project::open(call.settings)?;
    let locale = project.locale(locale)?;
    let sources = Sources::read_for(&project, keys)?;
    let (mut changes, mut outcomes) = (Vec::new(), Vec::new());
    let translations = sources.translations(locale)?;
    for (index, key) in keys.iter().enumerate() {
        outcomes.push(find(&translations, key).and_then(|slot| {
            changes.push(Change { action: action_for(index, slot)?, slot: slot.clone() });
            Ok(())
        }));
    }
    drop(translations);
    let saved = save_changes(&project, locale, &changes, call)?;
    pages::mend_links_after_edit(&project, locale, call);
    let attempted = outcomes.iter_mut().filter(|outcome| outcome.is_ok());
    attempted.zip(saved).for_each(|(outcome, saved)| *outcome = saved);
    Ok(outcomes)
}

fn find<'t, 's>(
    translations: &'t Translations<'s>,
    key: &str,
) -> Result<&'t Slot<'s>, EntryRefusal> {
    translations.find(key).map_err(|error| match error {
        ProjectError::File(failure) => EntryRefusal::File(failure),
        error => EntryRefusal::Key(error.into()),
    })
}
