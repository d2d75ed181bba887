//! Leaves the figures of a run in the run status, for `usage_summary` and for the next run.

use super::context::RunContext;
use super::summary::LocaleOutcome;
use crate::project::ProjectError;
use crate::project::local::usage::{Budget, RunUsage};
use crate::project::local::{Lease, Penalties, RunStatus};
use crate::project::save::STATE_LOCK;

/// Replaces the figures of the run status. Only verbatra's holds a review queue, which stays.
pub fn save_status(
    context: RunContext,
    usage: RunUsage,
    budget: Option<Budget>,
    outcomes: &[LocaleOutcome],
    penalties: Vec<Penalties>,
) -> Result<(), ProjectError> {
    let RunContext { project, call, .. } = context;
    let lease = Lease::acquire(project, STATE_LOCK, call)?;
    let mut status = RunStatus::default();
    status.usage = Some(usage);
    status.budget = budget;
    status.locales = RunStatus::read(project).map_or(Vec::new(), |old| old.locales);
    for locale in &mut status.locales {
        locale.usage = None;
        locale.fuzzy_hits = None;
        if !project.uses_verbatra_files() {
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
    if is_written { Ok(()) } else { Err(ProjectError::KeptChanging("The run status".into())) }
}
