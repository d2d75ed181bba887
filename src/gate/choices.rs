//! The rule on plurals and selects: the program can pick a branch of the translation for every
//! value that it can pick one of the source for.

use super::compare::{Difference, paired, paired_branches};
use crate::message::plural::{CATEGORIES, Counts, LocaleForms};
use crate::message::tree::{self, Choice, Node, Places, Selection};
use crate::message::{SourceMessage, count, planner};
use std::collections::BTreeSet;

/// The selectors and branch keys in which the two differ, where that would go wrong.
pub fn compare(message: &SourceMessage, candidate: &[Node]) -> Difference {
    let source = message.nodes();
    let mut missing = unknown_selectors(source, candidate);
    let mut extra = unknown_selectors(candidate, source);
    if message.dialect().definition().selects_freely {
        // A term may decline by a `$case` that only this language's messages pass to it. Beside a
        // selector that was lost, though, a new one is that one misspelled.
        if !missing.iter().any(|choice| choice.by == Selection::Keyword) {
            extra.retain(|choice| choice.by != Selection::Keyword);
        }
        missing.clear();
    }
    let mut difference =
        Difference { missing: selector_ids(&missing), extra: selector_ids(&extra) };
    if splits_without_count(message, candidate) {
        difference.extra.push("|".into());
    }
    renamed_keys(source, candidate, &mut difference);
    difference
}

/// Says which count has no form, where the platform picks a form by its place. Symfony then throws,
/// and Laravel shows the singular.
pub fn missing_forms(source: &[Node], candidate: &[Node], forms: &LocaleForms) -> Option<String> {
    let theirs = candidate.first()?.choice()?;
    let Selection::Separated(places) = theirs.by else { return None };
    let scheme = places.scheme()?;
    let falls_back = matches!(places, Places::AmongAll(_));
    if falls_back && are_all_alike(theirs) {
        return None;
    }
    let unserved = planner::unserved_counts(theirs, forms).without(never_passed(source));
    // Zero comes last, since it is the least telling example.
    let count = unserved.iter().find(|&count| count > 0).or(unserved.iter().next())?;
    Some(format!(
        "no form for a count of {count} (this language has {} forms)",
        forms.get(scheme).len()
    ))
}

/// The counts that the source has no form for either, so that the program cannot be passing them.
fn never_passed(source: &[Node]) -> Counts {
    match source.first().and_then(Node::choice) {
        Some(list) if list.by == Selection::Separated(Places::Fixed) => Counts::ALL,
        Some(ours) if ours.branches.iter().all(|branch| branch.exact.is_some()) => {
            Counts::ALL.without(ours.exact_counts())
        }
        _ => Counts::NONE,
    }
}

fn are_all_alike(choice: &Choice) -> bool {
    let text = |nodes| tree::visible(nodes).trim().to_owned();
    choice.branches.windows(2).all(|pair| text(&pair[0].nodes) == text(&pair[1].nodes))
}

/// The choices in `nodes` that go by an argument that `other` does not know.
fn unknown_selectors<'n>(nodes: &'n [Node], other: &[Node]) -> Vec<&'n Choice> {
    let known: BTreeSet<_> = tree::argument_ids(other).collect();
    let is_unknown =
        |choice: &&Choice| choice.selector.as_deref().is_some_and(|id| !known.contains(id));
    tree::choices(nodes).filter(|choice| !choice.is_separated()).filter(is_unknown).collect()
}

fn selector_ids(choices: &[&Choice]) -> Vec<String> {
    let ids: BTreeSet<_> = choices.iter().filter_map(|choice| choice.selector.clone()).collect();
    ids.into_iter().collect()
}

/// With nothing to count, vue-i18n would show one side of a pipe and drop the other.
fn splits_without_count(message: &SourceMessage, candidate: &[Node]) -> bool {
    let source = message.nodes();
    message.dialect().definition().always_splits
        && tree::has_choice(candidate)
        && !tree::has_choice(source)
        && !tree::placeholders(source).any(|placeholder| count::may_be_count(&placeholder.id, true))
}

/// Adds the branch keys that were translated, so that nothing will pick them.
fn renamed_keys(source: &[Node], candidate: &[Node], difference: &mut Difference) {
    for (ours, theirs) in paired(source, candidate) {
        let Some(theirs) = theirs else { continue };
        let dropped = keys_only_in(ours, theirs);
        let mut added = keys_only_in(theirs, ours);
        added.retain(|key| key.starts_with(char::is_alphabetic) && !CATEGORIES.contains(key));
        if !dropped.is_empty() && !added.is_empty() && ours.selector.is_some() {
            difference.missing.extend(dropped.iter().map(|key| format!("branch {key}")));
            difference.extra.extend(added.iter().map(|key| format!("branch {key}")));
        }
        for (ours, theirs) in paired_branches(ours, theirs) {
            renamed_keys(&ours.nodes, &theirs.nodes, difference);
        }
    }
}

fn keys_only_in<'c>(choice: &'c Choice, other: &Choice) -> Vec<&'c str> {
    let known: BTreeSet<_> = other.branches.iter().map(|branch| branch.key.as_str()).collect();
    let keys = choice.branches.iter().map(|branch| branch.key.as_str());
    keys.filter(|key| !known.contains(key)).collect()
}
