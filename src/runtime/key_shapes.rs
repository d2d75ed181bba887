//! Recognises the API keys of other services by their shape.

use memchr::memchr3;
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
    let mut found = Vec::new();
    let mut searched = 0;
    // Each shape is found by its rarest sign, so that most texts are passed over at once.
    while let Some(distance) = memchr3(b'-', b'z', b':', &bytes[searched..]) {
        let at = searched + distance;
        searched = at + 1;
        match bytes.split_at(at) {
            ([before @ .., b's', b'k'], [b'-', rest @ ..]) if !ends_in_word(before) => {
                searched += rest.iter().take_while(|byte| is_key_byte(byte)).count();
                if text[at..searched].split(['-', '_']).any(looks_random) {
                    found.push(before.len()..searched);
                }
            }
            ([before @ .., b'A', b'I'], [b'z', b'a', ..])
                if starts_with_google_key(&bytes[before.len()..]) =>
            {
                searched = before.len() + GOOGLE_KEY_LEN;
                found.push(before.len()..searched);
            }
            (before, [b':', b'f', b'x', ..]) if ends_with_uuid(before) => {
                found.push(at - UUID_LEN..at + DEEPL_SUFFIX.len());
            }
            _ => {}
        }
    }
    found
}

fn is_key_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-".contains(byte)
}

fn ends_in_word(bytes: &[u8]) -> bool {
    bytes.last().is_some_and(|last| last.is_ascii_alphanumeric() || *last == b'_')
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
