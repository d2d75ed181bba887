//! CPU time and memory of `translate_file` at 30 pages and at 300, against an upstream that answers
//! at once. Each format holds the same words.

use bench::{medians, table};
use host_test::{Client, Stdio, Upstream, command, healthy};
use serde_json::json;
use std::fs;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const ROUNDS: usize = 3;
/// Linux counts CPU time in ticks, of which one short call takes too few to tell.
const CALLS: usize = 5;
const MILLISECONDS_PER_TICK: f64 = 10.0;
/// About 450 words.
const PARAGRAPHS_PER_PAGE: usize = 10;
/// The words before, in and after a bold stretch. `#` becomes the paragraph's number, so that no
/// two sentences are sent as one.
const WORDS: [&str; 3] = [
    "The tenant of flat # pays the rent on the first working day of each month and keeps the rooms \
     clean. The owner of house # must ",
    "not",
    " enter them without notice, except where a fire or a burst pipe leaves no time to ask.",
];

struct Format {
    ending: &'static str,
    /// What stands around the three stretches of `WORDS`.
    paragraph: [&'static str; 4],
    /// The archive's parts, of which the first has `§` for the paragraphs. Markdown has none.
    parts: &'static [[&'static str; 2]],
}

const FORMATS: [Format; 4] = [
    Format { ending: "md", paragraph: ["", "**", "**", "\n\n"], parts: &[] },
    Format {
        ending: "docx",
        paragraph: [
            r#"<w:p w:rsidR="00A1B2C3"><w:pPr><w:jc w:val="both"/></w:pPr><w:r><w:t xml:space="preserve">"#,
            "</w:t></w:r><w:r><w:rPr><w:b/><w:bCs/></w:rPr><w:t>",
            r#"</w:t></w:r><w:r w:rsidR="00D4E5F6"><w:t xml:space="preserve">"#,
            "</w:t></w:r></w:p>",
        ],
        parts: &[
            [
                "word/document.xml",
                r#"<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
                <w:body>§</w:body></w:document>"#,
            ],
            [
                "[Content_Types].xml",
                r#"<Types><Override PartName="/word/document.xml" ContentType=
                "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>"#,
            ],
        ],
    },
    Format {
        ending: "odt",
        paragraph: ["<p>", r#"<span style-name="Strong">"#, "</span>", "</p>"],
        parts: &[
            ["content.xml", r#"<a xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">§</a>"#],
            ["META-INF/manifest.xml", "<manifest/>"],
        ],
    },
    Format {
        ending: "epub",
        paragraph: ["<p>", "<b>", "</b>", "</p>\n"],
        parts: &[
            ["page.xhtml", "<html><body>§</body></html>"],
            ["book.opf", r#"<item href="page.xhtml" media-type="application/xhtml+xml"/>"#],
            [
                "META-INF/container.xml",
                r#"<rootfile full-path="book.opf" media-type="application/oebps-package+xml"/>"#,
            ],
        ],
    },
];

fn main() {
    let upstream = Upstream::start(healthy);
    table(&["Format", "30 pages", "300 pages", "Growth", "Memory, 30", "Memory, 300", "Growth"]);
    for format in &FORMATS {
        let measure = |pages| medians(ROUNDS, || cost(&upstream.url(), format, pages));
        let ([time, memory], [long_time, long_memory]) = (measure(30), measure(300));
        println!(
            "| {} | {time:.0} ms | {long_time:.0} ms | {:.1} | {memory:.1} MB | {long_memory:.1} MB | {:.1} |",
            format.ending,
            long_time / time,
            long_memory / memory
        );
    }
}

/// Milliseconds of CPU time, and megabytes above those of a call on one paragraph.
fn cost(url: &str, format: &Format, pages: usize) -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    let mut client =
        Stdio::start(command(url).arg("--allow-spend").arg("--project").arg(folder.path()));
    let mut translate = |paragraphs: usize| {
        let name = format!("{paragraphs}.{}", format.ending);
        fs::write(folder.path().join(&name), format.file(paragraphs)).unwrap();
        let arguments = json!({ "path": name, "source": "en", "target": "de", "overwrite": true });
        let result = client.call("translate_file", arguments).unwrap();
        let output = fs::read(folder.path().join(result["output"].as_str().unwrap())).unwrap();
        assert_eq!(format.text(output).matches("DE The tenant").count(), paragraphs);
        let process = &client.process;
        [cpu_milliseconds(process.id()), process.memory_kib("VmHWM") as f64 * 1024.0 / 1e6]
    };
    let [idle_time, idle_memory] = translate(1);
    let after_each: [_; CALLS] = std::array::from_fn(|_| translate(pages * PARAGRAPHS_PER_PAGE));
    let ([_, memory], [time, _]) = (after_each[0], after_each[CALLS - 1]);
    [(time - idle_time) / CALLS as f64, memory - idle_memory]
}

/// How long a process has run, in its own code and in the kernel.
fn cpu_milliseconds(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let after_name = status.rsplit(") ").next().unwrap().split(' ');
    let ticks = after_name.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap());
    ticks.sum::<f64>() * MILLISECONDS_PER_TICK
}

impl Format {
    fn file(&self, paragraphs: usize) -> Vec<u8> {
        let [start, bold, plain, end] = self.paragraph;
        let pattern = [start, WORDS[0], bold, WORDS[1], plain, WORDS[2], end].concat();
        let body: String = (0..paragraphs).map(|n| pattern.replace('#', &n.to_string())).collect();
        if self.parts.is_empty() {
            return body.into();
        }
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for [name, xml] in self.parts {
            archive.start_file(name, SimpleFileOptions::default()).unwrap();
            archive.write_all(xml.replace('§', &body).as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    /// The part of `file` that holds the paragraphs.
    fn text(&self, file: Vec<u8>) -> String {
        let Some([name, _]) = self.parts.first() else { return String::from_utf8(file).unwrap() };
        let mut text = String::new();
        let mut archive = ZipArchive::new(Cursor::new(file)).unwrap();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    }
}
