//! Runs the rules on placeholders, plural forms and markup, and sorts what they find.

use super::compare::Difference;
use super::verdict::{IntegrityReport, Refusal, RefusalReason};
use super::{choices, markup, placeholders};
use crate::message::planner::{self, Leeway};
use crate::message::plural::LocaleForms;
use crate::message::syntax::Invalidity;
use crate::message::tree::{self, Node, Parsed, SyntaxError};
use crate::message::{Dialect, SourceMessage};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Findings {
    /// The candidate's tree, which is empty if it is not valid.
    pub candidate: Vec<Node>,
    source_has_placeholders: bool,
    placeholders: Difference,
    /// Broken syntax and missing forms, which are reported with the placeholders.
    remarks: Vec<String>,
    markup: Vec<String>,
    invalid: Option<SyntaxError>,
}

impl Findings {
    /// Compares `candidate`, which the source's syntax has `parsed`, with `source`.
    pub fn of(
        source: &SourceMessage,
        candidate: &str,
        parsed: Parsed<Vec<Node>>,
        leeway: Leeway,
        forms: &LocaleForms,
    ) -> Self {
        let mut findings = Self::default();
        if source.parsed().nodes.is_err() {
            // The source still shows its plain placeholders and its tags.
            let plain = SourceMessage::new(Dialect::Generic, source.text());
            if let (Ok(_), Ok(nodes)) =
                (&plain.parsed().nodes, plain.parsed().syntax.parse(candidate))
            {
                findings.compare(&plain, nodes, leeway, forms);
            }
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
        RefusalReason::Placeholder.unless_none(self.placeholder_details())?;
        RefusalReason::Markup.unless_none(self.markup.clone())?;
        RefusalReason::Icu.unless_none(self.invalid.as_ref().map(SyntaxError::to_string))
    }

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

    fn compare(
        &mut self,
        source: &SourceMessage,
        mut nodes: Vec<Node>,
        leeway: Leeway,
        forms: &LocaleForms,
    ) {
        planner::assign_audiences(&mut nodes, forms);
        self.source_has_placeholders = tree::argument_ids(source.nodes()).next().is_some();
        self.placeholders = placeholders::compare(source, &nodes, leeway);
        if self.placeholders.is_empty() {
            self.placeholders = choices::compare(source, &nodes);
        }
        self.remarks.extend(choices::missing_forms(source.nodes(), &nodes, forms));
        self.markup = markup::compare(source.nodes(), &nodes);
        self.candidate = nodes;
    }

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
