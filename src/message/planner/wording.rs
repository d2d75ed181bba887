//! Whether a source's wording for one number can serve a form of another language.

use crate::message::Role;
use crate::message::plural::Counts;
use crate::message::syntax::PluralConventions;
use crate::message::tree::{self, Node, Placeholder, Requirement};
use std::collections::BTreeSet;

/// How an English singular says its count.
const WORDS_FOR_ONE: [&str; 4] = ["1", "one", "a", "an"];

/// A source's wording for one number, such as "One file", beside its general plural.
pub struct NumberWording<'a> {
    /// The wording for the one number.
    pub own: &'a [Node],
    pub plural: &'a [Node],
    /// The number that `own` was written for.
    pub number: u32,
    /// The ids of the placeholders that show the count.
    pub count_ids: &'a [&'a str],
}

impl NumberWording<'_> {
    /// Whether it is right for all of `counts`. "One file" is not, where its form also serves 21,
    /// as in Russian, or 0, as in French.
    pub fn serves(&self, counts: Counts, plurals: &PluralConventions) -> bool {
        let lacking = only_in(self.plural, self.own);
        let is_for_its_number = counts.without(Counts::only(self.number)).is_empty();
        if plurals.follows_plural {
            let may_lack = |lacked: &&Placeholder| {
                is_for_its_number && lacked.requirement != Requirement::ShownAlways
            };
            return lacking.iter().all(may_lack) && only_in(self.own, self.plural).is_empty();
        }
        let shows_count = self.count_ids.iter().any(|id| tree::shows(self.own, id));
        is_for_its_number || shows_count || lacking.is_empty()
    }

    /// The wording with the count in place of the word that says it: "{n} file" for "One file".
    /// French needs that, where the plural would give "1 files".
    ///
    /// The two texts are those that `own` and `plural` were parsed from. `None` unless their words
    /// line up one to one, and they differ in no other placeholder.
    pub fn with_count(&self, own_text: &str, plural_text: &str) -> Option<String> {
        let [count] = only_in(self.plural, self.own)[..] else { return None };
        let is_comparable = self.count_ids.contains(&count.id.as_str())
            && only_in(self.own, self.plural).is_empty()
            && !tree::has_choice(self.own)
            && !tree::has_choice(self.plural);
        if !is_comparable {
            return None;
        }
        let (before, after) = spelling(self.plural, plural_text)?.split_once(&count.label)?;
        let mut words: Vec<&str> = spelling(self.own, own_text)?.split(' ').collect();
        let count_index = before.matches(' ').count();
        let stands_alone = (before.is_empty() || before.ends_with(' ')) && after.starts_with(' ');
        let lines_up = stands_alone && words.len() == count_index + 1 + after.matches(' ').count();
        if !lines_up || !WORDS_FOR_ONE.contains(&words[count_index].to_lowercase().as_str()) {
            return None;
        }
        words[count_index] = &count.label;
        Some(words.join(" "))
    }
}

fn spelling<'t>(nodes: &[Node], text: &'t str) -> Option<&'t str> {
    text.get(nodes.first()?.span.start..nodes.last()?.span.end)
}

/// The arguments that `nodes` show and `others` do not.
fn only_in<'n>(nodes: &'n [Node], others: &[Node]) -> Vec<&'n Placeholder> {
    let shown: BTreeSet<&str> = tree::placeholders(others).map(|p| p.id.as_str()).collect();
    let arguments = tree::placeholders(nodes).filter(|p| p.role == Role::Word && p.id != "%%");
    arguments.filter(|argument| !shown.contains(argument.id.as_str())).collect()
}
