//! Plans a plural whose branches are named for CLDR's categories, as in ICU and Fluent.

use super::audience::{category_counts, category_forms};
use super::branch_plan::{BranchPlan, PlannedBranch, Request};
use super::wording::Wording;
use crate::message::count;
use crate::message::plural::{CATEGORIES, Counts, Form, NUMBERED};
use crate::message::tree::Branch;

/// `None` when the target's categories are not known, so that the branches must stay as they are.
pub fn plan(request: Request<'_>, is_ordinal: bool, offset: u32) -> Option<BranchPlan<'_>> {
    let choice = request.choice;
    let planner = CategoryPlanner {
        request,
        plural: choice.branch("other").or(choice.default())?,
        forms: category_forms(is_ordinal, request.target)?,
        count_ids: count::of_choice(choice),
        taken: choice.exact_counts(),
        is_ordinal,
        offset,
    };
    Some(planner.plan())
}

struct CategoryPlanner<'a> {
    request: Request<'a>,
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
        let source_branches = &self.request.choice.branches;
        let kept: Vec<_> = source_branches.iter().map(|branch| self.kept(branch)).collect();
        let is_missing = |form: &&Form| {
            let keeps_key = |branch: &PlannedBranch| {
                branch.from.key == form.category && branch.new_key.is_none()
            };
            let has_counts_left =
                form.counts.is_empty() || !form.counts.without(self.taken).is_empty();
            has_counts_left && !kept.iter().flatten().any(keeps_key)
        };
        let missing: Vec<_> = self.forms.iter().filter(is_missing).collect();
        let mut branches = Vec::new();
        for (source_branch, kept_branch) in source_branches.iter().zip(kept) {
            if source_branch.span == self.plural.span {
                branches.extend(
                    missing.iter().map(|form| PlannedBranch::renamed(self.plural, form.category)),
                );
            }
            branches.extend(kept_branch);
        }
        // An ordinal's branches are English suffixes, which no model can put right.
        BranchPlan { branches, has_guess: self.is_ordinal || !missing.is_empty() }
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

    fn is_used(&self, branch: &Branch) -> bool {
        let spelled_key = self.request.source.text()[branch.key_span.clone()].trim();
        // Several libraries read `zero` as "exactly 0" in every language.
        let needs_category = CATEGORIES[1..].contains(&spelled_key) && !branch.is_default;
        !needs_category || self.forms.iter().any(|form| form.category == branch.key)
    }

    /// A branch such as "One file" may not be fit for all the counts of its category.
    fn for_number(&self, branch: &'a Branch, number: u32) -> Option<PlannedBranch<'a>> {
        let (own, plural) = (&branch.nodes, &self.plural.nodes);
        let wording = Wording { own, plural, number, count_ids: &self.count_ids };
        let counts = category_counts(branch, self.forms, self.taken);
        let (plurals, text) = (self.request.plurals(), self.request.source.text());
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
