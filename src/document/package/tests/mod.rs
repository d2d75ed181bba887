mod epub;
mod opendocument;
mod properties;
mod refusals;
mod sheet;
mod slides;
mod word;

use super::Package;
use crate::message::Layout;
use crate::runtime::Call;
use crate::testing::{FakeHost, settings};
use crate::translate::{Glossary, Job, Translator};
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

type Phrases = &'static [(&'static str, &'static str)];

const DOOR: Phrases = &[("door", "Tür")];

/// The prefixes of Office Open XML, for a root element.
const OOXML: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"
    xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
    xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:wp="wp""#;

fn zipped(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// An Office file from the content of its parts' roots. Each part is named after its content type.
fn ooxml(parts: &[(&str, &str)]) -> Vec<u8> {
    let entry = |(name, _): &(&str, &str)| {
        format!(r#"<Override PartName="/{name}" ContentType="application/vnd.{name}+xml"/>"#)
    };
    let types = format!("<Types>{}</Types>", parts.iter().map(entry).collect::<String>());
    let mut all = vec![("[Content_Types].xml", types)];
    for (name, xml) in parts {
        let root = if name.starts_with("word") { "w:root" } else { "root" };
        all.push((name, format!("<{root} {OOXML}>{xml}</{root}>")));
    }
    zipped(&all)
}

fn part(file: &[u8], name: &str) -> String {
    let mut text = String::new();
    let mut zip = ZipArchive::new(Cursor::new(file)).unwrap();
    zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

/// What the root of a part holds, without the attribute that keeps spaces.
fn content(file: &[u8], name: &str) -> String {
    let text = part(file, name).replace(" xml:space=\"preserve\"", "");
    text[text.find('>').unwrap() + 1..text.rfind('<').unwrap()].into()
}

fn translation(host: &FakeHost, layout: Layout) -> String {
    let (settings, glossary) = (settings(&[]), Glossary::default());
    let job = Job { source: Some("en"), target: "de", glossary: &glossary, alternatives: 0 };
    let outcome = Translator::new(Call::new(host, &settings)).translate(&job, &[layout]);
    outcome.into_whole().unwrap().0.text
}

fn through(host: &FakeHost, file: &[u8], language: &str) -> Vec<u8> {
    let (package, layout) = Package::open(file).unwrap();
    package.write(&translation(host, layout), language).unwrap()
}

/// A model that knows only these phrases.
fn knowing(phrases: Phrases) -> FakeHost {
    FakeHost::translating(|text| {
        phrases.iter().fold(text.into(), |text: String, (from, to)| text.replace(from, to))
    })
}

fn translated(file: &[u8], phrases: Phrases) -> Vec<u8> {
    through(&knowing(phrases), file, "de")
}

/// The texts that the model gets.
fn sent(layout: Layout) -> Vec<String> {
    let host = FakeHost::translating(|text| format!("Ja {text}"));
    translation(&host, layout);
    host.texts_sent()
}

fn sent_of(file: &[u8]) -> Vec<String> {
    sent(Package::open(file).unwrap().1)
}

/// `xml` as it goes in, and as it must come out: `door` becomes `Tür`, and `DOOR` is one that
/// stays.
fn doors(xml: &str) -> [String; 2] {
    [xml.replace("DOOR", "door"), xml.replace("door", "Tür").replace("DOOR", "door")]
}
