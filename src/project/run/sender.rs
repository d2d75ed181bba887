//! Gets answers for a run: copies what holds no words, and sends each other phrase once.

use super::Context;
use super::locale::{Answer, LocaleRun};
use super::pace::BatchSize;
use crate::project::Slot;
use crate::project::review::{Draft, Way};
use crate::project::target::Phrase;
use crate::project::usage::{self, Budget, Traffic};
use crate::runtime::host::TransportError;
use crate::runtime::{Failure, Warning};
use crate::translate::{Job, Outcome, Translator, UpstreamError};

/// A batch, its first string and its second: then the fault is the server's.
const MAX_OUTAGES: usize = 3;

pub struct Sender<'a> {
    context: Context<'a>,
    translator: Translator<'a>,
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
    Locale,
    Run,
    /// The rest of the run is left to the next call.
    Call,
}

/// A phrase, and the same taken apart.
type Request<'a> = (Phrase<'a>, Draft);

impl<'a> Sender<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self {
            context,
            // The run reports its own progress, over all batches.
            translator: Translator::new(context.call.reporting_to(&|_| {})),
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

    /// Gives `locale` the answers for a batch from the start of `slots`, and says how long it is.
    pub fn answer(&mut self, locale: &mut LocaleRun<'a>, slots: &[Slot<'a>], alone: bool) -> usize {
        let size = if alone { 1 } else { self.batch.size };
        let (mut requests, mut tokens, mut taken) = (Vec::new(), 0, 0);
        let mut last_group = None;
        for slot in slots {
            // Half a plural can fail an app's build, so its forms are saved together.
            let group = slot.original.group().filter(|_| !alone);
            if requests.len() >= size && (group.is_none() || group != last_group) {
                break;
            }
            (last_group, taken) = (group, taken + 1);
            let phrase = slot.phrase();
            if slot.source().is_not_prose || !locale.needs_answer(slot) {
                continue;
            }
            let answer = match Way::of(slot, locale.locale) {
                Way::Copy(copy) => Answer::Value(copy),
                Way::None => Answer::InvalidSource,
                Way::Translate(_) if self.context.is_dry => Answer::Planned,
                Way::Translate(draft) => {
                    // As much is expected back as is sent.
                    tokens += 2 * usage::tokens(draft.layout.original().chars().count());
                    if self.budget.as_mut().is_none_or(|budget| budget.admits(tokens)) {
                        requests.push((phrase, draft));
                        Answer::NotYet
                    } else {
                        Answer::Withheld
                    }
                }
            };
            locale.answers.insert(phrase, answer);
        }
        if !requests.is_empty() {
            self.send(locale, requests);
        }
        if let Some(budget) = self.budget.filter(|budget| budget.exceeded && tokens > 0) {
            let message = format!("The run reached its budget of {} tokens.", budget.max_tokens);
            locale.notice(Warning::new("BUDGET_TOKENS_EXCEEDED", message));
        }
        taken
    }

    /// A batch that fails is sent again string by string, so that only those at fault are lost.
    fn send(&mut self, locale: &mut LocaleRun<'a>, batch: Vec<Request<'a>>) {
        let call = self.context.call;
        let (start, mut answered) = (call.host.now(), 0);
        let mut parts = vec![batch];
        while let Some(part) = parts.pop() {
            if let Some(failure) = self.dead_end.clone().or_else(|| locale.dead_end.clone()) {
                locale.answer_all(&part, Answer::Unasked);
                locale.dead_end = Some(failure);
                continue;
            }
            let (size, outcome) = (part.len(), self.translate(locale, &part));
            let mut unfinished = Vec::new();
            for ((phrase, draft), translation) in part.into_iter().zip(outcome.translations) {
                match translation {
                    Some(done) => {
                        _ = locale.answers.insert(phrase, Answer::Value(draft.candidate(done)))
                    }
                    None => unfinished.push((phrase, draft)),
                }
            }
            answered += size - unfinished.len();
            if unfinished.len() < size {
                self.outages = 0;
            }
            outcome.warnings.into_iter().for_each(|warning| locale.notice(warning));
            let Some(error) = outcome.error else { continue };
            match self.reach_of(&error) {
                Reach::Call => {
                    self.is_out_of_time = true;
                    if self.batch.was_stuck(call.host.now().saturating_sub(start), call) {
                        locale.answer_all(&unfinished, Answer::Stuck);
                    }
                    return;
                }
                Reach::Run => {
                    self.dead_end = Some(error.into());
                    parts.push(unfinished);
                }
                Reach::Locale => {
                    locale.dead_end = Some(error.into());
                    parts.push(unfinished);
                }
                Reach::Text if size > 1 => {
                    parts.extend(unfinished.into_iter().rev().map(|request| vec![request]));
                }
                Reach::Text => {
                    locale.answer_all(&unfinished, Answer::Failed);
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
                Reach::Locale
            }
            _ if !error.ends_the_run() => Reach::Text,
            // One string can also hang or crash a worker.
            UpstreamError::Timeout { .. }
            | UpstreamError::Transport { cause: TransportError::CutOff, .. }
            | UpstreamError::Refused { status: 500.., .. } => {
                self.outages += 1;
                if self.outages < MAX_OUTAGES { Reach::Text } else { Reach::Run }
            }
            _ => Reach::Run,
        }
    }

    fn translate(&mut self, locale: &mut LocaleRun, requests: &[Request]) -> Outcome {
        let Context { project, glossaries, .. } = self.context;
        let glossary = &glossaries[locale.locale];
        let source = Some(project.config.source_locale.as_str());
        let job = Job { source, target: locale.locale, glossary, alternatives: 0 };
        let layouts: Vec<_> = requests.iter().map(|(_, draft)| draft.layout.clone()).collect();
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
