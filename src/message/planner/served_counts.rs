//! Which counts pick each branch of a choice, in a given language.

use crate::message::plural::{Counts, Form, LocaleForms, Scheme};
use crate::message::tree::{Audience, Branch, Choice, Node, NodeKind, Places, Selection};

/// Puts right what the parser guessed about the counts of each branch in `nodes`.
pub fn assign_audiences(nodes: &mut [Node], locale: &LocaleForms) {
    for node in nodes {
        let NodeKind::Choice(choice) = &mut node.kind else { continue };
        let audiences = audiences(choice, locale);
        for (branch, audience) in choice.branches.iter_mut().zip(audiences) {
            branch.audience = audience;
        }
        for branch in &mut choice.branches {
            assign_audiences(&mut branch.nodes, locale);
        }
    }
}

/// The counts for which separated forms have no place in this language.
pub fn unserved_counts(choice: &Choice, locale: &LocaleForms) -> Counts {
    match separated_counts(choice, locale) {
        Some(served) => served.into_iter().fold(Counts::ALL, Counts::without),
        None => Counts::NONE,
    }
}

/// The language's forms that a choice by category picks among, unless they are not known.
pub(super) fn category_forms(is_ordinal: bool, locale: &LocaleForms) -> Option<&[Form]> {
    let scheme = if is_ordinal { Scheme::Ordinal } else { Scheme::Cardinal };
    locale.is_in_cldr().then(|| locale.get(scheme))
}

/// The counts that pick `branch` of a choice by category, where other branches have `taken` some.
pub(super) fn category_counts(branch: &Branch, forms: &[Form], taken: Counts) -> Counts {
    let form = forms.iter().find(|form| form.category == branch.key);
    let by_category = form.map_or(Counts::NONE, |form| form.counts.without(taken));
    by_category.union(branch.exact.unwrap_or_default())
}

/// An audience for each branch, or none at all where the language makes no difference.
fn audiences(choice: &Choice, locale: &LocaleForms) -> Vec<Audience> {
    if let Selection::Plural { is_ordinal, .. } = choice.by {
        let Some(forms) = category_forms(is_ordinal, locale) else { return Vec::new() };
        let taken = choice.exact_counts();
        return choice.branches.iter().map(|branch| by_category(branch, forms, taken)).collect();
    }
    let by_place = |counts: Counts| {
        let is_singular = counts.contains(1) && !counts.contains(100);
        let category = if is_singular {
            "one"
        } else if counts.contains(25) {
            "other"
        } else {
            "few"
        };
        Audience::of_counts(counts, category)
    };
    separated_counts(choice, locale).unwrap_or_default().into_iter().map(by_place).collect()
}

fn by_category(branch: &Branch, forms: &[Form], taken: Counts) -> Audience {
    let mut audience = Audience::of_counts(category_counts(branch, forms, taken), &branch.key);
    // No whole count takes French's `many`, which is for millions, yet it must show its number.
    audience.may_drop_count &= branch.audience.may_drop_count;
    audience
}

/// The counts that pick each of a choice's separated forms, where the language decides that.
fn separated_counts(choice: &Choice, locale: &LocaleForms) -> Option<Vec<Counts>> {
    let Selection::Separated(placing) = choice.by else { return None };
    let scheme = placing.scheme()?;
    let intervals_take_places = matches!(placing, Places::AmongAll(_));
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
