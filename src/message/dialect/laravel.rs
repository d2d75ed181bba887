//! Laravel: `:name`, and plural forms such as `{0} None|[1,19] Some|[20,*] Many`.
//!
//! Laravel replaces `:name`, `:Name` and `:NAME` wherever they stand, even inside a word. Only the
//! source shows which names there are.

use crate::message::plural::{Counts, Scheme};
use crate::message::rules::pipes::{self, FormCondition, Pipes};
use crate::message::rules::{braces, percent};
use crate::message::scan::split_run;
use crate::message::syntax::{
    DialectDefinition, PlaceholderMismatch, PluralConventions, Rule, RuleReader, RuleResult, found,
};
use crate::message::tree::{Placeholder, Placement};

pub static LARAVEL: DialectDefinition = DialectDefinition {
    split_forms: Some(|unsplit| FORMS.split(unsplit)),
    reserved: &[percent::RESERVED],
    plurals: PluralConventions { counts: COUNTS, ..PluralConventions::USUAL },
    excuse: excuse_attribute,
    ..DialectDefinition::of_rules(&[
        Rule::new(":", |reader| source_name(reader).or_else(|| any_name(reader))),
        // Other frameworks keep PHP arrays too.
        braces::MUSTACHE,
        braces::FIELD,
        percent::USUAL,
        pipes::PIPE,
    ])
};

const COUNTS: &[&str] = &[":count"];

const FORMS: Pipes = Pipes {
    places: Placement::AmongAll(Scheme::Laravel),
    doubles: false,
    condition,
    counts: COUNTS,
};

/// Far above a real string. It keeps the search at each colon short.
const MAX_NAMES: usize = 100;

/// The longest of the source's names that stands here, in one of its three spellings.
fn source_name(reader: &RuleReader) -> RuleResult {
    let rest = reader.rest();
    let stands_here = |id: &&String| {
        let Some(name) = id.strip_prefix(':') else { return false };
        let Some(here) = rest.get(1..id.len()) else { return false };
        here.eq_ignore_ascii_case(name) && (lower_first(here) == name || is_in_capitals(here))
    };
    let ids = reader.usage.source_ids.iter().take(MAX_NAMES);
    let id = ids.filter(stands_here).max_by_key(|id| id.len())?;
    found(id.len(), Placeholder::labelled(id.clone(), &rest[..id.len()]))
}

/// A name that starts a word, which the colons of `10:30`, `mailto:ann` and `a::b` do not.
fn any_name(reader: &RuleReader) -> RuleResult {
    let rest = reader.rest();
    let (name, _) = split_run(&rest[1..], |c| c.is_ascii_alphanumeric() || c == '_');
    let follows_word = reader.before().ends_with(|c: char| c.is_ascii_alphanumeric() || c == ':');
    // After Chinese or Russian words, a colon before a Latin word is punctuation.
    let is_punctuation =
        reader.before().ends_with(char::is_alphabetic) && name.starts_with(char::is_uppercase);
    if follows_word || is_punctuation || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let key = if is_in_capitals(name) { name.to_ascii_lowercase() } else { lower_first(name) };
    found(1 + name.len(), Placeholder::labelled(format!(":{key}"), &rest[..=name.len()]))
}

fn is_in_capitals(name: &str) -> bool {
    !name.contains(|c: char| c.is_ascii_lowercase())
}

fn lower_first(name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    first.to_ascii_lowercase() + rest
}

/// `{1}`, `[2,19]` or `[20,*]`, in either kind of bracket. Laravel sees none after a space.
fn condition(form: &str) -> Option<FormCondition> {
    let inside = form.strip_prefix(['{', '['])?;
    let (limits, after) = split_run(inside, |c| c.is_ascii_digit() || "-.,* ".contains(c));
    let after = after.strip_prefix(['}', ']'])?;
    let (first, last) = limits.split_once(',').unwrap_or((limits, limits));
    let limit =
        |text: &str, open: f64| if text == "*" { Some(open) } else { text.trim().parse().ok() };
    let counts = Counts::between(limit(first, f64::NEG_INFINITY)?, limit(last, f64::INFINITY)?);
    Some(FormCondition { length: form.len() - after.trim_start().len(), counts: Some(counts) })
}

/// The validator passes the field's name to each of its messages, whether or not it shows it.
fn excuse_attribute(mismatch: &mut PlaceholderMismatch) {
    mismatch.extra.retain(|id| id != ":attribute");
}
