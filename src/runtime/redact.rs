//! Keeps secrets out of replies and logs, and leaves users' text whole.
//!
//! A secret such as `9f2c-41d7-b3` is hidden wherever it stands. One such as `test` is also a word
//! of users' text, where hiding it would both damage the text and give the secret away. It is
//! hidden only as a whole word, and only where LibreTranslate may be repeating it.

use super::Settings;
pub use super::key_shapes::REDACTED;
use super::key_shapes::key_shapes;
use serde_json::Value;
use std::borrow::Cow;
use std::ops::Range;

/// Few words of any language are longer.
const MAX_WORD_CHARS: usize = 15;
/// Years, prices and postcodes are no longer.
const MAX_NUMBER_CHARS: usize = 7;
/// Anything this short turns up in ordinary text by chance.
const MAX_CHANCE_CHARS: usize = 3;

/// Replaces the configured secrets, and anything shaped like another service's key.
pub struct Redactor<'a> {
    secrets: Vec<&'a str>,
    /// Sorted, to be searched.
    spared_shapes: Vec<&'a str>,
}

impl<'a> Redactor<'a> {
    /// For the log, and for words that may come from LibreTranslate.
    pub fn new(settings: &'a Settings) -> Self {
        let secrets = settings.secrets.iter().map(String::as_str).collect();
        Self { secrets, spared_shapes: Vec::new() }
    }

    /// For text from users' files, in which an ordinary word is only a word.
    pub fn for_users_text(settings: &'a Settings) -> Self {
        let mut redactor = Self::new(settings);
        redactor.secrets.retain(|secret| !is_ordinary(secret));
        redactor
    }

    /// Spares the key shapes and ordinary words in `texts`, which the caller wrote and so knows.
    pub fn spare(&mut self, texts: &[&'a str]) {
        for text in texts {
            self.spared_shapes.extend(key_shapes(text).into_iter().map(|range| &text[range]));
        }
        self.spared_shapes.sort_unstable();
        self.secrets.retain(|secret| {
            let holds_it = |text: &&str| text.to_lowercase().contains(&secret.to_lowercase());
            !(is_ordinary(secret) && texts.iter().any(holds_it))
        });
    }

    /// `text` with [`REDACTED`] in place of each secret.
    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut found = key_shapes(text);
        found.retain(|range| self.spared_shapes.binary_search(&&text[range.clone()]).is_err());
        for secret in &self.secrets {
            let matches = text.match_indices(secret).map(|(at, _)| at..at + secret.len());
            found.extend(matches.filter(|range| !is_ordinary(secret) || is_word(text, range)));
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

/// Whether `secret` could be a word or a number of anyone's text.
fn is_ordinary(secret: &str) -> bool {
    let longest = if secret.chars().all(char::is_alphabetic) {
        MAX_WORD_CHARS
    } else if secret.chars().all(|c| c.is_ascii_digit()) {
        MAX_NUMBER_CHARS
    } else {
        MAX_CHANCE_CHARS
    };
    secret.chars().count() <= longest
}

fn is_word(text: &str, range: &Range<usize>) -> bool {
    !text[..range.start].ends_with(char::is_alphanumeric)
        && !text[range.end..].starts_with(char::is_alphanumeric)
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
        let keys = format!("sk-12345678 sk-ant-api03-Zk3v9QmW AIza{} {uuid}:fx", "x".repeat(35));
        let harmless = format!("{uuid} task-management sk-language-name sk-step-1-title");
        assert_eq!(Redactor::new(&settings).text(&keys), [REDACTED; 4].join(" "));
        assert_eq!(Redactor::new(&settings).text(&harmless), harmless);
    }

    #[test]
    fn spares_the_callers_own_key_shapes_but_never_our_secrets() {
        let settings = settings(&[("LIBRETRANSLATE_API_KEY", "sk-ours-12345")]);
        let mut redactor = Redactor::new(&settings);
        redactor.spare(&["sk-example11 sk-ours-12345"]);
        let safe = redactor.text("sk-example11 sk-ours-12345 sk-someone22");
        assert_eq!(safe, "sk-example11 [REDACTED] [REDACTED]");
    }

    #[test]
    fn a_secret_that_is_a_word_is_hidden_only_where_it_may_be_the_secret() {
        let settings = settings(&[("LIBRETRANSLATE_API_KEY", "test")]);
        let text = "The latest test";
        let mut redactor = Redactor::new(&settings);
        assert_eq!(redactor.text(text), "The latest [REDACTED]");
        assert_eq!(Redactor::for_users_text(&settings).text(text), text);
        redactor.spare(&["Der neueste Test"]);
        assert_eq!(redactor.text(text), text);
    }
}
