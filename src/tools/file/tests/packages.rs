use super::{Project, marking};
use serde_json::json;
use std::io::{Cursor, Read, Write};
use std::time::Duration;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

fn odt(paragraphs: &str) -> Vec<u8> {
    let content = format!(
        r#"<a xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
        xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:language>en</dc:language>{paragraphs}</a>"#
    );
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)] {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(xml.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn content(file: Vec<u8>) -> String {
    let mut text = String::new();
    let mut archive = ZipArchive::new(Cursor::new(file)).unwrap();
    archive.by_name("content.xml").unwrap().read_to_string(&mut text).unwrap();
    text
}

#[test]
fn the_glossary_applies_and_the_language_is_declared() {
    let project = Project::with(&[("a.ODT", &odt("<p>Open the door now.</p>"))]);
    let glossary = json!([{ "term": "door", "translation": "Pforte" }]);
    let result = project.call(&marking(), json!({ "path": "a.ODT", "glossary": glossary }));
    assert_eq!(result.unwrap()["output"], "a.de.ODT");
    let expected = "<dc:language>de-DE</dc:language><p>DE Open the Pforte now.</p></a>";
    assert!(content(project.read("a.de.ODT")).ends_with(expected));
}

#[test]
fn a_long_document_is_finished_over_several_calls() {
    let paragraphs: String =
        (0..150).map(|n| format!("<p>This is line {n} of many.</p>")).collect();
    let project = Project::with(&[("a.odt", &odt(&paragraphs))]);
    let slow = || marking().with_latency(Duration::from_secs(20));
    let mut calls = 1;
    while let Err(failure) = project.call(&slow(), json!({ "path": "a.odt" })) {
        assert_eq!(failure.code, "TIMEOUT");
        assert!(!project.path("a.de.odt").exists());
        calls += 1;
        assert!(calls < 100);
    }
    assert!(calls > 1);
    assert_eq!(content(project.read("a.de.odt")).matches("<p>DE This is line").count(), 150);
}

#[test]
fn a_file_that_cannot_be_read_is_refused_before_any_request() {
    let old = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
    let project = Project::with(&[("a.doc", old), ("a.docx", b"PK and no more")]);
    assert_eq!(project.refusal(json!({ "path": "a.docx" })), "DAMAGED_FILE");
    let failure = project.call(&marking(), json!({ "path": "a.doc" })).unwrap_err();
    assert_eq!(failure.code, "UNSUPPORTED_FILE");
    assert!(failure.error.starts_with("a.doc: It is in the old binary format"), "{failure:?}");
}
