//! Compares two trees by the marks, such as placeholders or tags, that each can show.
//!
//! A translation may have other branches than its source, and may move a mark into or out of
//! them. So it is held to what a reader gets: whatever the source always shows, whatever the
//! source shows in a branch that both have, and nothing more often than the source ever does.

use crate::message::tree::{Branch, Choice, Node};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How often each mark shows.
type Bag = BTreeMap<String, usize>;

/// The marks that only one side has.
#[derive(Debug, Default)]
pub struct Difference {
    pub missing: Vec<String>,
    pub extra: Vec<String>,
}

impl Difference {
    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty()
    }

    pub fn details(&self) -> Vec<String> {
        let missing = self.missing.iter().map(|mark| format!("-{mark}"));
        missing.chain(self.extra.iter().map(|mark| format!("+{mark}"))).collect()
    }
}

/// One way of comparing a source with a candidate.
pub struct Comparison<'a> {
    /// Gives the marks of one level, without those in its branches.
    marks: &'a dyn Fn(&[Node]) -> Vec<String>,
    /// The marks that may show any number of times, so long as they show.
    pub repeatable: BTreeSet<&'a str>,
    /// By a choice's selector, the mark that shows its count in the selector's place.
    pub stand_ins: BTreeMap<&'a str, &'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Source,
    Candidate,
}

impl<'a> Comparison<'a> {
    pub fn by(marks: &'a dyn Fn(&[Node]) -> Vec<String>) -> Self {
        Self { marks, repeatable: BTreeSet::new(), stand_ins: BTreeMap::new() }
    }

    pub fn difference(&self, source: &[Node], candidate: &[Node]) -> Difference {
        let shown = self.always(candidate, Side::Candidate);
        let mut missing = self.surplus(self.always(source, Side::Source), &shown);
        self.lacking_in_branches(source, candidate, &mut vec![shown], &mut missing);
        let extra = self.surplus(self.at_most(candidate), &self.at_most(source));
        Difference { missing: listed(missing), extra: listed(extra) }
    }

    /// `shown` holds what the candidate shows at each level around this one.
    fn lacking_in_branches(
        &self,
        source: &[Node],
        candidate: &[Node],
        shown: &mut Vec<Bag>,
        missing: &mut Bag,
    ) {
        for (choice, counterpart) in paired(source, candidate) {
            let Some(counterpart) = counterpart else {
                // A language without plurals may make plain text of the default branch.
                let default = choice.default().map_or(&[][..], |branch| &branch.nodes);
                self.lacking_in_branch(default, &[], shown, missing);
                continue;
            };
            for (ours, theirs) in paired_branches(choice, counterpart) {
                shown.push(self.in_branch(counterpart, theirs, Side::Candidate));
                self.lacking_in_branch(&ours.nodes, &theirs.nodes, shown, missing);
                shown.pop();
            }
        }
    }

    fn lacking_in_branch(
        &self,
        ours: &[Node],
        theirs: &[Node],
        shown: &mut Vec<Bag>,
        missing: &mut Bag,
    ) {
        for mark in self.always(ours, Side::Source).into_keys() {
            if !shown.iter().any(|level| level.contains_key(&mark)) {
                missing.entry(mark).or_insert(1);
            }
        }
        self.lacking_in_branches(ours, theirs, shown, missing);
    }

    /// The marks that show whichever branches are taken.
    fn always(&self, nodes: &[Node], side: Side) -> Bag {
        let mut bag = counted((self.marks)(nodes));
        for choice in nodes.iter().filter_map(Node::choice) {
            let held = choice
                .branches
                .iter()
                .filter(|branch| side == Side::Source || !is_own_message(branch));
            let shared = held.map(|branch| self.in_branch(choice, branch, side)).reduce(in_both);
            add(&mut bag, shared.unwrap_or_default());
        }
        bag
    }

