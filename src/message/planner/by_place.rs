//! Plans forms that a pipe parts: one for each place that Symfony or Laravel picks in the target.

use super::branch_plan::{BranchPlan, PlannedBranch, Request};
use super::wording::Wording;
use crate::message::count;
use crate::message::plural::Form;
use crate::message::tree::{Branch, Places};

/// `None` when the forms are the same in every language.
pub fn plan(request: Request<'_>, places: Places) -> Option<BranchPlan<'_>> {
    let forms = request.target.get(places.scheme()?);
    let (intervals, bare): (Vec<&Branch>, Vec<&Branch>) =
        request.choice.branches.iter().partition(|branch| branch.exact.is_some());
    // Even a source of intervals alone has no wording for Russian's third form.
    let mut has_guess = forms.len() > bare.len().max(2);
    let mut placed = Vec::new();
    if let (Some(singular), Some(plural)) = (bare.first(), bare.last()) {
        let has_every_wording = bare.len() == forms.len() && bare.len() > 2;
        for (place, form) in forms.iter().enumerate() {
            if form.category != "one" {
                placed.push(PlannedBranch::copied(if has_every_wording {
                    bare[place]
                } else {
                    plural
                }));
                continue;
            }
            let fitted = fitted_singular(request, singular, plural, form);
            has_guess |= fitted.is_none();
            placed.push(fitted.unwrap_or(PlannedBranch::copied(plural)));
        }
    }
    let intervals = intervals.into_iter().map(PlannedBranch::copied);
    let branches = match places {
        // Intervals take up places too, so they must come after the forms that go by place.
        Places::AmongAll(_) => placed.into_iter().chain(intervals).collect(),
        _ => intervals.chain(placed).collect(),
    };
    Some(BranchPlan { branches, has_guess })
}

/// The singular, if it serves the counts of `form`, or can be made to.
fn fitted_singular<'a>(
    request: Request,
    singular: &'a Branch,
    plural: &Branch,
    form: &Form,
) -> Option<PlannedBranch<'a>> {
    let count_ids = &count::of_choice(request.choice);
    let wording = Wording { own: &singular.nodes, plural: &plural.nodes, number: 1, count_ids };
    let counts = form.counts.without(request.choice.exact_counts());
    if wording.serves(counts, request.plurals()) {
        Some(PlannedBranch::copied(singular))
    } else if counts.can_be_worded() {
        let text = request.source.text();
        Some(PlannedBranch::reworded(singular, wording.with_count(text, text)?))
    } else {
        None
    }
}
