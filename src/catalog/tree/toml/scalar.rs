//! Names and texts as TOML writes them.

use std::fmt::Write;

use crate::catalog::tree::node::Quoting;

/// A key: bare where it may be.
pub fn name(name: &str) -> String {
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    if !name.is_empty() && name.bytes().all(is_bare) { name.into() } else { basic(name) }
}

/// A string, with `quoting` if the text allows it.
pub fn string(text: &str, quoting: Quoting, line_end: &str) -> String {
    match quoting {
        Quoting::Single if !text.contains(|it: char| it == '\'' || it.is_control()) => {
            format!("'{text}'")
        }
        Quoting::Block if text.contains('\n') && !text.contains('\r') => {
            let lines: Vec<String> = text.split('\n').map(escaped).collect();
            format!(r#""""{line_end}{}""""#, lines.join(line_end))
        }
        _ => basic(text),
    }
}

fn basic(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '\\' => escaped.extend(['\\', character]),
            '\n' => escaped += r"\n",
            '\t' => escaped += r"\t",
            _ if character.is_control() => {
                let _ = write!(escaped, r"\u{:04X}", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
