//! Gets results for a run: copies what holds no words, and sends each other phrase once.

use super::context::Context;
use super::examples::ExampleCache;
use super::locale::{LocaleRun, PhraseResult};
use super::pace::BatchSize;
use super::phrase::{LanguagePair, Phrase};
use crate::message::Prepared;
use crate::project::edit::review::{Candidate, Strategy};
use crate::project::local::usage::{self, Budget, Traffic};
use crate::project::state::Slot;
use crate::runtime::host::TransportError;
use crate::runtime::{Failure, Warning};
use crate::translate::{Job, Outcome, Translator, UpstreamError};

/// A batch, its first string and its second: then the fault is the server's.
const MAX_OUTAGES: usize = 3;

pub struct Sender<'a> {
    context: Context<'a>,
    translator: Translator<'a>,
    examples: ExampleCache,
    batch: BatchSize,
    pub traffic: Traffic,
    pub budget: Option<Budget>,
    is_out_of_time: bool,
    /// Since the last answer.
    outages: usize,
    /// Why no request can succeed.
    dead_end: Option<Failure>,
}

/// How much an error rules out.
enum Reach {
    Text,
    Languages,
    Run,
    /// The rest of the run is left to the next call.
    Call,
}

/// A phrase, and the same taken apart.
struct PhraseRequest<'a> {
    phrase: Phrase<'a>,
    prepared: Prepared,
}

impl<'a> Sender<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self {
            context,
            // The run reports its own progress, over all batches.
            translator: Translator::new(context.call.reporting_to(&|_| {})),
            examples: ExampleCache::default(),
            batch: BatchSize::new(context.project.config.max_batch_size),
            traffic: Traffic::default(),
            budget: Budget::of(&context.project.config),
            is_out_of_time: false,
            outages: 0,
            dead_end: None,
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        !self.context.is_dry && (self.is_out_of_time || self.context.call.time_left().is_zero())
    }

    /// Gives `locale` the results for a batch from the start of `slots`, and says how long it is.
    pub fn serve(&mut self, locale: &mut LocaleRun<'a>, slots: &[Slot<'a>], alone: bool) -> usize {
        let Some(first) = slots.first() else { return 0 };
        let size = if alone { 1 } else { self.batch.size };
        let languages = locale.phrase_of(first).languages;
        let (mut requests, mut tokens, mut taken) = (Vec::new(), 0, 0);
        for slot in slots {
            // Half a plural can fail an app's build, so its forms are saved together.
            let continues_plural = !alone && taken > 0 && is_same_plural(&slots[taken - 1], slot);
            let must_stay = continues_plural || (!alone && continues_sentence(slot));
            let phrase = locale.phrase_of(slot);
            if (requests.len() >= size && !must_stay) || phrase.languages != languages {
                break;
            }
            taken += 1;
            if !locale.needs_result(slot) {
                continue;
            }
            let result = match Strategy::of(slot, locale.locale) {
                Strategy::Copy(copy) => PhraseResult::Value(copy),
                Strategy::InvalidSource => PhraseResult::InvalidSource,
                Strategy::Translate(_) if self.context.is_dry => PhraseResult::Planned,
                Strategy::Translate(prepared) => {
                    // As much is expected back as is sent.
                    tokens += 2 * usage::tokens(prepared.layout.original().chars().count());
                    if self.budget.as_mut().is_none_or(|budget| budget.admits(tokens)) {
                        requests.push(PhraseRequest { phrase, prepared });
                        PhraseResult::NotYet
                    } else {
                        PhraseResult::Withheld
                    }
                }
            };
            locale.results.insert(phrase, result);
        }
        if !requests.is_empty() {
            self.send(locale, languages, requests);
        }
        if let Some(budget) = self.budget.filter(|budget| budget.exceeded && tokens > 0) {
            let message = format!("The run reached its budget of {} tokens.", budget.max_tokens);
            locale.tally.notice(Warning::new("BUDGET_TOKENS_EXCEEDED", message));
        }
        taken
    }

    /// A batch that fails is sent again string by string, so that only those at fault are lost.
    fn send(
        &mut self,
        locale: &mut LocaleRun<'a>,
        languages: LanguagePair<'a>,
        batch: Vec<PhraseRequest<'a>>,
    ) {
        let call = self.context.call;
        let (start, mut answered) = (call.host.now(), 0);
        let mut parts = vec![batch];
        while let Some(part) = parts.pop() {
            if let Some(failure) = self.dead_end.as_ref().or(locale.dead_ends.get(&languages)) {
                locale.dead_ends.insert(languages, failure.clone());
                give_up(locale, &part, PhraseResult::Unasked);
                continue;
            }
            let (size, outcome) = (part.len(), self.translate(locale, languages, &part));
            let (unfinished, error) = take_translations(locale, part, outcome);
            answered += size - unfinished.len();
            if unfinished.len() < size {
                self.outages = 0;
            }
            let Some(error) = error else { continue };
            match self.reach_of(&error) {
                Reach::Call => {
                    self.is_out_of_time = true;
                    if self.batch.was_stuck(call.host.now().saturating_sub(start), call) {
                        give_up(locale, &unfinished, PhraseResult::Stuck);
                    }
                    return;
                }
                Reach::Run => {
                    self.dead_end = Some(error.into());
                    parts.push(unfinished);
                }
                Reach::Languages => {
                    locale.dead_ends.insert(languages, error.into());
                    parts.push(unfinished);
                }
                Reach::Text if size > 1 => {
                    parts.extend(unfinished.into_iter().rev().map(|request| vec![request]));
                }
                Reach::Text => {
                    give_up(locale, &unfinished, PhraseResult::Failed);
                    locale.note_failure(error.into());
                }
            }
        }
        self.batch.learn(answered, call.host.now().saturating_sub(start));
    }

    fn reach_of(&mut self, error: &UpstreamError) -> Reach {
        match error {
            _ if error.is_out_of_time() => Reach::Call,
            UpstreamError::UnknownLanguage { .. } | UpstreamError::UnknownPair { .. } => {
                Reach::Languages
            }
            _ if !error.ends_the_run() => Reach::Text,
            // One string can also hang or crash a worker.
            UpstreamError::Timeout { .. }
            | UpstreamError::Transport { cause: TransportError::CutOff, .. }
            | UpstreamError::Rejected { status: 500.., .. } => {
                self.outages += 1;
                if self.outages < MAX_OUTAGES { Reach::Text } else { Reach::Run }
            }
            _ => Reach::Run,
        }
    }

    fn translate(
        &mut self,
        locale: &mut LocaleRun,
        LanguagePair { source, target }: LanguagePair,
        requests: &[PhraseRequest],
    ) -> Outcome {
        let job = Job { source: Some(source), target, glossary: locale.glossary, alternatives: 0 };
        let layouts: Vec<_> =
            requests.iter().map(|request| request.prepared.layout.clone()).collect();
        self.translator.follow(self.examples.of(self.context, locale.locale));
        let outcome = self.translator.translate(&job, &layouts);

        let so_far = self.translator.usage();
        let texts = outcome.translations.iter().flatten();
        let traffic = Traffic {
            sent: so_far.characters - self.traffic.sent,
            requests: so_far.requests - self.traffic.requests,
            received: texts.map(|translation| translation.text.chars().count()).sum(),
        };
        locale.traffic.add(traffic);
        self.traffic.add(traffic);
        self.budget.iter_mut().for_each(|budget| budget.count(self.traffic));
        outcome
    }
}

