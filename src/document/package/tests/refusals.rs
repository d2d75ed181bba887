use super::epub::book;
use super::word::{MAIN, docx};
use super::*;
use crate::document::MAX_DEPTH;
use crate::document::package::archive::MAX_PARTS;
use crate::document::package::paragraph::MAX_PARAGRAPH_BYTES;
use crate::runtime::Coded;

const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";

#[track_caller]
fn assert_refused(file: &[u8], code: &str, cause: &str) {
    let error = Package::open(file).err().unwrap();
    assert_eq!(error.code(), code, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

/// A small document with other bytes at `offset` of its last entry in the directory.
fn with_directory_field(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = docx("[A door]");
    let at = memchr::memmem::rfind(&file, DIRECTORY_ENTRY).unwrap() + offset;
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn other_formats_are_named() {
    let compound = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec();
    assert_refused(&compound, "UNSUPPORTED_FILE", "Office 97-2003");
    assert_refused(b"", "DAMAGED_FILE", "empty");
    assert_refused(b"{\\rtf1 A door}", "DAMAGED_FILE", "not a zip archive");
    assert_refused(&zipped(&[("a.txt", "A door")]), "UNSUPPORTED_FILE", "holds no Word");
}

#[test]
fn encryption_is_named() {
    let mut compound = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec();
    compound.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    let manifest = [("META-INF/manifest.xml", "<manifest><encryption-data/></manifest>")];
    for file in [compound, zipped(&manifest), with_directory_field(8, &[1])] {
        assert_refused(&file, "ENCRYPTED_FILE", "password");
    }
    let drm =
        [("META-INF/encryption.xml", r#"<e><CipherReference URI="text/one%20page.xhtml"/></e>"#)];
    assert_refused(&book("\u{1}", &drm), "ENCRYPTED_FILE", "DRM");
}

#[test]
fn damage_is_named() {
    let whole = docx("[A door]");
    assert_refused(&whole[..whole.len() - 30], "DAMAGED_FILE", "cut short");
    assert_refused(&with_directory_field(16, b"crc!"), "DAMAGED_FILE", MAIN);
    assert_refused(&with_directory_field(24, &9_u32.to_le_bytes()), "DAMAGED_FILE", MAIN);
    assert_refused(&docx("[A door"), "DAMAGED_FILE", "not well-formed XML");
    assert_refused(&book("<html><p>A door</html>", &[]), "DAMAGED_FILE", "one page.xhtml");
}

#[test]
fn no_entity_is_expanded() {
    let manifest = r#"<!DOCTYPE a [<!ENTITY b SYSTEM "b.txt">]><a>&b;</a>"#;
    assert_refused(
        &zipped(&[("META-INF/manifest.xml", manifest)]),
        "INVALID_STRUCTURE",
        "entities",
    );
    let page =
        r#"<!DOCTYPE html [<!ENTITY b SYSTEM "b.txt">]><html lang="de"><p>A door &b;</p></html>"#;
    let file = translated(&book(page, &[("text/b.txt", "secret")]), DOOR);
    assert_eq!(part(&file, "text/one page.xhtml"), page.replace("door", "Tür"));
}

#[test]
fn limits_are_stated() {
    let too_large = |file: &[u8], cause| assert_refused(file, "INPUT_TOO_LARGE", cause);
    too_large(&with_directory_field(24, &(1_u32 << 30).to_le_bytes()), "bytes when unpacked");
    too_large(&with_directory_field(24, &(1_u32 << 26).to_le_bytes()), "200 times its own size");
    too_large(&DIRECTORY_ENTRY.repeat(MAX_PARTS + 1), "10000 parts");
    too_large(&docx(&format!("[{}]", "a".repeat(MAX_PARAGRAPH_BYTES + 1))), "in one paragraph");
    let attributes: String = (0..300).map(|n| format!(" a{n}=''")).collect();
    too_large(&docx(&format!("<a{attributes}/>")), "attributes");
    let boxes = "[A door]<w:r><w:pict><w:p>".repeat(9) + &"</w:p></w:pict></w:r>".repeat(9);
    too_large(&docx(&boxes), "paragraphs inside one another");
    let deep = "<w:ins>".repeat(MAX_DEPTH) + &"</w:ins>".repeat(MAX_DEPTH);
    assert_refused(&docx(&deep), "MAX_DEPTH_EXCEEDED", MAIN);
}

#[test]
fn a_translation_that_is_not_well_formed_is_never_written() {
    for file in
        [docx("[A door]"), book("<html><p>A door</p></html>", &[]), super::opendocument::odt("")]
    {
        let (package, layout) = Package::open(&file).unwrap();
        let error = package.write(&layout.original().replace("door", "<"), "de").unwrap_err();
        assert!(error.to_string().contains("none was written"), "{error}");
    }
}
