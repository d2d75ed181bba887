//! A string as Compose Multiplatform's build reads it.
//!
//! Unlike aapt2 it keeps quotes and white space, drops inline elements, and knows only the escapes
//! `\n`, `\t`, `\uXXXX` and `\\`. So Android's `\'` would show its backslash.

use std::fmt::Write;

use crate::catalog::xml::markup;
use crate::catalog::xml::node::{self, Node};

pub fn decode(element: Node) -> String {
    let text = node::text(element);
    let (mut units, mut rest) = (Vec::new(), text.as_str());
    while let Some((plain, after)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = match after.as_bytes() {
            [b'n', ..] => (b'\n'.into(), 1),
            [b't', ..] => (b'\t'.into(), 1),
            [b'\\', ..] => (b'\\'.into(), 1),
            _ => code_unit(after).map_or((b'\\'.into(), 0), |unit| (unit, "uXXXX".len())),
        };
        units.push(unit);
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}

fn code_unit(escape: &str) -> Option<u16> {
    let digits = escape.strip_prefix('u')?.get(..4).filter(|digits| !digits.starts_with('+'))?;
    u16::from_str_radix(digits, 16).ok()
}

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
