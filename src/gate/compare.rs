//! Compares two trees by the tokens, such as placeholders or tags, that each can show.
//!
//! A translation may have other branches than its source, and may move a token into or out of them.
//! So it is held to what a reader gets: whatever the source always shows, whatever the source shows
//! in a branch that both have, and nothing more often than the source ever does.

use crate::message::tree::{Branch, Choice, Node};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How often each token shows.
type TokenCounts = BTreeMap<String, usize>;

/// The tokens that the translation lacks, and those that only it has.
#[derive(Debug, Default)]
pub struct TokenDifference {
    pub missing: Vec<String>,
    pub extra: Vec<String>,
}

impl TokenDifference {
    /// Whether the two agree.
    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty()
    }

    /// The tokens as a refusal lists them: `-` before each missing one, `+` before each extra one.
    pub fn details(&self) -> Vec<String> {
        let missing = self.missing.iter().map(|token| format!("-{token}"));
        missing.chain(self.extra.iter().map(|token| format!("+{token}"))).collect()
    }
}

/// One way of comparing a source with a candidate.
pub struct Comparison<'a> {
    /// Gives the tokens of one level, without those in its branches.
    tokens: &'a dyn Fn(&[Node]) -> Vec<String>,
    /// The tokens that may show any number of times, so long as they show.
    pub repeatable: BTreeSet<&'a str>,
    /// A plural may choose by one argument and show another, such as a formatted copy of the count.
    /// This gives that other token for each selector.
    pub stand_ins: BTreeMap<&'a str, &'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum ComparedSide {
    Source,
    Candidate,
}

impl<'a> Comparison<'a> {
    /// A comparison of the `tokens` that this function finds in a level.
    pub fn by(tokens: &'a dyn Fn(&[Node]) -> Vec<String>) -> Self {
        Self { tokens, repeatable: BTreeSet::new(), stand_ins: BTreeMap::new() }
    }

    /// What `candidate` lacks of `source`, and what it adds.
    pub fn difference(&self, source: &[Node], candidate: &[Node]) -> TokenDifference {
        let shown = self.always(candidate, ComparedSide::Candidate);
        let mut missing = self.surplus(self.always(source, ComparedSide::Source), &shown);
        self.lacking_in_branches(source, candidate, &mut vec![shown], &mut missing);
        let extra = self.surplus(self.at_most(candidate), &self.at_most(source));
        TokenDifference { missing: listed(missing), extra: listed(extra) }
    }

    /// Adds to `missing` what a branch of the source shows and its translation does not. `shown`
    /// holds what the candidate shows at each level around this one.
    fn lacking_in_branches(
        &self,
        source: &[Node],
        candidate: &[Node],
        shown: &mut Vec<TokenCounts>,
        missing: &mut TokenCounts,
    ) {
        for ChoicePair { in_source: choice, in_candidate: counterpart } in paired(source, candidate)
        {
            let Some(counterpart) = counterpart else {
                // A language without plurals may make plain text of the default branch.
                let default = choice.default().map_or(&[][..], |branch| &branch.nodes);
                self.lacking_in_branch(default, &[], shown, missing);
                continue;
            };
            for BranchPair { in_source, in_candidate } in paired_branches(choice, counterpart) {
                shown.push(self.in_branch(counterpart, in_candidate, ComparedSide::Candidate));
                self.lacking_in_branch(&in_source.nodes, &in_candidate.nodes, shown, missing);
                shown.pop();
            }
        }
    }

    fn lacking_in_branch(
        &self,
        in_source: &[Node],
        in_candidate: &[Node],
        shown: &mut Vec<TokenCounts>,
        missing: &mut TokenCounts,
    ) {
        for token in self.always(in_source, ComparedSide::Source).into_keys() {
            if !shown.iter().any(|level| level.contains_key(&token)) {
                missing.entry(token).or_insert(1);
            }
        }
        self.lacking_in_branches(in_source, in_candidate, shown, missing);
    }

    /// The tokens that show whichever branches are taken.
    fn always(&self, nodes: &[Node], side: ComparedSide) -> TokenCounts {
        let mut counts = counted((self.tokens)(nodes));
        for choice in nodes.iter().filter_map(Node::choice) {
            let held = choice
                .branches
                .iter()
                .filter(|branch| side == ComparedSide::Source || !is_own_message(branch));
            let shared = held.map(|branch| self.in_branch(choice, branch, side)).reduce(in_both);
            add(&mut counts, shared.unwrap_or_default());
        }
        counts
    }

    /// The tokens that always show in `branch`. If it may say the count in words, that counts as
    /// shown.
    fn in_branch(&self, choice: &Choice, branch: &Branch, side: ComparedSide) -> TokenCounts {
        let mut counts = self.always(&branch.nodes, side);
        if let Some(count) = choice.count()
            && branch.served.may_drop_count
        {
            for token in [count].iter().chain(self.stand_ins.get(count)) {
                counts.entry(token.to_string()).or_insert(1);
            }
        }
        counts
    }

