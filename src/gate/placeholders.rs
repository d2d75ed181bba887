//! The first rule: a translation has its source's placeholders.

use super::compare::{Comparison, Difference};
use crate::message::planner::Leeway;
use crate::message::syntax::Mismatch;
use crate::message::tree::{self, Choice, Need, Node, Placeholder};
use crate::message::{Role, SourceMessage, count};
use std::collections::{BTreeMap, BTreeSet};

/// The placeholders of one side, by id.
struct Placeholders<'a>(BTreeMap<&'a str, &'a Placeholder>);

impl<'a> Placeholders<'a> {
    fn of(nodes: &'a [Node]) -> Self {
        Self(tree::placeholders(nodes).map(|placeholder| (&*placeholder.id, placeholder)).collect())
    }

    fn need(&self, id: &str) -> Option<Need> {
        self.0.get(id).map(|placeholder| placeholder.need)
    }

    /// How a refusal names `ids`.
    fn labels(&self, ids: Vec<String>) -> Vec<String> {
        let label =
            |id: String| self.0.get(&*id).map_or(id, |placeholder| placeholder.label.clone());
        let mut labels: Vec<_> = ids.into_iter().map(label).collect();
        labels.sort_unstable();
        labels
    }
}

pub fn compare(message: &SourceMessage, candidate: &[Node], leeway: Leeway) -> Difference {
    let (source, definition) = (message.nodes(), message.dialect().definition());
    let (ours, theirs) = (Placeholders::of(source), Placeholders::of(candidate));
    let Difference { missing, extra } =
        by_ids(source, &ours, &theirs).difference(source, candidate);
    let mut mismatch = Mismatch { source, missing, extra };
    (definition.excuse)(&mut mismatch);

    let Mismatch { mut missing, mut extra, .. } = mismatch;
    missing.retain(|id| ours.need(id) != Some(Need::Droppable));
    extra.retain(|id| theirs.need(id) != Some(Need::Addable));
    if has_other_percent_sign(candidate) {
        missing.retain(|id| id != "%%");
    }
    // The number that picks a form may be shown even where the source does not show it.
    let selectors: BTreeSet<_> = tree::choices(source).filter_map(Choice::count).collect();
    extra.retain(|id| !selectors.contains(id.as_str()));
    let has_forms = |nodes| tree::choices(nodes).any(Choice::is_separated);
    if leeway.is_plural_form() || has_forms(source) {
        extra.retain(|id| !definition.plurals.counts.contains(&id.as_str()));
    }
    if let [id] = &missing[..]
        && leeway.may_drop_count
        && leeway.count_ids().contains(&id.as_str())
        && ours.need(id) != Some(Need::ShownAlways)
    {
        missing.clear();
    }

    if missing.is_empty() && extra.is_empty() {
        return moved_out_of_tags(source, candidate, &selectors);
    }
    Difference { missing: ours.labels(missing), extra: theirs.labels(extra) }
}

fn by_ids<'a>(
    source: &'a [Node],
    ours: &Placeholders<'a>,
    theirs: &Placeholders<'a>,
) -> Comparison<'a> {
    let may_repeat = |p: &&&Placeholder| p.need != Need::ShownAsOften && p.role == Role::Word;
    let both_sides = ours.0.values().chain(theirs.0.values());
    let stand_in = |choice| match count::of_choice(choice)[..] {
        [selector, stand_in] => Some((selector, stand_in)),
        _ => None,
    };
    let mut comparison = Comparison::by(&ids);
    comparison.repeatable = both_sides.filter(may_repeat).map(|p| &*p.id).collect();
    comparison.stand_ins = tree::choices(source).filter_map(stand_in).collect();
    comparison
}

fn ids(level: &[Node]) -> Vec<String> {
    level.iter().filter_map(Node::placeholder).map(|placeholder| placeholder.id.clone()).collect()
}

fn has_other_percent_sign(candidate: &[Node]) -> bool {
    tree::levels(candidate).any(|level| tree::visible(level).contains(['٪', '％']))
}

/// A message's own tags wrap their content in a component, such as a link, which an argument must
/// not leave. XLIFF's codes are only styles, and a count may move to agree with its noun.
fn moved_out_of_tags(source: &[Node], candidate: &[Node], counts: &BTreeSet<&str>) -> Difference {
    let enclosed = |level: &[Node]| {
        let mut open: Vec<Option<&str>> = Vec::new();
        let mut marks = Vec::new();
        for node in level {
            let id = node.placeholder().map(|placeholder| placeholder.id.as_str());
            match (node.role(), id) {
                (Role::Open, _) => open.push(id.filter(|id| is_bare_tag(id))),
                (Role::Close, _) => _ = open.pop(),
                (_, Some(id)) if !counts.contains(id) => {
                    marks.extend(open.iter().flatten().map(|tag| format!("{id} inside {tag}")));
                }
                _ => {}
            }
        }
        marks.sort_unstable();
        marks.dedup();
        marks
    };
    if !tree::placeholders(source).any(|placeholder| is_bare_tag(&placeholder.id)) {
        return Difference::default();
    }
    let missing = Comparison::by(&enclosed).difference(source, candidate).missing;
    Difference { missing, extra: Vec::new() }
}

/// Whether `id` is that of a tag such as ICU's `<link>`. The ids of XLIFF's codes hold a space.
fn is_bare_tag(id: &str) -> bool {
    id.starts_with('<') && !id.contains(' ')
}
