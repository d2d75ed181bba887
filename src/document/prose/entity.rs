use super::Sort;
use crate::message::Role;
use html5gum::{Token, Tokenizer};

/// The length of `CounterClockwiseContourIntegral`, HTML's longest name.
const MAX_NAME_BYTES: usize = 31;

/// The length of what looks like an entity at the start of `text`, and whether a semicolon ends it.
pub fn shape(text: &str) -> Option<(usize, bool)> {
    let name = text.strip_prefix("&#").or_else(|| text.strip_prefix('&'))?;
    let length = name.bytes().take(MAX_NAME_BYTES).take_while(u8::is_ascii_alphanumeric).count();
    let is_closed = name.as_bytes().get(length) == Some(&b';');
    (length > 0).then_some((text.len() - name.len() + length + usize::from(is_closed), is_closed))
}

/// The entity at the start of `text`, and its length.
pub fn read(text: &str, needs_semicolon: bool) -> Option<(Sort, usize)> {
    let (length, is_closed) = shape(text)?;
    if needs_semicolon && !is_closed {
        return None;
    }
    let bytes = Tokenizer::new(text.get(..length)?).flatten().find_map(|token| match token {
        Token::String(decoded) => Some(decoded.value.0),
        _ => None,
    })?;
    let decoded = String::from_utf8(bytes).ok()?;
    let mut chars = decoded.chars();
    match (chars.next()?, chars.next()) {
        (c, None) => Some((Sort::Spelled(c), length)),
        // A few stand for two characters. An unknown name may be one that an XML doctype declares.
        _ => is_closed.then_some((Sort::Token(Role::Word), length)),
    }
}
