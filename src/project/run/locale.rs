//! One locale's part of a run: what is pending, the answers so far, and what became of each key.

use super::Context;
use super::summary::{Flagged, Keys, LocaleSummary};
use crate::project::review::{self, Candidate, Reason};
use crate::project::save::{Author, Change, Save, Saved};
use crate::project::target::Phrase;
use crate::project::usage::Traffic;
use crate::project::{Lock, ProjectError, Slot, State, Target};
use crate::runtime::{Failure, Warning};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The setback of a key that was in a batch that got stuck, perhaps through no fault of its own.
const SUSPECT: u32 = 1;
/// The setback of a key that failed by itself.
const FAILED: u32 = 2;

/// What is known about one phrase.
#[derive(Clone)]
pub enum Answer {
    Value(Candidate),
    /// A real run would send it.
    Planned,
    InvalidSource,
    Withheld,
    Failed,
    /// The failure was not about this string.
    Unasked,
    Stuck,
    NotYet,
}

pub struct LocaleRun<'a> {
    context: Context<'a>,
    pub locale: &'a str,
    pub pending: Vec<Slot<'a>>,
    pub answers: HashMap<Phrase<'a>, Answer>,
    pub setbacks: BTreeMap<String, u32>,
    pub traffic: Traffic,
    /// Why no request for this locale can succeed.
    pub dead_end: Option<Failure>,
    /// Why nothing can be written for it.
    error: Option<Failure>,
    last_failure: Option<Failure>,
    /// The locale's current translations of the pending phrases.
    reusable: HashMap<Phrase<'a>, Candidate>,
    /// Each with whether it was reused.
    unsaved: Vec<(Change<'a>, bool)>,
    /// Whether a save has work to do even with no change.
    is_untidy: bool,
    to_prune: Vec<String>,
    unreached: Vec<String>,
    keys: Keys<Vec<String>>,
    flagged: Vec<Flagged>,
    notices: Vec<Warning>,
}

impl<'a> LocaleRun<'a> {
    pub fn new(context: Context<'a>, locale: &'a str) -> Self {
        Self {
            context,
            locale,
            pending: Vec::new(),
            answers: HashMap::new(),
            setbacks: BTreeMap::new(),
            traffic: Traffic::default(),
            dead_end: None,
            error: None,
            last_failure: None,
            reusable: HashMap::new(),
            unsaved: Vec::new(),
            is_untidy: false,
            to_prune: Vec::new(),
            unreached: Vec::new(),
            keys: Keys::default(),
            flagged: Vec::new(),
            notices: context.project.config.notices.clone(),
        }
    }

    pub fn plan(&mut self, target: Target<'a>, lock: &Lock, setbacks: &BTreeMap<String, u32>) {
        let Context { project, source, glossaries, is_dry, .. } = self.context;
        let glossary = &glossaries[self.locale];
        self.keys.unchanged = target.keys_in(State::UpToDate);
        self.keys.orphaned = target.orphaned_keys();
        // A source that was emptied by mistake must not empty every target.
        if project.config.prune && !source.originals.is_empty() {
            let list = if is_dry { &mut self.keys.pruned } else { &mut self.to_prune };
            list.clone_from(&self.keys.orphaned);
        }
        self.is_untidy = !self.to_prune.is_empty()
            || target.unlocked().next().is_some()
            || target.left_in(lock).next().is_some();

        let is_pending = |slot: &Slot| matches!(slot.state(), State::Missing | State::Stale);
        let (mut pending, current): (Vec<_>, Vec<_>) =
            target.slots.into_iter().partition(is_pending);
        pending.sort_by_key(|slot| slot.order);
        let wanted: HashSet<_> = pending.iter().map(Slot::phrase).collect();
        for slot in current.iter().filter(|slot| !slot.is_guessed && !slot.source().is_not_prose) {
            let phrase @ (source, _) = slot.phrase();
            if let Some(text) = slot.translation().filter(|_| wanted.contains(&phrase))
                && !self.reusable.contains_key(&phrase)
                && review::admit(slot, text).is_ok()
                && !review::misses_a_term(glossary, source, text)
            {
                self.reusable
                    .insert(phrase, Candidate { text: text.into(), ..Candidate::default() });
            }
        }
        let setback = |slot: &Slot| Some((slot.key.to_string(), *setbacks.get(&*slot.key)?));
        self.setbacks = pending.iter().filter_map(setback).collect();

        let file = target.files.first().filter(|_| !is_dry && !pending.is_empty());
        if let Some(Err(error)) = file.map(|file| file.path.check_writable()) {
            self.fail(ProjectError::from(error).into());
        }
        self.pending = pending;
    }

    pub fn setbacks_of(&self, slot: &Slot) -> u32 {
        self.setbacks.get(&*slot.key).copied().unwrap_or(0)
    }

    pub fn needs_answer(&self, slot: &Slot<'a>) -> bool {
        !self.answers.contains_key(&slot.phrase()) && self.reuse(slot).is_none()
    }

    fn reuse(&self, slot: &Slot<'a>) -> Option<&Candidate> {
        let candidate = self.reusable.get(&slot.phrase());
        candidate.filter(|candidate| slot.check(&candidate.text).is_ok())
    }

