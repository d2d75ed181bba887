//! Texts as YAML scalars that read the same in YAML 1.1 (Ruby, Python) and 1.2.

use std::fmt::Write;

use crate::catalog::tree::node::Quoting;

/// What YAML 1.1 reads as a boolean or null. Ruby takes them in any case.
const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// On one line, with `quoting` if the text allows it.
pub fn inline(text: &str, quoting: Quoting, in_flow: bool) -> String {
    match quoting {
        Quoting::Symbol if is_symbol(text) => text.into(),
        Quoting::Plain | Quoting::Symbol if may_be_plain(text, in_flow) => text.into(),
        Quoting::Single if !text.contains(needs_escape) => {
            format!("'{}'", text.replace('\'', "''"))
        }
        _ => double_quoted(text),
    }
}

/// The header and the lines of a block scalar, if one can hold the text without further indicators.
/// `can_end_line` says that a line end follows it.
pub fn block(text: &str, may_fold: bool, can_end_line: bool) -> Option<(&'static str, Vec<&str>)> {
    let body = text.strip_suffix('\n').filter(|_| can_end_line).unwrap_or(text);
    let lines: Vec<&str> = body.split('\n').collect();
    let fits = !body.is_empty()
        && body.trim() == body
        && lines.iter().all(|line| !line.contains(needs_escape) && !line.ends_with(' '));
    let header = match (may_fold && lines.len() == 1, body.len() < text.len()) {
        (true, true) => ">",
        (true, false) => ">-",
        (false, true) => "|",
        (false, false) => "|-",
    };
    fits.then_some((header, lines))
}

/// Numbers, dates and every indicator begin with something other than a letter.
fn may_be_plain(text: &str, in_flow: bool) -> bool {
    text.starts_with(char::is_alphabetic)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(|char| needs_escape(char) || in_flow && ",[]{}:?".contains(char))
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text))
}

/// YAML 1.1 breaks lines at U+0085, U+2028 and U+2029 as well.
fn needs_escape(char: char) -> bool {
    char.is_control()
        || matches!(char, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for char in text.chars() {
        match char {
            '"' | '\\' => quoted.extend(['\\', char]),
            '\n' => quoted += r"\n",
            '\r' => quoted += r"\r",
            '\t' => quoted += r"\t",
            _ if needs_escape(char) => {
                let _ = write!(quoted, r"\u{:04X}", u32::from(char));
            }
            _ => quoted.push(char),
        }
    }
    quoted + "\""
}

pub fn is_symbol(plain: &str) -> bool {
    plain.strip_prefix(':').is_some_and(|name| {
        name.starts_with(|char: char| char.is_ascii_alphabetic() || char == '_')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte))
    })
}

pub fn is_null(plain: &str) -> bool {
    matches!(plain, "" | "~" | "null" | "Null" | "NULL")
}

/// By YAML 1.2's core schema, in which a bare `no` is the word that its author meant.
pub fn is_number_or_boolean(plain: &str) -> bool {
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(plain);
    let has_radix = |prefix, radix| {
        let digits = plain.strip_prefix(prefix).filter(|digits| !digits.is_empty());
        digits.is_some_and(|digits| digits.chars().all(|digit| digit.is_digit(radix)))
    };
    matches!(plain, "true" | "True" | "TRUE" | "false" | "False" | "FALSE")
        || matches!(unsigned, ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN")
        || has_radix("0x", 16)
        || has_radix("0o", 8)
        || !unsigned.starts_with(char::is_alphabetic) && plain.parse::<f64>().is_ok()
}
