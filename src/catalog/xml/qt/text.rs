//! Text as Qt's tools store it in an element.

use std::fmt::Write;

use crate::catalog::xml::markup;
use crate::catalog::xml::node::{self, XmlNode};

/// The text of `element`. A character that XML cannot hold is a `<byte value="x1b"/>`.
pub fn decode(element: XmlNode) -> String {
    let mut text = String::new();
    for child in element.children() {
        if child.is_text() {
            text += child.text().unwrap_or_default();
        } else if node::name(child) == "byte" {
            text.extend(child.attribute("value").and_then(character_of));
        }
    }
    text
}

fn character_of(value: &str) -> Option<char> {
    let code = match value.strip_prefix('x') {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => value.parse(),
    };
    char::from_u32(code.ok()?)
}

/// The XML for `text`. Quotes are escaped as lupdate escapes them, so that its next run changes
/// nothing.
pub fn encode(text: &str) -> String {
    let mut xml = String::new();
    for character in markup::escape(text).chars() {
        match character {
            '"' => xml += "&quot;",
            '\'' => xml += "&apos;",
            _ if markup::can_hold(character) => xml.push(character),
            _ => {
                let _ = write!(xml, "<byte value=\"x{:x}\"/>", u32::from(character));
            }
        }
    }
    xml
}
