//! Placeholders that start with `%`: printf's, Python's, Ruby's, Apple's, Symfony's and Qt's.

use super::reader::{Found, Reader};
use super::tree::{Kind, Need, Placeholder, Position, run};
use super::{Dialect, braces, dates};
use crate::message::Role;

/// `%[position$][(name)][flags][width][.precision][length]conversion`, unchecked.
pub struct Spec<'a> {
    pub text: &'a str,
    /// With its `$`.
    pub position: &'a str,
    /// With its parentheses.
    pub name: &'a str,
    /// Flags, width and precision.
    pub layout: &'a str,
    pub length: &'a str,
    pub conversion: char,
}

impl<'a> Spec<'a> {
    pub fn read(text: &'a str, flags: &str) -> Option<Self> {
        let rest = text.strip_prefix('%')?;
        let (position, rest) = rest.split_at(position(rest));
        let name = rest.strip_prefix('(').map(|name| run(name, is_name));
        let name = name.filter(|&end| end > 0 && rest[end + 1..].starts_with(')'));
        let (name, rest) = rest.split_at(name.map_or(0, |end| end + 2));
        let mut end = run(rest, |c| flags.contains(c));
        end += amount(&rest[end..]);
        if let Some(precision) = rest[end..].strip_prefix('.').map(amount).filter(|n| *n > 0) {
            end += 1 + precision;
        }
        let (layout, rest) = rest.split_at(end);
        let is_length = |length: &&str| {
            let after = rest.strip_prefix(length);
            after.is_some_and(|after| after.starts_with(|c| "diuoxXfFeEgGaAcs".contains(c)))
        };
        let length = ["hh", "ll", "h", "l", "q", "z", "t", "j", "L"].into_iter().find(is_length);
        let (length, rest) = rest.split_at(length.map_or(0, str::len));
        let conversion = rest.chars().next().filter(char::is_ascii)?;
        let text = &text[..=text.len() - rest.len()];
        Some(Self { text, position, name, layout, length, conversion })
    }
}

fn position(text: &str) -> usize {
    let digits = run(text, |c| c.is_ascii_digit());
    if digits > 0 && text[digits..].starts_with('$') { digits + 1 } else { 0 }
}

fn amount(text: &str) -> usize {
    if text.starts_with('*') { 1 } else { run(text, |c| c.is_ascii_digit()) }
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || "_.-".contains(c)
}

/// Whether the placeholder with this id shows that its string is a printf format.
pub fn is_printf(id: &str) -> bool {
    id == "%%" || id.strip_prefix('%').is_some_and(|id| id.starts_with('(') || position(id) > 0)
}

pub fn token(reader: &mut Reader) -> Found {
    let (rest, dialect) = (reader.rest(), reader.syntax.dialect);
    if reader.syntax.is_strftime
        && let Some(directive) = dates::directive(rest)
    {
        return Some((directive.len(), Kind::Literal(Role::Word)));
    }
    let formats = matches!(dialect, Dialect::Apple | Dialect::Android | Dialect::Gettext);
    let found = match dialect {
        _ if rest.starts_with("%%") => Some(addable("%%")),
        Dialect::Gettext
            if rest.starts_with("%m") && !rest[2..].starts_with(char::is_alphabetic) =>
        {
            Some((2, Placeholder::new("%m").into()))
        }
        Dialect::Apple => apple(reader),
        Dialect::Android => android(reader),
        Dialect::Rails => ruby(rest).or_else(|| symfony(rest)),
        Dialect::Gettext => ruby_braces(rest).or_else(|| fixed_width(reader)),
        _ => symfony(rest),
    };
    let found = found.or_else(|| printf(reader, formats));
    found.or_else(|| qt(dialect, rest)).or(Some((1, Kind::Stray('%'))))
}

fn addable(token: &str) -> (usize, Kind) {
    (token.len(), Placeholder { need: Need::AtLeast, ..Placeholder::new(token) }.into())
}

/// Where a dialect is not built on printf, only its plainest forms count.
fn printf(reader: &mut Reader, formats: bool) -> Found {
    let (flags, conversions) = match reader.syntax.dialect {
        Dialect::Apple => ("-+#0' ", "@dDiuUxXoOfFeEgGcCsSpaA"),
        Dialect::Android => ("-+#0,( ", "sSdfxXocCbBeEgGhH"),
        Dialect::Gettext => ("-+#0' ", "disuoxXfFeEgGcrp"),
        Dialect::Xliff => ("-0", "sdf@"),
        _ => ("-0", "sdf"),
    };
    let spec = Spec::read(reader.rest(), flags).filter(|s| conversions.contains(s.conversion))?;
    let in_word = reader.rest()[spec.text.len()..].starts_with(char::is_alphabetic);
    let after_number = reader.text[..reader.at].ends_with(|c: char| c.is_ascii_digit());
    let is_prose =
        match (spec.layout.contains(' '), spec.position.is_empty() && spec.name.is_empty()) {
            // "100% sure" and "5 % a year", but not "% d".
            (true, _) => {
                in_word
                    || after_number
                    || !spec.layout.starts_with(' ')
                    || !"dif".contains(spec.conversion)
            }
            // "100%ig" and "50%-os".
            (false, true) => in_word && (after_number || !formats),
            (false, false) => false,
        };
    if is_prose {
        return None;
    }
    let conversion = if spec.conversion == 'i' { 'd' } else { spec.conversion };
    if !spec.name.is_empty() && reader.syntax.dialect != Dialect::Apple {
        let id = format!("%{}{conversion}", spec.name);
        return Some((spec.text.len(), Placeholder::labelled(id, spec.text).into()));
    }
    let stars = "*".repeat(spec.layout.matches('*').count());
    Some(argument(reader, spec.text, &format!("{stars}{}{conversion}", spec.length)))
}

