//! Compares two trees by the marks, such as placeholders or tags, that each can show.
//!
//! A translation may have other branches than its source, and may move a mark into or out of
//! them. So it is held to what a reader gets: whatever the source always shows, whatever the
//! source shows in a branch that both have, and nothing more often than the source ever does.

use crate::message::dialect::tree::{Branch, Choice, Node, Selection};
use std::collections::{BTreeMap, VecDeque};

/// The marks of one level, without those in its branches.
pub type Marks<'a> = &'a dyn Fn(&[Node]) -> Vec<String>;

type Bag = BTreeMap<String, usize>;

#[derive(Debug, Default)]
pub struct Difference {
    pub missing: Vec<String>,
    pub extra: Vec<String>,
}

impl Difference {
    pub fn between(source: &[Node], candidate: &[Node], marks: Marks) -> Self {
        let shown = always(candidate, marks, Side::Candidate);
        let mut missing = surplus(always(source, marks, Side::Source), &shown);
        lacking_in_branches(source, candidate, marks, &mut vec![shown], &mut missing);
        let extra = surplus(at_most(candidate, marks), &at_most(source, marks));
        Self { missing: listed(missing), extra: listed(extra) }
    }

    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty()
    }

    pub fn details(&self) -> Vec<String> {
        let missing = self.missing.iter().map(|mark| format!("-{mark}"));
        missing.chain(self.extra.iter().map(|mark| format!("+{mark}"))).collect()
    }
}

/// Each choice of the source's level, with the candidate's that chooses by the same thing.
pub fn paired<'a>(
    source: &'a [Node],
    candidate: &'a [Node],
) -> Vec<(&'a Choice, Option<&'a Choice>)> {
    let name =
        |choice: &'a Choice| choice.selector.as_deref().filter(|_| choice.by != Selection::Pipes);
    let mut unpaired = BTreeMap::<_, VecDeque<_>>::new();
    for choice in candidate.iter().filter_map(Node::choice) {
        unpaired.entry(name(choice)).or_default().push_back(choice);
    }
    let choices = source.iter().filter_map(Node::choice);
    choices.map(|c| (c, unpaired.get_mut(&name(c)).and_then(VecDeque::pop_front))).collect()
}

/// The branches that have the same key, and the two defaults.
pub fn paired_branches<'a>(
    source: &'a Choice,
    candidate: &'a Choice,
) -> Vec<(&'a Branch, &'a Branch)> {
    let key = |branch: &'a Branch| Some(branch.key.as_str()).filter(|_| !branch.is_default);
    let mut unpaired: BTreeMap<_, _> = candidate.branches.iter().map(|b| (key(b), b)).collect();
    source.branches.iter().filter_map(|b| Some((b, unpaired.remove(&key(b))?))).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Source,
    Candidate,
}

/// `shown` holds what the candidate shows at each level around this one.
fn lacking_in_branches(
    source: &[Node],
    candidate: &[Node],
    marks: Marks,
    shown: &mut Vec<Bag>,
    missing: &mut Bag,
) {
    for (choice, counterpart) in paired(source, candidate) {
        let branches: Vec<(_, &[Node], _)> = match counterpart {
            Some(counterpart) => paired_branches(choice, counterpart)
                .into_iter()
                .map(|(ours, theirs)| {
                    (
                        ours,
                        &theirs.nodes[..],
                        in_branch(counterpart, theirs, marks, Side::Candidate),
                    )
                })
                .collect(),
            None => choice.default().map(|ours| (ours, &[][..], Bag::new())).into_iter().collect(),
        };
        for (ours, theirs, shown_here) in branches {
            shown.push(shown_here);
            for mark in always(&ours.nodes, marks, Side::Source).into_keys() {
                if !shown.iter().any(|level| level.contains_key(&mark)) {
                    missing.entry(mark).or_insert(1);
                }
            }
            lacking_in_branches(&ours.nodes, theirs, marks, shown, missing);
            shown.pop();
        }
    }
}

/// The marks that show whichever branches are taken.
fn always(nodes: &[Node], marks: Marks, side: Side) -> Bag {
    let mut bag = counted(marks(nodes));
    for choice in nodes.iter().filter_map(Node::choice) {
        // A translator's own branch for "none" may say something else altogether.
        let is_held = |branch: &&Branch| {
            side == Side::Source
                || branch.is_default
                || !(branch.key.starts_with('=') || branch.key == "zero")
        };
        let branches = choice.branches.iter().filter(is_held);
        let shared = branches.map(|b| in_branch(choice, b, marks, side)).reduce(|shared, other| {
            let least = |(mark, n): (String, usize)| Some((n.min(*other.get(&mark)?), mark));
            shared.into_iter().filter_map(least).map(|(n, mark)| (mark, n)).collect()
        });
        add(&mut bag, shared.unwrap_or_default());
    }
    bag
}

/// A branch that may say the count in words counts as showing it.
fn in_branch(choice: &Choice, branch: &Branch, marks: Marks, side: Side) -> Bag {
    let mut bag = always(&branch.nodes, marks, side);
    if let Some(count) = choice.count().filter(|_| branch.may_drop_count) {
        bag.entry(count.into()).or_insert(1);
    }
    bag
}

fn at_most(nodes: &[Node], marks: Marks) -> Bag {
    let mut bag = counted(marks(nodes));
    for choice in nodes.iter().filter_map(Node::choice) {
        let mut most = Bag::new();
        for (mark, n) in choice.branches.iter().flat_map(|branch| at_most(&branch.nodes, marks)) {
            most.entry(mark).and_modify(|most| *most = n.max(*most)).or_insert(n);
        }
        add(&mut bag, most);
    }
    bag
}

fn counted(marks: Vec<String>) -> Bag {
    let mut bag = Bag::new();
    add(&mut bag, marks.into_iter().map(|mark| (mark, 1)));
    bag
}

fn add(bag: &mut Bag, more: impl IntoIterator<Item = (String, usize)>) {
    more.into_iter().for_each(|(mark, n)| *bag.entry(mark).or_default() += n);
}

fn surplus(mut bag: Bag, other: &Bag) -> Bag {
    bag.retain(|mark, n| {
        *n = n.saturating_sub(other.get(mark).copied().unwrap_or(0));
        *n > 0
    });
    bag
}

fn listed(bag: Bag) -> Vec<String> {
    bag.into_iter().flat_map(|(mark, n)| std::iter::repeat_n(mark, n)).collect()
}
