//! Texts as YAML scalars that read the same in YAML 1.1 (Ruby, Python) and 1.2.

use std::fmt::Write;

use crate::catalog::tree::node::Quoting;

/// What YAML 1.1 reads as a boolean or null. Ruby takes them in any case.
const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// `text` on one line, with `quoting` if the text allows it. `in_flow` says that it stands between
/// brackets.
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

/// A text as a block scalar, which has no quotes and no escapes.
pub struct BlockScalar<'a> {
    /// `|` keeps line breaks and `>` folds them. A `-` after it drops the last one.
    pub header: &'static str,
    pub lines: Vec<&'a str>,
}

/// `text` as a block scalar, if one can hold it without further indicators. It can end in a line
/// break only if the file has a line end after it, which `can_end_line` says.
pub fn block(text: &str, may_fold: bool, can_end_line: bool) -> Option<BlockScalar<'_>> {
    let keeps_last_break = can_end_line && text.ends_with('\n');
    let body = if keeps_last_break { &text[..text.len() - 1] } else { text };
    let lines: Vec<&str> = body.split('\n').collect();
    let is_unfit = |line: &&str| line.contains(needs_escape) || line.ends_with(' ');
    if body.is_empty() || body.trim() != body || lines.iter().any(is_unfit) {
        return None;
    }
    let folds = may_fold && lines.len() == 1;
    let header = match (folds, keeps_last_break) {
        (true, true) => ">",
        (true, false) => ">-",
        (false, true) => "|",
        (false, false) => "|-",
    };
    Some(BlockScalar { header, lines })
}

/// Whether `text` reads as itself without quotes. Numbers, dates and all of YAML's signs begin with
/// something other than a letter.
fn may_be_plain(text: &str, in_flow: bool) -> bool {
    text.starts_with(char::is_alphabetic)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(|c| needs_escape(c) || (in_flow && ",[]{}:?".contains(c)))
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text))
}

/// YAML 1.1 breaks lines at U+0085, U+2028 and U+2029 as well.
fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted += r"\n",
            '\r' => quoted += r"\r",
            '\t' => quoted += r"\t",
            _ if needs_escape(character) => _ = write!(quoted, r"\u{:04X}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Whether Ruby reads a scalar without quotes as a symbol.
pub fn is_symbol(plain: &str) -> bool {
    plain.strip_prefix(':').is_some_and(|name| {
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte))
    })
}

/// Whether a scalar without quotes is a null.
pub fn is_null(plain: &str) -> bool {
    matches!(plain, "" | "~" | "null" | "Null" | "NULL")
}

/// Whether a scalar without quotes is a number or a boolean. This goes by YAML 1.2's core schema,
/// in which a bare `no` is the word that its author meant.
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
