//! Runs the rules on placeholders, plural forms and markup, and sorts what they find.

use super::compare::TokenDifference;
use super::verdict::{IntegrityReport, Refusal, RefusalReason};
use super::{choices, markup, placeholders};
use crate::message::planner::{self, Leeway};
use crate::message::plural::LocaleForms;
use crate::message::syntax::Invalidity;
use crate::message::tree::{self, Node, ParseResult, SyntaxError};
use crate::message::{Dialect, SourceMessage};
use std::collections::BTreeSet;

/// All that the rules found in one translation.
#[derive(Default)]
pub struct GateFindings {
    /// The candidate's tree, which is empty if it is not valid.
    pub candidate: Vec<Node>,
    source_has_placeholders: bool,
    placeholders: TokenDifference,
    /// Broken syntax and missing forms, which are reported with the placeholders.
    remarks: Vec<String>,
    markup: Vec<String>,
    invalid: Option<SyntaxError>,
}

impl GateFindings {
    /// Compares `candidate`, which the source's syntax has `parsed`, with `source`.
    pub fn of(
        source: &SourceMessage,
        candidate: &str,
        parsed: ParseResult<Vec<Node>>,
        leeway: Leeway,
        forms: &LocaleForms,
    ) -> Self {
        let mut findings = Self::default();
        if source.parsed().nodes.is_err() {
            findings.compare_as_generic(source, candidate, leeway, forms);
            if let Err(error) = parsed {
                findings.note_invalid(source, error);
            }
            return findings;
        }
        match parsed {
            Ok(nodes) => findings.compare(source, nodes, leeway, forms),
            Err(error) => findings.note_invalid(source, error),
        }
        if let Some(bare) = source.parsed().syntax.bare_character(candidate, &findings.candidate) {
            findings.placeholders.extra.push(bare.character.into());
            findings.remarks.push(bare.error.to_string());
        }
        findings
    }

    /// The refusal for the first rule that is broken.
    pub fn verdict(&self) -> Result<(), Refusal> {
        let placeholder_details = self.placeholder_details();
        if !placeholder_details.is_empty() {
            Err(Refusal { reason: RefusalReason::Placeholder, details: placeholder_details })
        } else if !self.markup.is_empty() {
            Err(Refusal { reason: RefusalReason::Markup, details: self.markup.clone() })
        } else if let Some(error) = &self.invalid {
            Err(Refusal { reason: RefusalReason::Icu, details: vec![error.to_string()] })
        } else {
            Ok(())
        }
    }

    /// The findings, rule by rule.
    pub fn report(self) -> IntegrityReport {
        IntegrityReport {
            has_placeholders: self.source_has_placeholders,
            matches: self.placeholder_details().is_empty(),
            missing: self.placeholders.missing,
            extra: self.placeholders.extra,
            icu_valid: self.invalid.is_none(),
            markup_matches: self.markup.is_empty(),
            markup_details: self.markup,
        }
    }

    /// A source that is not valid in its own dialect still shows its plain placeholders and its
    /// tags.
    fn compare_as_generic(
        &mut self,
        source: &SourceMessage,
        candidate: &str,
        leeway: Leeway,
        forms: &LocaleForms,
    ) {
        let generic = SourceMessage::new(Dialect::Generic, source.text());
        if generic.parsed().nodes.is_ok()
            && let Ok(nodes) = generic.parsed().syntax.parse(candidate)
        {
            self.compare(&generic, nodes, leeway, forms);
        }
    }

    fn compare(
        &mut self,
        source: &SourceMessage,
        mut nodes: Vec<Node>,
        leeway: Leeway,
        forms: &LocaleForms,
    ) {
        planner::assign_served_counts(&mut nodes, forms);
        self.source_has_placeholders = tree::argument_ids(source.nodes()).next().is_some();
        self.placeholders = placeholders::compare(source, &nodes, leeway);
        if self.placeholders.is_empty() {
            self.placeholders = choices::compare(source, &nodes);
        }
        self.remarks.extend(choices::missing_forms(source.nodes(), &nodes, forms));
        self.markup = markup::compare(source.nodes(), &nodes);
        self.candidate = nodes;
    }

    /// Files the `error` of a translation that does not parse under the rule that its dialect
    /// names.
    fn note_invalid(&mut self, source: &SourceMessage, error: SyntaxError) {
        let ids: BTreeSet<_> = tree::argument_ids(source.nodes()).collect();
        self.source_has_placeholders |= !ids.is_empty();
        match source.dialect().definition().invalid_is {
            Invalidity::Placeholder => self.remarks.push(error.to_string()),
            Invalidity::Markup => self.markup = vec![error.to_string()],
            Invalidity::Message => self.invalid = Some(error),
            Invalidity::MessageWithoutPlaceholders => {
                self.placeholders.missing.extend(ids.into_iter().map(String::from));
                if !self.placeholders.is_empty() {
                    self.remarks.push(error.to_string());
                }
                self.invalid = Some(error);
            }
        }
    }

    fn placeholder_details(&self) -> Vec<String> {
        [self.placeholders.details(), self.remarks.clone()].concat()
    }
}
