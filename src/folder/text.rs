//! Decodes a file's bytes, and remembers how, so that the file is written back as it was found.

use super::charset::Charset;
use super::error::FolderError;
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

const BOM: &str = "\u{feff}";

/// A file's text, without its byte order mark, and the encoding that it was in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub text: String,
    pub encoding: Encoding,
}

/// How a text is stored. UTF-16 is known by its byte order mark, so it always has one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    Legacy(Charset),
}

impl Text {
    /// Decodes UTF-8, or what a byte order mark announces. `path` names the file in an error.
    pub fn decode(bytes: &[u8], path: &str) -> Result<Self, FolderError> {
        let (encoding, standard) = match encoding_rs::Encoding::for_bom(bytes) {
            Some((found, _)) if found == UTF_16LE => (Encoding::Utf16Le, found),
            Some((found, _)) if found == UTF_16BE => (Encoding::Utf16Be, found),
            Some((found, _)) => (Encoding::Utf8WithBom, found),
            None => (Encoding::Utf8, UTF_8),
        };
        let mut decoder = standard.new_decoder_with_bom_removal();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        match decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 {
            DecoderResult::InputEmpty => Ok(Self { text, encoding }),
            _ => Err(FolderError::Encoding {
                path: path.into(),
                line: 1 + text.matches('\n').count(),
                encoding: standard.name(),
            }),
        }
    }

    /// The text of a file in a legacy `charset`. `path` names the file in an error.
    pub fn decode_legacy(bytes: &[u8], charset: Charset, path: &str) -> Result<Self, FolderError> {
        let text = charset.decode(bytes).ok_or_else(|| {
            let lines = bytes.split(|&byte| byte == b'\n');
            let line = 1 + lines.take_while(|line| charset.decode(line).is_some()).count();
            FolderError::Encoding { path: path.into(), line, encoding: "the charset that it names" }
        })?;
        Ok(Self { text: text.into(), encoding: Encoding::Legacy(charset) })
    }

    /// The bytes of the text, in its encoding.
    pub fn encode(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }
}

impl Encoding {
    /// The bytes of `text`, with the byte order mark if this encoding has one.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || BOM.encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            // Rather than lose a character that it lacks, the file becomes UTF-8.
            Self::Legacy(charset) => charset.encode(text).map_or_else(|| text.into(), Vec::from),
            Self::Utf8WithBom => [BOM, text].concat().into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
