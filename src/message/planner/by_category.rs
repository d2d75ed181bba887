//! Plans a plural whose branches are named for CLDR's categories, as in ICU and Fluent.

use super::branch_plan::{BranchPlan, ChoiceToPlan, NewCategories, PlannedBranch};
use super::served_counts::{category_counts, category_forms};
use super::wording::NumberWording;
use crate::message::count;
use crate::message::plural::{CATEGORIES, Counts, Form, NUMBERED};
use crate::message::tree::Branch;

/// The branches for the target. `None` when its categories are not known, so that the branches must
/// stay as they are.
pub fn plan(to_plan: ChoiceToPlan<'_>, is_ordinal: bool, offset: u32) -> Option<BranchPlan<'_>> {
    let choice = to_plan.choice;
    let planner = CategoryPlanner {
        to_plan,
        plural: choice.branch("other").or(choice.default())?,
        forms: category_forms(is_ordinal, to_plan.target)?,
        count_ids: count::of_choice(choice),
        taken: choice.exact_counts(),
        is_ordinal,
        offset,
    };
    Some(planner.plan())
}

struct CategoryPlanner<'a> {
    to_plan: ChoiceToPlan<'a>,
    /// The general plural, from which new branches are made.
    plural: &'a Branch,
    forms: &'a [Form],
    count_ids: Vec<&'a str>,
    /// The counts that a branch such as `=0` takes away from their category.
    taken: Counts,
    is_ordinal: bool,
    offset: u32,
}

impl<'a> CategoryPlanner<'a> {
    fn plan(&self) -> BranchPlan<'a> {
        let source_branches = &self.to_plan.choice.branches;
        let kept: Vec<_> = source_branches.iter().map(|branch| self.kept(branch)).collect();
        let missing: Vec<_> =
            self.forms.iter().filter(|form| self.is_missing(form, &kept)).collect();
        let mut branches = Vec::new();
        for (source_branch, kept_branch) in source_branches.iter().zip(kept) {
            // The new branches are copies of the general plural, and go just before it.
            if source_branch.span == self.plural.span {
                for form in &missing {
                    branches.push(PlannedBranch::renamed(self.plural, form.category));
                }
            }
            branches.extend(kept_branch);
        }
        // An ordinal's branches are English suffixes, which no model can put right.
        BranchPlan { branches, has_guess: self.is_ordinal || !missing.is_empty() }
    }

    /// Whether the target needs a branch for `form`, and none of the `kept` ones is that.
    fn is_missing(&self, form: &Form, kept: &[Option<PlannedBranch>]) -> bool {
        let has_counts_left = form.counts.is_empty() || !form.counts.without(self.taken).is_empty();
        let is_its_branch =
            |branch: &PlannedBranch| branch.from.key == form.category && branch.new_key.is_none();
        let is_wanted = self.to_plan.new_categories == NewCategories::Add
            || self.to_plan.choice.branch(form.category).is_some();
        is_wanted && has_counts_left && !kept.iter().flatten().any(is_its_branch)
    }

    /// What becomes of a branch of the source. `None` when the target has no use for it.
    fn kept(&self, branch: &'a Branch) -> Option<PlannedBranch<'a>> {
        if !self.is_used(branch) {
            return None;
        }
        let number = NUMBERED.iter().position(|category| *category == branch.key);
        match number {
            Some(number) if !branch.is_default && !self.is_ordinal => {
                self.for_number(branch, number as u32)
            }
            _ => Some(PlannedBranch::copied(branch)),
        }
    }

    /// Whether anything picks `branch` in the target's language.
    fn is_used(&self, branch: &Branch) -> bool {
        let spelled_key = self.to_plan.source.text()[branch.key_span.clone()].trim();
        // Several libraries read `zero` as "exactly 0" in every language.
        let needs_category = CATEGORIES[1..].contains(&spelled_key) && !branch.is_default;
        !needs_category || self.forms.iter().any(|form| form.category == branch.key)
    }

    /// What becomes of a branch that is worded for one `number`, such as "One file". If that is
    /// wrong for other counts of its category, it is narrowed to `=1`, or given the count, or
    /// dropped.
    fn for_number(&self, branch: &'a Branch, number: u32) -> Option<PlannedBranch<'a>> {
        let (own, plural) = (&branch.nodes, &self.plural.nodes);
        let wording = NumberWording { own, plural, number, count_ids: &self.count_ids };
        let counts = category_counts(branch, self.forms, self.taken);
        let (plurals, text) = (self.to_plan.plurals(), self.to_plan.source.text());
        if wording.serves(counts, plurals) {
            return Some(PlannedBranch::copied(branch));
        }
        match plurals.exact_prefix {
            Some(_) if self.taken.contains(number as u8) => None,
            Some(prefix) => {
                let key = format!("{prefix}{}", number.saturating_add(self.offset));
                Some(PlannedBranch::renamed(branch, &key))
            }
            None if counts.can_be_worded() => {
                Some(PlannedBranch::reworded(branch, wording.with_count(text, text)?))
            }
            None => None,
        }
    }
}
