//! A run: translates what is missing or stale, a batch at a time, and saves as it goes.

mod context;
mod examples;
mod filter;
mod locale;
mod pace;
mod phrase;
mod planning;
mod sender;
mod summary;
mod tally;

pub use filter::RunOptions;
pub use summary::Summary;
pub use tally::Flagged;

use super::local::{Lease, Penalties, RunStatus};
use super::lock::Lock;
use super::save::{STATE_LOCK, migrate};
use super::state::{Slot, Sources};
use super::tidy::TidyOptions;
use super::{Project, ProjectError, glossary};
use crate::runtime::{Call, Coded, Progress, Warning};
use crate::translate::Glossary;
use context::Context;
use filter::KeyFilter;
use locale::LocaleRun;
use pace::SaveTimer;
use sender::Sender;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use summary::LocaleOutcome;

struct Run<'a> {
    context: Context<'a>,
    sender: Sender<'a>,
    timer: SaveTimer,
    progress: Progress,
}

/// When a key has its turn. What failed before comes after everything else, and so cannot use up
/// the time of every call. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    penalty: u32,
    penalised_keys_of_locale: usize,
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
    let context = Context { project, sources, filter, tidying, call, is_dry, halt };
    let mut locales = start(context, &locales, &glossaries)?;

    let mut run = Run::new(context, &locales);
    call.report(run.progress);
    for (turn, slots) in agenda(&mut locales) {
        run.work(&mut locales[turn.locale], &slots, turn.penalty > 0);
    }
    locales.iter_mut().for_each(LocaleRun::save);
    locales.iter_mut().for_each(LocaleRun::mend_links);
    Ok(run.finish(locales, options.limit))
}

fn start<'a>(
    context: Context<'a>,
    locales: &[&'a str],
    glossaries: &'a [Glossary],
) -> Result<Vec<LocaleRun<'a>>, ProjectError> {
    let lock = Lock::open(context.project)?;
    let mut status = RunStatus::read(context.project).unwrap_or_default();
    let start = |(&locale, glossary)| {
        let penalties = std::mem::take(&mut status.locale(locale).penalties);
        LocaleRun::start(context, &lock, locale, glossary, penalties)
    };
    Ok(locales.iter().zip(glossaries).map(start).collect())
}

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

impl<'a> Run<'a> {
    fn new(context: Context<'a>, locales: &[LocaleRun]) -> Self {
        let keys: usize = context.sources.iter().map(|source| source.entries.len()).sum();
        let total = locales.iter().map(|locale| locale.pending.len()).sum();
        Self {
            context,
            sender: Sender::new(context),
            timer: SaveTimer::new(context.call, keys * locales.len()),
            progress: Progress { done: 0, total },
        }
    }

    fn work(&mut self, locale: &mut LocaleRun<'a>, mut slots: &[Slot<'a>], one_by_one: bool) {
        let call = self.context.call;
        while !slots.is_empty() && !locale.is_stopped() && !self.sender.is_out_of_time() {
            let (batch, rest) = slots.split_at(self.sender.serve(locale, slots, one_by_one));
            self.progress.done += batch.iter().filter(|slot| locale.settle(slot)).count();
            slots = rest;
            if slots.is_empty() || self.timer.is_due(call, locale.unsaved()) {
                self.timer.time(call, || locale.save());
            }
            call.report(self.progress);
        }
        slots.iter().for_each(|slot| locale.leave(slot));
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
        // The translations are saved all the same, so this is no failure of the run.
        if let Err(error) = self.record(&outcomes, penalties) {
            let notice = Warning::new("RUN_STATUS_NOT_SAVED", format!("{}: {error}", error.code()));
            outcomes.iter_mut().for_each(|outcome| outcome.tally.notice(notice.clone()));
        }
        Summary::new(&outcomes, Some(self.sender.traffic.usage()), self.sender.budget, limit)
    }

    /// Replaces the figures of the run status. Only verbatra's holds a review queue, which stays.
    fn record(
        &self,
        outcomes: &[LocaleOutcome],
        penalties: Vec<Penalties>,
    ) -> Result<(), ProjectError> {
        let Context { project, call, .. } = self.context;
        let lease = Lease::acquire(project, STATE_LOCK, call)?;
        let mut status = RunStatus::default();
        status.usage = Some(self.sender.traffic.usage());
        status.budget = self.sender.budget;
        status.locales = RunStatus::read(project).map_or(Vec::new(), |old| old.locales);
        for locale in &mut status.locales {
            locale.usage = None;
            locale.fuzzy_hits = None;
            if !project.paths.is_verbatras {
                locale.needs_review.clear();
            }
        }
        for (outcome, penalties) in outcomes.iter().zip(penalties) {
            let locale = status.locale(&outcome.locale);
            locale.status = outcome.status();
            locale.usage = outcome.usage;
            locale.penalties = penalties;
        }
        let is_written = status.write_if(project, &|| Ok(lease.renew()?))?;
        if is_written { Ok(()) } else { Err(ProjectError::Unsettled("The run status".into())) }
    }
}
