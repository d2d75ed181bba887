use super::Project;
use crate::testing::FakeHost;
use serde_json::{Value, json};

const CONFIG: &[u8] = br#"{"sourceLocale": "en", "targetLocales": ["de"], "glossary": "terms.json",
    "format": "i18next-json", "files": {"pattern": "{locale}.json"}}"#;

fn project(terms: Value) -> Project {
    Project::with(&[
        ("translations.config.json", CONFIG),
        ("en.json", b"{}"),
        ("terms.json", terms.to_string().as_bytes()),
        ("other.json", br#"{"account": "Zugang"}"#),
        ("a.md", b"Open your account on the door."),
    ])
}

fn translated(project: &Project, mut arguments: Value) -> String {
    arguments["path"] = "a.md".into();
    arguments["overwrite"] = true.into();
    let result = project.call(&FakeHost::echoing(), arguments).unwrap();
    project.text(result["output"].as_str().unwrap())
}

#[test]
fn the_projects_glossary_applies_under_the_calls_own_terms() {
    let terms = json!([
        { "source": "account", "targets": { "de": "Konto", "fr": "compte" } },
        { "source": "door", "targets": { "de": "Tür" } },
    ]);
    let project = project(json!({ "version": 2, "terms": terms }));
    assert_eq!(translated(&project, json!({})), "Open your Konto on the Tür.");
    assert_eq!(
        translated(&project, json!({ "target": "français" })),
        "Open your compte on the door."
    );
    let own = json!({ "glossary": [{ "term": "door", "translation": "Tor" }] });
    assert_eq!(translated(&project, own), "Open your Konto on the Tor.");
    let file = json!({ "glossaryFile": "other.json" });
    assert_eq!(translated(&project, file), "Open your Zugang on the door.");
}

#[test]
fn a_flat_glossary_is_for_the_projects_own_targets() {
    let project = project(json!({ "account": "Konto" }));
    assert_eq!(translated(&project, json!({})), "Open your Konto on the door.");
    assert_eq!(translated(&project, json!({ "target": "fr" })), "Open your account on the door.");
}

#[test]
fn a_broken_glossary_is_warned_of() {
    let result = project(json!([1])).call(&FakeHost::echoing(), json!({ "path": "a.md" })).unwrap();
    assert_eq!(result["warnings"][0]["code"], "GLOSSARY_NOT_APPLIED");
}
