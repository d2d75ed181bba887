//! Apple's format strings, in `.strings`, `.stringsdict` and string catalogs.

use crate::message::Role;
use crate::message::rules::printf::{self, Certainty, Printf};
use crate::message::rules::{braces, icu, percent};
use crate::message::scan::run_length;
use crate::message::syntax::{
    DialectDefinition, PlaceholderMismatch, PluralConventions, Rule, RuleReader, RuleResult, found,
};
use crate::message::tree::{NodeKind, Placeholder};

pub static APPLE: DialectDefinition = FORMAT_STRING;

/// In a string catalog, each language defines its own substitutions beside its text.
pub static STRING_CATALOG: DialectDefinition =
    DialectDefinition { excuse: excuse_substitutions, ..FORMAT_STRING };

const FORMAT_STRING: DialectDefinition = DialectDefinition {
    reserved: &[percent::RESERVED],
    plurals: PluralConventions {
        counts: &[OWN_ARGUMENT],
        zero_is_exact: true,
        ..PluralConventions::USUAL
    },
    ..DialectDefinition::of_rules(&[
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::FIELD,
        percent::DATE,
        percent::ESCAPED,
        Rule::new("%", substitution),
        Rule::new("%", |reader| FOUNDATION.read(reader)),
        percent::STRAY,
        Rule::new("^]", inflection),
    ])
};

const FOUNDATION: Printf = Printf {
    flags: "-+#0' ",
    conversions: "@dDiuUxXoOfFeEgGcCsSpaA",
    certainty: Certainty::Usual,
    has_names: false,
    can_number: true,
    uses_every_argument: false,
};

/// Inside a substitution, the argument that it varies by.
const OWN_ARGUMENT: &str = "%arg";

/// `%#@name@`, and the `%arg` inside it.
fn substitution(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    if rest.starts_with(OWN_ARGUMENT) {
        return found(OWN_ARGUMENT.len(), Placeholder::new(OWN_ARGUMENT));
    }
    let start = 1 + printf::position(&rest[1..]).len();
    let name = rest[start..].strip_prefix("#@")?;
    let length = start + run_length(name, printf::is_in_name) + "#@@".len();
    let token = rest.get(..length).filter(|token| token.ends_with('@'))?;
    found(length, FOUNDATION.argument(reader, token, &token[start..]))
}

/// The ends of `^[%lld item](inflect: true)`.
fn inflection(reader: &mut RuleReader) -> RuleResult {
    let ends =
        [("^[", Role::Open), ("](inflect: true)", Role::Close), ("](inflect:true)", Role::Close)];
    let (end, role) = ends.into_iter().find(|(end, _)| reader.rest().starts_with(end))?;
    found(end.len(), NodeKind::Literal(role))
}

/// In a string catalog, each language names its own substitutions, and ties each to an argument
/// outside the text. So a translation may use a substitution in place of another or of a number,
/// and plain arguments in place of a substitution.
fn excuse_substitutions(PlaceholderMismatch { missing, extra, .. }: &mut PlaceholderMismatch) {
    let is_substitution = |id: &String| id.contains("#@");
    let is_number = |id: &String| id.ends_with(['d', 'u', 'f']) || id == OWN_ARGUMENT;
    let added = extra.iter().filter(|id| is_substitution(id)).count();
    let dropped = missing.iter().filter(|id| is_substitution(id)).count();
    // Inside a substitution, `%arg` is short for its number's own specifier.
    let is_respelled = match (&missing[..], &extra[..]) {
        ([old], [new]) => {
            is_number(old) && is_number(new) && (old == OWN_ARGUMENT || new == OWN_ARGUMENT)
        }
        _ => false,
    };
    if is_respelled {
        missing.clear();
        extra.clear();
    } else if added > 0 && added >= dropped {
        missing.retain(|id| !is_substitution(id) && !is_number(id));
        extra.retain(|id| !is_substitution(id));
    } else if dropped > 0 && dropped == extra.len() {
        missing.retain(|id| !is_substitution(id));
        extra.clear();
    }
}
