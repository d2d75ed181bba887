//! HTML's entities, such as `&amp;` and `&#233;`.

use html5gum::{Token, Tokenizer};

/// Longer than the longest entity that HTML names.
const MAX_ENTITY_BYTES: usize = 40;

/// The one character that all of `written` stands for, if it is an entity.
pub fn decode(written: &str) -> Option<char> {
    if written.ends_with(';') { decode_like_browser(written) } else { None }
}

/// As `decode`, but numbers and the oldest names need no semicolon.
pub fn decode_like_browser(written: &str) -> Option<char> {
    let is_entity = written.starts_with('&') && (2..=MAX_ENTITY_BYTES).contains(&written.len());
    if !is_entity {
        return None;
    }
    // A missing semicolon is reported as an error before the text.
    let decoded = Tokenizer::new(written).flatten().find_map(|token| match token {
        Token::String(decoded) => Some(decoded.value.0),
        _ => None,
    })?;
    String::from_utf8(decoded).ok()?.parse().ok()
}