    pub fn answer_all<T>(&mut self, requests: &[(Phrase<'a>, T)], answer: Answer) {
        self.answers.extend(requests.iter().map(|(phrase, _)| (*phrase, answer.clone())));
    }

    /// Acts on the answer for `slot`, and says whether there was one.
    pub fn settle(&mut self, slot: &Slot<'a>) -> bool {
        let source = slot.source();
        let (answer, is_reused) = match self.reuse(slot) {
            _ if source.is_not_prose => (Answer::Value(Candidate::copy(&source.value)), false),
            Some(candidate) => (Answer::Value(candidate.clone()), true),
            None => (self.answers.get(&slot.phrase()).cloned().unwrap_or(Answer::NotYet), false),
        };
        let key = slot.key.to_string();
        match answer {
            Answer::Value(candidate) => self.take(slot, candidate, is_reused),
            Answer::Planned => self.count_written(slot, &[], false),
            Answer::InvalidSource => self.keys.invalid_icu_source.push(key),
            Answer::Withheld => self.keys.budget_withheld.push(key),
            Answer::Unasked => self.keys.provider_failures.push(key),
            Answer::Stuck if self.setbacks_of(slot) == 0 => {
                self.setbacks.insert(key, SUSPECT);
                self.leave(slot);
                return false;
            }
            Answer::Failed | Answer::Stuck => {
                self.set_back(slot);
                self.keys.provider_failures.push(key);
            }
            Answer::NotYet => {
                self.leave(slot);
                return false;
            }
        }
        true
    }

    fn take(&mut self, slot: &Slot<'a>, candidate: Candidate, is_reused: bool) {
        let Context { project, glossaries, is_dry, .. } = self.context;
        let glossary = &glossaries[self.locale];
        match candidate.judge(slot, &project.config, glossary) {
            Ok(_) if is_dry => self.count_written(slot, &[], is_reused),
            Ok(reasons) => {
                let (slot, author) = (slot.clone(), Author::Run(reasons));
                self.unsaved.push((Change { slot, value: candidate.text, author }, is_reused));
            }
            Err(_) => self.count_refused(slot),
        }
    }

    /// Notes a key that this call did not get to.
    pub fn leave(&mut self, slot: &Slot) {
        self.unreached.push(slot.key.to_string());
    }

    pub fn unsaved(&self) -> usize {
        self.unsaved.len()
    }

    pub fn save(&mut self) {
        if self.is_stopped() || (self.unsaved.is_empty() && !self.is_untidy) {
            return;
        }
        let (Context { project, source, call, .. }, locale) = (self.context, self.locale);
        let (changes, reused): (Vec<_>, Vec<_>) = self.unsaved.drain(..).unzip();
        let pruned = &std::mem::take(&mut self.to_prune);
        let save = Save { project, source, locale, changes: &changes, pruned, rebuilds_lock: true };
        let saved = match save.commit(call) {
            Ok(saved) => saved,
            Err(error) => return self.fail(error.into()),
        };
        self.is_untidy = false;
        self.keys.pruned.extend_from_slice(pruned);
        for ((change, is_reused), saved) in changes.iter().zip(reused).zip(saved) {
            match saved {
                Saved::Written => {
                    self.count_written(&change.slot, change.author.reasons(), is_reused)
                }
                Saved::Overtaken => self.keys.unchanged.push(change.slot.key.to_string()),
                Saved::Unfit(error) => {
                    self.count_refused(&change.slot);
                    self.notice(Warning::new(error.code, error.cause));
                }
            }
        }
    }

    fn count_written(&mut self, slot: &Slot, reasons: &[Reason], is_reused: bool) {
        let key = slot.key.to_string();
        self.setbacks.remove(&key);
        if !reasons.is_empty() {
            let reasons = reasons.iter().map(|reason| reason.code().into()).collect();
            self.flagged.push(Flagged { key: key.clone(), reasons, previous: None });
        }
        if slot.is_guessed {
            self.keys.generated.push(key.clone());
        }
        if is_reused { &mut self.keys.cache_hits } else { &mut self.keys.translated }.push(key);
    }

    fn count_refused(&mut self, slot: &Slot) {
        self.set_back(slot);
        self.keys.integrity_mismatches.push(slot.key.to_string());
    }

    fn set_back(&mut self, slot: &Slot) {
        self.setbacks.insert(slot.key.to_string(), self.setbacks_of(slot).saturating_add(FAILED));
    }

    /// Keeps the first notice of each code.
    pub fn notice(&mut self, notice: Warning) {
        if self.notices.iter().all(|earlier| earlier.code != notice.code) {
            self.notices.push(notice);
        }
    }

    pub fn note_failure(&mut self, failure: Failure) {
        self.notice(Warning::new(
            "SUB_BATCH_FAILED",
            format!("{}: {}", failure.code, failure.error),
        ));
        self.last_failure = Some(failure);
    }

    pub fn fail(&mut self, failure: Failure) {
        self.error = Some(failure);
    }

    pub fn is_stopped(&self) -> bool {
        self.error.is_some()
    }

    pub fn has_advanced(&self) -> bool {
        !self.keys.translated.is_empty() || !self.keys.cache_hits.is_empty()
    }

    /// The summary, and the setbacks to remember.
    pub fn finish(mut self, run_has_advanced: bool) -> (LocaleSummary, BTreeMap<String, u32>) {
        let mut remaining = 0;
        for key in std::mem::take(&mut self.unreached) {
            // Or a caller who calls until nothing remains would try the hopeless keys for ever.
            match self.setbacks.get(&key).is_some_and(|&setbacks| setbacks >= FAILED) {
                _ if self.is_stopped() => {}
                true if !run_has_advanced => self.keys.provider_failures.push(key),
                _ => remaining += 1,
            }
        }
        let last_failure = self.last_failure.take().filter(|_| !self.has_advanced());
        let error = self.error.or(self.dead_end).or(last_failure);
        let mut summary =
            LocaleSummary::new(self.locale, self.keys, self.flagged, remaining, error);
        summary.notices = self.notices;
        summary.usage = (!self.context.is_dry).then(|| self.traffic.usage());
        (summary, self.setbacks)
    }
}
