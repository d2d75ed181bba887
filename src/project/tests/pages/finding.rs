//! The sets of documents that `init` finds.

use crate::project::tests::Fixture;
use serde_json::json;

/// Each set as `source > pattern flavor`.
fn found(files: &[&str], wants_docs: bool) -> Vec<String> {
    let files: Vec<_> = files.iter().map(|path| (*path, "Hello.\n")).collect();
    let arguments = json!({ "docs": wants_docs, "targets": ["de"] });
    let written = Fixture::of(&files).call("project_init", arguments);
    let describe = |set: &serde_json::Value| {
        let text = |value: &serde_json::Value| value.as_str().unwrap_or("-").to_owned();
        let files = &set["files"];
        format!("{} > {} {}", text(&files["source"]), text(&files["pattern"]), text(&set["flavor"]))
    };
    written["config"]["sets"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn translated_pages_make_a_set() {
    let docusaurus = "web/i18n/fr/docusaurus-plugin-content-docs/current/a.md";
    for (files, set) in [
        (
            &["hugo.toml", "content/en/a.md", "content/fr/a.md"][..],
            "content/en/**/*.md > content/{locale}/**/*.md hugo",
        ),
        (
            &["mkdocs.yml", "docs/x/a.md", "docs/x/a.fr.md"],
            "docs/**/*.md > docs/**/*.{locale}.md mkdocs",
        ),
        (
            &["content/a.en.md", "content/a.fr.md"],
            "content/**/*.en.md > content/**/*.{locale}.md -",
        ),
        (
            &["docs/.vitepress/c.ts", "docs/a.md", "docs/fr/a.md"],
            "docs/**/*.md > docs/{locale}/**/*.md vitepress",
        ),
        (&["README.md", "README_zh-CN.md", "docs/a.md"], "README.md > README_{locale}.md -"),
        (&["docs/a.md", "i18n/fr/a.md"], "docs/**/*.md > i18n/{locale}/**/*.md -"),
        (
            &["web/docusaurus.config.ts", "docs/a.md", docusaurus],
            "docs/**/*.md > web/i18n/{locale}/docusaurus-plugin-content-docs/current/**/*.md mdx",
        ),
    ] {
        assert_eq!(found(files, false), [set]);
    }
}

#[test]
fn an_untranslated_site_is_a_set_only_on_request() {
    for (files, set) in [
        (
            &["site/mkdocs.yml", "site/docs/a.md"][..],
            "site/docs/**/*.md > site/docs/**/*.{locale}.md mkdocs",
        ),
        (&["book.toml", "src/a.md", "README.md"], "src/**/*.md > i18n/{locale}/**/*.md gfm"),
        (&["docs/how.md", "docs/how-to.md"], "docs/**/*.md > i18n/{locale}/**/*.md -"),
    ] {
        assert_eq!(found(files, true), [set]);
        let pages: Vec<_> = files.iter().map(|path| (*path, "Hello.\n")).collect();
        let failure = Fixture::of(&pages).failure("project_init", json!({ "targets": ["de"] }));
        assert_eq!(failure.code, "LAYOUT_NOT_FOUND");
    }
}

#[test]
fn a_source_in_a_folder_named_for_its_language_is_translated() {
    let fixture = Fixture::of(&[("hugo.toml", ""), ("content/en/a.md", "Hello.\n")]);
    fixture.call("project_init", json!({ "docs": true, "targets": ["de"] }));
    fixture.sync();
    assert_eq!(fixture.read("content/de/a.md"), "Hällo.\n");
}
