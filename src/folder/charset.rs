//! Charsets of one byte a character, which some old catalogs are in.

use std::borrow::Cow;

use encoding_rs::{Encoding, WINDOWS_1252, WINDOWS_1254, mem};

/// A charset of one byte a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charset {
    /// ISO-8859-1 itself. Browsers, and so encoding_rs, take that name for windows-1252.
    Latin1,
    Other(&'static Encoding),
}

impl Charset {
    /// The charset that a file calls `name`. It is `None` for ASCII, and for a name that is unknown
    /// or means several bytes a character.
    pub fn named(name: &str) -> Option<Self> {
        let encoding = Encoding::for_label(name.as_bytes()).filter(|it| it.is_single_byte())?;
        if name.to_ascii_uppercase().ends_with("ASCII") {
            None
        } else if encoding == WINDOWS_1252 && !name.ends_with("1252") {
            Some(Self::Latin1)
        } else if encoding == WINDOWS_1254 && !name.ends_with("1254") {
            // ISO-8859-9 lacks some of the characters that encoding_rs would write for it.
            None
        } else {
            Some(Self::Other(encoding))
        }
    }

    /// Whether it has all the characters of `text`.
    pub fn can_hold(self, text: &str) -> bool {
        self.encode(text).is_some()
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        match self {
            Self::Latin1 => Some(mem::decode_latin1(bytes)),
            Self::Other(encoding) => {
                encoding.decode_without_bom_handling_and_without_replacement(bytes)
            }
        }
    }

    pub(super) fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Latin1 if mem::is_str_latin1(text) => Some(mem::encode_latin1_lossy(text)),
            Self::Latin1 => None,
            Self::Other(encoding) => {
                let (bytes, _, has_unmappable) = encoding.encode(text);
                if has_unmappable { None } else { Some(bytes) }
            }
        }
    }
}
