//! What a caller does to entries: writes their values, or decides on the machine's.

use super::candidate::check_value;
use super::change::{ChangeOutcome, EntryAction, EntryChange, save_changes};
use super::refusal::EntryRefusal;
use crate::project::lock::Origin;
use crate::project::state::{Slot, Sources, Translations};
use crate::project::{Project, ProjectError, pages};
use crate::runtime::Call;

/// A caller's translation of one key.
#[derive(Clone, Copy)]
pub struct EntryValue<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// What a reviewer says of a value.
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
    values: &[EntryValue],
) -> Result<Vec<ChangeOutcome>, ProjectError> {
    let keys: Vec<_> = values.iter().map(|new| new.key).collect();
    change_entries(call, locale, &keys, |index, slot| {
        check_value(slot, values[index].value).map_err(EntryRefusal::Gate)?;
        Ok(EntryAction::Edit { text: values[index].value.into() })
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
    change_entries(call, locale, &keys, |_, slot| action_for_decision(slot, decision))
}

fn action_for_decision(slot: &Slot, decision: Decision) -> Result<EntryAction, EntryRefusal> {
    // Rejecting twice is no error, so that a call can safely be made again.
    if decision == Decision::Reject && slot.is_rejected() {
        return Ok(EntryAction::Reject);
    }
    if slot.text().is_none() {
        return Err(EntryRefusal::Missing);
    }
    match decision {
        Decision::Reject if slot.origin() == Some(Origin::Machine) => Ok(EntryAction::Reject),
        Decision::Reject => Err(EntryRefusal::NotMachineText),
        Decision::Approve { accepts_finding } => {
            let has_finding_to_record = accepts_finding && slot.finding().is_some();
            if has_finding_to_record && slot.source.project.uses_verbatra_files() {
                return Err(EntryRefusal::NotRecordable);
            }
            Ok(EntryAction::Approve { accepts_finding })
        }
    }
}

/// Saves the action that `action_for` gives for each key, from its index and its slot.
fn change_entries(
    call: Call,
    locale: &str,
    keys: &[&str],
    action_for: impl Fn(usize, &Slot) -> Result<EntryAction, EntryRefusal>,
) -> Result<Vec<ChangeOutcome>, ProjectError> {
    let project = Project::open(call.settings)?;
    let locale = project.locale(locale)?;
    let sources = Sources::read_for(&project, keys)?;
    let (mut changes, mut outcomes) = (Vec::new(), Vec::new());
    let translations = sources.translations(locale)?;
    for (index, key) in keys.iter().enumerate() {
        let change = find(&translations, key).and_then(|slot| {
            Ok(EntryChange { action: action_for(index, slot)?, slot: slot.clone() })
        });
        match change {
            Ok(change) => {
                changes.push(change);
                outcomes.push(Ok(()));
            }
            Err(refusal) => outcomes.push(Err(refusal)),
        }
    }
    // The save reads the locale again, and a large one should not be in memory twice.
    drop(translations);
    let saved = save_changes(&project, locale, &changes, call)?;
    pages::mend_links_after_edit(&project, locale, call);
    let attempted = outcomes.iter_mut().filter(|outcome| outcome.is_ok());
    for (outcome, saved) in attempted.zip(saved) {
        *outcome = saved;
    }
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
