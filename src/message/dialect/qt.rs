//! Qt: `%1` to `%99` for `QString::arg`, and `%n` for the count of a numerus message. An `L`, as in
//! `%L1`, asks for the locale's digits, which is the translator's choice. `%` has no escape.

use crate::message::rules::{braces, percent};
use crate::message::scan::run_length;
use crate::message::syntax::{
    DialectDefinition, PluralConventions, Rule, RuleReader, RuleResult, found,
};
use crate::message::tree::{Placeholder, Requirement};

pub static QT: DialectDefinition = DialectDefinition {
    plurals: PluralConventions { counts: &["%n"], ..PluralConventions::USUAL },
    ..DialectDefinition::of_rules(&[
        COUNT,
        Rule::new("%", argument),
        percent::DATE,
        percent::PLAIN_PRINTF,
        braces::MUSTACHE,
        braces::POSSIBLE_FIELD,
    ])
};

/// `%n` and `%Ln`.
pub const COUNT: Rule = Rule::new("%", |reader| {
    let token = ["%n", "%Ln"].into_iter().find(|token| reader.rest().starts_with(token))?;
    found(token.len(), Placeholder::labelled("%n".into(), token))
});

/// The `%1` or `%L1` that starts `text`.
pub fn numbered(text: &str) -> Option<&str> {
    let number = text.strip_prefix("%L").or_else(|| text.strip_prefix('%'))?;
    let digits = run_length(number, |c| c.is_ascii_digit()).min(2);
    let is_number = digits > 0 && !number.starts_with('0');
    is_number.then(|| &text[..text.len() - number.len() + digits])
}

fn argument(reader: &mut RuleReader) -> RuleResult {
    let token = numbered(reader.rest())?;
    let id = token.replace('L', "");
    // Arguments fill the lowest numbers first, so the Turkish `%50` for "50%" is left alone.
    let requirement = if id.len() > "%9".len() { Requirement::Addable } else { Requirement::Shown };
    found(token.len(), Placeholder { requirement, ..Placeholder::labelled(id, token) })
}
