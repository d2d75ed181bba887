//! Gives the plurals inside a string the branches of another language.

use super::branch_plan::{BranchPlan, ChoiceToPlan, NewCategories, PlannedBranch};
use super::{by_category, by_place};
use crate::message::SourceMessage;
use crate::message::plural::LocaleForms;
use crate::message::tree::{Choice, Node, PickedBy};
use std::ops::Range;

/// Each nested plural multiplies the text. This allows three of them, from English to Arabic.
const MAX_GROWTH: usize = 40;

/// A source string, still in its own words, with the branches that a target needs.
#[derive(Default)]
pub struct PlannedText {
    pub text: String,
    /// Whether any branch is one that the source has no wording for.
    pub has_guessed_forms: bool,
}

/// `source` with the branches of `target`. `None` when it would grow past [`MAX_GROWTH`].
pub fn plan_branches(
    source: &SourceMessage,
    target: &LocaleForms,
    new_categories: NewCategories,
) -> Option<PlannedText> {
    let mut writer = Writer { source, target, new_categories, planned: PlannedText::default() };
    writer.level(0..source.text().len(), source.nodes()).ok()?;
    Some(writer.planned)
}

/// The text has passed [`MAX_GROWTH`].
struct TooLong;

struct Writer<'a> {
    source: &'a SourceMessage,
    target: &'a LocaleForms,
    new_categories: NewCategories,
    planned: PlannedText,
}

impl Writer<'_> {
    fn copy(&mut self, span: Range<usize>) -> Result<(), TooLong> {
        let text = self.source.text();
        self.planned.text.push_str(&text[span]);
        if self.planned.text.len() / MAX_GROWTH > text.len() { Err(TooLong) } else { Ok(()) }
    }

    /// Writes `span` of the source, whose tree is `nodes`.
    fn level(&mut self, span: Range<usize>, nodes: &[Node]) -> Result<(), TooLong> {
        let mut at = span.start;
        for choice in nodes.iter().filter_map(Node::choice) {
            if let (Some(first), Some(last)) = (choice.branches.first(), choice.branches.last()) {
                self.copy(at..first.span.start)?;
                self.choice(choice)?;
                at = last.span.end;
            }
        }
        self.copy(at..span.end)
    }

    fn choice(&mut self, choice: &Choice) -> Result<(), TooLong> {
        let to_plan = ChoiceToPlan {
            source: self.source,
            choice,
            target: self.target,
            new_categories: self.new_categories,
        };
        let plan = match choice.by {
            PickedBy::Plural { is_ordinal, offset } => {
                by_category::plan(to_plan, is_ordinal, offset)
            }
            PickedBy::Separated(places) => by_place::plan(to_plan, places),
            PickedBy::Keyword | PickedBy::Limits => None,
        };
        let unchanged = || BranchPlan {
            branches: choice.branches.iter().map(PlannedBranch::copied).collect(),
            has_guess: false,
        };
        let BranchPlan { branches, has_guess } = plan.unwrap_or_else(unchanged);
        self.planned.has_guessed_forms |= has_guess;
        let separator = match &choice.branches[..] {
            [first, second, ..] => first.span.end..second.span.start,
            _ => 0..0,
        };
        for (index, branch) in branches.iter().enumerate() {
            if index > 0 {
                self.copy(separator.clone())?;
            }
            self.branch(branch)?;
        }
        Ok(())
    }

    fn branch(
        &mut self,
        PlannedBranch { from, new_key, new_body }: &PlannedBranch,
    ) -> Result<(), TooLong> {
        match new_key {
            Some(key) => {
                // A renamed branch is never the default, which Fluent marks with a star.
                let before_key = &self.source.text()[from.span.start..from.key_span.start];
                self.planned.text.push_str(&before_key.replace('*', " "));
                self.planned.text.push_str(key);
            }
            None => self.copy(from.span.start..from.key_span.end)?,
        }
        self.copy(from.key_span.end..from.body.start)?;
        match new_body {
            Some(body) => self.planned.text.push_str(body),
            None => self.level(from.body.clone(), &from.nodes)?,
        }
        self.copy(from.body.end..from.span.end)
    }
}
