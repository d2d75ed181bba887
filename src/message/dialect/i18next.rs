//! i18next: `{{name}}`, `$t(key)`, and the interval plugin's `(1)[one];(2-inf)[more];`.

use crate::message::plural::Counts;
use crate::message::rules::{braces, icu, percent, pipes};
use crate::message::syntax::{
    DialectDefinition, PluralConventions, Rule, RuleReader, RuleResult, Splitting, TextContext,
    Unsplit, found, plainly_escaped,
};
use crate::message::tree::{
    Branch, Choice, Frame, ParseResult, PickedBy, Placeholder, Placement, ServedCounts, SyntaxError,
};
use std::ops::Range;

pub static I18NEXT: DialectDefinition = DialectDefinition {
    split_forms: Some(intervals),
    reserved: &[percent::RESERVED, braces::RESERVED],
    escape,
    plurals: PluralConventions { counts: COUNTS, zero_is_exact: true, ..PluralConventions::USUAL },
    ..DialectDefinition::of_rules(&[
        icu::EMBEDDED,
        Rule::new("{", interpolation),
        braces::POSSIBLE_FIELD,
        braces::STRAY_PAIR,
        percent::USUAL,
        Rule::new("$", |reader| {
            braces::as_written(braces::enclosed(reader.rest(), "$t(", ['(', ')'])?)
        }),
        // An interval's bracket starts no token, but shows that a string is not plain.
        Rule::new("[", |_| None),
    ])
};

const COUNTS: &[&str] = &["{{count}}"];

const INTERVAL_FRAME: Frame = Frame { before: "(0)[", after: "];" };

/// A language may choose to group a number's digits, so that format is no part of the id.
fn interpolation(reader: &mut RuleReader) -> RuleResult {
    let token = braces::mustache(reader.rest())?;
    let mut id = braces::squeezed(token);
    if let Some(name) = id.strip_suffix(",number}}") {
        id = [name, "}}"].concat();
    }
    found(token.len(), Placeholder::labelled(id, token))
}

/// A string is a list of intervals if each part between its semicolons is one.
fn intervals(unsplit: &Unsplit) -> ParseResult<Option<Choice>> {
    let list = unsplit.text.trim_end();
    if !list.trim_start().starts_with('(') {
        return Ok(None);
    }
    let mut branches = Vec::new();
    let mut start = 0;
    for part in list.split_terminator(';') {
        let Some(mut branch) = interval(unsplit.text, start..start + part.len()) else {
            if unsplit.split == Splitting::Always {
                return Err(SyntaxError::new(
                    "a part that is not one of the intervals",
                    unsplit.text,
                    start,
                ));
            }
            return Ok(None);
        };
        branch.nodes = (unsplit.read)(branch.body.clone())?;
        branches.push(branch);
        start += part.len() + 1;
    }
    if let Some(last) = branches.last_mut() {
        last.is_default = true;
    }
    let mut choice = Choice { selector: None, by: PickedBy::Separated(Placement::Fixed), branches };
    choice.selector = pipes::shown_count(&choice, COUNTS);
    Ok(Some(choice))
}

/// The branch that `span` of `text` holds, such as `(2-7)[a few]`, with its body still unread.
fn interval(text: &str, span: Range<usize>) -> Option<Branch> {
    let (key, after_bracket) = text[span.clone()].split_once('[')?;
    let body = after_bracket.trim_end().strip_suffix(']')?;
    let limits = key.trim().strip_prefix('(')?.strip_suffix(')')?;
    let (first, last) = limits.split_once('-').unwrap_or((limits, limits));
    // Rust reads `inf` as the plugin does.
    let counts = Counts::between(first.parse().ok()?, last.parse().ok()?);
    let body_start = span.start + key.len() + 1;
    Some(Branch {
        key: pipes::interval_key(key),
        is_default: false,
        exact: Some(counts),
        served: ServedCounts::of_counts(counts, "other"),
        key_span: span.start..body_start - 1,
        body: body_start..body_start + body.len(),
        span,
        frame: INTERVAL_FRAME,
        nodes: Vec::new(),
    })
}

/// A semicolon would end an interval, and has no escape.
fn escape(text: &str, out: &mut String, context: TextContext) {
    let text = plainly_escaped(text, context);
    match context.branch_of {
        Some(PickedBy::Separated(_)) => out.push_str(&text.replace(';', ",")),
        _ => out.push_str(&text),
    }
}
