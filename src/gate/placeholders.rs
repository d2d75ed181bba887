//! The first rule: a translation has its source's placeholders.

use super::compare::{Difference, paired, paired_branches};
use crate::message::dialect::may_be_count;
use crate::message::dialect::tree::{self, Choice, Need, Node, Placeholder, Selection};
use crate::message::plural::CATEGORIES;
use crate::message::{Dialect, Role};
use std::collections::{BTreeMap, BTreeSet};

/// What vue-i18n and Symfony pass to every plural form.
const IMPLICIT_COUNTS: [&str; 3] = ["{n}", "{count}", "%count%"];

type ById<'a> = BTreeMap<&'a str, &'a Placeholder>;

pub fn compare(
    dialect: Dialect,
    source: &[Node],
    candidate: &[Node],
    may_drop_count: bool,
) -> Difference {
    let (ours, theirs) = (by_id(source), by_id(candidate));
    let counts: BTreeSet<_> = tree::choices(source).flat_map(counts).collect();
    let Difference { mut missing, mut extra } = Difference::between(source, candidate, &ids);

    let has_other_percent =
        tree::levels(candidate).any(|level| tree::visible(level).contains(['٪', '％']));
    let needs = |side: &ById, id: &str, need| side.get(id).is_some_and(|p| p.need == need);
    missing.retain(|id| !(needs(&ours, id, Need::AtMost) || (id == "%%" && has_other_percent)));
    extra.retain(|id| !needs(&theirs, id, Need::AtLeast));
    // The number that picks a branch may be shown even where the source does not show it.
    let mut unshown: BTreeSet<_> =
        counts.iter().copied().filter(|id| !ours.contains_key(id)).collect();
    extra.retain(|id| !unshown.remove(id.as_str()));
    if counts_implicitly(candidate, &ours) {
        missing.retain(|id| !counts.contains(id.as_str()));
    }
    if dialect == Dialect::Rails {
        excuse_attribute(source, &mut missing, &mut extra);
    }
    if may_drop_count {
        excuse_count(dialect, &mut missing, &mut extra, ours.len().max(theirs.len()) == 1);
    }

    let label = |side: &ById, id: String| side.get(&*id).map_or(id, |p| p.label.clone());
    let mut difference = Difference {
        missing: missing.into_iter().map(|id| label(&ours, id)).collect(),
        extra: extra.into_iter().map(|id| label(&theirs, id)).collect(),
    };
    if difference.is_empty() {
        difference = selectors(dialect, source, candidate);
        renamed_keys(source, candidate, &mut difference);
    }
    if difference.is_empty() && dialect == Dialect::Icu {
        let marks = |level: &[Node]| enclosed(level, &counts);
        difference.missing = Difference::between(source, candidate, &marks).missing;
    }
    difference.missing.sort_unstable();
    difference.extra.sort_unstable();
    difference
}

fn by_id(nodes: &[Node]) -> ById<'_> {
    tree::placeholders(nodes).map(|placeholder| (placeholder.id.as_str(), placeholder)).collect()
}

fn ids(level: &[Node]) -> Vec<String> {
    level.iter().filter_map(Node::placeholder).map(|placeholder| placeholder.id.clone()).collect()
}

fn counts(choice: &Choice) -> impl Iterator<Item = &str> {
    let implicit = IMPLICIT_COUNTS.into_iter().filter(|_| choice.by == Selection::Pipes);
    choice.count().into_iter().chain(implicit)
}

/// Whether the forms show `{n}` or the like in place of the source's name for the count.
fn counts_implicitly(candidate: &[Node], source: &ById) -> bool {
    let count = tree::choices(candidate).find(|c| c.by == Selection::Pipes).and_then(Choice::count);
    count.is_some_and(|id| IMPLICIT_COUNTS.contains(&id) && !source.contains_key(id))
}

/// Rails passes the attribute to each validation message, such as "is invalid". A language that
/// cannot put it first moves it from the format `%{attribute} %{message}` into the messages.
fn excuse_attribute(source: &[Node], missing: &mut Vec<String>, extra: &mut Vec<String>) {
    const ATTRIBUTE: &str = "%{attribute}";
    if tree::visible(source).starts_with(char::is_lowercase) {
        extra.retain(|id| id != ATTRIBUTE);
    } else if ids(source) == [ATTRIBUTE, "%{message}"] {
        missing.retain(|id| id != ATTRIBUTE);
    }
}

