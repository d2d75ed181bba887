//! Plans the plurals inside a string: gives them the branches of another language.

use super::audience::{category_counts, category_forms};
use super::wording::Wording;
use crate::message::plural::{CATEGORIES, Counts, Form, LocaleForms, NUMBERED, Scheme};
use crate::message::syntax::Plurals;
use crate::message::tree::{Branch, Choice, Node, Places, Selection};
use crate::message::{SourceMessage, count};
use std::ops::Range;

/// Each nested plural multiplies the text. This allows three of them, from English to Arabic.
const MAX_GROWTH: usize = 40;

/// A source string, still in its own words, with the branches that a target needs.
#[derive(Default)]
pub struct PlannedText {
    pub text: String,
    /// Whether any branch is one that the source has no wording for.
    pub has_guessed_forms: bool,
}

/// `source` with the branches of `target`. `None` when it would grow past all reason.
pub fn plan_branches(source: &SourceMessage, target: &LocaleForms) -> Option<PlannedText> {
    let mut writer = Writer {
        plurals: &source.dialect().definition().plurals,
        text: source.text(),
        target,
        planned: PlannedText::default(),
    };
    writer.level(0..source.text().len(), source.nodes()).ok()?;
    Some(writer.planned)
}

/// The text has passed [`MAX_GROWTH`].
struct TooLong;

type Written = Result<(), TooLong>;

struct Writer<'a> {
    plurals: &'static Plurals,
    text: &'a str,
    target: &'a LocaleForms,
    planned: PlannedText,
}

