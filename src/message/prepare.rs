//! Makes a source string ready to be translated into one locale.

use super::layout::Layout;
use super::planner::{self, Leeway, NewCategories};
use super::plural::LocaleForms;
use super::source::SourceMessage;
use super::tree;
use super::{count, dates, passage};

/// A source string, made ready to be translated into one locale.
pub struct Prepared {
    /// Its `original()` is the source with the target's plural branches.
    pub layout: Layout,
    /// Whether the target has a branch that the source has no wording for.
    pub has_guessed_forms: bool,
}

impl SourceMessage {
    /// The layout to translate, or `None` when the string is not valid in its dialect.
    ///
    /// For a form of a plural group, `sample` is the count that the model is to word it for.
    pub fn prepare(&self, target_locale: &str, sample: Option<u8>) -> Option<Prepared> {
        self.prepare_with(target_locale, sample, NewCategories::Add)
    }

    fn prepare_with(
        &self,
        target_locale: &str,
        sample: Option<u8>,
        new_categories: NewCategories,
    ) -> Option<Prepared> {
        let syntax = &self.parsed().syntax;
        let nodes = self.parsed().nodes.as_ref().ok()?;
        let mut prepared = if dates::is_pattern(self.text()) {
            Prepared { layout: Layout::copied(self.text()), has_guessed_forms: false }
        } else if tree::has_choice(nodes) {
            self.with_target_branches(&LocaleForms::new(target_locale), new_categories)?
        } else {
            let layout = passage::layout(syntax, self.text(), nodes);
            Prepared { layout, has_guessed_forms: false }
        };
        if let Some(sample) = sample {
            let spellings = self.count_spellings();
            prepared.layout.count_as(sample, |bytes| spellings.contains(&bytes));
        }
        Some(prepared)
    }

    /// As [`Self::prepare`], for a form that the planner has planned from this message.
    pub fn prepare_form(
        &self,
        target_locale: &str,
        sample: Option<u8>,
        leeway: Leeway,
        new_categories: NewCategories,
    ) -> Option<Prepared> {
        // The planner gives this form the source's plural if the singular does not show its count.
        // A model would make "1 files" of that, so it gets the singular with the count put in.
        if sample == Some(1)
            && let Some(singular) = leeway.counted_singular()
            && singular.parsed().syntax.usage.source_ids == self.parsed().syntax.usage.source_ids
        {
            return singular.prepare_with(target_locale, sample, new_categories);
        }
        self.prepare_with(target_locale, sample, new_categories)
    }

    /// Whether a plural inside this string lacks a category that the `target` language has.
    pub fn lacks_categories_of(&self, target: &LocaleForms) -> bool {
        let planned = |new| planner::plan_branches(self, target, new).map(|planned| planned.text);
        tree::has_choice(self.nodes())
            && planned(NewCategories::Add) != planned(NewCategories::LeaveOut)
    }

    fn with_target_branches(
        &self,
        target: &LocaleForms,
        new_categories: NewCategories,
    ) -> Option<Prepared> {
        let syntax = &self.parsed().syntax;
        let planned = planner::plan_branches(self, target, new_categories)?;
        let mut nodes = syntax.parse(&planned.text).ok()?;
        planner::assign_served_counts(&mut nodes, target);
        let layout = passage::layout(syntax, &planned.text, &nodes);
        Some(Prepared { layout, has_guessed_forms: planned.has_guessed_forms })
    }

    /// How the string spells the placeholders that surely show a number.
    fn count_spellings(&self) -> Vec<&str> {
        let known = self.dialect().definition().plurals.counts;
        let is_count = |id: &str| known.contains(&id) || count::may_be_count(id, false);
        let counts =
            self.nodes().iter().filter(|node| node.placeholder().is_some_and(|p| is_count(&p.id)));
        counts.map(|node| &self.text()[node.span.clone()]).collect()
    }
}