/// Lets the count be dropped or added, when nothing else differs.
fn excuse_count(
    dialect: Dialect,
    missing: &mut Vec<String>,
    extra: &mut Vec<String>,
    is_alone: bool,
) {
    let is_count = |id: &str| match dialect {
        Dialect::I18next => id == "{{count}}" || id.starts_with("{{count,"),
        Dialect::Rails => ["%{count}", "{{count}}"].contains(&id),
        _ => may_be_count(id, is_alone),
    };
    let ids: BTreeSet<_> = missing.iter().chain(&*extra).collect();
    if ids.len() == 1 && extra.len() <= 1 && ids.iter().all(|id| is_count(id)) {
        missing.clear();
        extra.clear();
    }
}

/// Arguments that one side chooses by, and that the other does not know.
fn selectors(dialect: Dialect, source: &[Node], candidate: &[Node]) -> Difference {
    fn selectors(nodes: &[Node]) -> impl Iterator<Item = &str> {
        let named = tree::choices(nodes).filter(|choice| choice.by != Selection::Pipes);
        named.filter_map(|choice| choice.selector.as_deref())
    }
    let unknown = |nodes, other| {
        let known: BTreeSet<_> = by_id(other).into_keys().chain(selectors(other)).collect();
        let unknown: BTreeSet<_> = selectors(nodes).filter(|id| !known.contains(id)).collect();
        unknown.into_iter().map(str::to_owned).collect()
    };
    let mut difference = Difference { missing: Vec::new(), extra: unknown(candidate, source) };
    // In Fluent, each language decides for itself what to choose by.
    if dialect != Dialect::Fluent {
        difference.missing = unknown(source, candidate);
    }
    // With nothing to count, vue-i18n would show one side of the pipe and drop the other.
    let has_forms = |nodes| tree::choices(nodes).next().is_some();
    let has_count = || tree::placeholders(source).any(|p| may_be_count(&p.id, true));
    if dialect == Dialect::Vue && has_forms(candidate) && !has_forms(source) && !has_count() {
        difference.extra.push("|".into());
    }
    difference
}

/// Branch keys that were translated, so that nothing will pick them.
fn renamed_keys(source: &[Node], candidate: &[Node], difference: &mut Difference) {
    let only_in = |choice: &Choice, other: &Choice| -> Vec<String> {
        let known: BTreeSet<_> = other.branches.iter().map(|branch| &branch.key).collect();
        choice.branches.iter().map(|b| &b.key).filter(|key| !known.contains(key)).cloned().collect()
    };
    for (ours, theirs) in paired(source, candidate) {
        let Some(theirs) = theirs else { continue };
        let (dropped, mut added) = (only_in(ours, theirs), only_in(theirs, ours));
        added.retain(|key| key.starts_with(char::is_alphabetic) && !CATEGORIES.contains(&&**key));
        if !dropped.is_empty() && !added.is_empty() && ours.selector.is_some() {
            difference.missing.extend(dropped.iter().map(|key| format!("branch {key}")));
            difference.extra.extend(added.iter().map(|key| format!("branch {key}")));
        }
        for (ours, theirs) in paired_branches(ours, theirs) {
            renamed_keys(&ours.nodes, &theirs.nodes, difference);
        }
    }
}

/// Each argument with each tag around it, which it must not leave.
fn enclosed(level: &[Node], counts: &BTreeSet<&str>) -> Vec<String> {
    let (mut open, mut marks) = (Vec::new(), Vec::new());
    for node in level {
        match (node.role(), node.placeholder()) {
            (Role::Open, Some(tag)) => open.push(&tag.id),
            (Role::Close, _) => drop(open.pop()),
            (_, Some(argument)) if !counts.contains(&*argument.id) => {
                marks.extend(open.iter().map(|tag| format!("{} inside {tag}", argument.id)));
            }
            _ => {}
        }
    }
    marks
}
