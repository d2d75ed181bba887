//! Placeholders in braces: `{{name}}`, `{name}`, `{0,number}`, `{0:C}`, `${expression}`, `$t(key)`.

use super::reader::{Found, Reader, Within};
use super::tree::{Kind, Need, Placeholder, Position, run};
use super::{Dialect, dates};
use crate::message::Role;

/// No real expression nests deeper, and the bound keeps a row of unclosed ones linear to read.
const MAX_EXPRESSION_DEPTH: usize = 8;

/// What stands between the `{` that starts `text` and its `}`, when that holds no other brace.
pub fn inside(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    let (inside, after) = rest.split_at(rest.find(['{', '}'])?);
    after.starts_with('}').then_some(inside)
}

/// The `{{…}}` that starts `text`.
pub fn mustache(text: &str) -> Option<&str> {
    let length = inside(text.strip_prefix('{')?)?.len() + 4;
    text.get(..length).filter(|token| token.ends_with("}}"))
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn as_written(token: &str) -> (usize, Kind) {
    (token.len(), Placeholder::labelled(squeezed(token), token).into())
}

pub fn token(reader: &mut Reader) -> Found {
    let (rest, dialect) = (reader.rest(), reader.syntax.dialect);
    let is_whole = |token: &&str| dialect != Dialect::Xliff || is_xml_text(token);
    if let Some(token) = mustache(rest).filter(is_whole) {
        return Some(as_written(token));
    }
    let inside = inside(rest).filter(is_whole)?;
    let token = &rest[..inside.len() + 2];
    let (name, format) = inside.trim().split_at(run(inside.trim(), is_name));
    let format = format.trim_start();
    let is_field = match name {
        "" => inside.is_empty() || inside.starts_with([':', '!']),
        _ => format.is_empty() || format.starts_with([',', ':', '!', '[']),
    };
    if !is_field {
        return (dialect == Dialect::Xliff).then(|| as_written(token));
    }
    let mut field = Placeholder::labelled(field_id(name, format), token);
    if name.is_empty() {
        field.id = field_id(&reader.turn.to_string(), format);
        field.position = Position::InTurn;
        reader.turn += 1;
    }
    if let Within::Limit(count) | Within::Branch(Some(count)) = reader.within
        && count == field_id(name, "")
    {
        field.id = count.into();
    }
    if matches!(dialect, Dialect::I18next | Dialect::Mustache) && reader.within == Within::Value {
        field.need = Need::AtMost;
    }
    Some((token.len(), field.into()))
}

fn is_xml_text(text: &str) -> bool {
    !text.contains(|c: char| "<&".contains(c) || c.is_control()) && !text.contains("]]>")
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || "_$.-".contains(c)
}

/// A translation may have its own date pattern, but must keep any other format.
fn field_id(name: &str, format: &str) -> String {
    let typed = format.strip_prefix(',').and_then(|typed| typed.split_once(','));
    let pattern = typed.or_else(|| format.split_once(':'));
    match pattern.filter(|(_, pattern)| dates::is_pattern(pattern) || dates::has_strftime(pattern))
    {
        Some((kind, _)) => format!("{{{name},{},pattern}}", kind.trim()),
        None => format!("{{{name}{}}}", squeezed(format)),
    }
}

/// The brace that starts `rest` and belongs to no placeholder, if the dialect minds it.
pub fn stray(dialect: Dialect, rest: &str) -> Found {
    let brace = rest.chars().next()?;
    let is_doubled = rest[1..].starts_with(brace);
    match dialect {
        Dialect::Gettext if is_doubled => Some((2, Kind::Literal(Role::Word))),
        Dialect::Java | Dialect::Gettext => Some((1, Kind::Stray(brace))),
        Dialect::I18next | Dialect::Mustache | Dialect::Rails if is_doubled => {
            Some((1, Kind::Stray(brace)))
        }
        _ => None,
    }
}

/// .NET's composite format.
pub fn composite(rest: &str) -> Found {
    let brace = rest.chars().next().filter(|c| "{}".contains(*c))?;
    if rest[1..].starts_with(brace) {
        return Some(mustache(rest).map_or((2, Kind::Literal(Role::Word)), as_written));
    }
    let item = inside(rest).and_then(|inside| {
        let (name, format) = inside.split_at(run(inside, is_name));
        let format = format.trim_start();
        let is_item = !name.is_empty() && (format.is_empty() || format.starts_with([',', ':']));
        let token = &rest[..inside.len() + 2];
        is_item.then(|| (token.len(), Placeholder::labelled(field_id(name, format), token).into()))
    });
    item.or(Some((1, Kind::Stray(brace))))
}

pub fn dollar(dialect: Dialect, rest: &str) -> Found {
    match dialect {
        Dialect::I18next => Some(as_written(enclosed(rest, "$t(", '(', ')')?)),
        // Elsewhere, the dollar of `${0}` and `${{price}}` is a currency sign that may move.
        Dialect::Java
            if rest[1..].starts_with('{') && !rest[2..].starts_with(is_digit_or_brace) =>
        {
            let token = enclosed(rest, "${", '{', '}')?;
            // The strings in an expression are words, which a translator may change.
            let code: Vec<_> = token.split(['\'', '"']).step_by(2).map(squeezed).collect();
            Some((token.len(), Placeholder::labelled(code.join("''"), token).into()))
        }
        _ => None,
    }
}

fn is_digit_or_brace(c: char) -> bool {
    c.is_ascii_digit() || c == '{'
}

/// `text` from `start` up to the bracket that closes it.
fn enclosed<'a>(text: &'a str, start: &str, open: char, close: char) -> Option<&'a str> {
    let mut depth = 1;
    for (i, bracket) in text.strip_prefix(start)?.match_indices([open, close]) {
        depth = if bracket.starts_with(open) { depth + 1 } else { depth - 1 };
        match depth {
            0 => return Some(&text[..=start.len() + i]),
            MAX_EXPRESSION_DEPTH => return None,
            _ => {}
        }
    }
    None
}
