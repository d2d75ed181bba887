//! .NET's composite format: `{0,-10:C}`, with `{{` and `}}` for braces.

use crate::message::rules::braces;
use crate::message::syntax::{
    DialectDefinition, PlaceholderMismatch, Rule, RuleReader, RuleResult, TextContext, found,
};
use crate::message::tree::Placeholder;

pub static DOTNET: DialectDefinition = COMPOSITE_FORMAT;

/// The same as a constant, for gettext's `csharp-format` to build on.
pub const COMPOSITE_FORMAT: DialectDefinition = DialectDefinition {
    reserved: &[braces::RESERVED_DOUBLED],
    escape,
    excuse: excuse_translated_words,
    ..DialectDefinition::of_rules(&[
        braces::MUSTACHE,
        braces::DOUBLED,
        Rule::new("{", item),
        braces::STRAY,
    ])
};

/// `{0}`, `{0,-10}` or `{0:C}`, which .NET calls a format item.
fn item(reader: &mut RuleReader) -> RuleResult {
    let inside = braces::inside(reader.rest())?;
    let (name, format) = braces::name_and_format(inside);
    if name.is_empty() || !(format.is_empty() || format.starts_with([',', ':'])) {
        return None;
    }
    let token = &reader.rest()[..inside.len() + 2];
    found(token.len(), Placeholder::labelled(braces::field_id(name, format), token))
}

/// `String.Format` knows only numbers, so the `{filepath}` of a help text is a word that may be
/// translated. Other libraries do fill in such names, so one that is lost or only changed in case
/// is still a mistake.
fn excuse_translated_words(PlaceholderMismatch { missing, extra, .. }: &mut PlaceholderMismatch) {
    let is_word =
        |id: &String| braces::inside(id).is_some_and(|name| name.chars().all(char::is_alphabetic));
    let is_recased = |id: &String| extra.iter().any(|other| other.eq_ignore_ascii_case(id));
    if missing.len() == extra.len()
        && missing.iter().chain(&*extra).all(is_word)
        && !missing.iter().any(is_recased)
    {
        missing.clear();
        extra.clear();
    }
}

fn escape(text: &str, out: &mut String, context: TextContext) {
    out.push_str(&context.usage.doubled(text, "{}"));
}
