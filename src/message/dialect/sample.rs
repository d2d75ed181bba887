//! The count that a branch of a plural is worded for.

use super::tree::{Branch, Choice, Selection};
use super::{Dialect, symfony};
use crate::message::plural::{self, Rules};
use std::collections::HashSet;

/// For each branch of `choice`, a count that picks it: in `locale`, or else in most languages.
pub fn counts(dialect: Dialect, choice: &Choice, locale: Option<&str>) -> Vec<u8> {
    let keys = choice.branches.iter().map(|branch| branch.key.as_str());
    let in_locale = locale.and_then(|locale| match choice.by {
        Selection::Plural { is_ordinal, offset } => {
            let rules = if is_ordinal { Rules::ordinal } else { Rules::cardinal }(locale);
            Some(by_category(choice, &rules, offset))
        }
        Selection::Pipes if dialect == Dialect::Xliff => by_place(choice, locale),
        _ => None,
    });
    in_locale.unwrap_or_else(|| keys.map(plural::sample).collect())
}

fn by_category(choice: &Choice, rules: &Rules, offset: u32) -> Vec<u8> {
    let exact = |branch: &Branch| branch.key.strip_prefix('=')?.parse::<u32>().ok();
    let taken: HashSet<_> = choice.branches.iter().filter_map(exact).collect();
    let sample = |branch: &Branch| {
        // `#` shows the count less the offset, while `=2` matches the count itself.
        let shown = exact(branch).and_then(|count| count.checked_sub(offset)?.try_into().ok());
        shown.unwrap_or_else(|| {
            plural::sample_where(&branch.key, |count| {
                rules.category_of(count.into()) == branch.key
                    && !taken.contains(&offset.saturating_add(count.into()))
            })
        })
    };
    choice.branches.iter().map(sample).collect()
}

/// `None` unless the forms are those that Symfony picks among, with no intervals.
fn by_place(choice: &Choice, locale: &str) -> Option<Vec<u8>> {
    let (forms, rules) = (symfony::forms(locale), Rules::cardinal(locale));
    let is_bare = choice.branches.iter().all(|branch| branch.key_span.is_empty());
    (is_bare && forms.len() == choice.branches.len())
        .then(|| forms.iter().map(|form| rules.sample(form)).collect())
}
