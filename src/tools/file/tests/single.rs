use super::{Project, german, marking};
use crate::folder::Encoding;
use crate::runtime::host::Response;
use crate::testing::{FakeHost, answer};
use serde_json::json;
use std::fs;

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
fn links_follow_a_translated_heading_and_an_output_into_another_folder() {
    let text = b"# The door\n\nSee [it](#the-door) and ![](img/a.png).\n";
    let project = Project::with(&[("docs/a.md", text), ("docs/img/a.png", b"")]);
    project.call(&german(), json!({ "path": "docs/a.md", "output": "de/new/a.md" })).unwrap();
    let expected = "# Die Tür\n\nSee [it](#die-tür) and ![](../../docs/img/a.png).\n";
    assert_eq!(project.text("de/new/a.md"), expected);
}

#[test]
fn the_target_takes_the_place_of_the_source_language_in_a_name() {
    for (path, output) in [
        ("post.en.md", "post.de.md"),
        ("post.en-GB.md", "post.de.md"),
        ("index.ts.md", "index.ts.de.md"),
        ("v1.en/post.md", "v1.en/post.de.md"),
        ("en.md", "en.de.md"),
    ] {
        let result = Project::with(&[(path, b"The door")]).call(&german(), json!({ "path": path }));
        assert_eq!(result.unwrap()["output"], output);
    }
}

#[test]
fn front_matter_is_translated_only_on_request() {
    let page = b"---\ntitle: Hello\nslug: hello\n---\n\n!!! note \"Care\"\n\n    Go on.\n";
    let project = Project::with(&[("a.md", page)]);
    project.call(&marking(), json!({ "path": "a.md", "flavor": "mkdocs" })).unwrap();
    let body = "\nslug: hello\n---\n\n!!! note \"DE Care\"\n\n    DE Go on.\n";
    assert_eq!(project.text("a.de.md"), format!("---\ntitle: Hello{body}"));
    let arguments = json!({ "path": "a.md", "frontMatter": ["title"], "overwrite": true });
    project.call(&marking(), arguments).unwrap();
    assert_eq!(project.text("a.de.md"), format!("---\ntitle: DE Hello{body}"));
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
        (json!({ "path": ".", "output": "." }), "OUTPUT_IS_SOURCE"),
        (json!({ "path": "a.md", "target": " , " }), "INVALID_INPUT"),
        (json!({ "path": "a.md", "glossaryFile": "absent.json" }), "CONFIG_INVALID"),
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
fn a_pdf_goes_to_libretranslate_whole_and_is_said_to_be_unprotected() {
    let project = Project::with(&[("Bücher.pdf", b"PK source")]);
    let host = FakeHost::new(|seen| match seen.path.as_str() {
        "/translate_file" => {
            assert!(seen.body.as_str().unwrap().contains("PK source"));
            answer(200, json!({ "translatedFileUrl": "http://localhost:5000/download_file/a.pdf" }))
        }
        _ => Ok(Response { body: b"PK translated".into(), ..Response::default() }),
    });
    let arguments = json!({ "path": "Bücher.pdf", "glossary": [{ "term": "door" }] });
    let result = project.call(&host, arguments).unwrap();
    assert_eq!(result["warnings"][0]["code"], "GLOSSARY_NOT_APPLIED");
    assert_eq!(result["warnings"][1]["code"], "NOT_PROTECTED");
    assert_eq!(project.read("Bücher.de.pdf"), b"PK translated");
}
