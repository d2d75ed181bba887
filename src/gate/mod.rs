//! The integrity gate: what a translation must keep of its source before it may be written.

mod compare;
mod degenerate;
mod markup;
mod placeholders;
#[cfg(test)]
mod tests;

use crate::message::Dialect;
use crate::message::dialect::Syntax;
use crate::message::dialect::tree::{self, Node, SyntaxError};
use compare::Difference;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// `placeholder`, `markup`, `icu`, `degenerate` or `empty`.
    pub reason: &'static str,
    /// What is missing (`-`), what was added (`+`), or a sentence. Never empty.
    pub details: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether the source has any placeholder.
    pub has_placeholders: bool,
    /// Whether the translation has the source's placeholders.
    pub matches: bool,
    /// Placeholders that the translation lacks.
    pub missing: Vec<String>,
    /// Placeholders that only the translation has, and characters that it must escape.
    pub extra: Vec<String>,
    /// False for an ICU message or a Fluent pattern that does not parse.
    pub icu_valid: bool,
    /// Whether the translation has the source's tags, properly nested.
    pub markup_matches: bool,
    /// Tags that are missing (`-`) or added (`+`).
    pub markup_details: Vec<String>,
}

/// Refuses `candidate` for the first rule that it breaks. A plural form that `may_drop_count`
/// may also add the count, since a source's "One file" must often serve for 21 as well.
pub fn check(
    dialect: Dialect,
    source: &str,
    candidate: &str,
    may_drop_count: bool,
) -> Result<(), Refusal> {
    let refuse = |reason, details: Vec<String>| match details.is_empty() {
        true => Ok(()),
        false => Err(Refusal { reason, details }),
    };
    let findings = Findings::of(dialect, source, candidate, may_drop_count);
    refuse("placeholder", findings.placeholder_details())?;
    refuse("markup", findings.markup)?;
    refuse("icu", findings.invalid.iter().map(SyntaxError::to_string).collect())?;
    let (source_nodes, nodes) = (&findings.source, &findings.candidate);
    refuse("degenerate", degenerate::runaway(source, candidate, nodes).into_iter().collect())?;
    refuse("empty", degenerate::blank(source, source_nodes, candidate, nodes).into_iter().collect())
}

pub fn report(dialect: Dialect, source: &str, candidate: &str, may_drop_count: bool) -> Report {
    let findings = Findings::of(dialect, source, candidate, may_drop_count);
    Report {
        has_placeholders: tree::placeholders(&findings.source).next().is_some()
            || tree::choices(&findings.source).any(|choice| choice.selector.is_some()),
        matches: findings.placeholder_details().is_empty(),
        missing: findings.placeholders.missing,
        extra: findings.placeholders.extra,
        icu_valid: findings.invalid.is_none(),
        markup_matches: findings.markup.is_empty(),
        markup_details: findings.markup,
    }
}

#[derive(Default)]
struct Findings {
    source: Vec<Node>,
    candidate: Vec<Node>,
    placeholders: Difference,
    /// Broken syntax that is reported with the placeholders.
    misspelled: Option<SyntaxError>,
    markup: Vec<String>,
    invalid: Option<SyntaxError>,
}

impl Findings {
    fn of(dialect: Dialect, source: &str, candidate: &str, may_drop_count: bool) -> Self {
        let (syntax, source_nodes) = match Syntax::of(dialect, source) {
            Ok(read) => read,
            Err(_) => return Self::of_invalid_source(dialect, source, candidate, may_drop_count),
        };
        let mut findings = Self { source: source_nodes, ..Self::default() };
        match syntax.parse(candidate) {
            Ok(nodes) => findings.compare(dialect, nodes, may_drop_count),
            Err(error) => findings.note_invalid(dialect, source, error),
        }
        if let Some(stray) = syntax.stray(candidate, &findings.candidate) {
            findings
                .placeholders
                .extra
                .extend(candidate.chars().nth(stray.character - 1).map(String::from));
            findings.misspelled = Some(stray);
        }
        findings
    }

    /// The source still shows its plain placeholders and its tags.
    fn of_invalid_source(
        dialect: Dialect,
        source: &str,
        candidate: &str,
        may_drop_count: bool,
    ) -> Self {
        let mut findings = Self::default();
        let plain = Syntax::lenient(Dialect::SingleBrace);
        if let (Ok(source), Ok(candidate)) = (plain.parse(source), plain.parse(candidate)) {
            findings.source = source;
            findings.compare(Dialect::SingleBrace, candidate, may_drop_count);
        }
        if let Err(error) = Syntax::lenient(dialect).parse(candidate) {
            findings.note_invalid(dialect, source, error);
        }
        findings
    }

    fn compare(&mut self, dialect: Dialect, candidate: Vec<Node>, may_drop_count: bool) {
        self.placeholders =
            placeholders::compare(dialect, &self.source, &candidate, may_drop_count);
        self.markup = markup::compare(&self.source, &candidate);
        self.candidate = candidate;
    }

    fn note_invalid(&mut self, dialect: Dialect, source: &str, error: SyntaxError) {
        match dialect {
            Dialect::Xliff => self.markup = vec![error.to_string()],
            Dialect::Fluent => self.invalid = Some(error),
            Dialect::Icu => {
                // A message that does not parse has no placeholders, so it lacks its source's.
                self.placeholders.missing.extend(dialect.placeholder_ids(source));
                self.placeholders.missing.sort_unstable();
                self.placeholders.missing.dedup();
                self.misspelled = Some(error.clone()).filter(|_| !self.placeholders.is_empty());
                self.invalid = Some(error);
            }
            _ => self.misspelled = Some(error),
        }
    }

    fn placeholder_details(&self) -> Vec<String> {
        let misspelled = self.misspelled.iter().map(SyntaxError::to_string);
        self.placeholders.details().into_iter().chain(misspelled).collect()
    }
}
