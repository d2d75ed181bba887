//! One locale's part of a run: what is pending, the answers so far, and what became of each key.

use super::context::RunContext;
use super::phrase::{LanguagePair, Phrase};
use super::planning;
use super::summary::LocaleOutcome;
use super::tally::{Flagged, Tally};
use crate::project::edit::candidate::Candidate;
use crate::project::edit::{ChangeOutcome, EntryAction, EntryChange, EntryRefusal, save_changes};
use crate::project::glossary::LocaleGlossary;
use crate::project::local::Penalties;
use crate::project::local::usage::Traffic;
use crate::project::lock::Lock;
use crate::project::state::{Slot, Source};
use crate::project::{ReviewReason, pages};
use crate::runtime::{Failure, Warning};
use std::collections::{HashMap, HashSet};

/// The penalty of a key that was in a batch that got stuck, perhaps through no fault of its own.
const SUSPECT: u32 = 1;
/// The penalty of a key that failed by itself.
const FAILED: u32 = 2;

/// What has become of one phrase.
#[derive(Clone)]
pub enum PhraseResult {
    Value(Candidate),
    /// A real run would send it.
    Planned,
    InvalidSource,
    /// It was not sent, because the budget is used up.
    Withheld,
    /// It was sent alone, and LibreTranslate failed.
    Failed,
    /// It was not sent, because no request can succeed any more.
    Unasked,
    /// Its batch was still running when time was up, and had taken unusually long.
    Stuck,
    /// It has no answer so far.
    NotYet,
}

/// The work on one locale, from its plan to its outcome.
pub struct LocaleRun<'a> {
    context: RunContext<'a>,
    pub locale: &'a str,
    pub glossary: &'a LocaleGlossary,
    pub pending: Vec<Slot<'a>>,
    pub results: HashMap<Phrase<'a>, PhraseResult>,
    pub penalties: Penalties,
    pub traffic: Traffic,
    pub tally: Tally,
    /// Why no request between two languages can succeed.
    pub fatal_errors: HashMap<LanguagePair<'a>, Failure>,
    /// Why nothing can be written for the locale.
    error: Option<Failure>,
    last_failure: Option<Failure>,
    /// Translations that other keys of the locale have for pending phrases.
    reusable: HashMap<Phrase<'a>, String>,
    unsaved: Vec<EntryChange<'a>>,
    /// Where the text of each of `unsaved` comes from.
    text_sources: Vec<TextSource>,
    /// The names of the catalogs whose target has turned out to be unwritable.
    failed_catalogs: HashSet<String>,
    /// The keys that this call had no time for.
    unreached: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum TextSource {
    Fresh,
    /// Another key of the locale has it.
    Reused,
}

impl<'a> LocaleRun<'a> {
    /// Tidies the locale's files and finds what is pending. `penalties` are those of earlier runs.
    pub fn start(
        context: RunContext<'a>,
        lock: &Lock<'a>,
        locale: &'a str,
        glossary: &'a LocaleGlossary,
        mut penalties: Penalties,
    ) -> Self {
        let mut tally =
            Tally { notices: context.project.config.notices.clone(), ..Tally::default() };
        let (work, error) = match planning::plan(context, lock, locale, glossary, &mut tally) {
            Ok(work) => (work, None),
            Err(error) => (planning::PendingWork::default(), Some(context.failure(error))),
        };
        if !penalties.is_empty() {
            let pending: HashSet<_> = work.pending.iter().map(Slot::qualified_key).collect();
            penalties.retain(|key, _| pending.contains(key));
        }
        Self {
            context,
            locale,
            glossary,
            pending: work.pending,
            results: HashMap::new(),
            penalties,
            traffic: Traffic::default(),
            tally,
            fatal_errors: HashMap::new(),
            error,
            last_failure: None,
            reusable: work.reusable,
            unsaved: Vec::new(),
            text_sources: Vec::new(),
            failed_catalogs: HashSet::new(),
            unreached: Vec::new(),
        }
    }

    /// How badly the key has held up earlier runs.
    pub fn penalty_of(&self, slot: &Slot) -> u32 {
        self.penalties.get(&*slot.source.qualified(&slot.key)).copied().unwrap_or(0)
    }