    /// A branch that may say the count in words counts as showing it.
    fn in_branch(&self, choice: &Choice, branch: &Branch, side: Side) -> Bag {
        let mut bag = self.always(&branch.nodes, side);
        if let Some(count) = choice.count()
            && branch.audience.may_drop_count
        {
            for mark in [count].iter().chain(self.stand_ins.get(count)) {
                bag.entry(mark.to_string()).or_insert(1);
            }
        }
        bag
    }

    fn at_most(&self, nodes: &[Node]) -> Bag {
        let mut bag = counted((self.marks)(nodes));
        for choice in nodes.iter().filter_map(Node::choice) {
            let mut most = Bag::new();
            for (mark, times) in
                choice.branches.iter().flat_map(|branch| self.at_most(&branch.nodes))
            {
                let most_times = most.entry(mark).or_default();
                *most_times = times.max(*most_times);
            }
            add(&mut bag, most);
        }
        bag
    }

    /// What `bag` has more often than `other`.
    fn surplus(&self, mut bag: Bag, other: &Bag) -> Bag {
        bag.retain(|mark, times| {
            if self.repeatable.contains(mark.as_str()) {
                *times = 1;
            }
            *times = times.saturating_sub(other.get(mark).copied().unwrap_or(0));
            *times > 0
        });
        bag
    }
}

/// Each choice of the source's level, with the candidate's that chooses by the same thing.
pub fn paired<'a>(
    source: &'a [Node],
    candidate: &'a [Node],
) -> Vec<(&'a Choice, Option<&'a Choice>)> {
    let name =
        |choice: &'a Choice| if choice.is_separated() { None } else { choice.selector.as_deref() };
    let mut unpaired = BTreeMap::<_, VecDeque<_>>::new();
    for choice in candidate.iter().filter_map(Node::choice) {
        unpaired.entry(name(choice)).or_default().push_back(choice);
    }
    let choices = source.iter().filter_map(Node::choice);
    choices.map(|c| (c, unpaired.get_mut(&name(c)).and_then(VecDeque::pop_front))).collect()
}

/// Each branch of the source, with the candidate's that translates it.
pub fn paired_branches<'a>(
    source: &'a Choice,
    candidate: &'a Choice,
) -> Vec<(&'a Branch, &'a Branch)> {
    let key = |branch: &'a Branch| if branch.is_default { None } else { Some(branch.key.as_str()) };
    let mut unpaired: BTreeMap<_, _> = candidate.branches.iter().map(|b| (key(b), b)).collect();
    let has_exact_one = source.branch("=1").is_some();
    let mut pairs = Vec::new();
    for ours in &source.branches {
        // Where `one` also serves 21, the source's "One file" is found under `=1`.
        let narrowed =
            if ours.key == "one" && !has_exact_one { unpaired.remove(&Some("=1")) } else { None };
        let Some(theirs) = narrowed.or_else(|| unpaired.remove(&key(ours))) else { continue };
        // Such a wider branch may have been made from the source's plural instead.
        let is_wider =
            ours.audience.may_drop_count && theirs.audience.is_several && !ours.is_default;
        if !is_wider {
            pairs.push((ours, theirs));
        }
    }
    pairs
}

/// A translator's own branch for "none" may say something else altogether.
fn is_own_message(branch: &Branch) -> bool {
    let names_a_number = branch.key.starts_with('=') || branch.key == "zero";
    names_a_number && branch.audience.may_drop_count && !branch.is_default
}

fn counted(marks: Vec<String>) -> Bag {
    let mut bag = Bag::new();
    add(&mut bag, marks.into_iter().map(|mark| (mark, 1)));
    bag
}

fn add(bag: &mut Bag, more: impl IntoIterator<Item = (String, usize)>) {
    for (mark, times) in more {
        *bag.entry(mark).or_default() += times;
    }
}

fn in_both(mut bag: Bag, other: Bag) -> Bag {
    bag.retain(|mark, times| {
        *times = other.get(mark).copied().unwrap_or(0).min(*times);
        *times > 0
    });
    bag
}

fn listed(bag: Bag) -> Vec<String> {
    bag.into_iter().flat_map(|(mark, times)| std::iter::repeat_n(mark, times)).collect()
}
