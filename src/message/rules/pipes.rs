//! Plural forms separated by `|`, as vue-i18n, Symfony and Laravel have them.

use crate::message::count;
use crate::message::plural::Counts;
use crate::message::syntax::{Rule, Splitting, Unsplit, found};
use crate::message::tree::{
    self, Branch, Choice, Frame, NodeKind, ParseResult, PickedBy, Placement, ServedCounts,
};
use std::ops::Range;

/// A pipe, which may separate two forms.
pub const PIPE: Rule = Rule::new("|", |reader| {
    let is_inside_markup = reader.in_cdata || !reader.open_elements.is_empty();
    if is_inside_markup { None } else { found(1, NodeKind::Stray('|')) }
});

/// The form stands in the middle, with a dash before it. The last form is `{0}`, which turns
/// intervals off, so that a form that starts with a placeholder in braces is not taken for one.
const FRAME: Frame = Frame { before: "-|-", after: "|{0}" };

/// What starts a form and is not shown: an interval such as `[2,*]`, or a label.
#[derive(Default)]
pub struct FormCondition {
    /// In bytes, with the space around it.
    pub length: usize,
    /// The counts that it holds, if it is an interval.
    pub counts: Option<Counts>,
}

/// How one platform reads its forms.
pub struct Pipes {
    pub places: Placement,
    /// Whether `||` is a pipe that is text.
    pub doubles: bool,
    /// Reads the condition that starts a form, if it has one.
    pub condition: fn(&str) -> Option<FormCondition>,
    /// The ids of the placeholders that the platform fills with the count.
    pub counts: &'static [&'static str],
}

impl Pipes {
    /// The choice that the string's forms make, if it has forms.
    pub fn split(&self, unsplit: &Unsplit) -> ParseResult<Option<Choice>> {
        let is_pipe = |node: &tree::Node| matches!(node.kind, NodeKind::Stray('|'));
        if unsplit.split == Splitting::Never || !unsplit.nodes.iter().any(is_pipe) {
            return Ok(None);
        }
        let spans = self.form_spans(unsplit);
        let [_, .., last] = &spans[..] else { return Ok(None) };
        // No set of intervals ends with zero, so there `{0}` is a placeholder.
        let has_conditions = !unsplit.text[last.clone()].trim_start().starts_with("{0}")
            || matches!(self.places, Placement::AmongAll(_));
        let branch = |index| self.branch(unsplit, &spans, index, has_conditions);
        let mut branches = (0..spans.len()).map(branch).collect::<ParseResult<Vec<_>>>()?;
        let last_bare = branches.iter().rposition(|branch| branch.exact.is_none());
        branches[last_bare.unwrap_or(spans.len() - 1)].is_default = true;
        let mut choice = Choice { selector: None, by: PickedBy::Separated(self.places), branches };
        choice.selector = shown_count(&choice, self.counts);
        if unsplit.split == Splitting::Always {
            return Ok(Some(choice));
        }
        Ok(by_its_looks(choice, unsplit.text))
    }

    fn form_spans(&self, Unsplit { text, nodes, .. }: &Unsplit) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        let mut start = 0;
        for pipe in nodes.iter().filter(|node| matches!(node.kind, NodeKind::Stray('|'))) {
            let is_doubled =
                text[..pipe.span.start].ends_with('|') || text[pipe.span.end..].starts_with('|');
            if !(self.doubles && is_doubled) {
                spans.push(start..pipe.span.start);
                start = pipe.span.end;
            }
        }
        spans.push(start..text.len());
        spans
    }

    fn branch(
        &self,
        unsplit: &Unsplit,
        spans: &[Range<usize>],
        index: usize,
        has_conditions: bool,
    ) -> ParseResult<Branch> {
        let span = spans[index].clone();
        let condition =
            if has_conditions { (self.condition)(&unsplit.text[span.clone()]) } else { None };
        let FormCondition { length, counts } = condition.unwrap_or_default();
        let (key_span, body) = (span.start..span.start + length, span.start + length..span.end);
        let (key, served) = match counts {
            Some(counts) => (
                interval_key(&unsplit.text[key_span.clone()]),
                ServedCounts::of_counts(counts, "other"),
            ),
            None => (format!("{index}/{}", spans.len()), usually_served(index, spans.len())),
        };
        Ok(Branch {
            key,
            is_default: false,
            exact: counts,
            served,
            nodes: (unsplit.read)(body.clone())?,
            frame: FRAME,
            span,
            key_span,
            body,
        })
    }
}

/// The key of the branch that `interval` picks.
pub fn interval_key(interval: &str) -> String {
    ["="].into_iter().chain(interval.split_whitespace()).collect()
}

/// The id of the placeholder that shows the count in the plural among a choice's forms.
pub fn shown_count(choice: &Choice, known: &[&str]) -> Option<String> {
    let (singular, plural) = singular_and_plural(choice)?;
    count::find(&plural.nodes, &singular.nodes, known).first().map(|id| id.to_string())
}

/// The default form, and the one before it, or else after it.
fn singular_and_plural(choice: &Choice) -> Option<(&Branch, &Branch)> {
    let plural = choice.branches.iter().position(|branch| branch.is_default)?;
    let singular = choice.branches.get(plural.checked_sub(1).unwrap_or(1))?;
    Some((singular, &choice.branches[plural]))
}

/// A guess at what the form at `index` of `forms` serves. The forms for none and one come first,
/// and among Arabic's six the form for two follows them.
fn usually_served(index: usize, forms: usize) -> ServedCounts {
    let is_singular = matches!((index, forms), (0, 2) | (1, 3));
    let is_small = index < 2 || (index == 2 && forms == 6);
    let mut served = ServedCounts::of_key(if is_singular { "one" } else { "other" }, false);
    served.may_drop_count = is_small && index + 1 < forms;
    served
}

/// Guesses what the pipes of `text` mean, since the catalog does not say whether it is used with a
/// count.
///
/// `One file|:count files` is a plural. `Yes|No` is a list, which keeps its items in every
/// language. `Home | Shop` is plain text, and gives `None`.
fn by_its_looks(mut choice: Choice, text: &str) -> Option<Choice> {
    let (singular, plural) = singular_and_plural(&choice)?;
    let has_interval = choice.branches.iter().any(|branch| branch.exact.is_some());
    // A pipe without a space after it is seldom punctuation.
    let is_tight =
        choice.branches[1..].iter().any(|form| !text[form.span.clone()].starts_with(' '));
    let has_words = tree::visible(&plural.nodes).contains(char::is_alphabetic);
    let has_count = choice.selector.is_some() && has_words;
    let inflects = count::inflects(&plural.nodes, &singular.nodes);
    if has_interval || (is_tight && (has_count || inflects)) || (has_count && inflects) {
        return Some(choice);
    }
    choice.by = PickedBy::Separated(Placement::Fixed);
    is_tight.then_some(choice)
}