/// A placeholder that takes the argument at its position, or else the next one.
fn argument(reader: &mut Reader, token: &str, kind: &str) -> (usize, Kind) {
    let given = &token[1..=position(&token[1..])];
    let mut placeholder = Placeholder::labelled(format!("%{given}{kind}"), token);
    if given.is_empty() {
        reader.turn += 1;
        placeholder.id = format!("%{}${kind}", reader.turn);
        // Python's `%` has no positions, and a PO file does not always say who reads it.
        placeholder.position = match reader.syntax.dialect {
            Dialect::Apple | Dialect::Android if !kind.contains('*') => {
                Position::Numberable(format!("%{}${}", reader.turn, &token[1..]))
            }
            _ => Position::InTurn,
        };
    }
    (token.len(), placeholder.into())
}

/// `%#@name@`, and the `%arg` of a substitution.
fn apple(reader: &mut Reader) -> Found {
    let rest = reader.rest();
    if rest.starts_with("%arg") {
        return Some((4, Placeholder::new("%arg").into()));
    }
    let start = 1 + position(&rest[1..]);
    let name = rest[start..].strip_prefix("#@")?;
    let token = rest.get(..start + run(name, is_name) + 3).filter(|token| token.ends_with('@'))?;
    Some(argument(reader, token, &token[start..]))
}

/// Java's `%n` and `%tY`.
fn android(reader: &mut Reader) -> Found {
    let rest = reader.rest();
    let start = 1 + position(&rest[1..]);
    match rest.as_bytes()[start..] {
        [b'n', ..] if start == 1 => Some((2, Kind::Literal(Role::Word))),
        [b't' | b'T', field, ..] if start > 1 && field.is_ascii_alphabetic() => {
            Some((start + 2, Kind::Literal(Role::Word)))
        }
        [b't' | b'T', field, ..] if field.is_ascii_uppercase() => {
            Some(argument(reader, &rest[..3], "t"))
        }
        _ => None,
    }
}

/// C's `%<PRIu64>`.
fn fixed_width(reader: &mut Reader) -> Found {
    let rest = reader.rest();
    let start = 1 + position(&rest[1..]);
    let name = rest[start..].strip_prefix("<PRI")?;
    let token = rest.get(..start + run(name, is_name) + 5).filter(|token| token.ends_with('>'))?;
    Some(argument(reader, token, &token[start..]))
}

fn ruby_braces(rest: &str) -> Found {
    let name = braces::inside(&rest[1..]).filter(|name| name.chars().all(is_name))?;
    Some((name.len() + 3, Placeholder::new(format!("%{{{name}}}")).into()))
}

/// `%{name}`, `%<name>.2f`, and the number and unit of Rails's number formats.
fn ruby(rest: &str) -> Found {
    if rest[1..].starts_with(['n', 'u']) && !rest[2..].starts_with(char::is_alphanumeric) {
        return Some((2, Placeholder::new(&rest[..2]).into()));
    }
    let Some(name) = rest.strip_prefix("%<") else { return ruby_braces(rest) };
    let (name, format) = name.split_at(run(name, is_name));
    let format = format.strip_prefix('>')?;
    let conversion = format.trim_start_matches(|c: char| c.is_ascii_digit() || "-+#.".contains(c));
    let after = conversion.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let token = &rest[..rest.len() - after.len()];
    Some((token.len(), Placeholder::labelled(format!("%{{{name}}}"), token).into()))
}

/// `%name%`. A one-letter name would be the `%d%` of `%d%%`.
fn symfony(rest: &str) -> Found {
    let name = run(&rest[1..], |c| c.is_ascii_alphanumeric() || "_.".contains(c));
    let token = rest.get(..name + 2).filter(|token| token.ends_with('%'))?;
    let is_name = token[1..].starts_with(|c: char| c.is_ascii_alphabetic())
        && token[2..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    is_name.then(|| (token.len(), Placeholder::new(token).into()))
}

/// `%1`. A translation may add one, because that is also how Turkish writes 1%.
fn qt(dialect: Dialect, rest: &str) -> Found {
    let is_used = matches!(dialect, Dialect::Gettext | Dialect::SingleBrace | Dialect::Xliff);
    let is_one_digit = run(&rest[1..], |c| c.is_ascii_alphanumeric()) == 1
        && rest[1..].starts_with(|c| matches!(c, '1'..='9'));
    (is_used && is_one_digit).then(|| addable(&rest[..2]))
}
