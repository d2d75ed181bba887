//! HTML's entities in the source of a paragraph, such as `&amp;` and `&#233;`.

use super::item::{ItemKind, ProseItem};
use crate::message::{Role, entity};

/// The length of `CounterClockwiseContourIntegral`, HTML's longest name.
const MAX_NAME_BYTES: usize = 31;

/// What looks like an entity at the start of `text`, with its semicolon if it has one.
pub fn candidate(text: &str) -> Option<&str> {
    let name = text.strip_prefix("&#").or_else(|| text.strip_prefix('&'))?;
    let length = name.bytes().take(MAX_NAME_BYTES).take_while(u8::is_ascii_alphanumeric).count();
    if length == 0 {
        return None;
    }
    let has_semicolon = name.as_bytes().get(length) == Some(&b';');
    text.get(..text.len() - name.len() + length + usize::from(has_semicolon))
}

/// The entity at the start of `text`, which stands at the offset `start` of its document.
pub fn read(text: &str, start: usize, needs_semicolon: bool) -> Option<ProseItem> {
    let written = candidate(text)?;
    let has_semicolon = written.ends_with(';');
    if needs_semicolon && !has_semicolon {
        return None;
    }
    let kind = match entity::decode_like_browser(written) {
        Some(character) => ItemKind::Spelled(character),
        // A few stand for two characters. An unknown name may be one that an XML doctype declares.
        None if has_semicolon => ItemKind::Token(Role::Word),
        None => return None,
    };
    Some(ProseItem::new(start..start + written.len(), kind))
}
