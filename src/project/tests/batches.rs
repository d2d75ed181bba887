//! Reading, writing and deciding on many entries a call.

use super::{Fixture, german, sentences};
use serde_json::{Value, json};

fn listed(project: &Fixture, arguments: Value) -> Vec<String> {
    let page = project.call("entries_list", arguments);
    let entries = page["entries"].as_array().unwrap();
    entries.iter().map(|entry| entry["key"].as_str().unwrap().to_owned()).collect()
}

fn write(project: &Fixture, entries: Value) -> Value {
    project.call("entries_write", json!({ "locale": "de", "entries": entries }))
}

#[test]
fn a_batch_with_bad_entries_writes_the_rest_and_names_them() {
    let project = Fixture::new(
        json!({ "a": "One", "b": "Hi {{name}}", "c": "Three", "d": "Four" }),
        json!({}),
    );
    let entries = json!([
        { "key": "a", "value": "Eins", "source": "One" },
        { "key": "b", "value": "Hallo" },
        { "key": "nothing", "value": "Nichts" },
        { "key": "c", "value": null },
        7,
        { "key": "c", "value": "Drei \u{fffd}" },
        { "key": "d", "value": "Vier" },
    ]);
    let result = write(&project, entries);
    assert_eq!(result["accepted"], 2);
    let refused =
        result["refused"].as_array().unwrap().iter().map(|one| json!([one["key"], one["reason"]]));
    let expected = json!([
        ["c", "input"],
        ["", "input"],
        ["b", "placeholder"],
        ["nothing", "key"],
        ["c", "degenerate"]
    ]);
    assert_eq!(refused.collect::<Value>(), expected);
    assert_eq!(project.json("de.json"), json!({ "a": "Eins", "d": "Vier" }));
}

#[test]
fn each_state_lists_its_own_entries_with_their_texts() {
    let source = |stale| json!({ "stale": stale, "machine": "Green", "broken": "Hi {{name}}", "fine": "Red" });
    let project = Fixture::new(source("Old"), json!({ "humanEdits": "protect" }));
    project.write_json("de.json", json!({ "stale": "Alt", "broken": "Hallo", "fine": "Rot" }));
    project.run(&german());
    let mut changed = source("New");
    changed["missing"] = "Blue".into();
    project.write_json("en.json", changed);

    for (state, key) in [
        ("missing", "missing"),
        ("stale", "stale"),
        ("broken", "broken"),
        ("unreviewed", "machine"),
    ] {
        assert_eq!(listed(&project, json!({ "locale": "de", "state": state })), [key]);
        assert_eq!(
            project.call("entries_list", json!({ "state": state }))["entries"][0]["locale"],
            "de"
        );
    }
    let all = project.call("entries_list", json!({ "locale": "de" }))["entries"].take();
    assert_eq!(
        all[0],
        json!({ "key": "stale", "source": "New", "target": "Alt", "state": "stale", "origin": "person" })
    );
    assert_eq!(all[2]["reasons"], json!(["placeholder"]));
    assert_eq!(
        all[3],
        json!({ "key": "fine", "source": "Red", "target": "Rot", "origin": "person" })
    );

    let decide = |keys, decision| {
        project.call("review_decide", json!({ "locale": "de", "keys": keys, "decision": decision }))
    };
    let rejected = decide(json!(["machine", "fine"]), "reject");
    assert_eq!(
        (&rejected["accepted"], &rejected["refused"][0]["key"]),
        (&json!(1), &json!("fine"))
    );
    assert_eq!(decide(json!(["stale"]), "approve"), json!({ "accepted": 1, "refused": [] }));
    assert!(listed(&project, json!({ "locale": "de", "state": "stale" })).is_empty());
    for empty in [json!([]), json!("")] {
        let failure = project.failure(
            "review_decide",
            json!({ "locale": "de", "keys": empty, "decision": "approve" }),
        );
        assert_eq!(failure.code, "INVALID_INPUT");
    }
}

#[test]
fn a_query_matches_keys_sources_and_targets_in_any_case() {
    let project = Fixture::new(json!({ "road": "Street", "none": "Is null" }), json!({}));
    project.write_json("de.json", json!({ "road": "Straße" }));
    for query in ["ROAD", "street", "STRASSE"] {
        assert_eq!(listed(&project, json!({ "locale": "de", "query": query })), ["road"]);
    }
    assert!(listed(&project, json!({ "query": "Straße" })).is_empty());
    assert_eq!(listed(&project, json!({ "query": "null" })), ["none"]);
}

#[test]
fn a_cursor_outlives_a_write_and_a_page_stays_small() {
    let project = Fixture::new(sentences(5), json!({}));
    let mut arguments = json!({ "locale": "de", "state": "missing", "limit": 2 });
    arguments["cursor"] = project.call("entries_list", arguments.clone())["nextCursor"].take();
    write(
        &project,
        json!([{ "key": "key0", "value": "Tür 0" }, { "key": "key1", "value": "Tür 1" }]),
    );
    assert_eq!(listed(&project, arguments), ["key2", "key3"]);

    let long: Value = (0..100).map(|n| (format!("key{n}"), "word ".repeat(200))).collect();
    project.write_json("en.json", long);
    let page = project.call("entries_list", json!({}));
    assert!(page.to_string().len() < 60_000 && page["nextCursor"].is_string());
    assert_eq!(listed(&project, json!({ "limit": 201 })).len(), 100);
}

#[test]
fn context_has_what_people_wrote_in_any_set_and_the_terms_of_the_page() {
    let set = |name: &str| json!({ "name": name, "format": "i18next-json", "files": { "pattern": format!("{name}/{{locale}}.json") } });
    let config = json!({
        "sourceLocale": "en", "targetLocales": ["de"], "sets": [set("web"), set("app")],
        "glossary": { "vault": "Tresor", "key": "Schlüssel" },
    });
    let project = Fixture::of(&[
        (super::CONFIG, &config.to_string()),
        ("web/en.json", r#"{ "a": "Open the vault", "b": "Open the vault now" }"#),
        ("web/de.json", r#"{ "a": "Tresor öffnen" }"#),
        ("app/en.json", "{}"),
    ]);
    project.run(&german());
    project.write_json("app/en.json", json!({ "c": "Open a vault" }));
    let page =
        project.call("entries_list", json!({ "locale": "de", "sets": ["app"], "context": true }));
    let similar = json!([{ "source": "Open the vault", "target": "Tresor öffnen" }]);
    let entry = json!({ "key": "app/en.json#c", "source": "Open a vault", "state": "missing", "similar": similar });
    assert_eq!(
        page,
        json!({ "entries": [entry], "glossary": [{ "term": "vault", "translation": "Tresor" }], "total": 1 })
    );
}
