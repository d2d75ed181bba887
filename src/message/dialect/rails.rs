//! Ruby's I18n: `%{name}` and `%<name>.2f`. Other programs keep YAML files too, so `{{name}}`,
//! `{name}` and `%name%` also count.

use crate::message::rules::{braces, icu, percent};
use crate::message::syntax::{
    DialectDefinition, PlaceholderMismatch, PluralConventions, Rule, RuleReader, RuleResult, found,
};
use crate::message::tree::{self, Placeholder};

pub static RAILS: DialectDefinition = DialectDefinition {
    reserved: &[percent::RESERVED, braces::RESERVED],
    plurals: PluralConventions {
        counts: &["%{count}", "{{count}}"],
        zero_is_exact: true,
        ..PluralConventions::USUAL
    },
    excuse: excuse_attribute,
    ..DialectDefinition::of_rules(&[
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::FIELD,
        braces::STRAY_PAIR,
        percent::DATE,
        Rule::new("%", number_or_unit),
        percent::RUBY_BRACES,
        percent::RUBY_FORMATTED,
        percent::USUAL,
    ])
};

/// The `%n` and `%u` of Rails's number formats.
fn number_or_unit(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let after = rest[1..].strip_prefix(['n', 'u'])?;
    if after.starts_with(char::is_alphanumeric) {
        None
    } else {
        found(2, Placeholder::new(&rest[..2]))
    }
}

/// Rails passes the attribute to each validation message, such as "is invalid". A language that
/// cannot put it first moves it from the format `%{attribute} %{message}` into the messages.
fn excuse_attribute(PlaceholderMismatch { source, missing, extra }: &mut PlaceholderMismatch) {
    const ATTRIBUTE: &str = "%{attribute}";
    if tree::visible(source).starts_with(char::is_lowercase) {
        extra.retain(|id| id != ATTRIBUTE);
    } else if tree::argument_ids(source).eq([ATTRIBUTE, "%{message}"]) {
        missing.retain(|id| id != ATTRIBUTE);
    }
}
