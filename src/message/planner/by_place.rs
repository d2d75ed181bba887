//! Plans the forms between pipes: one for each index that Symfony or Laravel picks in the target.

use super::branch_plan::{BranchPlan, ChoiceToPlan, PlannedBranch};
use super::wording::NumberWording;
use crate::message::count;
use crate::message::plural::Form;
use crate::message::tree::{Branch, Placement};

/// The branches for the target. `None` when the forms are the same in every language.
pub fn plan(to_plan: ChoiceToPlan<'_>, placement: Placement) -> Option<BranchPlan<'_>> {
    let forms = to_plan.target.get(placement.scheme()?);
    let (intervals, bare): (Vec<&Branch>, Vec<&Branch>) =
        to_plan.choice.branches.iter().partition(|branch| branch.exact.is_some());
    // Even a source of intervals alone has no wording for Russian's third form.
    let mut has_guess = forms.len() > bare.len().max(2);
    let mut by_index = Vec::new();
    if let (Some(singular), Some(plural)) = (bare.first(), bare.last()) {
        let has_every_wording = bare.len() == forms.len() && bare.len() > 2;
        for (index, form) in forms.iter().enumerate() {
            if form.category != "one" {
                let from = if has_every_wording { bare[index] } else { plural };
                by_index.push(PlannedBranch::copied(from));
            } else if let Some(fitted) = fitted_singular(to_plan, singular, plural, form) {
                by_index.push(fitted);
            } else {
                by_index.push(PlannedBranch::copied(plural));
                has_guess = true;
            }
        }
    }
    let intervals = intervals.into_iter().map(PlannedBranch::copied);
    let branches = match placement {
        // Intervals have indexes too, so they must come after the forms that are picked by index.
        Placement::AmongAll(_) => by_index.into_iter().chain(intervals).collect(),
        Placement::AmongBare(_) | Placement::Fixed => intervals.chain(by_index).collect(),
    };
    Some(BranchPlan { branches, has_guess })
}

/// The singular, if it serves the counts of `form`, or can be made to.
fn fitted_singular<'a>(
    to_plan: ChoiceToPlan,
    singular: &'a Branch,
    plural: &Branch,
    form: &Form,
) -> Option<PlannedBranch<'a>> {
    let count_ids = &count::of_choice(to_plan.choice);
    let wording =
        NumberWording { own: &singular.nodes, plural: &plural.nodes, number: 1, count_ids };
    let counts = form.counts.without(to_plan.choice.exact_counts());
    if wording.serves(counts, to_plan.plurals()) {
        Some(PlannedBranch::copied(singular))
    } else if counts.can_be_worded() {
        let text = to_plan.source.text();
        Some(PlannedBranch::reworded(singular, wording.with_count(text, text)?))
    } else {
        None
    }
}
