use crate::folder::Encoding;
use crate::runtime::Failure;
use crate::testing::{FakeHost, answer, settings};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
            fs::write(project.path(name), bytes).unwrap();
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    fn call(&self, host: &FakeHost, mut arguments: Value) -> Result<Value, Failure> {
        arguments["source"] = "en".into();
        arguments.as_object_mut().unwrap().entry("target").or_insert("de".into());
        let folder = self.0.path().to_str().unwrap();
        let settings = settings(&[("PROJECT_DIR", folder), ("ALLOW_SPEND", "1")]);
        host.call_tool(&settings, "translate_file", arguments)
    }

    fn refusal(&self, arguments: Value) -> &'static str {
        let (host, count) = (german(), self.count());
        let failure = self.call(&host, arguments).unwrap_err();
        assert!(host.seen.borrow().is_empty(), "{failure:?}");
        assert_eq!(self.count(), count);
        failure.code
    }
}

fn german() -> FakeHost {
    FakeHost::translating(|text| text.replace("The door", "Die Tür"))
}

#[test]
fn the_translation_keeps_the_encoding_and_the_line_ends() {
    use Encoding::*;
    for encoding in [Utf8, Utf8WithBom, Utf16Le, Utf16Be] {
        let source = encoding.encode("# The door\r\n\r\n    The door\r\n");
        let project = Project::with(&[("docs/a.b.MD", &source)]);
        let result = project.call(&german(), json!({ "path": "docs/a.b.MD" }));
        assert_eq!(result.unwrap(), json!({ "output": "docs/a.b.de.MD" }));
        let expected = encoding.encode("# Die Tür\r\n\r\n    The door\r\n");
        assert_eq!(project.read("docs/a.b.de.MD"), expected);
        assert_eq!(project.read("docs/a.b.MD"), source);
    }
}

#[test]
fn links_to_a_translated_heading_are_reported() {
    let text = b"[1](#the-door-2) [2](#same) [3](#own)\n# The door `2`!\n# Same\n# The door {#own}";
    let result = Project::with(&[("a.md", text)]).call(&german(), json!({ "path": "a.md" }));
    let warnings = &result.unwrap()["warnings"];
    assert_eq!(warnings[0]["code"], "ANCHORS_CHANGED");
    assert!(warnings[0]["message"].as_str().unwrap().contains("links to #the-door-2 lead"));
}

#[test]
fn an_empty_file_stays_empty() {
    for name in ["a.md", "a.html", "a.txt", "a.srt", "a.vtt"] {
        let project = Project::with(&[(name, b"")]);
        project.call(&german(), json!({ "path": name, "output": "new/out" })).unwrap();
        assert_eq!(project.read("new/out"), b"");
    }
}

#[test]
fn an_output_is_replaced_only_on_request() {
    let project = Project::with(&[("a.txt", b"The door"), ("a.de.txt", b"mine")]);
    assert_eq!(project.refusal(json!({ "path": "a.txt" })), "OUTPUT_EXISTS");
    project.call(&german(), json!({ "path": "a.txt", "overwrite": true })).unwrap();
    assert_eq!(project.read("a.de.txt"), "Die Tür".as_bytes());
}

#[test]
fn an_output_that_appears_meanwhile_is_kept() {
    let project = Project::with(&[("a.txt", b"The door")]);
    let output = project.path("a.de.txt");
    let host = FakeHost::translating(move |_| {
        fs::write(&output, "mine").unwrap();
        "Die Tür".into()
    });
    assert_eq!(project.call(&host, json!({ "path": "a.txt" })).unwrap_err().code, "OUTPUT_EXISTS");
    assert_eq!(project.read("a.de.txt"), b"mine");
}

#[test]
fn refusals_come_before_any_request() {
    let project = Project::with(&[
        ("a.md", b"The door"),
        (".notes/b.md", b"The door"),
        ("key.pem", b"The door"),
        ("latin.txt", b"caf\xe9"),
        ("wide.txt", b"a\0b\0"),
        ("prose.srt", b"The door"),
    ]);
    for (arguments, code) in [
        (json!({ "path": "absent.md" }), "FILE_NOT_FOUND"),
        (json!({ "path": "." }), "NOT_A_FILE"),
        (json!({ "path": "../a.md" }), "OUTSIDE_FOLDER"),
        (json!({ "path": ".notes/b.md", "output": "b.md" }), "HIDDEN_PATH"),
        (json!({ "path": "key.pem" }), "UNSUPPORTED_FILE"),
        (json!({ "path": "latin.txt" }), "INVALID_ENCODING"),
        (json!({ "path": "wide.txt" }), "INVALID_ENCODING"),
        (json!({ "path": "prose.srt" }), "INVALID_STRUCTURE"),
        (json!({ "path": "a.md", "target": "/../../de" }), "INVALID_INPUT"),
        (json!({ "path": "a.md", "output": "../b.md" }), "OUTSIDE_FOLDER"),
        (json!({ "path": "a.md", "output": "new/.b.md" }), "HIDDEN_PATH"),
        (json!({ "path": "a.md", "output": "new/" }), "INVALID_INPUT"),
        (json!({ "path": "a.md", "output": "key.pem/b.md" }), "WRITE_FAILED"),
        (json!({ "path": "a.md", "output": "x/../A.md", "overwrite": true }), "OUTPUT_IS_SOURCE"),
    ] {
        assert_eq!(project.refusal(arguments.clone()), code, "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn links_lead_neither_to_hidden_files_nor_to_the_source() {
    let project = Project::with(&[("a.md", b"The door"), (".notes/b.md", b"The door")]);
    for (link, target) in [("notes", ".notes"), ("a.de.md", "a.md"), ("a.fr.md", "../a.md")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    for (arguments, code) in [
        (json!({ "path": "notes/b.md", "output": "b.md" }), "HIDDEN_PATH"),
        (json!({ "path": "a.md", "output": "notes/c.md" }), "HIDDEN_PATH"),
        (json!({ "path": "a.md", "overwrite": true }), "OUTPUT_IS_SOURCE"),
        (json!({ "path": "a.de.md", "output": "a.md", "overwrite": true }), "OUTPUT_IS_SOURCE"),
        (json!({ "path": "a.md", "target": "fr", "overwrite": true }), "OUTSIDE_FOLDER"),
    ] {
        assert_eq!(project.refusal(arguments.clone()), code, "{arguments}");
    }
}

#[test]
fn a_failed_translation_writes_nothing() {
    let project = Project::with(&[("a.md", b"The door")]);
    let host = FakeHost::new(|_| answer(500, json!({ "error": "no model" })));
    let failure = project.call(&host, json!({ "path": "a.md", "output": "new/a.md" })).unwrap_err();
    assert!(failure.error.contains("no model"), "{failure:?}");
    assert_eq!(project.count(), 1);
}

#[test]
fn office_files_go_to_libretranslate_whole() {
    let project = Project::with(&[("Bücher.docx", b"PK source")]);
    let host = FakeHost::new(|seen| match seen.path.as_str() {
        "/translate_file" => {
            assert!(seen.body.as_str().unwrap().contains("PK source"));
            answer(
                200,
                json!({ "translatedFileUrl": "http://localhost:5000/download_file/a.docx" }),
            )
        }
        _ => Ok(http::Response::new(b"PK translated".to_vec())),
    });
    let arguments = json!({ "path": "Bücher.docx", "glossary": [{ "term": "door" }] });
    let result = project.call(&host, arguments).unwrap();
    assert_eq!(result["warnings"][0]["code"], "GLOSSARY_NOT_APPLIED");
    assert_eq!(project.read("Bücher.de.docx"), b"PK translated");
}
