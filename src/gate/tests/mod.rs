mod forms;
mod fuzz;
mod outside;
mod pipeline;
mod platforms;
mod rules;

use super::{Gate, IntegrityReport, Refusal};
use crate::message::planner::Leeway;
use crate::message::{Dialect, SourceMessage};

/// The verdict on a German translation.
pub fn check(dialect: Dialect, source: &str, candidate: &str) -> Result<(), Refusal> {
    check_in("de", dialect, source, candidate)
}

fn check_in(locale: &str, dialect: Dialect, source: &str, candidate: &str) -> Result<(), Refusal> {
    Gate::new(locale).check(&SourceMessage::new(dialect, source), candidate, Leeway::default())
}

fn report(dialect: Dialect, source: &str, candidate: &str) -> IntegrityReport {
    Gate::new("de").report(&SourceMessage::new(dialect, source), candidate, Leeway::default())
}

/// The dialect of a gettext message with this one flag.
fn flagged(flag: &str) -> Dialect {
    Dialect::of_gettext_flags([flag].into_iter())
}

/// A refusal's details joined by spaces, or nothing for a value that passes.
fn details(verdict: Result<(), Refusal>) -> String {
    verdict.err().map(|refusal| refusal.details.join(" ")).unwrap_or_default()
}