impl Writer<'_> {
    fn copy(&mut self, span: Range<usize>) -> Written {
        self.planned.text.push_str(&self.text[span]);
        if self.planned.text.len() / MAX_GROWTH > self.text.len() { Err(TooLong) } else { Ok(()) }
    }

    /// Writes `span` of the text, whose tree is `nodes`.
    fn level(&mut self, span: Range<usize>, nodes: &[Node]) -> Written {
        let mut at = span.start;
        for choice in nodes.iter().filter_map(Node::choice) {
            let (Some(first), Some(last)) = (choice.branches.first(), choice.branches.last())
            else {
                continue;
            };
            self.copy(at..first.span.start)?;
            match choice.by {
                Selection::Plural { is_ordinal, offset } => {
                    self.by_category(choice, is_ordinal, offset)?
                }
                Selection::Separated(Places::AmongBare(scheme)) => self.by_place(choice, scheme)?,
                Selection::Separated(Places::AmongAll(scheme)) => self.by_place(choice, scheme)?,
                _ => self.unchanged(choice)?,
            }
            at = last.span.end;
        }
        self.copy(at..span.end)
    }

    fn branch(&mut self, branch: &Branch) -> Written {
        self.level(branch.span.clone(), &branch.nodes)
    }

    /// Writes `branch` under another key. The copy is never the default, which Fluent stars.
    fn renamed(&mut self, branch: &Branch, key: &str) -> Written {
        let before_key = &self.text[branch.span.start..branch.key_span.start];
        self.planned.text.push_str(&before_key.replace('*', " "));
        self.planned.text.push_str(key);
        self.level(branch.key_span.end..branch.span.end, &branch.nodes)
    }

    fn unchanged(&mut self, choice: &Choice) -> Written {
        let mut end_of_last = None;
        for branch in &choice.branches {
            self.copy(end_of_last.unwrap_or(branch.span.start)..branch.span.start)?;
            self.branch(branch)?;
            end_of_last = Some(branch.span.end);
        }
        Ok(())
    }

    /// Writes a plural whose branches are named for CLDR's categories.
    fn by_category(&mut self, choice: &Choice, is_ordinal: bool, offset: u32) -> Written {
        let plural = choice.branch("other").or(choice.default());
        let (Some(plural), Some(forms)) = (plural, category_forms(is_ordinal, self.target)) else {
            return self.unchanged(choice);
        };
        let unfit = if is_ordinal { Vec::new() } else { self.unfit_numbers(choice, plural, forms) };
        let is_unfit = |key: &str| unfit.iter().any(|&number| NUMBERED[number] == key);
        let taken = choice.exact_counts();
        let is_missing = |form: &&Form| match choice.branch(form.category) {
            Some(_) => is_unfit(form.category),
            None => form.counts.is_empty() || !form.counts.without(taken).is_empty(),
        };
        let missing: Vec<&Form> = forms.iter().filter(is_missing).collect();
        // An ordinal's branches are English suffixes, which no model can put right.
        self.planned.has_guessed_forms |= is_ordinal || !missing.is_empty();

        let mut to_narrow = unfit.clone();
        for branch in &choice.branches {
            if branch.span == plural.span {
                missing.iter().try_for_each(|form| self.renamed(plural, form.category))?;
            }
            if let Some(place) = to_narrow.iter().position(|&n| NUMBERED[n] == branch.key) {
                self.narrowed(choice, branch, to_narrow.remove(place) as u32, offset)?;
            } else if !is_unfit(&branch.key) && self.is_used(branch, forms) {
                self.branch(branch)?;
            }
        }
        Ok(())
    }

    /// The numbers whose branches, such as "One file", cannot serve their whole category.
    fn unfit_numbers(&self, choice: &Choice, plural: &Branch, forms: &[Form]) -> Vec<usize> {
        let count_ids = count::of_choice(choice);
        let is_unfit = |&number: &usize| {
            let Some(branch) = choice.branch(NUMBERED[number]) else { return false };
            let wording = Wording {
                own: &branch.nodes,
                plural: &plural.nodes,
                number: number as u32,
                count_ids: &count_ids,
            };
            let counts = category_counts(branch, forms, choice.exact_counts());
            !branch.is_default && !wording.serves(counts, self.plurals)
        };
        (0..NUMBERED.len()).filter(is_unfit).collect()
    }

    /// Keeps an unfit branch for just its own number, where the dialect can say that.
    fn narrowed(&mut self, choice: &Choice, branch: &Branch, number: u32, offset: u32) -> Written {
        match self.plurals.exact_prefix {
            Some(prefix) if !Counts::only(number).without(choice.exact_counts()).is_empty() => {
                self.renamed(branch, &format!("{prefix}{}", number.saturating_add(offset)))
            }
            _ => Ok(()),
        }
    }

    fn is_used(&self, branch: &Branch, forms: &[Form]) -> bool {
        // Several libraries read `zero` as "exactly 0" in every language.
        let names_a_category = CATEGORIES[1..].contains(&self.text[branch.key_span.clone()].trim());
        branch.is_default
            || !names_a_category
            || forms.iter().any(|form| form.category == branch.key)
    }

    /// Writes forms that a pipe parts, one for each place that the platform picks in the target.
    fn by_place(&mut self, choice: &Choice, scheme: Scheme) -> Written {
        let forms = self.target.get(scheme);
        let (intervals, bare): (Vec<&Branch>, Vec<&Branch>) =
            choice.branches.iter().partition(|branch| branch.exact.is_some());
        // Even a source of intervals alone has no wording for Russian's third form.
        self.planned.has_guessed_forms |= forms.len() > bare.len().max(2);
        let (Some(&singular), Some(&plural)) = (bare.first(), bare.last()) else {
            return self.unchanged(choice);
        };
        let wording = Wording {
            own: &singular.nodes,
            plural: &plural.nodes,
            number: 1,
            count_ids: &count::of_choice(choice),
        };
        let mut placed = Vec::new();
        for (place, form) in forms.iter().enumerate() {
            if bare.len() == forms.len() && bare.len() > 2 && form.category != "one" {
                placed.push(bare[place]);
            } else if form.category != "one" {
                placed.push(plural);
            } else if wording.serves(form.counts.without(choice.exact_counts()), self.plurals) {
                placed.push(singular);
            } else {
                self.planned.has_guessed_forms = true;
                placed.push(plural);
            }
        }
        // Where intervals take up places too, they must come after the forms that go by place.
        let intervals_go_last = choice.by == Selection::Separated(Places::AmongAll(scheme));
        let ordered = if intervals_go_last { [placed, intervals] } else { [intervals, placed] };
        self.joined_by_pipes(&ordered.concat())
    }

    fn joined_by_pipes(&mut self, branches: &[&Branch]) -> Written {
        for (place, branch) in branches.iter().enumerate() {
            if place > 0 {
                self.planned.text.push('|');
            }
            self.branch(branch)?;
        }
        Ok(())
    }
}
