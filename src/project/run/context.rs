//! What every part of a run works with.

use super::filter::KeyFilter;
use crate::project::state::Sources;
use crate::project::tidy::TidyOptions;
use crate::project::{Project, ProjectError};
use crate::runtime::{Call, Failure};
use std::cell::OnceCell;

/// The same for all of a run's locales.
#[derive(Clone, Copy)]
pub struct RunContext<'a> {
    pub project: &'a Project,
    pub sources: &'a Sources<'a>,
    pub filter: &'a KeyFilter,
    pub tidying: TidyOptions,
    pub call: Call<'a>,
    pub is_dry: bool,
    /// Why nothing more may be written, for any locale.
    pub halt: &'a OnceCell<Failure>,
}

impl RunContext<'_> {
    /// `error` as a failure, which halts the whole run if a source has changed under it.
    pub fn failure(&self, error: ProjectError) -> Failure {
        let is_halt = matches!(error, ProjectError::SourceChanged(_));
        let failure = Failure::from(error);
        if is_halt {
            self.halt.get_or_init(|| failure.clone());
        }
        failure
    }
}
