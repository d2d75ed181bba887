//! The rule on placeholders: a translation has those of its source.

use super::compare::{Comparison, TokenDifference};
use crate::message::planner::Leeway;
use crate::message::syntax::PlaceholderMismatch;
use crate::message::tree::{self, Choice, Node, Placeholder, Requirement};
use crate::message::{Role, SourceMessage, count};
use std::collections::{BTreeMap, BTreeSet};

/// The placeholders of one side, by id.
struct Placeholders<'a>(BTreeMap<&'a str, &'a Placeholder>);

impl<'a> Placeholders<'a> {
    fn of(nodes: &'a [Node]) -> Self {
        Self(tree::placeholders(nodes).map(|placeholder| (&*placeholder.id, placeholder)).collect())
    }

    fn requirement(&self, id: &str) -> Option<Requirement> {
        self.0.get(id).map(|placeholder| placeholder.requirement)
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

/// The placeholders that `candidate` lacks or adds, apart from those that it may.
pub fn compare(message: &SourceMessage, candidate: &[Node], leeway: Leeway) -> TokenDifference {
    let (source, definition) = (message.nodes(), message.dialect().definition());
    let (in_source, in_candidate) = (Placeholders::of(source), Placeholders::of(candidate));
    let TokenDifference { missing, extra } =
        by_ids(source, &in_source, &in_candidate).difference(source, candidate);
    let mut mismatch = PlaceholderMismatch { source, missing, extra };
    (definition.excuse)(&mut mismatch);
    let PlaceholderMismatch { mut missing, mut extra, .. } = mismatch;

    missing.retain(|id| in_source.requirement(id) != Some(Requirement::Droppable));
    if has_other_percent_sign(candidate) {
        missing.retain(|id| id != "%%");
    }
    if let [only] = &missing[..]
        && is_count_in_words(only, leeway)
        && in_source.requirement(only) != Some(Requirement::ShownAlways)
    {
        missing.clear();
    }

    extra.retain(|id| in_candidate.requirement(id) != Some(Requirement::Addable));
    // The number that picks a form may be shown even where the source does not show it.
    let selectors: BTreeSet<_> = tree::choices(source).filter_map(Choice::count).collect();
    extra.retain(|id| !selectors.contains(id.as_str()));
    if leeway.is_plural_form() || tree::choices(source).any(Choice::is_separated) {
        extra.retain(|id| !definition.plurals.counts.contains(&id.as_str()));
    }

    if missing.is_empty() && extra.is_empty() {
        return moved_out_of_tags(source, candidate, &selectors);
    }
    TokenDifference { missing: in_source.labels(missing), extra: in_candidate.labels(extra) }
}

/// Whether `id` is the count of a plural form that may say it in words.
fn is_count_in_words(id: &str, leeway: Leeway) -> bool {
    leeway.may_drop_count && leeway.count_ids().contains(&id)
}

fn by_ids<'a>(
    source: &'a [Node],
    in_source: &Placeholders<'a>,
    in_candidate: &Placeholders<'a>,
) -> Comparison<'a> {
    let may_repeat =
        |p: &&&Placeholder| p.requirement != Requirement::ShownAsOften && p.role == Role::Word;
    let both_sides = in_source.0.values().chain(in_candidate.0.values());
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

/// Whether it has the Arabic or the full-width percent sign, which takes the place of `%%`.
fn has_other_percent_sign(candidate: &[Node]) -> bool {
    tree::levels(candidate).any(|level| tree::visible(level).contains(['٪', '％']))
}

/// The arguments that have left the tag around them.
///
/// A message's own tags wrap their content in a component, such as a link, which an argument must
/// not leave. XLIFF's codes are only styles, and `counts` may move to agree with their noun.
fn moved_out_of_tags(
    source: &[Node],
    candidate: &[Node],
    counts: &BTreeSet<&str>,
) -> TokenDifference {
    if !tree::placeholders(source).any(|placeholder| is_bare_tag(&placeholder.id)) {
        return TokenDifference::default();
    }
    let tokens = |level: &[Node]| enclosures(level, counts);
    let missing = Comparison::by(&tokens).difference(source, candidate).missing;
    TokenDifference { missing, extra: Vec::new() }
}

/// A token such as `{name} inside <link>` for each argument of `level` and each tag around it.
fn enclosures(level: &[Node], counts: &BTreeSet<&str>) -> Vec<String> {
    let mut open_tags: Vec<Option<&str>> = Vec::new();
    let mut tokens = BTreeSet::new();
    for node in level {
        let id = node.placeholder().map(|placeholder| placeholder.id.as_str());
        match (node.role(), id) {
            (Role::Open, _) => open_tags.push(id.filter(|id| is_bare_tag(id))),
            (Role::Close, _) => _ = open_tags.pop(),
            (_, Some(id)) if !counts.contains(id) => {
                tokens.extend(open_tags.iter().flatten().map(|tag| format!("{id} inside {tag}")));
            }
            _ => {}
        }
    }
    tokens.into_iter().collect()
}

/// Whether `id` is that of a tag such as ICU's `<link>`. The ids of XLIFF's codes hold a space.
fn is_bare_tag(id: &str) -> bool {
    id.starts_with('<') && !id.contains(' ')
}
