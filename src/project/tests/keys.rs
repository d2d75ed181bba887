//! Adding, renaming and removing keys in all of a catalog's files.

use super::{CONFIG, Fixture, german};
use serde_json::{Value, json};

fn project() -> Fixture {
    let source = json!({ "first": "First", "n_one": "{{count}} file", "n_other": "{{count}} files", "last": "Last" });
    let project = Fixture::new(source, json!({ "targetLocales": ["de", "pl"] }));
    project.write_json("de.json", json!({ "first": "Erste", "last": "Letzte" }));
    project.run(&german());
    project
}

fn catalogs(project: &Fixture) -> [String; 3] {
    ["en.json", "de.json", "pl.json"].map(|path| project.read(path))
}

fn rename(key: &str, new_key: &str) -> Value {
    json!({ "key": key, "newKey": new_key })
}

#[test]
fn a_rename_moves_every_form_in_place_with_its_origin_and_state() {
    let project = project();
    project.write("en.json", project.read("en.json").replace("First", "The first"));
    let entries = |locale| project.call("entries_list", json!({ "locale": locale })).to_string();
    let renamed = |text: String| text.replace("\"n_", "\"files_").replace("\"first\"", "\"start\"");
    let (files, listed) = (catalogs(&project).map(renamed), ["de", "pl"].map(entries).map(renamed));

    assert_eq!(project.call("key_rename", rename("n", "files"))["locales"], json!(["de", "pl"]));
    project.call("key_rename", rename("files_few", "items_few"));
    project.call("key_rename", rename("items_one", "files"));
    project.call("key_rename", rename("first", "start"));
    assert_eq!((catalogs(&project), ["de", "pl"].map(entries)), (files, listed));
}

#[test]
fn a_rename_that_any_file_refuses_changes_nothing() {
    let project = project();
    let assert_refused = |key, new_key, words: &str| {
        let before = catalogs(&project);
        let failure = project.failure("key_rename", rename(key, new_key));
        assert!(failure.error.contains(words), "{}", failure.error);
        assert_eq!(catalogs(&project), before);
    };
    assert_refused("first", "last", "last");
    assert_refused("first", "first", "first");
    assert_refused("first", "n", "en.json");
    assert_refused("nothing", "new", "nothing");
    assert_refused("nothing", "last", "nothing");
    project.write_json("pl.json", json!({ "first": "Pierwszy", "new": "Sierota" }));
    assert_refused("first", "new", "pl.json");
    project.write("pl.json", "{ \"first\": ");
    assert_refused("first", "new", "pl.json");
}

#[test]
fn a_rename_that_was_cut_off_is_finished_by_the_same_call() {
    for source_key in ["old", "new"] {
        let project = Fixture::new(json!({ source_key: "Hello" }), json!({}));
        project.write_json("de.json", json!({ "old": "Hallo", "new": "Hallo" }));
        project.call("key_rename", rename("old", "new"));
        assert_eq!(
            [project.json("en.json"), project.json("de.json")],
            [json!({ "new": "Hello" }), json!({ "new": "Hallo" })]
        );
    }
}

#[test]
fn a_removal_returns_every_text_and_an_added_key_starts_afresh() {
    let project = project();
    let removed = project.call("key_remove", json!({ "key": "n" }))["removed"].take();
    assert_eq!(removed.as_array().unwrap().len(), 2 + 2 + 4);
    assert_eq!(removed[0], json!({ "locale": "en", "key": "n_one", "value": "{{count}} file" }));
    assert!(!catalogs(&project).concat().contains("count"));

    let [_, targets @ ..] = catalogs(&project);
    let added = project
        .call("key_add", json!({ "key": "menu.quit", "value": "Quit", "description": "A verb" }));
    assert_eq!(added["warnings"][0]["code"], "DESCRIPTION_NOT_WRITTEN");
    assert_eq!(project.json("en.json")["menu"], json!({ "quit": "Quit" }));
    assert_eq!((&catalogs(&project)[1..], project.counts()), (&targets[..], [1, 0, 2]));
    assert_eq!(
        project.failure("key_add", json!({ "key": "last", "value": "x" })).code,
        "KEY_EXISTS"
    );
}

#[test]
fn keys_name_their_catalog_where_there_are_several() {
    let project = Fixture::of(&[
        ("en/a.json", r#"{"both":"A","own":"B"}"#),
        ("en/b.json", r#"{"both":"C"}"#),
    ]);
    project.configure(json!({ "files": { "pattern": "{locale}/*.json" } }));
    assert_eq!(project.failure("key_remove", json!({ "key": "both" })).code, "AMBIGUOUS_KEY");
    assert_eq!(
        project.failure("key_add", json!({ "key": "new", "value": "N" })).code,
        "AMBIGUOUS_KEY"
    );
    assert_eq!(project.failure("key_rename", rename("own", "en/b.json#own")).code, "INVALID_INPUT");
    assert_eq!(project.call("key_rename", rename("own", "mine"))["newKey"], "en/a.json#mine");
    project.call("key_add", json!({ "key": "en/b.json#new", "value": "N" }));
    assert_eq!(project.json("en/b.json"), json!({ "both": "C", "new": "N" }));
}

#[test]
fn gettext_says_what_to_do_instead() {
    let source = "msgid \"Hello\"\nmsgstr \"\"\n";
    let config = json!({
        "sourceLocale": "en", "targetLocales": ["de"], "format": "gettext-po", "files": { "pattern": "{locale}.po" },
    });
    let project = Fixture::of(&[(CONFIG, &config.to_string()), ("en.po", source)]);
    for (tool, arguments) in [
        ("key_add", json!({ "key": "Bye", "value": "Bye" })),
        ("key_rename", rename("Hello", "Hi")),
        ("key_remove", json!({ "key": "Hello" })),
    ] {
        assert_eq!(project.failure(tool, arguments).code, "KEY_NOT_EDITABLE");
    }
    assert_eq!(project.read("en.po"), source);
}

#[test]
fn keys_change_in_files_that_are_not_utf_8() {
    let project = Fixture::of(&[]);
    project.configure(
        json!({ "format": "properties", "files": { "pattern": "{locale}.properties" } }),
    );
    project.write("en.properties", b"a=Caf\xe9\n");
    project.write("de.properties", b"a=T\xfcr \\u20ac\n");
    project.call("key_add", json!({ "key": "b", "value": "Gate" }));
    project.call("key_rename", rename("a", "c"));
    project.call("key_remove", json!({ "key": "b" }));
    let bytes = |path| std::fs::read(project.path(path)).unwrap();
    assert_eq!(bytes("en.properties"), b"c=Caf\xe9\n");
    assert_eq!(bytes("de.properties"), b"c=T\xfcr \\u20ac\n");
}

#[test]
fn adding_a_message_that_does_not_parse_gives_a_warning() {
    let project = Fixture::new(json!({ "a": "One" }), json!({ "format": "next-intl-json" }));
    let add = |key, value| project.call("key_add", json!({ "key": key, "value": value }));
    assert_eq!(add("b", "{n, plural, other {# files}}").get("warnings"), None);
    assert_eq!(add("c", "{n, plural, other {# files}")["warnings"][0]["code"], "INVALID_MESSAGE");
}
