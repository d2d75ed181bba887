//! A string as Compose Multiplatform's build reads it.
//!
//! Unlike aapt2 it keeps quotes and white space, drops inline elements, and knows only the escapes
//! `\n`, `\t`, `\uXXXX` and `\\`. So Android's `\'` would show its backslash.

use std::fmt::Write;

use crate::catalog::utf16::{Utf16Builder, code_unit};
use crate::catalog::xml::markup;
use crate::catalog::xml::node::{self, XmlNode};

/// The text that an app shows for `element`.
pub fn decode(element: XmlNode) -> String {
    let text = node::text(element);
    let mut value = Utf16Builder::default();
    let mut rest = text.as_str();
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        rest = unescape(escape, &mut value);
    }
    value.push_str(rest);
    value.finish()
}

/// Appends what a backslash before `escape` stands for, and gives what follows the escape.
fn unescape<'a>(escape: &'a str, value: &mut Utf16Builder) -> &'a str {
    if let Some((digits, rest)) = escape.strip_prefix('u').and_then(|it| it.split_at_checked(4))
        && let Some(unit) = code_unit(digits.chars())
    {
        value.push_unit(unit);
        return rest;
    }
    let (character, rest) = match escape.as_bytes().first() {
        Some(b'n') => ('\n', &escape[1..]),
        Some(b't') => ('\t', &escape[1..]),
        Some(b'\\') => ('\\', &escape[1..]),
        _ => ('\\', escape),
    };
    value.push(character);
    rest
}

/// The XML that [`decode`] reads as `value`.
pub fn encode(value: &str) -> String {
    let mut text = String::new();
    for character in value.chars() {
        match character {
            '\\' => text += r"\\",
            '\n' => text += r"\n",
            '\t' => text += r"\t",
            _ if markup::can_hold(character) => text.push(character),
            _ => {
                let _ = write!(text, r"\u{:04X}", u32::from(character));
            }
        }
    }
    markup::escape(&text)
}
