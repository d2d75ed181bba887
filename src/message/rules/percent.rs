//! What else starts with `%`: escapes, dates, and Ruby's, Symfony's and Qt's placeholders.

use super::braces;
use super::printf::{self, Printf, is_in_name};
use crate::message::scan::{run_length, split_run};
use crate::message::syntax::{Reserved, Rule, RuleReader, RuleResult, found};
use crate::message::tree::{NodeKind, Placeholder, Requirement};
use crate::message::{Role, dates};

/// `%Y` and the like, in a string that is a date's format. A translation may choose its own.
pub const DATE: Rule = Rule::new("%", |reader| {
    let directive = dates::directive(reader.rest())?;
    if reader.usage.is_strftime {
        found(directive.len(), NodeKind::Literal(Role::Word))
    } else {
        None
    }
});

/// `%%`, which a translation may add where its source spells out "percent".
pub const ESCAPED: Rule =
    Rule::new("%", |reader| if reader.rest().starts_with("%%") { addable("%%") } else { None });

/// `%s` and `%d`, in a dialect that is not built on printf.
pub const PLAIN_PRINTF: Rule = Rule::new("%", |reader| Printf::PLAIN.read(reader));

/// `%{name}`.
pub const RUBY_BRACES: Rule = Rule::new("%", ruby_braces);

/// `%<name>.2f`, which is the same argument as `%{name}`.
pub const RUBY_FORMATTED: Rule = Rule::new("%", ruby_formatted);

/// `%name%`.
pub const ENCLOSED_NAME: Rule = Rule::new("%", enclosed_name);

/// `%1`, where nothing says that it is Qt's. It may be added, since Turkish writes 1% so.
pub const POSSIBLE_NUMBERED: Rule = Rule::new("%", |reader| {
    let (word, _) = split_run(&reader.rest()[1..], |c| c.is_ascii_alphanumeric());
    if matches!(word.as_bytes(), [b'1'..=b'9']) { addable(&reader.rest()[..2]) } else { None }
});

/// A `%` that belongs to no placeholder.
pub const STRAY: Rule = Rule::new("%", |_| found(1, NodeKind::Stray('%')));

/// All that a `%` may start in a dialect that has no use of its own for it.
pub const USUAL: Rule = Rule::new("%", |reader| {
    let rules = [DATE, ESCAPED, ENCLOSED_NAME, PLAIN_PRINTF, STRAY];
    rules.iter().find_map(|rule| (rule.read)(reader))
});

/// `%` is syntax in a string that has one of printf's placeholders.
pub const RESERVED: Reserved =
    Reserved { characters: "%", when: printf::is_used, cause: "a lone % (write %%)" };

fn addable(token: &str) -> RuleResult {
    found(token.len(), Placeholder { requirement: Requirement::Addable, ..Placeholder::new(token) })
}

fn ruby_braces(reader: &mut RuleReader) -> RuleResult {
    let name = braces::inside(&reader.rest()[1..]).filter(|name| name.chars().all(is_in_name))?;
    let token = &reader.rest()[..name.len() + "%{}".len()];
    found(token.len(), Placeholder::new(token))
}

fn ruby_formatted(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let (name, format) = split_run(rest.strip_prefix("%<")?, is_in_name);
    let format = format.strip_prefix('>')?;
    let conversion = format.trim_start_matches(|c: char| c.is_ascii_digit() || "-+#.".contains(c));
    let after = conversion.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let token = &rest[..rest.len() - after.len()];
    found(token.len(), Placeholder::labelled(format!("%{{{name}}}"), token))
}

/// A one-letter name would be the `%d%` of `%d%%`.
fn enclosed_name(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let name_length = run_length(&rest[1..], |c| c.is_ascii_alphanumeric() || "_.".contains(c));
    let token = rest.get(..name_length + 2).filter(|token| token.ends_with('%'))?;
    let is_name = token[1..].starts_with(|c: char| c.is_ascii_alphabetic())
        && token[2..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if is_name { found(token.len(), Placeholder::new(token)) } else { None }
}
