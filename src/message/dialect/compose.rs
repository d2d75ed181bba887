//! Compose Multiplatform's resources. They look like Android's, but the library only replaces
//! `%1$s` and `%1$d`. Any other `%` is shown as it is, and so is `%%`.

use crate::message::rules::{braces, percent, printf};
use crate::message::syntax::{Definition, Reader, Reading, Rule, found};
use crate::message::tree::{Need, Placeholder};

pub static COMPOSE: Definition = Definition::of_rules(&[
    Rule::new("%", numbered),
    Rule::new("%", doubled_percent),
    // A program may still pass the string to a formatter of its own.
    percent::PLAIN_PRINTF,
    braces::MUSTACHE,
    braces::POSSIBLE_FIELD,
]);

/// Its id is not printf's, since a `%s` in its place would not be replaced.
fn numbered(reader: &mut Reader) -> Reading {
    let rest = reader.rest();
    let number = printf::position(&rest[1..]).strip_suffix('$')?;
    let token =
        rest.get(..number.len() + "%$s".len()).filter(|token| token.ends_with(['s', 'd']))?;
    found(token.len(), Placeholder::labelled(format!("%#{}", &token[1..]), token))
}

fn doubled_percent(reader: &mut Reader) -> Reading {
    reader.rest().strip_prefix("%%")?;
    found(2, Placeholder { need: Need::Droppable, ..Placeholder::new("%%") })
}
