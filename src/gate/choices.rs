//! The rule on plurals and selects: the program can pick a branch of the translation for every
//! value that it can pick one of the source for.

use super::compare::{ChoicePair, TokenDifference, paired, paired_branches};
use crate::message::plural::{CATEGORIES, Counts, LocaleForms};
use crate::message::tree::{self, Choice, Node, PickedBy, Placement};
use crate::message::{SourceMessage, count, planner};
use std::collections::BTreeSet;

/// The selectors and branch keys in which the two differ, where that would go wrong.
pub fn compare(message: &SourceMessage, candidate: &[Node]) -> TokenDifference {
    let source = message.nodes();
    let mut missing = unknown_selectors(source, candidate);
    let mut extra = unknown_selectors(candidate, source);
    if message.dialect().definition().selects_freely {
        // A translation may add a select of its own, such as by a `$case` that only its language
        // has. But if it has also lost one, the new one is most likely that one, misspelled.
        if !missing.iter().any(|choice| choice.by == PickedBy::Keyword) {
            extra.retain(|choice| choice.by != PickedBy::Keyword);
        }
        missing.clear();
    }
    let mut difference =
        TokenDifference { missing: selector_ids(&missing), extra: selector_ids(&extra) };
    if splits_without_count(message, candidate) {
        difference.extra.push("|".into());
    }
    renamed_keys(source, candidate, &mut difference);
    difference
}

/// Says which count has no form, where the platform picks a form by its index. Symfony then throws,
/// and Laravel shows the singular.
pub fn missing_forms(source: &[Node], candidate: &[Node], forms: &LocaleForms) -> Option<String> {
    let in_candidate = candidate.first()?.choice()?;
    let PickedBy::Separated(places) = in_candidate.by else { return None };
    let scheme = places.scheme()?;
    let falls_back = matches!(places, Placement::AmongAll(_));
    if falls_back && are_all_alike(in_candidate) {
        return None;
    }
    let unserved = planner::unserved_counts(in_candidate, forms).without(never_passed(source));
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
        Some(list) if list.by == PickedBy::Separated(Placement::Fixed) => Counts::ALL,
        Some(in_source) if in_source.branches.iter().all(|branch| branch.exact.is_some()) => {
            Counts::ALL.without(in_source.exact_counts())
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

/// Whether `candidate` has a bare pipe though its source has nothing to count. vue-i18n would show
/// one side of it and drop the other.
fn splits_without_count(message: &SourceMessage, candidate: &[Node]) -> bool {
    let source = message.nodes();
    message.dialect().definition().always_splits
        && tree::has_choice(candidate)
        && !tree::has_choice(source)
        && !tree::placeholders(source).any(|placeholder| count::may_be_count(&placeholder.id, true))
}

/// Adds the branch keys that were translated, so that nothing will pick them.
fn renamed_keys(source: &[Node], candidate: &[Node], difference: &mut TokenDifference) {
    for ChoicePair { in_source, in_candidate } in paired(source, candidate) {
        let Some(in_candidate) = in_candidate else { continue };
        let dropped = keys_only_in(in_source, in_candidate);
        let mut added = keys_only_in(in_candidate, in_source);
        added.retain(|key| key.starts_with(char::is_alphabetic) && !CATEGORIES.contains(key));
        if !dropped.is_empty() && !added.is_empty() && in_source.selector.is_some() {
            difference.missing.extend(dropped.iter().map(|key| format!("branch {key}")));
            difference.extra.extend(added.iter().map(|key| format!("branch {key}")));
        }
        for pair in paired_branches(in_source, in_candidate) {
            renamed_keys(&pair.in_source.nodes, &pair.in_candidate.nodes, difference);
        }
    }
}

fn keys_only_in<'c>(choice: &'c Choice, other: &Choice) -> Vec<&'c str> {
    let known: BTreeSet<_> = other.branches.iter().map(|branch| branch.key.as_str()).collect();
    let keys = choice.branches.iter().map(|branch| branch.key.as_str());
    keys.filter(|key| !known.contains(key)).collect()
}
