//! verbatra's hash function, and the form in which its files hold a hash.

use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, is_nfc};

const HEX: &[u8; 16] = b"0123456789abcdef";

/// Sixteen hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VerbatraHash([u8; 16]);

impl VerbatraHash {
    /// The hash that version 1 of the run status has for a value.
    pub fn of_texts(texts: &[&str]) -> Self {
        let mut hasher = Fnv::new();
        for text in texts {
            hasher.json_string(&normalized(text));
        }
        hasher.finish()
    }

    /// The hash that a file has as `text`. A file may hold any string, and one that is no hash
    /// equals none.
    pub fn written(text: &str) -> Self {
        Self(text.as_bytes().try_into().unwrap_or_default())
    }

    /// Its digits.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

/// `text` in NFC, with LF for each line end.
pub fn normalized(text: &str) -> Cow<'_, str> {
    if (text.is_ascii() || is_nfc(text)) && !text.contains('\r') {
        return text.into();
    }
    text.nfc().collect::<String>().replace("\r\n", "\n").replace('\r', "\n").into()
}

/// FNV-1a. It takes whole UTF-16 units, as JavaScript's strings give them.
pub struct Fnv(u64);

impl Fnv {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn unit(&mut self, unit: u16) {
        self.0 = (self.0 ^ u64::from(unit)).wrapping_mul(0x0100_0000_01b3);
    }

    pub fn text(&mut self, text: &str) {
        for unit in text.encode_utf16() {
            self.unit(unit);
        }
    }

    /// Adds `text` as `JSON.stringify` would write it.
    pub fn json_string(&mut self, text: &str) {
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

    pub fn finish(self) -> VerbatraHash {
        VerbatraHash(std::array::from_fn(|digit| HEX[(self.0 >> (60 - 4 * digit)) as usize & 0xf]))
    }
}
