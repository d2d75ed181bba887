//! PHP's string literals.

use std::fmt::Write;

use crate::catalog::tree::node::Quoting;

/// Letters after a backslash in double quotes, and the bytes that they stand for.
const ESCAPES: [(u8, u8); 8] = [
    (b'n', b'\n'),
    (b't', b'\t'),
    (b'r', b'\r'),
    (b'v', 0x0b),
    (b'e', 0x1b),
    (b'f', 0x0c),
    (b'\\', b'\\'),
    (b'$', b'$'),
];

/// The text of what stands between single quotes.
pub fn from_single_quotes(body: &str) -> String {
    let (mut text, mut characters) = (String::new(), body.chars().peekable());
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && matches!(next, '\\' | '\''));
        text.push(escaped.unwrap_or(character));
    }
    text
}

/// The text of what stands between double quotes, or in a heredoc, where `\"` is no escape. `None`
/// if it holds a variable, or spells bytes that are no text.
pub fn from_double_quotes(body: &str, is_heredoc: bool) -> Option<String> {
    let (mut bytes, mut rest) = (Vec::new(), body.as_bytes());
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (b'\\', [b'"', tail @ ..]) if !is_heredoc => {
                bytes.push(b'"');
                tail
            }
            (b'\\', _) => unescape(after, &mut bytes)?,
            (b'$', [next, ..]) if starts_name(*next) || *next == b'{' => return None,
            (b'{', [b'$', ..]) => return None,
            _ => {
                bytes.push(*first);
                after
            }
        };
    }
    String::from_utf8(bytes).ok()
}

/// Whether a variable's name may start with `byte`.
pub fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii()
}

/// Adds to `bytes` what a backslash before `after` stands for, and gives what follows the escape.
fn unescape<'a>(after: &'a [u8], bytes: &mut Vec<u8>) -> Option<&'a [u8]> {
    let (byte, rest) = match after {
        [b'u', b'{', tail @ ..] => {
            let (code, rest) = number(tail, 16, usize::MAX)?;
            bytes.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).bytes());
            return rest.strip_prefix(b"}");
        }
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => number(&after[1..], 16, 2)?,
        [b'0'..=b'7', ..] => number(after, 8, 3)?,
        _ => match ESCAPES.iter().find(|(letter, _)| after.first() == Some(letter)) {
            Some(&(_, byte)) => (byte.into(), &after[1..]),
            // An unknown escape keeps its backslash, and what follows opens no variable.
            None => {
                bytes.push(b'\\');
                bytes.extend(after.first());
                return Some(after.get(1..).unwrap_or_default());
            }
        },
    };
    bytes.push(u8::try_from(byte).ok()?);
    Some(rest)
}

/// The number in up to `most` digits at the start of `text`, and what follows it.
fn number(text: &[u8], radix: u32, most: usize) -> Option<(u32, &[u8])> {
    let length =
        text.iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix)).count();
    let (digits, rest) = text.split_at(length);
    Some((u32::from_str_radix(std::str::from_utf8(digits).ok()?, radix).ok()?, rest))
}

/// `text` as a literal on one line. It gets single quotes unless `quoting` or a control character
/// asks for double ones.
pub fn quoted(text: &str, quoting: Quoting) -> String {
    if quoting != Quoting::Double && !text.contains(char::is_control) {
        return format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"));
    }
    let mut literal = String::from('"');
    for character in text.chars() {
        match ESCAPES.iter().find(|(_, byte)| char::from(*byte) == character) {
            Some((letter, _)) => literal.extend(['\\', char::from(*letter)]),
            None if character == '"' => literal += "\\\"",
            None if character.is_control() => {
                let _ = write!(literal, r"\u{{{:X}}}", u32::from(character));
            }
            None => literal.push(character),
        }
    }
    literal + "\""
}