/// The cues of one sentence must all take their shares from one translation of it.
fn continues_sentence(slot: &Slot) -> bool {
    slot.catalog.document.as_ref().is_some_and(|page| page.continues_sentence(&slot.key))
}

fn is_same_plural(one: &Slot, other: &Slot) -> bool {
    one.tracked.group.is_some()
        && one.tracked.group == other.tracked.group
        && std::ptr::eq(one.catalog.catalog, other.catalog.catalog)
}

/// Gives `locale` the finished translations, and returns the other requests and why they failed.
fn take_translations<'a>(
    locale: &mut LocaleRun<'a>,
    requests: Vec<PhraseRequest<'a>>,
    outcome: Outcome,
) -> (Vec<PhraseRequest<'a>>, Option<UpstreamError>) {
    let mut unfinished = Vec::new();
    for (request, translation) in requests.into_iter().zip(outcome.translations) {
        match translation {
            Some(translation) => {
                let candidate = Candidate::translated(&request.prepared, translation);
                locale.results.insert(request.phrase, PhraseResult::Value(candidate));
            }
            None => unfinished.push(request),
        }
    }
    outcome.warnings.into_iter().for_each(|warning| locale.tally.notice(warning));
    (unfinished, outcome.error)
}

fn give_up<'a>(locale: &mut LocaleRun<'a>, requests: &[PhraseRequest<'a>], result: PhraseResult) {
    locale.results.extend(requests.iter().map(|request| (request.phrase, result.clone())));
}
