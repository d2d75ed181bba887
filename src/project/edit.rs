//! Changes to a single entry: a caller's own value, or a fresh translation.

use super::hash::Hash;
use super::lease::Lease;
use super::review::{self, Way};
use super::save::{Author, Change, Save, Saved};
use super::source::Source;
use super::verbatra::LockText;
use super::{MAX_QUOTED_CHARS, Project, ProjectError, Slot, Target, glossary};
use crate::gate::{Refusal, RefusalReason};
use crate::runtime::{Call, Failure, excerpt};
use crate::translate::{Job, Translator};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// Whether the value was written.
    accepted: bool,
    value: String,
    /// Why not: placeholder, markup, icu, degenerate, empty, redacted, format or changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Vec<String>>,
    /// Why a machine's translation deserves a look.
    #[serde(skip_serializing_if = "Option::is_none")]
    review_reasons: Option<Vec<&'static str>>,
}

pub fn edit(call: Call, locale: &str, key: &str, value: &str) -> Result<Verdict, Failure> {
    let project = Project::open(call.settings)?;
    let locale = project.locale(locale)?;
    let source = Source::read(&project)?;
    let slot = find_slot(&project, &source, locale, key)?;
    if let Err(refusal) = review::admit(&slot, value) {
        return Ok(Verdict::refused(value, refusal));
    }
    let guard = guard(&project, "edit", locale, key)?;
    let keep_going = renewing(&guard, call);
    let call = call.watched_by(&keep_going);
    let change = Change { slot, value: value.into(), author: Author::Caller };
    Ok(save(&project, &source, locale, change, call)?)
}

pub fn retranslate(call: Call, locale: &str, key: &str) -> Result<Verdict, Failure> {
    let project = Project::open(call.settings)?;
    let locale = project.locale(locale)?;
    let source = Source::read(&project)?;
    let slot = find_slot(&project, &source, locale, key)?;
    let glossary = glossary::in_force(&project, locale)?;
    project.check_may_send(call.settings)?;
    let guard = guard(&project, "retranslate", locale, key)?;
    let keep_going = renewing(&guard, call);
    let call = call.watched_by(&keep_going);

    let candidate = match Way::of(&slot, locale) {
        Way::Copy(candidate) => candidate,
        Way::Translate(draft) => {
            let from = Some(project.config.source_locale.as_str());
            let job = Job { source: from, target: locale, glossary: &glossary, alternatives: 0 };
            let outcome =
                Translator::new(call).translate(&job, std::slice::from_ref(&draft.layout));
            draft.candidate(outcome.into_whole()?.0)
        }
        Way::None => {
            let details = vec!["the source is no valid message. Mend it first".into()];
            return Ok(Verdict::refused(
                &slot.source().value,
                Refusal { reason: RefusalReason::Icu, details },
            ));
        }
    };
    match candidate.judge(&slot, &project.config, &glossary) {
        Ok(reasons) => {
            let change =
                Change { slot, value: candidate.text, author: Author::Retranslation(reasons) };
            Ok(save(&project, &source, locale, change, call)?)
        }
        Err(refusal) => Ok(Verdict::refused(&candidate.text, refusal)),
    }
}

fn find_slot<'s>(
    project: &'s Project,
    source: &'s Source,
    locale: &'s str,
    key: &str,
) -> Result<Slot<'s>, ProjectError> {
    let lock = LockText::read(&project.paths.lock)?;
    let target = Target::read(project, source, locale, &lock.parse()?)?;
    target.slot(key).cloned().ok_or_else(|| ProjectError::unknown_key(key))
}

/// Keeps out a second call of the same tool for the same entry.
fn guard(project: &Project, tool: &str, locale: &str, key: &str) -> Result<Lease, ProjectError> {
    let name = format!("_{tool}-{}", Hash::of_texts(&[locale, key]).as_str());
    Lease::try_acquire(project, &name)?.ok_or_else(|| ProjectError::InProgress {
        locale: locale.into(),
        key: excerpt(key, MAX_QUOTED_CHARS),
    })
}

/// A watcher for `call` that renews `guard` whenever the call waits.
fn renewing<'a>(guard: &'a Lease, call: Call<'a>) -> impl Fn() -> bool + 'a {
    move || {
        // A lost guard lets a second call in, and the write locks still keep the two apart.
        let _ = guard.renew();
        !call.time_left().is_zero()
    }
}

fn save(
    project: &Project,
    source: &Source,
    locale: &str,
    change: Change,
    call: Call,
) -> Result<Verdict, ProjectError> {
    let changes = std::slice::from_ref(&change);
    let save = Save { project, source, locale, changes, pruned: &[], rebuilds_lock: false };
    let (reason, why) = match save.commit(call)?.pop() {
        Some(Saved::Written) => {
            let review_reasons = match &change.author {
                Author::Retranslation(reasons) => Some(reasons.iter().map(|r| r.code()).collect()),
                _ => None,
            };
            let value = change.value.clone();
            return Ok(Verdict { accepted: true, value, review_reasons, ..Verdict::default() });
        }
        Some(Saved::Unfit(error)) => (RefusalReason::Format, error.cause),
        _ => (
            RefusalReason::Changed,
            "someone changed this entry meanwhile, and their value stands".into(),
        ),
    };
    Ok(Verdict::refused(&change.value, Refusal { reason, details: vec![why] }))
}

impl Verdict {
    fn refused(value: &str, Refusal { reason, details }: Refusal) -> Self {
        Self {
            value: value.into(),
            reason: Some(reason.code()),
            details: Some(details),
            ..Self::default()
        }
    }
}
