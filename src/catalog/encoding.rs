//! A catalog's bytes and its text. Two formats are older than UTF-8, and may be in a legacy
//! charset.

use std::fmt::Write;

use super::Format;
use super::format::LegacyCharset;
use crate::folder::{Charset, Encoding, FolderError, Inside, Text};

/// The text of a catalog in `format`, or `None` if the file does not exist.
pub fn read_text(
    file: &Inside,
    format: &dyn Format,
    max_bytes: usize,
) -> Result<Option<Text>, FolderError> {
    file.read(max_bytes)?.map(|bytes| decode(format, &bytes, file.as_str())).transpose()
}

fn decode(format: &dyn Format, bytes: &[u8], path: &str) -> Result<Text, FolderError> {
    match legacy_charset_of(format, bytes) {
        Some(charset) => Text::decode_legacy(bytes, charset, path),
        None => Text::decode(bytes, path),
    }
}

fn legacy_charset_of(format: &dyn Format, bytes: &[u8]) -> Option<Charset> {
    if encoding_rs::Encoding::for_bom(bytes).is_some() {
        return None;
    }
    match format.legacy_charset() {
        LegacyCharset::Latin1WithEscapes if str::from_utf8(bytes).is_err() => Some(Charset::Latin1),
        LegacyCharset::Latin1WithEscapes | LegacyCharset::Never => None,
        LegacyCharset::Declared(charset_of) => charset_of(bytes),
    }
}

/// The bytes of `text`, for a catalog in `format` that was read in `encoding`.
pub fn encode(format: &dyn Format, text: &str, encoding: Encoding) -> Vec<u8> {
    match (encoding, format.legacy_charset()) {
        (Encoding::Legacy(_), LegacyCharset::Latin1WithEscapes) => {
            encoding.encode(&escaped_beyond_latin1(text))
        }
        // An edit that the charset cannot hold has declared UTF-8 instead.
        (Encoding::Legacy(_), LegacyCharset::Declared(charset_of)) => {
            charset_of(text.as_bytes()).map_or(Encoding::Utf8, Encoding::Legacy).encode(text)
        }
        _ => encoding.encode(text),
    }
}

fn escaped_beyond_latin1(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) => escaped.push(byte.into()),
            Err(_) => _ = write!(escaped, r"\u{unit:04X}"),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::{decode, encode};
    use crate::catalog::{Edit, File, format};

    /// The bytes after `b` is set to `value`, in a file whose `a` must read as "Grüße".
    fn edited(id: &str, bytes: &[u8], value: &str) -> Vec<u8> {
        let format = format(id).unwrap();
        let decoded = decode(format, bytes, "de").unwrap();
        let file = File { text: &decoded.text, locale: "de", is_source: false };
        assert_eq!(format.read(file).unwrap()[0].value, "Grüße");
        let text = format.write(file, file, &[Edit { key: "b", value: Some(value) }]).unwrap();
        encode(format, &text, decoded.encoding)
    }

    #[test]
    fn latin1_properties_stay_latin1() {
        let bytes = edited("properties", b"a=Gr\xfc\xdfe\n", "é €");
        assert_eq!(bytes, b"a=Gr\xfc\xdfe\nb=\xe9 \\u20AC\n");
    }

    #[test]
    fn a_po_file_keeps_its_charset_while_that_holds_its_text() {
        let po = |charset: &str, a: &[u8], b: &[u8]| {
            let header = format!(
                "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset={charset}\\n\"\n\n"
            );
            [
                header.as_bytes(),
                b"msgid \"a\"\nmsgstr \"",
                a,
                b"\"\n\nmsgid \"b\"\nmsgstr \"",
                b,
                b"\"\n",
            ]
            .concat()
        };
        let old = |charset| po(charset, b"Gr\xfc\xdfe", b"");
        assert_eq!(
            edited("gettext-po", &old("ISO-8859-1"), "é"),
            po("ISO-8859-1", b"Gr\xfc\xdfe", b"\xe9")
        );
        assert_eq!(
            edited("gettext-po", &old("ISO-8859-15"), "€"),
            po("ISO-8859-15", b"Gr\xfc\xdfe", b"\xa4")
        );
        assert_eq!(
            edited("gettext-po", &old("ISO-8859-1"), "€"),
            po("UTF-8", "Grüße".as_bytes(), "€".as_bytes())
        );
    }
}
