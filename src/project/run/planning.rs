//! The start of one locale's run: tidies its files, and finds what is left to translate.

use super::context::RunContext;
use super::phrase::Phrase;
use super::tally::{Flagged, Tally};
use crate::project::check::notices;
use crate::project::edit::candidate::check_value;
use crate::project::file_failure::FileFailure;
use crate::project::glossary::LocaleGlossary;
use crate::project::lock::{Lock, Origin};
use crate::project::save::{Save, SaveScope, needs_save};
use crate::project::state::{Slot, SlotState, Target, Translations};
use crate::project::tidy::{self, LostText, TidyOptions, TidyReport};
use crate::project::{ProjectError, ReviewReason};
use crate::runtime::{Coded, Warning};
use std::collections::{HashMap, HashSet};

/// What is left to do in one locale.
#[derive(Default)]
pub struct PendingWork<'a> {
    pub pending: Vec<Slot<'a>>,
    /// The locale's current translations of the pending phrases.
    pub reusable: HashMap<Phrase<'a>, String>,
}

/// Tidies the locale and finds its pending keys. All that is decided without LibreTranslate is
/// noted in `tally`.
pub fn plan<'a>(
    context: RunContext<'a>,
    lock: &Lock<'a>,
    locale: &'a str,
    glossary: &LocaleGlossary,
    tally: &mut Tally,
) -> Result<PendingWork<'a>, ProjectError> {
    let mut translations = context.sources.translations_with_lock(lock, locale);
    let (plan, mut report) = tidy::plan(&translations, context.tidying);
    if context.is_dry {
        tidy::assume(&mut translations, plan);
    } else if !plan.is_empty() || needs_save(&translations) {
        drop(translations);
        report = save_tidied(context, locale, tally)?;
        translations = context.sources.translations(locale)?;
    }
    let moved: HashSet<_> = report.moved.iter().cloned().collect();
    note_tidied(report, tally);
    for failure in &translations.failures {
        tally.note_broken(failure.clone());
    }
    for notice in notices::of_locale(&translations) {
        tally.notice(notice);
    }

    let mut pending = Vec::new();
    for target in &translations.targets {
        let current = target.slots().filter(|slot| slot.state() == SlotState::UpToDate);
        tally
            .keys
            .unchanged
            .extend(current.map(Slot::qualified_key).filter(|key| !moved.contains(key)));
        pending.extend(pending_of(context, target, tally));
    }
    let reusable = reusable(&translations, &pending, glossary);
    Ok(PendingWork { pending, reusable })
}

/// Tidies the files on disk. Where a file cannot take the moves or the pruning, the lock is still
/// brought up to date.
fn save_tidied(
    context: RunContext,
    locale: &str,
    tally: &mut Tally,
) -> Result<TidyReport, ProjectError> {
    let sources = context.sources.iter().collect();
    let save = Save { project: context.project, sources, locale, scope: SaveScope::Locale };
    let tidy = |options, tally: &mut Tally| {
        let saved = save.commit(context.call, |translations| tidy::plan(translations, options))?;
        for failure in saved.unsaved.into_failures() {
            tally.note_broken(failure);
        }
        Ok(saved.outcome)
    };
    match tidy(context.tidying, tally) {
        // An orphan whose translation went to another file is removed only after it has arrived.
        Ok(report) if !report.moved.is_empty() => {
            let rest = tidy(TidyOptions { prunes: false, ..context.tidying }, tally)?;
            Ok(TidyReport { moved: [report.moved, rest.moved].concat(), ..report })
        }
        Err(error @ (ProjectError::Catalog { .. } | ProjectError::Folder(_))) => {
            let message = format!("No key was moved or pruned. {}: {error}", error.code());
            tally.notice(Warning::new("NOT_TIDIED", message));
            tidy(TidyOptions { follows_keys: false, prunes: false, ..context.tidying }, tally)
        }
        result => result,
    }
}

fn note_tidied(report: TidyReport, tally: &mut Tally) {
    let flagged = |LostText { key, text }, reason| Flagged {
        key,
        reasons: vec![reason],
        previous: Some(text),
    };
    tally.unsent.moved.extend(report.moved);
    tally.keys.orphaned.extend(report.orphaned);
    tally.pruned.extend(report.pruned);
    tally.people.protected.extend(report.protected);
    for replaced in report.replaced {
        tally.people.replaced.push(replaced.key.clone());
        tally.flagged.push(flagged(replaced, ReviewReason::TranslationReplaced));
    }
    for removed in report.removed_paragraphs {
        tally.flagged.push(flagged(removed, ReviewReason::ParagraphRemoved));
    }
    for key in report.changed_with_source {
        tally.flagged.push(Flagged {
            key,
            reasons: vec![ReviewReason::ChangedWithSource],
            previous: None,
        });
    }
}

/// The slots of `target` to translate. Those that the machine may not write are noted in `tally`.
fn pending_of<'a>(context: RunContext, target: &Target<'a>, tally: &mut Tally) -> Vec<Slot<'a>> {
    let is_check_only = target.source.set().is_check_only(target.locale);
    let mut pending = Vec::new();
    for slot in target.slots().filter(|slot| context.filter.admits(slot)) {
        if slot.is_protected() {
            tally.people.protected.push(slot.qualified_key());
        } else if is_check_only {
            tally.unsent.check_only.push(slot.qualified_key());
        } else if slot.is_pinned() {
            tally.unsent.pinned.push(slot.qualified_key());
        } else if slot.is_rejected() {
            tally.unsent.rejected.push(slot.qualified_key());
        } else {
            pending.push(slot.clone());
        }
    }
    // What cannot be written is not worth a request.
    if !context.is_dry
        && !pending.is_empty()
        && let Err(error) = target.files[0].path.check_writable()
    {
        tally.note_broken(FileFailure::new(
            &target.source.catalog.name,
            &target.path,
            &error.into(),
        ));
        return Vec::new();
    }
    pending
}

/// The translations that the locale already has for `pending` phrases. A person's goes before the
/// machine's.
fn reusable<'a>(
    translations: &Translations<'a>,
    pending: &[Slot<'a>],
    glossary: &LocaleGlossary,
) -> HashMap<Phrase<'a>, String> {
    let phrase_of = |slot: &Slot<'a>| Phrase::of(slot, translations.locale);
    let mut wanted: HashSet<_> = pending.iter().map(phrase_of).collect();
    let mut reusable = HashMap::new();
    for is_by_machine in [false, true] {
        let is_candidate = |slot: &&Slot| {
            (slot.origin() == Some(Origin::Machine)) == is_by_machine
                && slot.state() == SlotState::UpToDate
                && !slot.form.is_guessed
                && !slot.source_entry().is_not_prose
        };
        for slot in translations.slots().filter(is_candidate) {
            if wanted.is_empty() {
                return reusable;
            }
            let (phrase, text) = (phrase_of(slot), slot.translation().unwrap_or_default());
            if wanted.contains(&phrase)
                && check_value(slot, text).is_ok()
                && !glossary.misses_a_term(phrase.text, text)
                && !glossary.has_forbidden_word(phrase.text, text)
            {
                wanted.remove(&phrase);
                reusable.insert(phrase, text.to_owned());
            }
        }
    }
    reusable
}
