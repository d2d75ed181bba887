//! Finds where JavaScript ends, and whether it can be JavaScript at all, without parsing it.

use super::name_length;
use crate::document::prose::{slice, tail};

/// The words of JavaScript that may stand beside a name with only a space between.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "as", "async", "await", "class", "delete", "function", "in", "instanceof", "new", "typeof",
    "void",
];

/// The length of the braces that `text` starts with, and of the JavaScript between them.
pub fn expression_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        at += tail(text, at).find(['{', '}', '"', '\'', '`', '/'])?;
        match text.as_bytes().get(at) {
            Some(b'{') => depth += 1,
            Some(b'}') if depth <= 1 => return Some(at + 1),
            Some(b'}') => depth -= 1,
            _ => {}
        }
        at += literal_length(text, at).unwrap_or(1);
    }
}

/// The length of the string or the comment of JavaScript at `at`. A quote that follows a letter, or
/// that its line does not close, is taken for an apostrophe in the text of an element.
pub fn literal_length(text: &str, at: usize) -> Option<usize> {
    let (before, rest) = (slice(text, &(0..at)), tail(text, at));
    let quote = match rest.as_bytes() {
        [b'/', b'*', ..] => return Some(rest.find("*/")? + "*/".len()),
        [b'/', b'/', ..] if !before.ends_with(':') => return rest.find(['\n', '}']),
        [b'\'', ..] if before.ends_with(char::is_alphanumeric) => return None,
        [quote @ (b'"' | b'\'' | b'`'), ..] => *quote,
        _ => return None,
    };
    let mut bytes = rest.bytes().enumerate().skip(1);
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' => {
                bytes.next();
            }
            b'\n' if quote != b'`' => break,
            _ if byte == quote => return Some(index + 1),
            _ => {}
        }
    }
    None
}

/// The length of the imports and exports that `text` starts with, which run to the first blank line
/// outside their brackets. `None` if a bracket is never closed.
pub fn module_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            b'{' | b'[' | b'(' => depth += 1,
            b'}' | b']' | b')' => depth = depth.saturating_sub(1),
            b'\n' if depth == 0 && starts_with_blank_line(tail(text, at + 1)) => break,
            _ => {}
        }
        at += if b"\"'`/".contains(byte) { literal_length(text, at).unwrap_or(1) } else { 1 };
    }
    if depth > 0 {
        return None;
    }
    Some(slice(text, &(0..at)).trim_ascii_end().len())
}

/// Tells code from a sentence that happens to start with the same word. An import names its
/// module between quotes.
pub fn is_statement(code: &str) -> bool {
    if code.starts_with("import ") {
        return code.contains(['"', '\'']);
    }
    code.contains(['"', '\'', '=', '{', '(']) || code.starts_with("export default ")
}

/// Whether `code` may be an expression. This knows only the usual slips, none of which can be an
/// expression: words in braces, the tag of a template, JSON, and an operator with nothing beside
/// it.
pub fn may_be_javascript(code: &str) -> bool {
    let is_name = |word: &str| word.chars().all(char::is_alphanumeric) && !KEYWORDS.contains(&word);
    let mut words = code.split_whitespace();
    let starts_with_words = words.next().is_some_and(is_name)
        && words.next().is_some_and(|word| is_name(word.trim_end_matches([',', '.'])));
    let starts_badly = code.starts_with(|c| "%#:\\@?=>&|,;".contains(c))
        || ["{<", "{%", "..."].iter().any(|start| code.starts_with(start));
    let may_end_in_comment = code.contains("//");
    let ends_badly = code.ends_with(|c| ",:;?=&|".contains(c)) && !may_end_in_comment;
    !starts_with_words && !starts_badly && !ends_badly && !starts_with_key(code)
}

/// Whether `code` is the inside of an object, as in `{color: 'red'}`, which lacks its own braces.
fn starts_with_key(code: &str) -> bool {
    let length = if code.starts_with(['"', '\'']) {
        literal_length(code, 0).unwrap_or(0)
    } else {
        name_length(code, "_$")
    };
    length > 0 && tail(code, length).trim_ascii_start().starts_with(':')
}

fn starts_with_blank_line(text: &str) -> bool {
    text.lines().next().is_none_or(|line| line.trim_ascii().is_empty())
}
