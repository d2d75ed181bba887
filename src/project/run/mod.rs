//! A run: translates what is missing or stale, a batch at a time, and saves as it goes.

mod locale;
mod pace;
mod sender;
mod summary;

pub use summary::{Flagged, Summary};

use super::lease::Lease;
use super::run_status::RunStatus;
use super::save::STATE_LOCK;
use super::source::Source;
use super::verbatra::LockText;
use super::{Project, ProjectError, Slot, Target, glossary};
use crate::runtime::{Call, Progress};
use crate::translate::Glossary;
use locale::LocaleRun;
use pace::SaveTimer;
use sender::Sender;
use std::collections::BTreeMap;

/// What every part of a run works with.
#[derive(Clone, Copy)]
struct Context<'a> {
    project: &'a Project,
    source: &'a Source<'a>,
    glossaries: &'a std::collections::HashMap<&'a str, Glossary>,
    call: Call<'a>,
    is_dry: bool,
}

struct Run<'a> {
    context: Context<'a>,
    sender: Sender<'a>,
    timer: SaveTimer,
    progress: Progress,
}

pub fn translate_pending(
    call: Call,
    locales: Option<&[String]>,
    is_dry: bool,
) -> Result<Summary, ProjectError> {
    let project = &Project::open(call.settings)?;
    let locales = project.locales(locales)?;
    project.check_links()?;
    if !is_dry {
        project.check_may_send(call.settings)?;
    }
    let (source, terms) = (&Source::read(project)?, glossary::read(project)?);
    let glossaries = &locales.iter().map(|&locale| (locale, terms.for_locale(locale))).collect();
    let context = Context { project, source, glossaries, call, is_dry };
    let mut runs = plan(context, &locales)?;

    let total = runs.iter().map(|run| run.pending.len()).sum();
    let mut run = Run {
        context,
        sender: Sender::new(context),
        timer: SaveTimer::new(call, source.originals.len() * project.config.target_locales.len()),
        progress: Progress { done: 0, total },
    };
    call.report(run.progress);
    for ((setbacks, _, index), slots) in agenda(&mut runs) {
        run.work(&mut runs[index], &slots, setbacks > 0);
    }
    if !is_dry {
        runs.iter_mut().for_each(LocaleRun::save);
    }

    let has_advanced = runs.iter().any(LocaleRun::has_advanced);
    let (summaries, setbacks): (_, Vec<_>) =
        runs.into_iter().map(|locale| locale.finish(has_advanced)).unzip();
    let mut summary = Summary::new(summaries, is_dry, run.sender.traffic, run.sender.budget);
    if !is_dry && let Err(error) = record(context, &summary, setbacks) {
        summary.note_unrecorded(&error);
    }
    Ok(summary)
}

fn plan<'a>(context: Context<'a>, locales: &[&'a str]) -> Result<Vec<LocaleRun<'a>>, ProjectError> {
    let lock_text = LockText::read(&context.project.paths.lock)?;
    let lock = lock_text.parse()?;
    let mut status = RunStatus::read(context.project).unwrap_or_default();
    let plan = |&locale: &&'a str| {
        let mut run = LocaleRun::new(context, locale);
        match Target::read(context.project, context.source, locale, &lock) {
            Ok(target) => run.plan(target, &lock, &status.locale(locale).setbacks),
            Err(error) => run.fail(error.into()),
        }
        run
    };
    Ok(locales.iter().map(plan).collect())
}

/// The pending keys by their setbacks, those of their locale, and the locale's index. So what
/// failed before comes after everything else, and cannot use up the time of every call.
fn agenda<'a>(runs: &mut [LocaleRun<'a>]) -> BTreeMap<(u32, usize, usize), Vec<Slot<'a>>> {
    let mut agenda: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, run) in runs.iter_mut().enumerate() {
        for slot in std::mem::take(&mut run.pending) {
            let place = (run.setbacks_of(&slot), run.setbacks.len(), index);
            agenda.entry(place).or_default().push(slot);
        }
    }
    agenda
}

impl<'a> Run<'a> {
    fn work(&mut self, locale: &mut LocaleRun<'a>, mut slots: &[Slot<'a>], one_by_one: bool) {
        let Context { call, is_dry, .. } = self.context;
        while !slots.is_empty() && !locale.is_stopped() && !self.sender.is_out_of_time() {
            let (batch, rest) = slots.split_at(self.sender.answer(locale, slots, one_by_one));
            self.progress.done += batch.iter().filter(|slot| locale.settle(slot)).count();
            slots = rest;
            if !is_dry && (slots.is_empty() || self.timer.is_due(call, locale.unsaved())) {
                self.timer.time(call, || locale.save());
            }
            call.report(self.progress);
        }
        slots.iter().for_each(|slot| locale.leave(slot));
    }
}

/// Replaces the figures of the run status, and keeps its review queue.
fn record(
    Context { project, call, .. }: Context,
    summary: &Summary,
    setbacks: Vec<BTreeMap<String, u32>>,
) -> Result<(), ProjectError> {
    let lease = Lease::acquire(project, STATE_LOCK, call)?;
    let mut status = RunStatus::default();
    (status.usage, status.budget) = (summary.usage, summary.budget);
    status.locales = RunStatus::read(project).map_or(Vec::new(), |old| old.locales);
    status.locales.iter_mut().for_each(|locale| (locale.usage, locale.fuzzy_hits) = (None, None));
    for (run, setbacks) in summary.locales.iter().zip(setbacks) {
        let locale = status.locale(&run.locale);
        (locale.status, locale.usage, locale.setbacks) = (run.status, run.usage, setbacks);
    }
    let is_written = status.write_if(project, &|| Ok(lease.renew()?))?;
    is_written.then_some(()).ok_or_else(|| ProjectError::Unsettled("The run status".into()))
}
