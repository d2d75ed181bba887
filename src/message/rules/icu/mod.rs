//! ICU MessageFormat: whole messages, and the plurals and selects that other dialects embed.

mod choice;
mod cursor;
mod escape;
mod parse;

pub use escape::{append_quoted, escape, quote_braces};
pub use parse::{ApostropheQuoting, IcuGrammar};

use crate::message::syntax::{BranchScope, Rule, RuleReader, RuleResult, found};
use crate::message::tree::{NodeKind, Placeholder};
use choice::ReadChoice;

/// `{n, plural, …}` and its kin inside another dialect, whose own rules read the branches. Plugins
/// add this to most libraries.
pub const EMBEDDED: Rule = Rule::new("{}#", embedded);

fn embedded(reader: &mut RuleReader) -> RuleResult {
    if reader.rest().starts_with('#') && reader.scope.has_pound {
        return found(1, Placeholder::labelled(reader.scope.count?.into(), "#"));
    }
    if !reader.rest().starts_with('{') || reader.in_cdata {
        return None;
    }
    let body = |at, count: Option<&str>| {
        reader.branch(at, BranchScope { closers: "}", count, has_pound: true })
    };
    match choice::read(reader.text, reader.at, &body).transpose()? {
        Ok(ReadChoice { choice, end }) => found(end - reader.at, NodeKind::Choice(choice)),
        Err(error) => Some(Err(error)),
    }
}
