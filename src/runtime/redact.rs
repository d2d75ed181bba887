//! Keeps secrets out of results and logs.

use super::Settings;
use serde_json::Value;
use std::borrow::Cow;
use std::ops::Range;

pub const REDACTED: &str = "[REDACTED]";

pub struct Redactor<'a> {
    secrets: &'a [String],
    own_texts: Vec<&'a str>,
}

impl<'a> Redactor<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { secrets: &settings.secrets, own_texts: Vec::new() }
    }

    /// Spares the key-shaped values in text that the caller passed in to be translated.
    pub fn sparing(self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let shapes = |text: &'a str| key_shapes(text).into_iter().map(move |range| &text[range]);
        let mut own_texts: Vec<_> = texts.into_iter().flat_map(shapes).collect();
        own_texts.sort_unstable();
        Self { own_texts, ..self }
    }

    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut found = key_shapes(text);
        found.retain(|range| self.own_texts.binary_search(&&text[range.clone()]).is_err());
        for secret in self.secrets {
            found.extend(text.match_indices(secret).map(|(at, _)| at..at + secret.len()));
        }
        if found.is_empty() {
            return text.into();
        }
        found.sort_by_key(|range| range.start);
        let (mut safe, mut copied) = (String::new(), 0);
        for range in found {
            if range.start >= copied {
                safe += &text[copied..range.start];
                safe += REDACTED;
            }
            copied = copied.max(range.end);
        }
        (safe + &text[copied..]).into()
    }

    /// Redacts every string in `value`. Field names are ours, and stay.
    pub fn value(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                if let Cow::Owned(safe) = self.text(text) {
                    *text = safe;
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.value(field)),
            _ => {}
        }
    }
}

/// Where `text` holds something shaped like a key of OpenAI, Anthropic, Google or DeepL.
pub fn key_shapes(text: &str) -> Vec<Range<usize>> {
    const SK_MIN_LEN: usize = "sk-".len() + 8;
    const GOOGLE_LEN: usize = "AIza".len() + 35;
    const UUID_LEN: usize = 36;
    let bytes = text.as_bytes();
    let in_key = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let run = |at: usize, most: usize| bytes[at..].iter().take(most).take_while(in_key).count();
    let is_uuid = |candidate: &[u8]| {
        let dash_at = |index| [8, 13, 18, 23].contains(&index);
        let fits = |(index, byte): (usize, &u8)| match dash_at(index) {
            true => *byte == b'-',
            false => byte.is_ascii_hexdigit(),
        };
        candidate.iter().enumerate().all(fits)
    };

    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(next) = bytes[at..].iter().position(|byte| matches!(byte, b's' | b'A' | b':')) {
        at += next;
        let rest = &bytes[at..];
        let starts_word =
            || at == 0 || !(bytes[at - 1].is_ascii_alphanumeric() || bytes[at - 1] == b'_');
        let range = match rest {
            [b's', b'k', b'-', ..] if starts_word() && run(at, SK_MIN_LEN) == SK_MIN_LEN => {
                at..at + run(at, usize::MAX)
            }
            [b'A', b'I', b'z', b'a', ..] if run(at, GOOGLE_LEN) == GOOGLE_LEN => {
                at..at + GOOGLE_LEN
            }
            [b':', b'f', b'x', ..] if at >= UUID_LEN && is_uuid(&bytes[at - UUID_LEN..at]) => {
                at - UUID_LEN..at + ":fx".len()
            }
            _ => {
                at += 1;
                continue;
            }
        };
        at = range.end;
        found.push(range);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::settings;

    #[test]
    fn hides_configured_secrets_even_where_they_overlap() {
        let settings = settings(&[
            ("LIBRETRANSLATE_API_KEY", "abc-def"),
            ("AUTH_TOKEN", "def-ghi"),
            ("LIBRETRANSLATE_URL", "https://ann:p%40ssword@lt.example"),
        ]);
        let safe = Redactor::new(&settings).text("abc-def-ghi, p@ssword and p%40ssword in Cannes");
        assert_eq!(safe, "[REDACTED], [REDACTED] and [REDACTED] in Cannes");
    }

    #[test]
    fn hides_key_shapes_but_no_bare_uuid_and_no_ordinary_word() {
        let settings = settings(&[]);
        let uuid = "123e4567-e89b-12d3-a456-426614174000";
        let text = format!("sk-12345678 AIza{} {uuid}:fx {uuid} task-management", "x".repeat(35));
        let expected = format!("[REDACTED] [REDACTED] [REDACTED] {uuid} task-management");
        assert_eq!(Redactor::new(&settings).text(&text), expected);
    }

    #[test]
    fn spares_the_callers_own_key_shapes_but_never_our_secrets() {
        let settings = settings(&[("LIBRETRANSLATE_API_KEY", "sk-ours-12345")]);
        let redactor = Redactor::new(&settings).sparing(["sk-example-1 sk-ours-12345"]);
        let safe = redactor.text("sk-example-1 sk-ours-12345 sk-someone-else");
        assert_eq!(safe, "sk-example-1 [REDACTED] [REDACTED]");
    }
}
