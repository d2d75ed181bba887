//! Plural forms separated by `|`, as vue-i18n, Symfony and Laravel have them.

use crate::message::count;
use crate::message::plural::Counts;
use crate::message::syntax::{Rule, Split, Unsplit, found};
use crate::message::tree::{
    self, Audience, Branch, Choice, Frame, NodeKind, Parsed, Places, Selection,
};
use std::ops::Range;

/// A pipe, which may part two forms.
pub const PIPE: Rule = Rule::new("|", |reader| {
    let is_inside_markup = reader.in_cdata || !reader.open_elements.is_empty();
    if is_inside_markup { None } else { found(1, NodeKind::Stray('|')) }
});

/// The last form reads `{0}`, so that no form of the frame is taken for an interval.
const FRAME: Frame = Frame { before: "-|-", after: "|{0}" };

/// What starts a form and is not shown: an interval such as `[2,*]`, or a label.
#[derive(Default)]
pub struct Condition {
    /// In bytes, with the space around it.
    pub length: usize,
    /// The counts that it holds, if it is an interval.
    pub counts: Option<Counts>,
}

/// How one platform reads its forms.
pub struct Pipes {
    pub places: Places,
    /// Whether `||` is a pipe that is text.
    pub doubles: bool,
    /// Reads the condition that starts a form, if it has one.
    pub condition: fn(&str) -> Option<Condition>,
    /// The ids under which every form is given the count.
    pub counts: &'static [&'static str],
}

impl Pipes {
    /// The choice that the string's forms make, if it has forms.
    pub fn split(&self, unsplit: &Unsplit) -> Parsed<Option<Choice>> {
        let is_pipe = |node: &tree::Node| matches!(node.kind, NodeKind::Stray('|'));
        if unsplit.split == Split::Never || !unsplit.nodes.iter().any(is_pipe) {
            return Ok(None);
        }
        let spans = self.form_spans(unsplit);
        let [_, .., last] = &spans[..] else { return Ok(None) };
        // No set of intervals ends with zero, so there `{0}` is a placeholder.
        let has_conditions = !unsplit.text[last.clone()].trim_start().starts_with("{0}")
            || matches!(self.places, Places::AmongAll(_));
        let branch = |place| self.branch(unsplit, &spans, place, has_conditions);
        let mut branches = (0..spans.len()).map(branch).collect::<Parsed<Vec<_>>>()?;
        let last_bare = branches.iter().rposition(|branch| branch.exact.is_none());
        branches[last_bare.unwrap_or(spans.len() - 1)].is_default = true;
        let mut choice = Choice { selector: None, by: Selection::Separated(self.places), branches };
        choice.selector = shown_count(&choice, self.counts);
        if unsplit.split == Split::Always {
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
        place: usize,
        has_conditions: bool,
    ) -> Parsed<Branch> {
        let span = spans[place].clone();
        let condition =
            if has_conditions { (self.condition)(&unsplit.text[span.clone()]) } else { None };
        let Condition { length, counts } = condition.unwrap_or_default();
        let (key_span, body) = (span.start..span.start + length, span.start + length..span.end);
        let (key, audience) = match counts {
            Some(counts) => (
                interval_key(&unsplit.text[key_span.clone()]),
                Audience::of_counts(counts, "other"),
            ),
            None => (format!("{place}/{}", spans.len()), usual_audience(place, spans.len())),
        };
        Ok(Branch {
            key,
            is_default: false,
            exact: counts,
            audience,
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

/// The forms for none and one come first, and in Arabic's six the form for two follows.
fn usual_audience(place: usize, forms: usize) -> Audience {
    let is_singular = (place, forms) == (0, 2) || (place, forms) == (1, 3);
    let is_small = place < 2 || (place == 2 && forms == 6);
    let mut audience = Audience::of_key(if is_singular { "one" } else { "other" }, false);
    audience.may_drop_count = is_small && place + 1 < forms;
    audience
}

/// The catalog does not say whether a string is used with a count. `Home | Shop` is a title, and
/// `Yes|No` is a list that must keep its items in every language.
fn by_its_looks(mut choice: Choice, text: &str) -> Option<Choice> {
    let (singular, plural) = singular_and_plural(&choice)?;
    let has_interval = choice.branches.iter().any(|branch| branch.exact.is_some());
    let is_tight =
        choice.branches[1..].iter().any(|form| !text[form.span.clone()].starts_with(' '));
    let has_words = tree::visible(&plural.nodes).contains(char::is_alphabetic);
    let has_count = choice.selector.is_some() && has_words;
    let inflects = count::inflects(&plural.nodes, &singular.nodes);
    if has_interval || (is_tight && (has_count || inflects)) || (has_count && inflects) {
        return Some(choice);
    }
    choice.by = Selection::Separated(Places::Fixed);
    is_tight.then_some(choice)
}
