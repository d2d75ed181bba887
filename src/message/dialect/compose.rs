//! Compose Multiplatform's resources. They look like Android's, but the library only replaces
//! `%1$s` and `%1$d`. Any other `%` is shown as it is, and so is `%%`.

use crate::message::rules::{braces, percent, printf};
use crate::message::syntax::{DialectDefinition, Rule, RuleReader, RuleResult, found};
use crate::message::tree::{Placeholder, Requirement};

pub static COMPOSE: DialectDefinition = DialectDefinition::of_rules(&[
    Rule::new("%", numbered),
    Rule::new("%", doubled_percent),
    // A program may still pass the string to a formatter of its own.
    percent::PLAIN_PRINTF,
    braces::MUSTACHE,
    braces::POSSIBLE_FIELD,
]);

/// `%1$s` or `%1$d`. Its id differs from printf's, since a `%s` in its place would not be replaced.
fn numbered(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let number = printf::position(&rest[1..]).strip_suffix('$')?;
    let token =
        rest.get(..number.len() + "%$s".len()).filter(|token| token.ends_with(['s', 'd']))?;
    found(token.len(), Placeholder::labelled(format!("%#{}", &token[1..]), token))
}

fn doubled_percent(reader: &mut RuleReader) -> RuleResult {
    if !reader.rest().starts_with("%%") {
        return None;
    }
    found(2, Placeholder { requirement: Requirement::Droppable, ..Placeholder::new("%%") })
}
