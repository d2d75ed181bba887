//! The calls that change one entry and answer with a verdict: an edit, and a fresh translation.

use super::change::{Action, Change, ChangeOutcome, save_changes};
use super::entries::{NewValue, write_entries};
use super::refusal::EntryRefusal;
use super::review::{Candidate, Strategy};
use crate::gate::{Refusal, RefusalReason};
use crate::project::local::{Lease, RunStatus};
use crate::project::lock::Digest;
use crate::project::save::STATE_LOCK;
use crate::project::state::{Slot, Sources};
use crate::project::{MAX_QUOTED_CHARS, Project, ProjectError, glossary};
use crate::runtime::{Call, Failure, excerpt};
use crate::translate::{Glossary, Job, Translator};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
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
    review_reasons: Option<Vec<&'static str>>,
}

/// Writes a caller's `value` for one key, if it passes the gate.
pub fn edit(call: Call, locale: &str, key: &str, value: &str) -> Result<Verdict, Failure> {
    Verdict::new(value, write_entries(call, locale, &[NewValue { key, value }])?.pop())
}

/// Has LibreTranslate translate one key afresh. With `force`, it also replaces a protected value.
pub fn retranslate(call: Call, locale: &str, key: &str, force: bool) -> Result<Verdict, Failure> {
    let project = Project::open(call.settings)?;
    let locale = project.locale(locale)?;
    let sources = Sources::read_for(&project, &[key])?;
    let slot = sources.translations(locale)?.find(key)?.clone();
    if let Some(refusal) = obstacle(&slot, locale, force) {
        return Verdict::new(slot.text().unwrap_or_default(), Some(Err(refusal)));
    }
    project.check_may_send(call.settings)?;
    let glossary = glossary::in_force(&project, locale)?;
    let guard = guard(&project, locale, &slot.spelled_key())?;
    let keep_going = || {
        // A lost guard lets a second call in, and the write locks still keep the two apart.
        let _ = guard.renew();
        !call.time_left().is_zero()
    };
    let call = call.watched_by(&keep_going);

    let Some(candidate) = candidate(&slot, locale, &glossary, call)? else {
        let details = vec!["the source is no valid message. Mend it first".into()];
        let refusal = EntryRefusal::Gate(Refusal { reason: RefusalReason::Icu, details });
        return Verdict::new(&slot.source().value, Some(Err(refusal)));
    };
    let reasons = match candidate.judge(&slot, &glossary) {
        Ok(reasons) => reasons,
        Err(refusal) => {
            return Verdict::new(&candidate.text, Some(Err(EntryRefusal::Gate(refusal))));
        }
    };
    let codes = reasons.iter().map(|reason| reason.code()).collect();
    let is_second_try = !slot.reasons().is_empty();
    let action = Action::Translate { text: candidate.text.clone(), reasons, is_second_try };
    let outcome = save_changes(&project, locale, &[Change { slot, action }], call)?.pop();
    crate::project::pages::mend_links_after_edit(&project, locale, call);
    let verdict = Verdict::new(&candidate.text, outcome)?;
    // It only makes the review queue available, so the translation stands without it.
    let _ = note_locale(&project, locale, call);
    Ok(Verdict { review_reasons: verdict.accepted.then_some(codes), ..verdict })
}

/// Why LibreTranslate may not write the slot, if it may not.
fn obstacle(slot: &Slot, locale: &str, force: bool) -> Option<EntryRefusal> {
    if slot.catalog.set().is_check_only(locale) {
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
    glossary: &Glossary,
    call: Call,
) -> Result<Option<Candidate>, Failure> {
    let prepared = match Strategy::of(slot, locale) {
        Strategy::Copy(candidate) => return Ok(Some(candidate)),
        Strategy::InvalidSource => return Ok(None),
        Strategy::Translate(prepared) => prepared,
    };
    let set = slot.catalog.set();
    let (source, target) = (set.instance_code(&set.source_locale), set.instance_code(locale));
    let job = Job { source: Some(source), target, glossary, alternatives: 0 };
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
    Lease::try_acquire(project, &name)?.ok_or_else(|| ProjectError::InProgress {
        locale: locale.into(),
        key: excerpt(key, MAX_QUOTED_CHARS),
    })
}

impl Verdict {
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
