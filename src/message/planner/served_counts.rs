//! Which counts pick each branch of a choice, in a given language.

use crate::message::plural::{self, Counts, Form, LocaleForms, Scheme};
use crate::message::tree::{Branch, Choice, Node, NodeKind, PickedBy, Placement, ServedCounts};

/// Sets what each branch in `nodes` serves in this language, in place of the parser's guess.
pub fn assign_served_counts(nodes: &mut [Node], locale: &LocaleForms) {
    for node in nodes {
        let NodeKind::Choice(choice) = &mut node.kind else { continue };
        let by_branch = served_by_branch(choice, locale);
        for (branch, served) in choice.branches.iter_mut().zip(by_branch) {
            branch.served = served;
        }
        for branch in &mut choice.branches {
            assign_served_counts(&mut branch.nodes, locale);
        }
    }
}

/// The counts for which a choice of separated forms has no form in this language.
pub fn unserved_counts(choice: &Choice, locale: &LocaleForms) -> Counts {
    match separated_counts(choice, locale) {
        Some(by_form) => by_form.into_iter().fold(Counts::ALL, Counts::without),
        None => Counts::NONE,
    }
}

/// The language's forms that a choice by category picks among, unless they are not known.
pub(super) fn category_forms(is_ordinal: bool, locale: &LocaleForms) -> Option<&[Form]> {
    let scheme = if is_ordinal { Scheme::Ordinal } else { Scheme::Cardinal };
    if locale.is_in_cldr() { Some(locale.get(scheme)) } else { None }
}

/// The counts that pick `branch` of a choice by category. `taken` are those that branches such as
/// `=0` take away from their category.
pub(super) fn category_counts(branch: &Branch, forms: &[Form], taken: Counts) -> Counts {
    let form = forms.iter().find(|form| form.category == branch.key);
    let by_category = form.map_or(Counts::NONE, |form| form.counts.without(taken));
    by_category.union(branch.exact.unwrap_or_default())
}

/// What each branch serves. It is empty where the language makes no difference.
fn served_by_branch(choice: &Choice, locale: &LocaleForms) -> Vec<ServedCounts> {
    if let PickedBy::Plural { is_ordinal, .. } = choice.by {
        let Some(forms) = category_forms(is_ordinal, locale) else { return Vec::new() };
        let taken = choice.exact_counts();
        return choice.branches.iter().map(|branch| by_category(branch, forms, taken)).collect();
    }
    let by_form = separated_counts(choice, locale).unwrap_or_default();
    by_form
        .into_iter()
        .map(|counts| ServedCounts::of_counts(counts, sample_category(counts)))
        .collect()
}

/// The category whose usual count is the best sample for a form that has no name.
fn sample_category(counts: Counts) -> &'static str {
    if counts.contains(1) && !counts.contains(100) {
        "one"
    } else if counts.contains(plural::sample("other")) {
        "other"
    } else {
        "few"
    }
}

fn by_category(branch: &Branch, forms: &[Form], taken: Counts) -> ServedCounts {
    let mut served = ServedCounts::of_counts(category_counts(branch, forms, taken), &branch.key);
    // No whole count takes French's `many`, which is for millions, yet it must show its number.
    served.may_drop_count &= branch.served.may_drop_count;
    served
}

/// The counts that pick each of a choice's separated forms, where the language decides that.
fn separated_counts(choice: &Choice, locale: &LocaleForms) -> Option<Vec<Counts>> {
    let PickedBy::Separated(placing) = choice.by else { return None };
    let scheme = placing.scheme()?;
    let intervals_take_places = matches!(placing, Placement::AmongAll(_));
    let taken = choice.exact_counts();
    let mut places = locale.get(scheme).iter();
    let counts_of = |branch: &Branch| {
        let has_place = intervals_take_places || branch.exact.is_none();
        let form = if has_place { places.next() } else { None };
        let by_place = form.map_or(Counts::NONE, |form| form.counts.without(taken));
        by_place.union(branch.exact.unwrap_or_default())
    };
    Some(choice.branches.iter().map(counts_of).collect())
}
