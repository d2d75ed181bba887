//! Gets results for a run: copies what holds no words, and sends each other phrase once.

use super::context::RunContext;
use super::examples::ExampleCache;
use super::locale::{LocaleRun, PhraseResult};
use super::pace::BatchSize;
use super::phrase::{LanguagePair, Phrase};
use crate::message::Prepared;
use crate::project::edit::candidate::{Candidate, ValueSource};
use crate::project::local::usage::{self, Budget, Traffic};
use crate::project::state::Slot;
use crate::runtime::host::TransportError;
use crate::runtime::{Failure, Warning};
use crate::translate::{Job, Outcome, Translator, UpstreamError};

/// When a batch fails, and then its first and its second string alone, the fault is the server's.
const MAX_OUTAGES: usize = 3;

/// Sends the batches of all locales, and keeps to the run's deadline and budget.
pub struct Sender<'a> {
    context: RunContext<'a>,
    translator: Translator<'a>,
    examples: ExampleCache,
    batch: BatchSize,
    pub traffic: Traffic,
    pub budget: Option<Budget>,
    is_out_of_time: bool,
    /// How many requests have failed since the last answer.
    outages: usize,
    /// Why no request can succeed.
    fatal_error: Option<Failure>,
}

/// How much of a run an error stops.
enum ErrorScope {
    /// Only the strings of one request.
    Text,
    /// All requests between two languages.
    Languages,
    /// All further requests.
    Run,
    /// Time is up, and the rest is left to the next call.
    Call,
}

/// A phrase to send, with its layout.
struct PhraseRequest<'a> {
    phrase: Phrase<'a>,
    prepared: Prepared,
}

impl<'a> Sender<'a> {
    pub fn new(context: RunContext<'a>) -> Self {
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
            fatal_error: None,
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        !self.context.is_dry && (self.is_out_of_time || self.context.call.time_left().is_zero())
    }

    /// Takes one batch from the start of `slots`, and puts the results into `locale`. Returns how
    /// many slots it took.
    pub fn translate_batch(
        &mut self,
        locale: &mut LocaleRun<'a>,
        slots: &[Slot<'a>],
        one_by_one: bool,
    ) -> usize {
        let Some(first) = slots.first() else { return 0 };
        let size = if one_by_one { 1 } else { self.batch.size };
        let languages = locale.phrase_of(first).languages;
        let mut requests = Vec::new();
        let mut tokens = 0;
        let mut taken = 0;
        for slot in slots {
            // Half a plural can fail an app's build, so its forms are saved together.
            let continues_plural =
                !one_by_one && taken > 0 && is_same_plural(&slots[taken - 1], slot);
            let must_stay = continues_plural || (!one_by_one && continues_sentence(slot));
            let phrase = locale.phrase_of(slot);
            if (requests.len() >= size && !must_stay) || phrase.languages != languages {
                break;
            }
            taken += 1;
            if !locale.needs_result(slot) {
                continue;
            }
            let result = match ValueSource::of(slot, locale.locale) {
                ValueSource::Copy(copy) => PhraseResult::Value(copy),
                ValueSource::InvalidSource => PhraseResult::InvalidSource,
                ValueSource::Translate(_) if self.context.is_dry => PhraseResult::Planned,
                ValueSource::Translate(prepared) => {
                    tokens += expected_tokens(&prepared);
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
        if let Some(budget) = self.budget
            && budget.exceeded
            && tokens > 0
        {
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
            if let Some(failure) = self.fatal_error.as_ref().or(locale.fatal_errors.get(&languages))
            {
                locale.fatal_errors.insert(languages, failure.clone());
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
            match self.scope_of(&error) {
                ErrorScope::Call => {
                    self.is_out_of_time = true;
                    if self.batch.was_stuck(call.host.now().saturating_sub(start), call) {
                        give_up(locale, &unfinished, PhraseResult::Stuck);
                    }
                    return;
                }
                ErrorScope::Run => {
                    self.fatal_error = Some(error.into());
                    parts.push(unfinished);
                }
                ErrorScope::Languages => {
                    locale.fatal_errors.insert(languages, error.into());
                    parts.push(unfinished);
                }
                ErrorScope::Text if size > 1 => {
                    parts.extend(unfinished.into_iter().rev().map(|request| vec![request]));
                }
                ErrorScope::Text => {
                    give_up(locale, &unfinished, PhraseResult::Failed);
                    locale.note_failure(error.into());
                }
            }
        }
        self.batch.learn(answered, call.host.now().saturating_sub(start));
    }

    fn scope_of(&mut self, error: &UpstreamError) -> ErrorScope {
        if error.is_out_of_time() {
            return ErrorScope::Call;
        }
        match error {
            UpstreamError::UnknownLanguage { .. } | UpstreamError::UnknownPair { .. } => {
                ErrorScope::Languages
            }
            _ if !error.ends_the_run() => ErrorScope::Text,
            _ if error.retry_after().is_some() => ErrorScope::Run,
            // One string can also hang or crash a worker.
            UpstreamError::Timeout { .. }
            | UpstreamError::Transport { cause: TransportError::CutOff, .. }
            | UpstreamError::Rejected { status: 500.., .. } => {
                self.outages += 1;
                if self.outages < MAX_OUTAGES { ErrorScope::Text } else { ErrorScope::Run }
            }
            _ => ErrorScope::Run,
        }
    }

    fn translate(
        &mut self,
        locale: &mut LocaleRun,
        LanguagePair { source, target }: LanguagePair,
        requests: &[PhraseRequest],
    ) -> Outcome {
        let job =
            Job { source: Some(source), target, glossary: &locale.glossary.terms, alternatives: 0 };
        let layouts: Vec<_> =
            requests.iter().map(|request| request.prepared.layout.clone()).collect();
        self.translator.set_examples(self.examples.of(self.context, locale.locale));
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
        if let Some(budget) = &mut self.budget {
            budget.count(self.traffic);
        }
        outcome
    }
}

/// What a request costs of the budget, if as much comes back as is sent.
fn expected_tokens(prepared: &Prepared) -> usize {
    2 * usage::tokens(prepared.layout.original().chars().count())
}

/// Whether the slot is a subtitle that goes on with the sentence before it. Such cues share one
/// translation, so they go in one batch.
fn continues_sentence(slot: &Slot) -> bool {
    slot.source.document.as_ref().is_some_and(|page| page.continues_sentence(&slot.key))
}

fn is_same_plural(one: &Slot, other: &Slot) -> bool {
    one.tracked.group.is_some()
        && one.tracked.group == other.tracked.group
        && std::ptr::eq(one.source.catalog, other.source.catalog)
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
    for warning in outcome.warnings {
        locale.tally.notice(warning);
    }
    (unfinished, outcome.error)
}

fn give_up<'a>(locale: &mut LocaleRun<'a>, requests: &[PhraseRequest<'a>], result: PhraseResult) {
    locale.results.extend(requests.iter().map(|request| (request.phrase, result.clone())));
}
