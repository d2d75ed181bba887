//! Symfony: `%name%`, the validator's `{{ name }}`, and plural forms such as
//! `{0} No apples|One apple|%count% apples`. It throws when a count has no form.

use crate::message::plural::{Counts, Scheme};
use crate::message::rules::pipes::{self, FormCondition, Pipes};
use crate::message::rules::{braces, icu, percent};
use crate::message::scan::split_run;
use crate::message::syntax::{DialectDefinition, PluralConventions};
use crate::message::tree::Placement;

pub static SYMFONY: DialectDefinition = DialectDefinition {
    split_forms: Some(|unsplit| FORMS.split(unsplit)),
    reserved: &[percent::RESERVED],
    plurals: PLURALS,
    ..DialectDefinition::of_rules(&[
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::FIELD,
        percent::USUAL,
        pipes::PIPE,
    ])
};

const COUNT: &str = "%count%";

/// XLIFF shares these, since Symfony keeps its catalogs in it.
pub const PLURALS: PluralConventions =
    PluralConventions { counts: &[COUNT], ..PluralConventions::USUAL };

/// How Symfony reads the forms between pipes.
pub const FORMS: Pipes = Pipes {
    places: Placement::AmongBare(Scheme::Symfony),
    doubles: true,
    condition,
    counts: &[COUNT],
};

/// Whether a string of unknown origin can only be one of Symfony's plurals.
pub fn is_its_plural(value: &str) -> bool {
    value.contains('|') && (value.contains(COUNT) || interval(value.trim_start()).is_some())
}

fn condition(form: &str) -> Option<FormCondition> {
    let trimmed = form.trim_start();
    let (counts, after) = match interval(trimmed) {
        Some((counts, after)) => (Some(counts), after),
        None => (None, after_label(trimmed)?),
    };
    Some(FormCondition { length: form.len() - after.trim_start().len(), counts })
}

/// The counts of the `{0}`, `{1,2}` or `]1,Inf[` that starts `text`, and the text after it.
fn interval(text: &str) -> Option<(Counts, &str)> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let inside = text.strip_prefix(['{', '[', ']'])?;
    let (numbers, after) = split_run(inside, |c| c.is_ascii_digit() || "-+., Inf".contains(c));
    if text.starts_with('{') {
        let listed = numbers.split(',').map(|listed| number(listed).filter(|n| n.is_finite()));
        let listed: Vec<f64> = listed.collect::<Option<_>>()?;
        let counts =
            listed.into_iter().map(|n| Counts::between(n, n)).fold(Counts::NONE, Counts::union);
        return Some((counts, after.strip_prefix('}')?));
    }
    let (first, last) = numbers.split_once(',')?;
    let (first, last) = (number(first)?, number(last)?);
    // A bracket that faces outwards leaves its limit out.
    let first = if text.starts_with(']') { first.next_up() } else { first };
    let last = if after.starts_with('[') { last.next_down() } else { last };
    Some((Counts::between(first, last), after.strip_prefix(['[', ']'])?))
}

/// The text after a note to translators such as `one: `, which Symfony does not show.
fn after_label(text: &str) -> Option<&str> {
    let (label, after) = split_run(text, |c| c.is_ascii_lowercase() || c == '_');
    if label.is_empty() { None } else { after.strip_prefix(": ") }
}
