//! Recognises the API keys of other services by their shape.

use std::ops::Range;

/// What stands in place of a secret.
pub const REDACTED: &str = "[REDACTED]";

/// A run of letters and digits this long, with a digit in it, is no word.
const MIN_RANDOM_CHARS: usize = 8;
/// Nor is a run of letters this long.
const MIN_RANDOM_LETTERS: usize = 20;
const GOOGLE_KEY_LEN: usize = "AIza".len() + 35;
const UUID_LEN: usize = 36;
const DEEPL_SUFFIX: &str = ":fx";

/// Where `text` holds something shaped like a key of OpenAI, Anthropic, Google or DeepL.
pub fn key_shapes(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(next) = bytes[at..].iter().position(|byte| matches!(byte, b's' | b'A' | b':')) {
        at += next;
        at = match &bytes[at..] {
            rest @ [b's', b'k', b'-', ..] if starts_word(bytes, at) => {
                let end = at + rest.iter().take_while(|byte| is_key_byte(byte)).count();
                if text[at..end].split(['-', '_']).any(looks_random) {
                    found.push(at..end);
                }
                end
            }
            rest @ [b'A', b'I', b'z', b'a', ..] if starts_with_google_key(rest) => {
                found.push(at..at + GOOGLE_KEY_LEN);
                at + GOOGLE_KEY_LEN
            }
            [b':', b'f', b'x', ..] if ends_with_uuid(&bytes[..at]) => {
                found.push(at - UUID_LEN..at + DEEPL_SUFFIX.len());
                at + DEEPL_SUFFIX.len()
            }
            _ => at + 1,
        };
    }
    found
}

fn is_key_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-".contains(byte)
}

fn starts_word(bytes: &[u8], at: usize) -> bool {
    bytes[..at].last().is_none_or(|before| !before.is_ascii_alphanumeric() && *before != b'_')
}

/// Tells a key from a name such as `sk-language-name`, where `sk` is Slovak.
fn looks_random(part: &str) -> bool {
    let has_digit = part.contains(|c: char| c.is_ascii_digit());
    part.len() >= if has_digit { MIN_RANDOM_CHARS } else { MIN_RANDOM_LETTERS }
}

fn starts_with_google_key(bytes: &[u8]) -> bool {
    bytes.get(..GOOGLE_KEY_LEN).is_some_and(|key| key.iter().all(is_key_byte))
}

fn ends_with_uuid(bytes: &[u8]) -> bool {
    let fits = |(index, byte): (usize, &u8)| match index {
        8 | 13 | 18 | 23 => *byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    };
    bytes.last_chunk::<UUID_LEN>().is_some_and(|uuid| uuid.iter().enumerate().all(fits))
}