    /// How often each token shows, if the branches that have most of it are taken.
    fn at_most(&self, nodes: &[Node]) -> TokenCounts {
        let mut counts = counted((self.tokens)(nodes));
        for choice in nodes.iter().filter_map(Node::choice) {
            let mut most = TokenCounts::new();
            for (token, times) in
                choice.branches.iter().flat_map(|branch| self.at_most(&branch.nodes))
            {
                let most_times = most.entry(token).or_default();
                *most_times = times.max(*most_times);
            }
            add(&mut counts, most);
        }
        counts
    }

    /// What `counts` has more often than `other`.
    fn surplus(&self, mut counts: TokenCounts, other: &TokenCounts) -> TokenCounts {
        counts.retain(|token, times| {
            if self.repeatable.contains(token.as_str()) {
                *times = 1;
            }
            *times = times.saturating_sub(other.get(token).copied().unwrap_or(0));
            *times > 0
        });
        counts
    }
}

/// A choice of the source, with the candidate's that chooses by the same thing, if it has one.
pub struct ChoicePair<'a> {
    pub in_source: &'a Choice,
    pub in_candidate: Option<&'a Choice>,
}

/// A branch of the source, with the candidate's that translates it.
pub struct BranchPair<'a> {
    pub in_source: &'a Branch,
    pub in_candidate: &'a Branch,
}

/// Pairs the choices of two levels by their selectors, and those with the same selector in order.
pub fn paired<'a>(source: &'a [Node], candidate: &'a [Node]) -> Vec<ChoicePair<'a>> {
    // The selector of separated forms is only a guess, so it is not compared.
    let selector =
        |choice: &'a Choice| if choice.is_separated() { None } else { choice.selector.as_deref() };
    let mut unpaired = BTreeMap::<_, VecDeque<_>>::new();
    for choice in candidate.iter().filter_map(Node::choice) {
        unpaired.entry(selector(choice)).or_default().push_back(choice);
    }
    let mut pairs = Vec::new();
    for in_source in source.iter().filter_map(Node::choice) {
        let in_candidate = unpaired.get_mut(&selector(in_source)).and_then(VecDeque::pop_front);
        pairs.push(ChoicePair { in_source, in_candidate });
    }
    pairs
}

/// Pairs the branches of two choices by their keys. A branch that only one has is left out.
pub fn paired_branches<'a>(source: &'a Choice, candidate: &'a Choice) -> Vec<BranchPair<'a>> {
    let key = |branch: &'a Branch| if branch.is_default { None } else { Some(branch.key.as_str()) };
    let mut unpaired: BTreeMap<_, _> = candidate.branches.iter().map(|b| (key(b), b)).collect();
    let has_exact_one = source.branch("=1").is_some();
    let mut pairs = Vec::new();
    for in_source in &source.branches {
        // Where `one` also serves 21, the translation of the source's "One file" is under `=1`.
        let may_be_narrowed = in_source.key == "one" && !has_exact_one;
        let narrowed = if may_be_narrowed { unpaired.remove(&Some("=1")) } else { None };
        let Some(in_candidate) = narrowed.or_else(|| unpaired.remove(&key(in_source))) else {
            continue;
        };
        // A branch that serves more counts than the source's may translate its plural instead.
        let is_wider = in_source.served.may_drop_count
            && in_candidate.served.is_several
            && !in_source.is_default;
        if !is_wider {
            pairs.push(BranchPair { in_source, in_candidate });
        }
    }
    pairs
}

/// Whether `branch` is for one given number, such as "No files", and so may leave out any
/// placeholder.
fn is_own_message(branch: &Branch) -> bool {
    let names_a_number = branch.key.starts_with('=') || branch.key == "zero";
    names_a_number && branch.served.may_drop_count && !branch.is_default
}

fn counted(tokens: Vec<String>) -> TokenCounts {
    let mut counts = TokenCounts::new();
    add(&mut counts, tokens.into_iter().map(|token| (token, 1)));
    counts
}

fn add(counts: &mut TokenCounts, more: impl IntoIterator<Item = (String, usize)>) {
    for (token, times) in more {
        *counts.entry(token).or_default() += times;
    }
}

fn in_both(mut counts: TokenCounts, other: TokenCounts) -> TokenCounts {
    counts.retain(|token, times| {
        *times = other.get(token).copied().unwrap_or(0).min(*times);
        *times > 0
    });
    counts
}

fn listed(counts: TokenCounts) -> Vec<String> {
    counts.into_iter().flat_map(|(token, times)| std::iter::repeat_n(token, times)).collect()
}
