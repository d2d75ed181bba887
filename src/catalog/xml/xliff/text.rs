//! The inner XML of a target.
//!
//! A value is stored as it is given. What would not survive that, such as a bare `&`, is stored as
//! a character reference with three digits, `&#038;`. No other writer spells one so, and it is read
//! as the bare character again.

use std::collections::HashSet;
use std::fmt::Write;

use crate::catalog::xml::markup::{self, Piece};
use crate::catalog::xml::node::{self, Node};
use crate::catalog::xml::parse::{self, PREDEFINED_ENTITIES};

const INLINE_ELEMENTS: [&str; 16] = [
    "x", "g", "bx", "ex", "ph", "it", "mrk", "bpt", "ept", "sub", "pc", "sc", "ec", "sm", "em",
    "cp",
];
const SECTIONS: [(&str, &str); 2] = [("<![CDATA[", "]]>"), ("<!--", "-->")];
/// Of `#x0010FFFF;`, with room for more zeros.
const LONGEST_REFERENCE: usize = 16;

pub fn decode(target: Node) -> String {
    let xml = markup::with_line_feeds(node::content(target));
    if xml.trim_ascii().is_empty() {
        return String::new();
    }
    let mut parts = xml.split('&');
    let mut value = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match bare_character(part) {
            Some((character, rest)) => value.extend([character.encode_utf8(&mut [0; 4]), rest]),
            None => value.extend(["&", part]),
        }
    }
    value
}

/// The XML for `value`, whose tags are XLIFF's own or those of `model`. Others are text.
pub fn encode(value: &str, model: Node) -> Result<String, String> {
    markup::check_characters(value)?;
    let inline = model.descendants().skip(1).filter(Node::is_element);
    let names: HashSet<_> = inline.map(node::qualified_name).collect();
    let is_element = |name: &str| names.contains(name) || INLINE_ELEMENTS.contains(&name);
    let pieces = markup::pieces(value, is_element, &SECTIONS);
    let (mut xml, is_blank) = (String::new(), value.trim_ascii().is_empty());
    for piece in &pieces {
        match *piece {
            Piece::Markup(markup) => xml += markup,
            Piece::Text(text) => spell(text, is_blank, &mut xml),
        }
    }
    if pieces.len() > 1 {
        parse::fragment(&xml, model, |written| decode(written) == value)?;
    }
    Ok(xml)
}

fn spell(text: &str, is_blank: bool, xml: &mut String) {
    for (at, character) in text.char_indices() {
        let needs_reference = match character {
            '&' => !starts_with_reference(&text[at + 1..]),
            '>' => xml.ends_with("]]"),
            '<' | '\r' => true,
            _ => is_blank,
        };
        if needs_reference {
            let _ = write!(xml, "&#{:03};", u32::from(character));
        } else {
            xml.push(character);
        }
    }
}

/// The character that `spell` has stored at the start of `after_ampersand`, and what follows it.
fn bare_character(after_ampersand: &str) -> Option<(char, &str)> {
    let (digits, rest) = after_ampersand.strip_prefix('#')?.split_at_checked(3)?;
    let character = char::from(digits.parse::<u8>().ok()?);
    ("&<>\r\n\t ".contains(character) && digits.starts_with('0'))
        .then_some((character, rest.strip_prefix(';')?))
}

fn starts_with_reference(after_ampersand: &str) -> bool {
    let character = || {
        let end = after_ampersand.bytes().take(LONGEST_REFERENCE).position(|byte| byte == b';')?;
        let number = after_ampersand[..end].strip_prefix('#').filter(|it| !it.contains('+'))?;
        char::from_u32(match number.strip_prefix('x') {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => number.parse().ok()?,
        })
    };
    PREDEFINED_ENTITIES.iter().any(|name| after_ampersand.starts_with(name))
        || (character().is_some_and(markup::can_hold) && bare_character(after_ampersand).is_none())
}
