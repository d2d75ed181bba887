//! Gives the plurals inside a string the branches of another language.

use super::tree::{self, Branch, Choice, Node, Selection};
use super::{Dialect, symfony};
use crate::message::plural::{CATEGORIES, NUMBERED, Rules};
use std::ops::Range;

/// Each nested plural multiplies the text. This allows three of them, from English to Arabic.
const MAX_GROWTH: usize = 40;

/// `text` with the branches that `locale` needs, and whether any is a guess. `None` past the limit.
pub fn for_locale(
    dialect: Dialect,
    text: &str,
    nodes: &[Node],
    locale: &str,
) -> Option<(String, bool)> {
    let mut writer = Writer { dialect, text, locale, out: String::new(), has_guessed: false };
    writer.level(0..text.len(), nodes)?;
    Some((writer.out, writer.has_guessed))
}

struct Writer<'a> {
    dialect: Dialect,
    text: &'a str,
    locale: &'a str,
    out: String,
    has_guessed: bool,
}

impl Writer<'_> {
    fn copy(&mut self, span: Range<usize>) -> Option<()> {
        self.out.push_str(self.text.get(span)?);
        (self.out.len() / MAX_GROWTH <= self.text.len()).then_some(())
    }

    fn level(&mut self, span: Range<usize>, nodes: &[Node]) -> Option<()> {
        let mut at = span.start;
        for choice in nodes.iter().filter_map(Node::choice) {
            self.copy(at..choice.branches.first()?.span.start)?;
            match choice.by {
                Selection::Plural { is_ordinal, offset } => {
                    self.plural(choice, is_ordinal, offset)?
                }
                Selection::Pipes if self.is_symfony_plural(choice) => self.symfony(choice)?,
                _ => self.unchanged(choice)?,
            }
            at = choice.branches.last()?.span.end;
        }
        self.copy(at..span.end)
    }

    fn unchanged(&mut self, choice: &Choice) -> Option<()> {
        let mut at = choice.branches.first()?.span.start;
        for branch in &choice.branches {
            self.level(at..branch.span.end, &branch.nodes)?;
            at = branch.span.end;
        }
        Some(())
    }

    fn plural(&mut self, choice: &Choice, is_ordinal: bool, offset: u32) -> Option<()> {
        let rules = if is_ordinal { Rules::ordinal } else { Rules::cardinal }(self.locale);
        let categories = rules.categories();
        let find = |key: &str| choice.branches.iter().find(|branch| branch.key == key);
        let other = find("other").or(choice.default())?;
        let other_shows_count = shows_count(choice, other);
        let exact_key = |number: u32| format!("={}", number.saturating_add(offset));
        // "One file" cannot serve a language whose `one` is also for 21. It becomes the form for 1.
        let narrowed = |branch: &Branch| {
            let number = (0..).zip(NUMBERED).find(|(_, key)| *key == branch.key)?.0;
            let is_too_wide = !rules.may_drop_count(&branch.key);
            let hides_count = !shows_count(choice, branch) && other_shows_count;
            (is_too_wide && hides_count && !is_ordinal && !branch.is_default).then_some(number)
        };
        let is_missing = |category: &&&str| {
            let numbers: Vec<_> = rules.counts(category).map(u32::from).collect();
            let is_covered =
                !numbers.is_empty() && numbers.iter().all(|n| find(&exact_key(*n)).is_some());
            find(category).map_or(!is_covered, |branch| narrowed(branch).is_some())
        };
        let missing: Vec<_> = categories.iter().filter(is_missing).collect();
        // An ordinal's branches are English suffixes, which no model can put right.
        self.has_guessed |= is_ordinal || !missing.is_empty();
        let mut is_narrowed = [false; NUMBERED.len()];
        for branch in &choice.branches {
            if branch.span == other.span {
                missing.iter().try_for_each(|category| self.renamed(other, category))?;
            }
            let key = branch.key.as_str();
            // Flutter and others read `zero` as "exactly 0" in every language.
            let is_unused = CATEGORIES[1..].contains(&key) && !categories.contains(&key);
            match narrowed(branch) {
                Some(number) => {
                    let is_repeat = std::mem::replace(&mut is_narrowed[number as usize], true);
                    if !is_repeat && find(&exact_key(number)).is_none() {
                        self.renamed(branch, &exact_key(number))?;
                    }
                }
                None if is_unused && !branch.is_default => {}
                None => self.level(branch.span.clone(), &branch.nodes)?,
            }
        }
        Some(())
    }

    fn renamed(&mut self, branch: &Branch, key: &str) -> Option<()> {
        let is_fluent = self.dialect == Dialect::Fluent;
        self.out.push_str(&self.text[branch.span.start..branch.key_span.start].replace('*', " "));
        self.out.push_str(if is_fluent { key.trim_start_matches('=') } else { key });
        self.level(branch.key_span.end..branch.span.end, &branch.nodes)
    }

    fn is_symfony_plural(&self, choice: &Choice) -> bool {
        let is_bare = |branch: &Branch| branch.key_span.is_empty();
        self.dialect == Dialect::Xliff
            && choice.selector.is_some()
            && matches!(&choice.branches[..], [one, other] if is_bare(one) && is_bare(other))
    }

    /// Symfony picks a form by its place, and throws if it is absent.
    fn symfony(&mut self, choice: &Choice) -> Option<()> {
        let rules = Rules::cardinal(self.locale);
        let categories = symfony::forms(self.locale);
        let [one, other] = &choice.branches[..] else { return None };
        let keeps_one = rules.may_drop_count("one") || shows_count(choice, one);
        self.has_guessed |= categories.len() > 2 || (categories.len() == 2 && !keeps_one);
        for (index, category) in categories.into_iter().enumerate() {
            let form = if category == "one" && keeps_one { one } else { other };
            self.out.extend((index > 0).then_some('|'));
            self.level(form.span.clone(), &form.nodes)?;
        }
        Some(())
    }
}

fn shows_count(choice: &Choice, branch: &Branch) -> bool {
    tree::placeholders(&branch.nodes).any(|placeholder| Some(&*placeholder.id) == choice.count())
}
