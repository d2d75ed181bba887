//! The hash of a source entry, as verbatra writes it to the lock file.

use crate::catalog::Entry;
use crate::message::Dialect;
use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, is_nfc};

const HEX: &[u8; 16] = b"0123456789abcdef";

/// Sixteen hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hash([u8; 16]);

impl Hash {
    pub fn of_entry(entry: &Entry, dialect: Dialect) -> Self {
        Self::of_value(entry.hashed_value.as_ref().unwrap_or(&entry.value), entry, dialect)
    }

    /// FNV-1a over `[value, description, meaning, isPlural, [placeholders]]` as compact JSON.
    pub fn of_value(value: &str, entry: &Entry, dialect: Dialect) -> Self {
        let mut placeholders = dialect.placeholders(value);
        placeholders.iter_mut().for_each(|token| *token = normalized(token).into_owned());
        placeholders.sort_by(|one, other| one.encode_utf16().cmp(other.encode_utf16()));

        let mut hasher = Fnv::new();
        hasher.text("[");
        for field in [Some(value), entry.description.as_deref(), entry.meaning.as_deref()] {
            match field {
                Some(text) => hasher.json_string(&normalized(text)),
                None => hasher.text("null"),
            }
            hasher.text(",");
        }
        hasher.text(if entry.is_plural { "true,[" } else { "false,[" });
        for (index, token) in placeholders.iter().enumerate() {
            hasher.text(if index == 0 { "" } else { "," });
            hasher.json_string(token);
        }
        hasher.text("]]");
        hasher.finish()
    }

    pub fn of_texts(texts: &[&str]) -> Self {
        let mut hasher = Fnv::new();
        texts.iter().for_each(|text| hasher.json_string(&normalized(text)));
        hasher.finish()
    }

    /// A lock file may hold any string. One that is no hash equals none.
    pub fn written(text: &str) -> Self {
        Self(text.as_bytes().try_into().unwrap_or_default())
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

fn normalized(text: &str) -> Cow<'_, str> {
    if (text.is_ascii() || is_nfc(text)) && !text.contains('\r') {
        return text.into();
    }
    text.nfc().collect::<String>().replace("\r\n", "\n").replace('\r', "\n").into()
}

/// It takes whole UTF-16 units, as JavaScript's strings give them.
struct Fnv(u64);

impl Fnv {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn unit(&mut self, unit: u16) {
        self.0 = (self.0 ^ u64::from(unit)).wrapping_mul(0x0100_0000_01b3);
    }

    fn text(&mut self, text: &str) {
        text.encode_utf16().for_each(|unit| self.unit(unit));
    }

    fn json_string(&mut self, text: &str) {
        self.text("\"");
        for unit in text.encode_utf16() {
            match unit {
                0x22 => self.text("\\\""),
                0x5c => self.text("\\\\"),
                0x08 => self.text("\\b"),
                0x09 => self.text("\\t"),
                0x0a => self.text("\\n"),
                0x0c => self.text("\\f"),
                ..0x20 => self.text(&format!("\\u{unit:04x}")),
                _ => self.unit(unit),
            }
        }
        self.text("\"");
    }

    fn finish(self) -> Hash {
        Hash(std::array::from_fn(|digit| HEX[(self.0 >> (60 - 4 * digit)) as usize & 0xf]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_verbatras_hashes() {
        let hash = |value: &str, description: Option<&str>, meaning: Option<&str>, is_plural| {
            let (description, meaning) = (description.map(Into::into), meaning.map(Into::into));
            let entry =
                Entry { value: value.into(), description, meaning, is_plural, ..Entry::default() };
            let dialect = if value.contains('%') { Dialect::Gettext } else { Dialect::I18next };
            Hash::of_entry(&entry, dialect).as_str().to_owned()
        };
        assert_eq!(hash("Save", None, None, false), "0cbe00509526ec63");
        assert_eq!(hash("Hi {{name}}, {{count}} new", None, None, true), "4c6181af45dd6c56");
        assert_eq!(hash("Cafe\u{301}\r\n\"ok\"", Some("Menu"), None, false), "b8ee63c9061cf8e3");
        assert_eq!(hash("日本語 😀 %d", None, Some("%d files"), true), "9942631e1055382a");
    }
}