    pub fn phrase_of(&self, slot: &Slot<'a>) -> Phrase<'a> {
        Phrase::of(slot, self.locale)
    }

    /// Whether the phrase of `slot` still has to be looked at, and perhaps sent.
    pub fn needs_result(&self, slot: &Slot<'a>) -> bool {
        !slot.source_entry().is_not_prose
            && !self.has_failed_file(slot)
            && !self.results.contains_key(&self.phrase_of(slot))
            && self.reuse(slot).is_none()
    }

    fn has_failed_file(&self, slot: &Slot) -> bool {
        self.failed_catalogs.contains(&slot.source.catalog.name)
    }

    fn reuse(&self, slot: &Slot<'a>) -> Option<&String> {
        self.reusable.get(&self.phrase_of(slot)).filter(|text| slot.check(text).is_ok())
    }

    /// Queues the translation of `slot` for the next save, or counts why it has none. Returns false
    /// if the key is left for a later call.
    pub fn settle(&mut self, slot: &Slot<'a>) -> bool {
        if self.has_failed_file(slot) {
            return true;
        }
        if slot.source_entry().is_not_prose {
            self.take(slot, Candidate::copy(&slot.source_entry().value), TextSource::Fresh);
            return true;
        }
        if let Some(text) = self.reuse(slot).cloned() {
            self.take(slot, Candidate { text, ..Candidate::default() }, TextSource::Reused);
            return true;
        }
        let (key, keys) = (slot.qualified_key(), &mut self.tally.keys);
        let result = self.results.get(&Phrase::of(slot, self.locale)).cloned();
        match result.unwrap_or(PhraseResult::NotYet) {
            PhraseResult::Value(candidate) => self.take(slot, candidate, TextSource::Fresh),
            PhraseResult::Planned => self.count_planned(slot, None, TextSource::Fresh),
            PhraseResult::InvalidSource => keys.invalid_icu_source.push(key),
            PhraseResult::Withheld => keys.budget_withheld.push(key),
            PhraseResult::Unasked => keys.provider_failures.push(key),
            PhraseResult::Stuck if !self.penalties.contains_key(&key) => {
                self.penalties.insert(key, SUSPECT);
                self.leave(slot);
                return false;
            }
            PhraseResult::Failed | PhraseResult::Stuck => {
                keys.provider_failures.push(key);
                self.penalise(slot);
            }
            PhraseResult::NotYet => {
                self.leave(slot);
                return false;
            }
        }
        true
    }

    fn take(&mut self, slot: &Slot<'a>, candidate: Candidate, source: TextSource) {
        match candidate.judge(slot, self.glossary) {
            Ok(_) if self.context.is_dry => self.count_planned(slot, Some(&candidate.text), source),
            Ok(reasons) => {
                let action =
                    EntryAction::Translate { text: candidate.text, reasons, is_second_try: false };
                self.unsaved.push(EntryChange { slot: slot.clone(), action });
                self.text_sources.push(source);
            }
            Err(_) => self.count_refused(slot),
        }
    }

    /// Notes a key that this call did not get to.
    pub fn leave(&mut self, slot: &Slot) {
        self.unreached.push(slot.qualified_key());
    }

    /// How many translations wait for a save.
    pub fn unsaved(&self) -> usize {
        self.unsaved.len()
    }

    /// Writes the translations that wait.
    pub fn save(&mut self) {
        if self.is_stopped() || self.unsaved.is_empty() {
            return;
        }
        let RunContext { project, sources, call, .. } = self.context;
        let changes = std::mem::take(&mut self.unsaved);
        // Any source that has changed, even another catalog's, shows that the checkout has changed.
        let unchanged = sources.iter().try_for_each(Source::check_unchanged);
        match unchanged.and_then(|()| save_changes(project, self.locale, &changes, call)) {
            Ok(outcomes) => {
                let text_sources = std::mem::take(&mut self.text_sources);
                for ((change, source), outcome) in changes.iter().zip(text_sources).zip(outcomes) {
                    self.count_saved(change, source, outcome);
                }
            }
            Err(error) => self.error = Some(self.context.failure(error)),
        }
    }

    /// Points the links of pages at the headings that the run has translated.
    pub fn mend_links(&mut self) {
        let RunContext { project, call, is_dry, .. } = self.context;
        if is_dry || self.is_stopped() {
            return;
        }
        match pages::mend_links(project, self.locale, call) {
            Ok(failures) => {
                for failure in failures {
                    self.tally.note_broken(failure);
                }
            }
            Err(error) => self.error = Some(self.context.failure(error)),
        }
    }

    fn count_saved(&mut self, change: &EntryChange, source: TextSource, outcome: ChangeOutcome) {
        match outcome {
            Ok(()) => {
                self.count_written(&change.slot, change.reasons(), change.replaced_text(), source)
            }
            Err(EntryRefusal::Format(error)) => {
                self.count_refused(&change.slot);
                self.tally.notice(Warning::new(error.code, error.cause));
            }
            Err(EntryRefusal::File(failure)) => {
                self.failed_catalogs.insert(failure.catalog.clone());
                self.tally.note_broken(failure);
            }
            Err(_) => self.tally.keys.unchanged.push(change.slot.qualified_key()),
        }
    }

    /// For a dry run, which knows the `text` only where it would send nothing.
    fn count_planned(&mut self, slot: &Slot, text: Option<&str>, source: TextSource) {
        let replaced = slot.text_by_person().filter(|old| Some(*old) != text);
        self.count_written(slot, &[], replaced, source);
    }

    fn count_written(
        &mut self,
        slot: &Slot,
        reasons: &[ReviewReason],
        replaced: Option<&str>,
        source: TextSource,
    ) {
        let (key, tally) = (slot.qualified_key(), &mut self.tally);
        self.penalties.remove(&key);
        let mut reasons = reasons.to_vec();
        if replaced.is_some() {
            reasons.push(ReviewReason::TranslationReplaced);
            tally.people.replaced.push(key.clone());
        }
        if !reasons.is_empty() {
            tally.flagged.push(Flagged {
                key: key.clone(),
                reasons,
                previous: replaced.map(Into::into),
            });
        }
        if slot.form.is_guessed {
            tally.keys.generated.push(key.clone());
        }
        match source {
            TextSource::Fresh => tally.keys.translated.push(key),
            TextSource::Reused => tally.keys.cache_hits.push(key),
        }
    }

    fn count_refused(&mut self, slot: &Slot) {
        self.penalise(slot);
        self.tally.keys.integrity_mismatches.push(slot.qualified_key());
    }

    fn penalise(&mut self, slot: &Slot) {
        self.penalties.insert(slot.qualified_key(), self.penalty_of(slot).saturating_add(FAILED));
    }

    /// Notes that LibreTranslate failed on a string that was sent alone.
    pub fn note_failure(&mut self, failure: Failure) {
        let message = format!("{}: {}", failure.code, failure.error);
        self.tally.notice(Warning::new("SUB_BATCH_FAILED", message));
        self.last_failure = Some(failure);
    }

    /// Whether nothing more may be written for this locale.
    pub fn is_stopped(&self) -> bool {
        self.error.is_some() || self.context.halt.get().is_some()
    }

    /// What became of the locale, and the penalties to remember.
    pub fn finish(mut self, run_has_advanced: bool) -> (LocaleOutcome, Penalties) {
        let has_work_left = !self.unreached.is_empty() || !self.unsaved.is_empty();
        let mut remaining = 0;
        if self.is_stopped() {
            self.unreached.clear();
        }
        for key in self.unreached {
            // Callers call again until nothing remains. So once a run gets nowhere, the keys that
            // have failed before count as failed, and not as remaining.
            let is_hopeless = self.penalties.get(&key).is_some_and(|&penalty| penalty >= FAILED);
            if is_hopeless && !run_has_advanced {
                self.tally.keys.provider_failures.push(key);
            } else {
                remaining += 1;
            }
        }
        let halt = if has_work_left { self.context.halt.get().cloned() } else { None };
        let broken_file = self.tally.broken_files.first().cloned().map(Failure::from);
        let last_failure = if self.tally.has_advanced() { None } else { self.last_failure };
        let fatal_error = self.fatal_errors.into_values().next();
        let outcome = LocaleOutcome {
            locale: self.locale.into(),
            remaining,
            usage: if self.context.is_dry { None } else { Some(self.traffic.usage()) },
            error: self.error.or(halt).or(broken_file).or(fatal_error).or(last_failure),
            tally: self.tally,
        };
        (outcome, self.penalties)
    }
}
