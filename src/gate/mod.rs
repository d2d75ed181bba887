//! The integrity gate: what a translation must keep of its source before it may be written.
//!
//! It follows each platform's own rules, as `message::dialect` states them. What would crash or
//! show wrongly is refused, and grammar that only the target language needs passes.
//!
//! The rules run in this order: `placeholders`, `choices`, `markup`, then `degenerate`. Most values
//! are proven sound by `shortcut`, and meet only the last.

mod choices;
mod compare;
mod degenerate;
mod findings;
mod markup;
mod placeholders;
mod shortcut;
#[cfg(test)]
pub mod tests;
mod verdict;

pub use verdict::{IntegrityReport, Refusal, RefusalReason};

use crate::message::SourceMessage;
use crate::message::planner::Leeway;
use crate::message::plural::LocaleForms;
use findings::GateFindings;

/// The gate for the translations of one locale.
pub struct Gate {
    forms: LocaleForms,
}

impl Gate {
    /// The gate for `target_locale`. It is cheap to make, and keeps the language's plural rules
    /// once it has needed them.
    pub fn new(target_locale: &str) -> Self {
        Self { forms: LocaleForms::new(target_locale) }
    }

    /// Refuses `candidate` for the first rule that it breaks as a translation of `source`.
    ///
    /// `leeway` comes from the planner for a form of a plural group, and is the default otherwise.
    pub fn check(
        &self,
        source: &SourceMessage,
        candidate: &str,
        leeway: Leeway,
    ) -> Result<(), Refusal> {
        let verdict = self.check_against(source, candidate, leeway);
        if verdict.is_err() && self.followed_sibling(candidate, leeway).is_some() {
            return Ok(());
        }
        verdict
    }

    /// All that the rules on placeholders and markup find, whether or not it leads to a refusal.
    pub fn report(
        &self,
        source: &SourceMessage,
        candidate: &str,
        leeway: Leeway,
    ) -> IntegrityReport {
        let followed = match self.check_against(source, candidate, leeway) {
            Ok(()) => source,
            Err(_) => self.followed_sibling(candidate, leeway).unwrap_or(source),
        };
        let parsed = followed.parsed().syntax.parse(candidate);
        GateFindings::of(followed, candidate, parsed, leeway, &self.forms).report()
    }

    /// The other form of the source's plural, if `candidate` is a sound translation of that one.
    fn followed_sibling<'s>(
        &self,
        candidate: &str,
        leeway: Leeway<'s>,
    ) -> Option<&'s SourceMessage> {
        leeway.sibling.filter(|sibling| self.check_against(sibling, candidate, leeway).is_ok())
    }

    fn check_against(
        &self,
        source: &SourceMessage,
        candidate: &str,
        leeway: Leeway,
    ) -> Result<(), Refusal> {
        if shortcut::is_verbatim(source, candidate) {
            return degenerate::check(source, candidate, &[]);
        }
        let parsed = source.parsed().syntax.parse(candidate);
        if let Ok(nodes) = &parsed
            && shortcut::has_the_same_syntax(source, candidate, nodes)
        {
            return degenerate::check(source, candidate, nodes);
        }
        let findings = GateFindings::of(source, candidate, parsed, leeway, &self.forms);
        findings.verdict()?;
        degenerate::check(source, candidate, &findings.candidate)
    }
}
