//! The calls that change one entry and say whether they did: an edit, and a fresh translation.

use super::candidate::{Candidate, ValueSource};
use super::change::{ChangeOutcome, EntryAction, EntryChange, save_changes};
use super::entries::{EntryValue, write_entries};
use super::refusal::EntryRefusal;
use crate::gate::{Refusal, RefusalReason};
use crate::project::error::shortened;
use crate::project::glossary::{self, LocaleGlossary};
use crate::project::local::{Lease, RunStatus};
use crate::project::lock::Digest;
use crate::project::save::STATE_LOCK;
use crate::project::state::{Slot, Sources};
use crate::project::{Project, ProjectError, ReviewReason, pages};
use crate::runtime::{Call, Failure};
use crate::translate::{Job, Translator};
use schemars::JsonSchema;
use serde::Serialize;

// What became of one entry. A doc comment here would go into the tools' schemas.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EntryResult {
    /// Whether the value was written.
    accepted: bool,
    value: String,
    /// Why not: placeholder, markup, icu, degenerate, empty, redacted, format, changed, protected,
    /// pinned, checkOnly or rejected.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Vec<String>>,
    /// Why a machine's translation deserves a look.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<String>>")]
    review_reasons: Option<Vec<ReviewReason>>,
}

/// Writes a caller's `value` for one key, if it passes the gate.
pub fn edit(call: Call, locale: &str, key: &str, value: &str) -> Result<EntryResult, Failure> {
    EntryResult::new(value, write_entries(call, locale, &[EntryValue { key, value }])?.pop())
}

/// Has LibreTranslate translate one key afresh. With `force`, it also replaces a protected value.
pub fn retranslate(
    call: Call,
    locale: &str,
    key: &str,
    force: bool,
) -> Result<EntryResult, Failure> {
    let project = Project::open(call.settings)?;
    let locale = project.locale(locale)?;
    let sources = Sources::read_for(&project, &[key])?;
    let slot = sources.translations(locale)?.find(key)?.clone();
    if let Some(refusal) = obstacle(&slot, locale, force) {
        return EntryResult::new(slot.text().unwrap_or_default(), Some(Err(refusal)));
    }
    project.check_may_send(call.settings)?;
    let glossary = glossary::in_force(&project, locale)?;
    let guard = guard(&project, locale, &slot.qualified_key())?;
    let keep_going = || {
        // A lost guard lets a second call in, and the write locks still keep the two apart.
        let _ = guard.renew();
        !call.time_left().is_zero()
    };
    let call = call.watched_by(&keep_going);

    let Some(candidate) = candidate(&slot, locale, &glossary, call)? else {
        let details = vec!["the source is no valid message. Mend it first".into()];
        let refusal = EntryRefusal::Gate(Refusal { reason: RefusalReason::Icu, details });
        return EntryResult::new(&slot.source_entry().value, Some(Err(refusal)));
    };
    let reasons = match candidate.judge(&slot, &glossary) {
        Ok(reasons) => reasons,
        Err(refusal) => {
            return EntryResult::new(&candidate.text, Some(Err(EntryRefusal::Gate(refusal))));
        }
    };
    let is_second_try = !slot.reasons().is_empty();
    let action = EntryAction::Translate {
        text: candidate.text.clone(),
        reasons: reasons.clone(),
        is_second_try,
    };
    let outcome = save_changes(&project, locale, &[EntryChange { slot, action }], call)?.pop();
    pages::mend_links_after_edit(&project, locale, call);
    let mut verdict = EntryResult::new(&candidate.text, outcome)?;
    if verdict.accepted {
        verdict.review_reasons = Some(reasons);
    }
    // It only makes the review queue available, so the translation stands without it.
    let _ = note_locale(&project, locale, call);
    Ok(verdict)
}

/// Why LibreTranslate may not write the slot, if it may not.
fn obstacle(slot: &Slot, locale: &str, force: bool) -> Option<EntryRefusal> {
    if slot.source.set().is_check_only(locale) {
        Some(EntryRefusal::CheckOnly)
    } else if slot.is_pinned() {
        Some(EntryRefusal::Pinned)
    } else if slot.is_protected() && !force {
        Some(EntryRefusal::Protected)
    } else if slot.is_rejected() && !force {
        Some(EntryRefusal::Rejected)
    } else {
        None
    }
}

/// `None` where the source is no valid message.
fn candidate(
    slot: &Slot,
    locale: &str,
    glossary: &LocaleGlossary,
    call: Call,
) -> Result<Option<Candidate>, Failure> {
    let prepared = match ValueSource::of(slot, locale) {
        ValueSource::Copy(candidate) => return Ok(Some(candidate)),
        ValueSource::InvalidSource => return Ok(None),
        ValueSource::Translate(prepared) => prepared,
    };
    let set = slot.source.set();
    let (source, target) = (set.instance_code(&set.source_locale), set.instance_code(locale));
    let job = Job { source: Some(source), target, glossary: &glossary.terms, alternatives: 0 };
    let outcome = Translator::new(call).translate(&job, std::slice::from_ref(&prepared.layout));
    Ok(Some(Candidate::translated(&prepared, outcome.into_whole()?.0)))
}

/// Has the run status show that LibreTranslate has been at work on `locale`.
fn note_locale(project: &Project, locale: &str, call: Call) -> Result<(), ProjectError> {
    let lease = Lease::acquire(project, STATE_LOCK, call)?;
    let mut status = RunStatus::read(project).unwrap_or_default();
    if status.locales.iter().all(|known| known.locale != locale) {
        status.locale(locale);
        status.write_if(project, &|| Ok(lease.renew()?))?;
    }
    Ok(())
}

/// Keeps a second call from sending the same entry.
fn guard(project: &Project, locale: &str, key: &str) -> Result<Lease, ProjectError> {
    let name = format!("_retranslate-{}", Digest::of(&format!("{locale} {key}")));
    Lease::try_acquire(project, &name)?
        .ok_or_else(|| ProjectError::InProgress { locale: locale.into(), key: shortened(key) })
}

impl EntryResult {
    /// A wrong key or a broken file fails the call, since it has no other entry to go on with.
    fn new(value: &str, outcome: Option<ChangeOutcome>) -> Result<Self, Failure> {
        let verdict = Self { value: value.into(), ..Self::default() };
        match outcome.unwrap_or(Err(EntryRefusal::Changed)) {
            Ok(()) => Ok(Self { accepted: true, ..verdict }),
            Err(EntryRefusal::Key(failure)) => Err(failure),
            Err(EntryRefusal::File(failure)) => Err(failure.into()),
            Err(refusal) => Ok(Self {
                reason: Some(refusal.reason()),
                details: Some(refusal.details()),
                ..verdict
            }),
        }
    }
}
