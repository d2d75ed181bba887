//! Placeholders in braces: `{{name}}`, `{name}`, `{0,number}` and `{0:C}`.

use crate::message::scan::split_run;
use crate::message::syntax::{Reserved, Rule, RuleReader, RuleResult, found};
use crate::message::tree::{self, ArgumentOrder, Node, NodeKind, Placeholder, Requirement};
use crate::message::{Role, dates};

/// No real expression nests deeper, and the bound keeps a row of unclosed ones linear to read.
const MAX_EXPRESSION_DEPTH: usize = 8;

/// `{{name}}`.
pub const MUSTACHE: Rule = Rule::new("{", |reader| as_written(mustache(reader.rest())?));

/// `{name}`, `{0,number}`, `{name!r:>5}`, and `{}` for the next argument.
pub const FIELD: Rule = Rule::new("{", |reader| field(reader, Requirement::Shown));

/// As [`FIELD`], where the platform itself does not fill it in, so that it may be only words.
pub const POSSIBLE_FIELD: Rule = Rule::new("{", |reader| {
    let requirement =
        if reader.is_in_branch() { Requirement::Shown } else { Requirement::Droppable };
    field(reader, requirement)
});

/// As [`FIELD`], where a space inside the braces is an error.
pub const TIGHT_FIELD: Rule = Rule::new("{", |reader| {
    let inside = inside(reader.rest())?;
    let name = inside.split([':', '!']).next()?;
    if name.contains([' ', ',']) { None } else { field(reader, Requirement::Shown) }
});

/// `{{` and `}}`, where they stand for one brace.
pub const DOUBLED: Rule = Rule::new("{}", |reader| {
    if is_doubled(reader.rest()) { found(2, NodeKind::Literal(Role::Word)) } else { None }
});

/// A brace that belongs to no placeholder.
pub const STRAY: Rule = Rule::new("{}", stray);

/// A `{{` or `}}` that belongs to no placeholder, where a single brace is text.
pub const STRAY_PAIR: Rule =
    Rule::new("{}", |reader| if is_doubled(reader.rest()) { stray(reader) } else { None });

/// Braces are syntax in every string, and have no escape.
pub const RESERVED: Reserved = Reserved {
    characters: "{}",
    when: |_, _| true,
    cause: "a brace that belongs to no placeholder",
};

/// Braces are syntax in every string, and are doubled to be text.
pub const RESERVED_DOUBLED: Reserved =
    Reserved { cause: "a lone brace (write {{ or }})", ..RESERVED };

/// Whether a source has a placeholder in braces.
pub fn are_used(_: &str, nodes: &[Node]) -> bool {
    tree::argument_ids(nodes).any(|id| id.starts_with('{'))
}

/// What stands between the `{` that starts `text` and its `}`, when that holds no other brace.
pub fn inside(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    let (inside, after) = rest.split_at(rest.find(['{', '}'])?);
    after.starts_with('}').then_some(inside)
}

/// The `{{…}}` that starts `text`.
pub fn mustache(text: &str) -> Option<&str> {
    let length = inside(text.strip_prefix('{')?)?.len() + "{{}}".len();
    text.get(..length).filter(|token| token.ends_with("}}"))
}

/// `text` from its `start`, such as `$t(`, up to the bracket that closes it.
pub fn enclosed<'a>(text: &'a str, start: &str, [open, close]: [char; 2]) -> Option<&'a str> {
    let mut depth = 1;
    for (at, bracket) in text.strip_prefix(start)?.match_indices([open, close]) {
        depth = if bracket.starts_with(open) { depth + 1 } else { depth - 1 };
        match depth {
            0 => return Some(&text[..=start.len() + at]),
            MAX_EXPRESSION_DEPTH => return None,
            _ => {}
        }
    }
    None
}

/// A placeholder that a translation must spell as `token` does, but for white space.
pub fn as_written(token: &str) -> RuleResult {
    found(token.len(), Placeholder::labelled(squeezed(token), token))
}

/// `text` without its white space.
pub fn squeezed(text: &str) -> String {
    let mut squeezed = text.to_owned();
    squeezed.retain(|character| !character.is_whitespace());
    squeezed
}

/// A placeholder for an expression in a template. Its strings are words, which a translator may
/// change, so they are no part of its id.
pub fn expression(token: &str, code: &str) -> Placeholder {
    let pieces = || code.split(['\'', '"']);
    let id = pieces().step_by(2).map(squeezed).collect::<Vec<_>>().join("''");
    let is_words = |string: &str| string.contains(char::is_alphabetic) && !string.contains('%');
    let holds_words = pieces().skip(1).step_by(2).any(is_words);
    Placeholder { holds_words, ..Placeholder::labelled(id, token) }
}

/// The name that starts the `inside` of braces, and the format after it.
pub fn name_and_format(inside: &str) -> (&str, &str) {
    let (name, format) = split_run(inside, |c| c.is_alphanumeric() || "_$.-".contains(c));
    (name, format.trim_start())
}

/// A translation may have its own date pattern, but must keep any other format.
pub fn field_id(name: &str, format: &str) -> String {
    let typed = format.strip_prefix(',').and_then(|typed| typed.split_once(','));
    match typed.or_else(|| format.split_once(':')) {
        Some((kind, pattern)) if dates::is_pattern(pattern) || dates::has_strftime(pattern) => {
            format!("{{{name},{},pattern}}", kind.trim())
        }
        _ => ["{", name, &squeezed(format), "}"].concat(),
    }
}

fn field(reader: &mut RuleReader, requirement: Requirement) -> RuleResult {
    let inside = inside(reader.rest())?;
    let token = &reader.rest()[..inside.len() + 2];
    let (name, format) = name_and_format(inside.trim());
    let is_field = match name {
        "" => inside.is_empty() || inside.starts_with([':', '!']),
        _ => format.is_empty() || format.starts_with([',', ':', '!', '[']),
    };
    if !is_field {
        return None;
    }
    let mut field =
        Placeholder { requirement, ..Placeholder::labelled(field_id(name, format), token) };
    if name.is_empty() {
        field.id = field_id(&reader.turn.to_string(), format);
        field.position = ArgumentOrder::InTurn;
        reader.turn += 1;
    }
    // In its own choice, a count may have any format.
    if let Some(count) = reader.scope.count
        && count == field_id(name, "")
    {
        field.id = count.into();
    }
    found(token.len(), field)
}

fn is_doubled(rest: &str) -> bool {
    rest.starts_with("{{") || rest.starts_with("}}")
}

fn stray(reader: &mut RuleReader) -> RuleResult {
    found(1, NodeKind::Stray(reader.rest().chars().next()?))
}
