use super::{Project, marking};
use crate::testing::{FakeHost, answer};
use serde_json::{Value, json};

fn outputs(result: &Value) -> Vec<&str> {
    let files = result["files"].as_array().unwrap();
    files.iter().map(|file| file["output"].as_str().unwrap()).collect()
}

#[test]
fn each_document_of_a_folder_is_translated_beside_itself_once() {
    let project = Project::with(&[
        ("docs/a.md", b"One."),
        ("docs/a.es.md", b"Uno."),
        ("docs/es/a.md", b"Uno."),
        ("docs/b/post.en.html", b"<p>Two.</p>"),
        ("docs/b/post.it.html", b"<p>Due.</p>"),
        ("docs/.hidden/c.md", b"Three."),
        ("docs/requirements.txt", b"mkdocs"),
        ("docs/logo.png", b""),
    ]);
    let arguments = json!({ "path": "docs", "targets": ["de", "fr"] });
    let result = project.call(&marking(), arguments.clone()).unwrap();
    let expected = ["docs/a.de.md", "docs/b/post.de.html", "docs/a.fr.md", "docs/b/post.fr.html"];
    assert_eq!(outputs(&result), expected);
    assert_eq!(project.text("docs/b/post.fr.html"), "<p>FR Two.</p>");

    let host = marking();
    let again = project.call(&host, arguments).unwrap();
    assert_eq!((&again["written"], &again["skipped"]), (&json!(0), &json!(4)));
    assert!(host.seen.borrow().is_empty());
}

#[test]
fn outputs_are_named_for_each_target() {
    for (path, output, expected) in [
        ("docs", "out", ["out/de/a.md", "out/fr/a.md"]),
        ("docs", "docs", ["docs/de/a.md", "docs/fr/a.md"]),
        ("docs/", "i18n/{locale}/docs/", ["i18n/de/docs/a.md", "i18n/fr/docs/a.md"]),
        ("docs/a.md", "out/b.md", ["out/b.de.md", "out/b.fr.md"]),
        ("docs/a.md", "out", ["out/a.de.md", "out/a.fr.md"]),
        ("docs/a.md", "{locale}/b.md", ["de/b.md", "fr/b.md"]),
    ] {
        let project = Project::with(&[("docs/a.md", b"One.")]);
        let arguments = json!({ "path": path, "target": "de, fr", "output": output });
        assert_eq!(outputs(&project.call(&marking(), arguments).unwrap()), expected);
        assert_eq!(expected.map(|output| project.text(output)), ["DE One.", "FR One."]);
    }
}

#[test]
fn links_lead_to_the_translations_of_later_pages() {
    let project = Project::with(&[
        ("docs/a.md", b"See [it](z.md#the-end) and ![](p.png).\n"),
        ("docs/z.md", b"# The end\n"),
        ("docs/p.png", b""),
    ]);
    let host = FakeHost::translating(|text| text.replace("The end", "Das Ende"));
    project.call(&host, json!({ "path": "docs", "output": "de" })).unwrap();
    assert_eq!(project.text("de/a.md"), "See [it](z.md#das-ende) and ![](../docs/p.png).\n");
    project.call(&host, json!({ "path": "docs" })).unwrap();
    assert_eq!(project.text("docs/a.de.md"), "See [it](z.de.md#das-ende) and ![](p.png).\n");
}

#[test]
fn a_broken_page_fails_alone_with_its_line() {
    let project = Project::with(&[("d/a.mdx", b"One.\n\n<Tabs>\n\nTwo.\n"), ("d/b.md", b"Three.")]);
    let result = project.call(&marking(), json!({ "path": "d" })).unwrap();
    assert_eq!((&result["written"], &result["failed"]), (&json!(1), &json!(1)));
    let message = result["files"][0]["error"]["message"].as_str().unwrap();
    assert!(message.contains("d/a.mdx") && message.contains("line 3"), "{message}");
    assert!(!project.path("d/a.de.mdx").exists());
}

#[test]
fn an_unknown_language_does_not_stop_the_others() {
    let project = Project::with(&[("d/a.md", b"One."), ("d/b.md", b"Two.")]);
    let host = FakeHost::new(|seen| match seen.body["target"].as_str() {
        Some("tlh") => answer(400, json!({ "error": "tlh is not supported" })),
        _ => seen.answered_by(|text| format!("DE {text}")),
    });
    let result = project.call(&host, json!({ "path": "d", "targets": ["tlh", "de"] })).unwrap();
    assert_eq!((&result["written"], &result["failed"]), (&json!(2), &json!(2)));
    assert_eq!(result["files"][1]["error"]["code"], "UNSUPPORTED_LANGUAGE");
}
