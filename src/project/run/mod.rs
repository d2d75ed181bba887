//! A run: translates what is missing or stale, a batch at a time, and saves as it goes.
//!
//! `planning` finds the pending keys of each locale, `sender` gets their translations, and `locale`
//! judges and saves them. What became of each key is kept in a `tally`, and ends in the `summary`.

mod context;
mod examples;
mod filter;
mod locale;
mod pace;
mod phrase;
mod planning;
mod sender;
mod status;
mod summary;
mod tally;

pub use filter::RunOptions;
pub use summary::Summary;
pub use tally::Flagged;

use super::local::RunStatus;
use super::lock::Lock;
use super::save::migrate;
use super::state::{Slot, Sources};
use super::tidy::TidyOptions;
use super::{Project, ProjectError, glossary};
use crate::project::glossary::LocaleGlossary;
use crate::runtime::{Call, Coded, Progress, Warning};
use context::RunContext;
use filter::KeyFilter;
use locale::LocaleRun;
use pace::SaveTimer;
use sender::Sender;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

struct ProjectRun<'a> {
    context: RunContext<'a>,
    sender: Sender<'a>,
    timer: SaveTimer,
    progress: Progress,
}

/// When a group of keys is sent. Keys that failed in earlier runs have a penalty and come last, so
/// that they cannot use up the time of every call. The fields are compared in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    penalty: u32,
    penalised_keys_of_locale: usize,
    /// Its place among the run's locales.
    locale: usize,
}

/// Translates what `options` asks for. A broken file or an unknown language fails alone, and shows
/// in the summary.
pub fn translate_pending(call: Call, options: &RunOptions) -> Result<Summary, ProjectError> {
    let project = &Project::open(call.settings)?;
    let sources = &Sources::read(project, options.selection.sets.as_deref())?;
    let locales = sources.locales(options.selection.locales.as_deref())?;
    let filter = &KeyFilter::new(options, sources, &locales)?;
    let glossaries = locales.iter().map(|locale| glossary::in_force(project, locale));
    let glossaries: Vec<_> = glossaries.collect::<Result<_, _>>()?;
    project.check_links()?;
    if !options.is_dry {
        project.check_may_send(call.settings)?;
        migrate(project, call)?;
    }
    let tidying = TidyOptions {
        follows_keys: true,
        prunes: project.config.prune && options.keys.is_none(),
        sees_everything: options.selection.sets.is_none() && sources.failures().next().is_none(),
    };
    let (is_dry, halt) = (options.is_dry, &OnceCell::new());
    let context = RunContext { project, sources, filter, tidying, call, is_dry, halt };
    let mut locales = start(context, &locales, &glossaries)?;

    let mut run = ProjectRun::new(context, &locales);
    call.report(run.progress);
    for (turn, slots) in agenda(&mut locales) {
        run.work(&mut locales[turn.locale], &slots, turn.penalty > 0);
    }
    for locale in &mut locales {
        locale.save();
        locale.mend_links();
    }
    Ok(run.finish(locales, options.limit))
}

fn start<'a>(
    context: RunContext<'a>,
    locales: &[&'a str],
    glossaries: &'a [LocaleGlossary],
) -> Result<Vec<LocaleRun<'a>>, ProjectError> {
    let lock = Lock::open(context.project)?;
    let mut status = RunStatus::read(context.project).unwrap_or_default();
    let mut runs = Vec::new();
    for (&locale, glossary) in locales.iter().zip(glossaries) {
        let penalties = std::mem::take(&mut status.locale(locale).penalties);
        runs.push(LocaleRun::start(context, &lock, locale, glossary, penalties));
    }
    Ok(runs)
}

/// Takes the pending keys of all `locales`, and groups them in the order in which they are sent.
fn agenda<'a>(locales: &mut [LocaleRun<'a>]) -> BTreeMap<Turn, Vec<Slot<'a>>> {
    let mut agenda: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (locale, run) in locales.iter_mut().enumerate() {
        let penalised_keys_of_locale = run.penalties.len();
        for slot in std::mem::take(&mut run.pending) {
            let turn = Turn { penalty: run.penalty_of(&slot), penalised_keys_of_locale, locale };
            agenda.entry(turn).or_default().push(slot);
        }
    }
    agenda
}

impl<'a> ProjectRun<'a> {
    fn new(context: RunContext<'a>, locales: &[LocaleRun]) -> Self {
        let keys: usize = context.sources.iter().map(|source| source.entries.len()).sum();
        let total = locales.iter().map(|locale| locale.pending.len()).sum();
        Self {
            context,
            sender: Sender::new(context),
            timer: SaveTimer::new(context.call, keys * locales.len()),
            progress: Progress { done: 0, total },
        }
    }

    /// Translates and saves `slots`, until they are done or time is up. Keys with a penalty go
    /// `one_by_one`, so that the one at fault is found.
    fn work(&mut self, locale: &mut LocaleRun<'a>, mut slots: &[Slot<'a>], one_by_one: bool) {
        let call = self.context.call;
        while !slots.is_empty() && !locale.is_stopped() && !self.sender.is_out_of_time() {
            let (batch, rest) =
                slots.split_at(self.sender.translate_batch(locale, slots, one_by_one));
            for slot in batch {
                if locale.settle(slot) {
                    self.progress.done += 1;
                }
            }
            slots = rest;
            if slots.is_empty() || self.timer.is_due(call, locale.unsaved()) {
                self.timer.time(call, || locale.save());
            }
            call.report(self.progress);
        }
        for slot in slots {
            locale.leave(slot);
        }
        // The results of sixty large locales would not fit in memory together.
        locale.results = HashMap::new();
    }

    fn finish(self, locales: Vec<LocaleRun>, limit: Option<usize>) -> Summary {
        let has_advanced = locales.iter().any(|locale| locale.tally.has_advanced());
        let (mut outcomes, penalties): (Vec<_>, Vec<_>) =
            locales.into_iter().map(|locale| locale.finish(has_advanced)).unzip();
        if self.context.is_dry {
            return Summary::new(&outcomes, None, None, limit);
        }
        let (usage, budget) = (self.sender.traffic.usage(), self.sender.budget);
        // The translations are saved all the same, so this is no failure of the run.
        if let Err(error) = status::save_status(self.context, usage, budget, &outcomes, penalties) {
            let notice = Warning::new("RUN_STATUS_NOT_SAVED", format!("{}: {error}", error.code()));
            for outcome in &mut outcomes {
                outcome.tally.notice(notice.clone());
            }
        }
        Summary::new(&outcomes, Some(usage), budget, limit)
    }
}
